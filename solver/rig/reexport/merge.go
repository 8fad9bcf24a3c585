package reexport

import (
	"cmp"
	"slices"
	"strings"

	"sinew/solver/rig"
	"sinew/solver/rig/internal/codec"
	"sinew/solver/rig/internal/jsontext"
)

// value is a part of a rig as its file has it, or nil where there is none.
type value = *jsontext.Value

// merge returns a rig with both sides' changes to base, and with own's comments.
func merge(base, own, exported *rig.Rig) (Merged, error) {
	var m merger
	root := m.merge(whole(base), whole(own), whole(exported), nil)
	contents, err := rig.DecodeDraft(jsontext.Format(root, nil), "")
	if err != nil {
		return Merged{}, err
	}
	if own.Base == base.Base && exported.Base != base.Base {
		return Merged{exported.Revised(contents), m.overridden}, nil
	}
	return Merged{own.Revised(contents), m.overridden}, nil
}

// whole returns all that a rig says, with what it has from a shared rig, which it then does not name.
func whole(r *rig.Rig) value {
	detached := *r
	detached.Base = ""
	return codec.Encode(&detached)
}

type merger struct{ overridden []string }

func (m *merger) merge(base, own, exported value, path []string) value {
	switch {
	case same(base, exported), same(own, exported):
		return own
	case same(base, own):
		return exported
	case own == nil, !hasParts(own), exported == nil && isConstraint(own):
		return m.override(exported, path)
	case exported == nil:
		return m.remnant(base, own, path)
	}
	return m.mergeParts(base, own, exported, path)
}

func (m *merger) override(exported value, path []string) value {
	m.overridden = append(m.overridden, strings.Join(path, " > "))
	return exported
}

// remnant returns what the user added to a part that has gone from Blender, such as a spring in its stack.
func (m *merger) remnant(base, own value, path []string) value {
	shell := &jsontext.Value{Kind: own.Kind}
	for _, key := range slices.Concat(nameKeys, []string{"bones"}) {
		if member := base.Member(key); member != nil && member.Kind != jsontext.Object {
			shell.Items = append(shell.Items, member)
		}
	}
	left := m.mergeParts(base, own, shell, path)
	if len(left.Items) == len(shell.Items) {
		return nil
	}
	return left
}

// mergeParts merges the members of an object, or the elements of a list.
func (m *merger) mergeParts(base, own, exported value, path []string) value {
	merged := &jsontext.Value{Kind: own.Kind, Key: own.Key}
	aligned, reordered := align(base, own, exported)
	if reordered {
		m.override(nil, append(path, "their order"))
	}
	for _, v := range aligned {
		item := cmp.Or(v.exported, v.own, v.base)
		at := append(slices.Clip(path), nameOf(item))
		var result value
		if isConstraint(own) && !same(v.base, v.own) && !same(v.base, v.exported) && !same(v.own, v.exported) {
			result = m.override(v.exported, at) // the forms of a number do not mix
		} else {
			result = m.merge(v.base, v.own, v.exported, at)
		}
		if result != nil {
			merged.Add(item.Key, result)
		}
	}
	return merged
}

// hasParts is false for what is merged as a whole: a number, a vector, a list of names, or a track's keys.
func hasParts(v value) bool {
	ofObjects := len(v.Items) > 0 && v.Items[0].Kind == jsontext.Object
	return v.Kind == jsontext.Object || ofObjects && v.Key != "keys"
}

func isConstraint(v value) bool { return v.Member("type") != nil }

func same(a, b value) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Kind == b.Kind && a.Key == b.Key && a.Number == b.Number && a.Text == b.Text &&
		slices.EqualFunc(a.Items, b.Items, same)
}
