package anim

import (
	"cmp"
	"slices"
)

// SortBaked puts a list in the order of [Clip.Baked], and returns it.
func SortBaked(list []Baked) []Baked {
	slices.SortFunc(list, func(a, b Baked) int { return cmp.Or(a.Node-b.Node, cmp.Compare(a.Type, b.Type)) })
	return list
}

// BakedNodes lists, in order, the nodes on which any of some clips holds a rig's motion.
func BakedNodes(clips []*Clip) []int {
	var nodes []int
	for _, clip := range clips {
		for _, entry := range clip.Baked {
			nodes = append(nodes, entry.Node)
		}
		slices.Sort(nodes)
		nodes = slices.Compact(nodes)
	}
	return nodes
}

// RenumberBaked returns a list for another skeleton, without the nodes whose new number is -1.
func RenumberBaked(list []Baked, number func(node int) int) []Baked {
	var kept []Baked
	for _, entry := range list {
		if node := number(entry.Node); node >= 0 {
			kept = append(kept, Baked{node, entry.Type})
		}
	}
	return SortBaked(kept)
}

// FindMotion is [FindClip] among the names of some clips, followed by others. A clip also answers to its
// [Clip.FormerName], ahead of those others.
func FindMotion(clips []*Clip, names []string, name string) (int, error) {
	index, err := FindClip(names, name)
	if err == nil && index < len(clips) {
		return index, nil
	}
	former := make([]string, len(clips))
	for i, clip := range clips {
		former[i] = clip.FormerName
	}
	if renamed, err := FindClip(former, name); err == nil && (index < 0 || former[renamed] == name) {
		return renamed, nil
	}
	return index, err
}
