package codec

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"sinew/solver/rig/internal/jsontext"
)

// The member by which an entry of a list says what it does to the base's entry of its identity, and its values.
// An entry without it changes that entry if there is one, and is otherwise new.
const (
	inBase  = "in_base"
	changes = "change"
	removes = "remove"
)

// identities has, for the entries of some lists, the members that tell them apart: the first that is given.
var identities = map[reflect.Type][]string{}

// Identify lets lists of a type be overlaid entry by entry. Any other list is replaced whole. It is for init functions.
func Identify[T any](members ...string) { identities[reflect.TypeFor[T]()] = members }

func isIdentified(list reflect.Type) bool { return IsList(list) && identities[list.Elem()] != nil }

// identifier returns the member that tells an entry from the others of its list, or nil.
func identifier(entry *jsontext.Value, of reflect.Type) *jsontext.Value {
	for _, name := range identities[of] {
		if member := entry.Member(name); member != nil && (member.Text != "" || len(member.Items) > 0) {
			return member
		}
	}
	return nil
}

// entryKey finds an entry in another version of its list. Entries of one identity are counted off in their order.
type entryKey struct {
	identity string
	nth      int
}

func identify(entries []*jsontext.Value, of reflect.Type) []entryKey {
	keys, seen := make([]entryKey, len(entries)), map[string]int{}
	for i, entry := range entries {
		identity := ""
		if member := identifier(entry, of); member != nil {
			names, _ := decodeNames(member) // decoding reports a wrong kind
			identity = member.Key + "\n" + strings.Join(names, "\n")
		}
		if of.Kind() == reflect.Interface { // a variant's type is read in either case
			identity = strings.ToLower(identity)
		}
		keys[i] = entryKey{identity, seen[identity]}
		seen[identity]++
	}
	return keys
}

// interleave orders the keys of an overlaid list. Own's keep their order, and each that only the base has
// follows what it follows there.
func interleave[Key comparable](base, own []Key) []Key {
	all, next := slices.Clone(own), 0
	for _, key := range base {
		at := slices.Index(all, key)
		if at < 0 {
			at, all = next, slices.Insert(all, next, key)
		}
		next = at + 1
	}
	return all
}

// Overlay returns a part's JSON with another's on top, for [Decode]. It takes both apart. Own's values keep their
// places in its text, and whatever is wrong with them is left for Decode to find.
func Overlay(base, own *jsontext.Value, part reflect.Type) (*jsontext.Value, *Fault) {
	return overlayObject(base, own, func(base, own *jsontext.Value) (*jsontext.Value, *Fault) {
		var m *Member
		if IsPart(part) { // a variant's members are replaced whole
			m = FindMember(part, own.Key)
		}
		switch {
		case m == nil:
			return own, nil
		case IsPart(m.Type):
			return Overlay(base, own, m.Type)
		case m.Keyed:
			return overlayKeyed(base, own, m.Type.Elem())
		case isIdentified(m.Type) && own.Kind == jsontext.Array:
			return overlayList(base, own, m.Type.Elem())
		}
		return own, nil
	})
}

// overlayObject overlays each member with a function, which is given an empty value for a member that the base lacks.
func overlayObject(
	base, own *jsontext.Value, overlay func(base, own *jsontext.Value) (*jsontext.Value, *Fault),
) (*jsontext.Value, *Fault) {
	if own.Kind != jsontext.Object {
		return own, nil
	}
	members, given := map[string]*jsontext.Value{}, own.Items
	for _, member := range given {
		if members[member.Key] != nil {
			return nil, Faultf(member, "is given twice; remove one")
		}
		under := base.Member(member.Key)
		if under == nil {
			under = jsonObject()
		}
		whole, f := overlay(under, member)
		if f != nil {
			return nil, f
		}
		members[member.Key] = whole
	}
	own.Items = nil
	for _, member := range base.Items {
		if members[member.Key] == nil {
			members[member.Key] = member
		}
	}
	for _, key := range interleave(keysOf(base.Items), keysOf(given)) {
		own.Add(key, members[key])
	}
	return own, nil
}

func keysOf(members []*jsontext.Value) (keys []string) {
	for _, member := range members {
		keys = append(keys, member.Key)
	}
	return keys
}

// overlayKeyed takes null to remove an element.
func overlayKeyed(base, own *jsontext.Value, element reflect.Type) (*jsontext.Value, *Fault) {
	whole, f := overlayObject(base, own, func(base, own *jsontext.Value) (*jsontext.Value, *Fault) {
		return Overlay(base, own, element)
	})
	if f == nil {
		whole.Items = slices.DeleteFunc(whole.Items, func(v *jsontext.Value) bool { return v.Kind == jsontext.Null })
	}
	return whole, f
}

func overlayList(base, own *jsontext.Value, element reflect.Type) (*jsontext.Value, *Fault) {
	baseKeys, ownKeys := identify(base.Items, element), identify(own.Items, element)
	entries := map[entryKey]*jsontext.Value{}
	for i, key := range baseKeys {
		entries[key] = base.Items[i]
	}
	var placed []entryKey
	for i, key := range ownKeys {
		action, f := takeAction(own.Items[i])
		under := entries[key]
		switch {
		case f != nil:
		case action == removes:
			delete(entries, key)
		case under != nil:
			entries[key], f = Overlay(under, own.Items[i], element)
			placed = append(placed, key)
		case action != changes: // a change to what the base has dropped goes with it
			entries[key], f = Overlay(jsonObject(), own.Items[i], element)
			placed = append(placed, key)
		}
		if f != nil {
			return nil, f
		}
	}
	own.Items = nil
	kept := slices.DeleteFunc(baseKeys, func(key entryKey) bool { return entries[key] == nil })
	for _, key := range interleave(kept, placed) {
		own.Add("", entries[key])
	}
	return own, nil
}

// takeAction removes an entry's in_base, and returns its value.
func takeAction(entry *jsontext.Value) (string, *Fault) {
	action := entry.Member(inBase)
	if action == nil {
		return "", nil
	}
	if action.Text != changes && action.Text != removes {
		return "", Expected(action, strconv.Quote(changes)+" or "+strconv.Quote(removes))
	}
	entry.Items = slices.DeleteFunc(entry.Items, func(v *jsontext.Value) bool { return v == action })
	return action.Text, nil
}
