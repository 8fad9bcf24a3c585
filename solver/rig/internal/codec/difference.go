package codec

import (
	"reflect"
	"slices"

	"sinew/solver/rig/internal/jsontext"
)

// Difference returns the JSON that [Overlay] turns one part into another with.
func Difference(base, edited reflect.Value) *jsontext.Value {
	isVariant := base.Kind() == reflect.Interface
	if isVariant {
		base, edited = base.Elem().Elem(), edited.Elem().Elem()
	}
	object := jsonObject()
	for _, m := range Members(edited.Type()) {
		was, now := m.In(base), m.In(edited)
		switch {
		case Same(was, now):
		case !isVariant && IsPart(m.Type):
			object.Add(m.Name, Difference(was, now))
		case !isVariant && m.Keyed:
			object.Add(m.Name, m.keyedDifference(was, now))
		case !isVariant && isIdentified(m.Type):
			object.Add(m.Name, m.listDifference(was, now))
		case now.Kind() == reflect.Pointer && now.IsNil():
			object.Add(m.Name, &jsontext.Value{Kind: jsontext.Null})
		default:
			object.Add(m.Name, m.encode(now))
		}
	}
	return object
}

func (m *Member) keyedDifference(base, edited reflect.Value) *jsontext.Value {
	was, now := m.encodeList(base), m.encodeList(edited)
	baseKeys, keys := keysOf(was.Items), keysOf(now.Items)
	changed := func(i, from int) bool { return !Same(base.Index(from), edited.Index(i)) }
	object := jsonObject()
	for _, i := range entriesToWrite(baseKeys, keys, changed) {
		entry := now.Items[i]
		if from := slices.Index(baseKeys, keys[i]); from >= 0 && entry.Kind == jsontext.Object {
			entry = Difference(base.Index(from), edited.Index(i))
		}
		object.Add(keys[i], entry)
	}
	for _, key := range baseKeys {
		if !slices.Contains(keys, key) {
			object.Add(key, &jsontext.Value{Kind: jsontext.Null})
		}
	}
	return object
}

func (m *Member) listDifference(base, edited reflect.Value) *jsontext.Value {
	element, was, now := m.Type.Elem(), m.encodeList(base), m.encodeList(edited)
	baseKeys, keys := identify(was.Items, element), identify(now.Items, element)
	mention := func(whole *jsontext.Value, action string) *jsontext.Value {
		short := jsonObject()
		if member := identifier(whole, element); member != nil {
			short.Add(member.Key, member)
		}
		short.Add(inBase, jsontext.NewString(action))
		return short
	}
	// Entries of one identity are counted off, so each must be there if a later one is written or removed.
	differs := func(key entryKey) bool {
		from, i := slices.Index(baseKeys, key), slices.Index(keys, key)
		return from < 0 || i < 0 || !Same(base.Index(from), edited.Index(i))
	}
	needed := func(i, _ int) bool {
		for key := keys[i]; slices.Contains(keys, key) || slices.Contains(baseKeys, key); key.nth++ {
			if differs(key) {
				return true
			}
		}
		return false
	}
	list := jsonArray()
	for _, i := range entriesToWrite(baseKeys, keys, needed) {
		entry := now.Items[i]
		if from := slices.Index(baseKeys, keys[i]); from >= 0 {
			entry = merged(mention(entry, changes), Difference(base.Index(from), edited.Index(i)))
		}
		list.Add("", entry)
	}
	for from, key := range baseKeys {
		if !slices.Contains(keys, key) {
			list.Add("", mention(was.Items[from], removes))
		}
	}
	return list
}

// entriesToWrite lists the entries that are new or needed; or all of them, if that is what keeps their order.
func entriesToWrite[Key comparable](baseKeys, keys []Key, needed func(i, from int) bool) []int {
	var all, few []int
	var written []Key
	for i, key := range keys {
		all = append(all, i)
		if from := slices.Index(baseKeys, key); from < 0 || needed(i, from) {
			few, written = append(few, i), append(written, key)
		}
	}
	kept := slices.DeleteFunc(slices.Clone(baseKeys), func(key Key) bool { return !slices.Contains(keys, key) })
	if slices.Equal(interleave(kept, written), keys) {
		return few
	}
	return all
}
