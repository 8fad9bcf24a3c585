package reexport

import (
	"slices"
	"strings"

	"sinew/solver/rig/internal/jsontext"
)

// nameKeys are the members that say which of a list's elements one is.
var nameKeys = []string{"type", "name", "clip", "node", "property"}

// versions is one part as each of the three rigs has it.
type versions struct{ base, own, exported value }

// align finds each item's versions, in Blender's order. What only the user has stays before whatever followed it,
// or at the end. Reordered says that the user's order of the others is not kept.
func align(base, own, exported value) (aligned []versions, reordered bool) {
	var before []value
	if base != nil {
		before = base.Items
	}
	ownBase := pair(own.Items, before, same, sameName, sameBones)
	exportedBase := pair(exported.Items, before, same, sameName)
	for _, item := range exported.Items {
		aligned = append(aligned, versions{base: exportedBase[item], exported: item})
	}
	added := func(items []value, bases map[value]value) []value {
		return slices.DeleteFunc(slices.Clone(items), func(item value) bool { return bases[item] != nil })
	}
	twins := pair(added(own.Items, ownBase), added(exported.Items, exportedBase), sameName)

	next := len(aligned)
	for _, item := range slices.Backward(own.Items) {
		at := slices.IndexFunc(aligned, func(v versions) bool {
			return v.base != nil && v.base == ownBase[item] || v.exported != nil && v.exported == twins[item]
		})
		if at < 0 {
			aligned = slices.Insert(aligned, next, versions{base: ownBase[item], own: item})
			continue
		}
		aligned[at].own, next = item, at
	}
	return aligned, own.Kind == jsontext.Array && !inOrder(own.Items, before, ownBase)
}

// pair gives items their counterparts among others, by each test in turn.
func pair(items, others []value, tests ...func(a, b value) bool) map[value]value {
	pairs, free := map[value]value{}, slices.Clone(others)
	for _, alike := range tests {
		for _, item := range items {
			if pairs[item] != nil {
				continue
			}
			at := slices.IndexFunc(free, func(other value) bool { return alike(item, other) })
			if at >= 0 {
				pairs[item] = free[at]
				free = slices.Delete(free, at, at+1)
			}
		}
	}
	return pairs
}

// inOrder reports whether the items that have a base are in its order.
func inOrder(items, before []value, bases map[value]value) bool {
	var places []int
	for _, item := range items {
		if bases[item] != nil {
			places = append(places, slices.Index(before, bases[item]))
		}
	}
	return slices.IsSorted(places)
}

func sameName(a, b value) bool { return nameOf(a) == nameOf(b) }

// sameBones finds a stack that the user has renamed.
func sameBones(a, b value) bool {
	return a.Key == "" && a.Member("bones") != nil && same(a.Member("bones"), b.Member("bones"))
}

// nameOf returns a member's key, or what an element of a list is called.
func nameOf(v value) string {
	if v.Key != "" {
		return v.Key
	}
	var names []string
	for _, key := range nameKeys {
		if member := v.Member(key); member != nil {
			names = append(names, member.Text)
		}
	}
	return strings.Join(names, " ")
}
