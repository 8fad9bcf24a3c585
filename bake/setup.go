package bake

import (
	"fmt"
	"slices"
	"strings"

	"sinew/solver/anim"
)

// chain is connected bones that the rig moves.
type chain struct {
	first string
	// length is the most bones from its first to any tip.
	length int
}

// layerFacts is what a user needs to know to set up additive clips.
type layerFacts struct {
	chains   []chain
	restClip string
}

func (l layerFacts) listChains() string {
	parts := make([]string, len(l.chains))
	for i, c := range l.chains {
		parts[i] = fmt.Sprintf("%q (chain of %d)", c.first, c.length)
	}
	return strings.Join(parts, ", ")
}

func (p *prepared) setup() []string {
	if !p.settings.Additive || len(p.driven) == 0 {
		return []string{}
	}
	steps := p.profile.layering(layerFacts{chains(p.model.Skeleton, p.driven), p.restClipName()})
	if p.settings.Trim || p.closesLoops() || p.settings.RootMotion != "keep" {
		steps = slices.Insert(steps, 0,
			"Export the base clips with the same settings and --no-rig, so that their timing matches.")
	}
	return steps
}

func chains(s *anim.Skeleton, nodes []int) (found []chain) {
	lengths := make([]int, len(s.Nodes))
	for _, node := range nodes {
		lengths[node] = 1
	}
	for _, node := range slices.Backward(s.Order()) {
		switch parent := s.Nodes[node].Parent; {
		case lengths[node] == 0:
		case parent >= 0 && lengths[parent] > 0:
			lengths[parent] = max(lengths[parent], lengths[node]+1)
		default:
			found = append(found, chain{s.Label(node), lengths[node]})
		}
	}
	slices.Reverse(found)
	return found
}

func plainLayering(l layerFacts) []string {
	return []string{
		"Play each clip at the same time as the base clip of its name. The clips move " + l.listChains() + ".",
		"For each keyed bone, the rotation is base * inverse(rest) * key. Translation and scale are base + key - rest.",
	}
}

func unityLayering(l layerFacts) []string {
	return []string{
		fmt.Sprintf("Make %q each clip's reference pose: AnimationUtility.SetAdditiveReferencePose(clip, rest, 0). "+
			"Otherwise Unity subtracts the clip's own first frame.", l.restClip),
		"Add an Animator layer with Blending set to Additive and Weight 1, tick Sync with the base layer as its " +
			"source, and give each state its additive clip.",
		"To limit the layer, give it an Avatar Mask with only these transforms on: " + l.listChains() + ".",
	}
}

func unrealLayering(l layerFacts) []string {
	return []string{
		"On each clip, set Additive Anim Type to Local Space and Base Pose Type to Skeleton Reference Pose.",
		"In the Anim Graph, feed the base pose and the clip to Apply Additive, with both players in one sync group.",
		"Feed the base pose and that result to Layered Blend per Bone, with a Branch Filter for each of " +
			l.listChains() + ".",
		"A Blend Depth of 0 gives the bake as it is. The chain's length fades the motion in from its first bone to " +
			"its tip.",
	}
}

func godotLayering(l layerFacts) []string {
	return []string{
		"In an AnimationTree's BlendTree, connect the base clip to an Add2 node's \"in\" and the additive clip to " +
			"its \"add\".",
		"Set add_amount to 1 and turn Sync on. Leave the tree's Deterministic on, so that bones blend from their " +
			"rest pose.",
		"To limit the layer, enable the node's filter for " + l.listChains() + ".",
	}
}

func webLayering(l layerFacts) []string {
	return []string{
		fmt.Sprintf("Call AnimationUtils.makeClipAdditive(clip, 0, rest) once for each clip, "+
			"where rest is the clip %q.", l.restClip),
		"Play it on the base clip's mixer with action.syncWith(baseAction). The clips move " + l.listChains() + ".",
	}
}
