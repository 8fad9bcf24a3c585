package anatomy

import (
	"slices"

	"sinew/solver/anim"
)

// branch is a run of bones that leaves the trunk for one side, and may be a limb.
type branch struct {
	bones  []int
	length float64
	low    float64 // its least height above the ground
	foot   int     // a detached foot or hand
}

func (b *branch) last() int { return b.bones[len(b.bones)-1] }

// findLimbs sorts the branches into legs, arms and wings. Names decide first, and shape fills in what they leave.
func (f *finder) findLimbs() {
	branches := f.joinDetached(f.branches())
	upright := f.upright()
	var legs, arms, wings, unknown []*branch
	for _, b := range branches {
		kind, _ := f.looseKind(b.bones[0])
		switch {
		case kind != "" || f.Head != None && f.s.Below(b.bones[0], f.Head) && !f.namedLimb(b):
		case f.anyNamed(b.bones, wingWords):
			wings = append(wings, b)
		case !upright && b.low > 0.15*f.height && f.anyNamed(b.bones, []string{"frontleg", "legfront", "foreleg"}):
			arms = append(arms, b) // a dinosaur's
		case f.anyNamed(b.bones, legWords):
			legs = append(legs, b)
		case f.anyNamed(b.bones, armWords) && (upright || !f.grounded(b)):
			arms = append(arms, b)
		case f.anyNamed(b.bones, armWords):
			legs = append(legs, b)
		case f.paired(b.bones[0]) && !f.anyNamed(b.bones, faceWords):
			unknown = append(unknown, b)
		}
	}
	if len(legs) == 0 {
		legs = f.legsByShape(unknown, upright)
	}
	unknown = slices.DeleteFunc(unknown, func(b *branch) bool { return slices.Contains(legs, b) })
	switch spread := f.widestPair(unknown); {
	case len(arms) == 0 && len(legs) <= 2:
		arms = spread
	case len(wings) == 0 && len(spread) > 0 && f.spread(spread[0]) > 0.15*f.s.Size():
		wings = spread
	}
	f.Legs, f.Arms, f.wings = limbsOf(legs, f.leg), limbsOf(arms, f.arm), limbsOf(wings, f.arm)
	f.Legs = f.castRoles(f.Legs, "UpperLeg", "LowerLeg", "Foot")
	f.Arms = f.castRoles(f.Arms, "UpperArm", "LowerArm", "Hand")
}

func (f *finder) namedLimb(b *branch) bool {
	return f.anyNamed(b.bones, legWords) || f.anyNamed(b.bones, armWords) || f.anyNamed(b.bones, wingWords)
}

func limbsOf(branches []*branch, divide func(*branch) Limb) []Limb {
	var limbs []Limb
	for _, b := range branches {
		limbs = append(limbs, divide(b))
	}
	return limbs
}

func (f *finder) branches() []*branch {
	var found []*branch
	sided := make([]bool, len(f.s.Nodes))
	for _, bone := range f.bones {
		inherited := f.parent[bone] != None && sided[f.parent[bone]]
		sided[bone] = inherited || f.lateral(bone) && !slices.Contains(f.trunk, bone)
		if sided[bone] && !inherited && f.flesh[bone] > 0 {
			found = append(found, f.follow([]int{bone}, 0)...)
		}
	}
	return found
}

// follow extends a path to its furthest tip. It forks where long branches part early, as a
// spider's legs do and fingers do not.
func (f *finder) follow(path []int, length float64) []*branch {
	for {
		bone := path[len(path)-1]
		onward := f.onward(bone)
		if len(onward) == 0 {
			break
		}
		way := func(child int) float64 { return f.head(bone).Dist(f.head(child)) + f.reach[child] }
		next, _ := best(onward, -1, way)
		onward = slices.DeleteFunc(onward, func(child int) bool {
			return f.reach[child] < max(0.6*f.reach[next], 2*(length+way(child)-f.reach[child]))
		})
		if len(onward) > 1 {
			var forks []*branch
			for _, child := range onward {
				forks = append(forks, f.follow(append(slices.Clone(path), child), length+way(child)-f.reach[child])...)
			}
			return forks
		}
		path, length = append(path, next), length+way(next)-f.reach[next]
	}
	b := &branch{bones: path, foot: None}
	box := f.grown(anim.EmptyBox(), b.last()).With(f.tail(b.last()))
	b.length, b.low = length+f.s.Length(b.last()), box.Min.Y-f.ground
	return []*branch{b}
}

// onward lists the children that a limb could go on through.
func (f *finder) onward(bone int) []int {
	return slices.DeleteFunc(slices.Clone(f.children[bone]), func(child int) bool {
		name := f.names[child]
		kind, _ := f.looseKind(child)
		extremity := name.Has(footWords...) || name.Has(handWords...)
		bare := f.flesh[child] == 0 && (!extremity || name.Has(controlWords...))
		return bare || kind != "" || name.Has(twistWords...) && len(f.children[child]) == 0
	})
}

// joinDetached gives each branch the short one that starts at its tip, as a foot keyed by IK does.
func (f *finder) joinDetached(branches []*branch) []*branch {
	feet := map[*branch]bool{}
	for _, limb := range branches[:min(len(branches), maxCompared)] {
		foot, found := best(branches, -0.25*limb.length, func(b *branch) float64 {
			first := b.bones[0]
			small := b.length < 0.4*limb.length ||
				b.length < 0.8*limb.length && f.head(first).Y < f.ground+0.15*f.height
			if b == limb || feet[b] || !small || !f.hangsFree(first) {
				return -limb.length
			}
			return -f.gap(limb.last(), f.head(first))
		})
		if found {
			limb.foot, limb.low, feet[foot] = foot.bones[0], min(limb.low, foot.low), true
		}
	}
	return slices.DeleteFunc(branches, func(b *branch) bool { return feet[b] })
}

// hangsFree reports whether a bone hangs from the armature, above any part of the body.
func (f *finder) hangsFree(bone int) bool {
	above := f.parent[bone]
	for above != None && f.own[above] < incidentalShare && f.head(above).Y < f.ground+0.1*f.height {
		above = f.parent[above]
	}
	return above == None
}

// gap is how far a point lies from a bone's tail or its skin.
func (f *finder) gap(bone int, p anim.Vec3) float64 {
	gap := p.Dist(f.tail(bone))
	for _, point := range f.s.Nodes[bone].Skin.Points {
		gap = min(gap, p.Dist(f.s.RestWorld()[bone].Point(point)))
	}
	return gap
}

func (f *finder) grounded(b *branch) bool { return b.low < 0.1*f.height }

// legsByShape picks the long branches that reach the ground. Of an upright body it picks only the lowest pair.
func (f *finder) legsByShape(branches []*branch, upright bool) []*branch {
	standing := slices.DeleteFunc(slices.Clone(branches), func(b *branch) bool { return !f.grounded(b) })
	if upright {
		return f.bestPair(standing, func(b *branch) float64 { return f.height - b.low })
	}
	longest, _ := best(standing, -1, func(b *branch) float64 { return b.length })
	return slices.DeleteFunc(standing, func(b *branch) bool { return b.length < 0.4*longest.length })
}

// spread is how much further from the middle a branch ends than it starts.
func (f *finder) spread(b *branch) float64 {
	return f.offCenter(f.tail(b.last())) - f.offCenter(f.head(b.bones[0]))
}

// widestPair picks the branches most like arms: long, heavy, spread out, and not on the end of the trunk.
func (f *finder) widestPair(branches []*branch) []*branch {
	return f.bestPair(branches, func(b *branch) float64 {
		at := slices.Index(f.trunk, f.parent[b.bones[0]])
		if at < 0 || at == len(f.trunk)-1 || b.length < 0.1*f.s.Size() || f.spread(b) < 0.1*b.length {
			return 0
		}
		return f.spread(b) * f.flesh[b.bones[0]]
	})
}

func (f *finder) bestPair(branches []*branch, score func(*branch) float64) []*branch {
	winner, found := best(branches, 0, score)
	if !found {
		return nil
	}
	twin, found := best(branches, 0, func(b *branch) float64 {
		shared := 0.0
		for _, bone := range b.bones {
			shared += oneIf(b != winner && slices.Contains(winner.bones, f.Counterpart[bone]))
		}
		return shared
	})
	if !found {
		return nil
	}
	return []*branch{winner, twin}
}
