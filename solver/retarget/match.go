package retarget

import (
	"slices"
	"strings"
	"unicode"

	"sinew/solver/anim"
)

// BareName is a bone's name without what exporters vary: its namespace, case and punctuation.
// "mixamorig1:Left_Arm" and "mixamorigLeftArm" both give "leftarm".
func BareName(name string) string {
	name = strings.ToLower(name[strings.LastIndexAny(name, ":|")+1:])
	if rest, found := strings.CutPrefix(name, "mixamorig"); found {
		name = strings.TrimLeft(rest, "0123456789")
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, name)
}

// match returns the node of to that each node of from stands for, or -1. Whole names go before
// bare ones. Among nodes of one name, or of none, the one under the matching parent is taken.
func match(from, to *anim.Skeleton) []int {
	matched, taken := slices.Repeat([]int{-1}, len(from.Nodes)), make([]bool, len(to.Nodes))
	for _, key := range []func(string) string{func(name string) string { return name }, BareName} {
		byName := map[string][]int{}
		for _, node := range to.Order() {
			name := key(to.Nodes[node].Name)
			byName[name] = append(byName[name], node)
		}
		for _, node := range from.Order() {
			if matched[node] >= 0 {
				continue
			}
			source, best, bestScore := &from.Nodes[node], -1, 0
			for _, candidate := range byName[key(source.Name)] {
				if score := likeness(source, &to.Nodes[candidate], matched); !taken[candidate] && score > bestScore {
					best, bestScore = candidate, score
				}
			}
			if best >= 0 {
				matched[node], taken[best] = best, true
			}
		}
	}
	return matched
}

// likeness ranks two nodes of one name. It is 0 if they cannot be the same.
func likeness(source, target *anim.Node, matched []int) int {
	sameParent := source.Parent < 0 && target.Parent < 0 ||
		source.Parent >= 0 && target.Parent >= 0 && matched[source.Parent] == target.Parent
	if source.Mesh && !source.Joint && target.Joint && !target.Mesh || BareName(source.Name) == "" && !sameParent {
		return 0
	}
	score := 1
	if source.Mesh == target.Mesh {
		score += 2
	}
	if sameParent {
		score++
	}
	return score
}
