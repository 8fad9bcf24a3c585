package footing

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/ik"
)

// Leg bends a limb of any number of segments the way that it is already bent, so that no joint
// turns backward and the authored shape survives. It works in the space of the first bone's parent.
type Leg struct {
	Bones []int
	// Hinges has an entry for each bone: the unit axis, in its parent's space, that it bends about.
	// It is zero for the first, and for a twist bone.
	Hinges []anim.Vec3
}

// Knee is working memory for one bone of a [Leg].
type Knee struct {
	authored anim.Quat
	// bend is the joint's authored axis times angle, and flex the way that it folds further.
	bend, flex anim.Vec3
}

// Reach turns the bones in local so that a point of the last one is at a target, and loads them into pose.
func (l *Leg) Reach(local []anim.Transform, pose *ik.Pose, knees []Knee, tip, target anim.Vec3) {
	top := &local[l.Bones[0]]
	span := func() anim.Vec3 {
		pose.Load(local, l.Bones, tip)
		return pose.End().Sub(top.Translation)
	}
	fold := func(amount float64) float64 {
		for i, bone := range l.Bones[1:] {
			knee := &knees[i+1]
			turn := knee.flex
			if amount < 0 {
				turn = knee.bend
			}
			local[bone].Rotation = anim.Exp(turn.Scale(amount)).Mul(knee.authored)
		}
		return span().Len()
	}
	authored, toward := span().Len(), target.Sub(top.Translation)
	if tightest := l.measure(local, knees, tip); tightest > 0 {
		limit, change := tightest, toward.Len()-authored
		if change > 0 {
			limit = -1 // straight
		}
		// Near straight a hair's shortening takes a large bend; easing into that costs a hair, and no pop.
		const hair = 0.002
		fold(solve(fold, authored, toward.Len(), limit) * -math.Expm1(-math.Abs(change)/(hair*authored)))
	}
	top.Rotation = anim.Between(span().Unit(), toward.Unit()).Mul(top.Rotation).Unit()
	span()
}

// measure notes each joint's bend, and returns the most that they can all fold, or 0 if none can.
func (l *Leg) measure(local []anim.Transform, knees []Knee, tip anim.Vec3) float64 {
	const tightest, slight, reversed = 2.9, 0.5, 0.45 // radians
	most := math.Inf(1)
	for i := 1; i < len(l.Bones); i++ {
		own, hinge, end := &local[l.Bones[i]], l.Hinges[i], tip
		knees[i] = (Knee{authored: own.Rotation})
		if hinge == (anim.Vec3{}) {
			continue
		}
		if i+1 < len(l.Bones) {
			end = local[l.Bones[i+1]].Translation
		}
		lower := own.Rotation.Rotate(own.Scale.Mul(end))
		bend := own.Translation.Cross(lower).Unit().Scale(own.Translation.Angle(lower))
		knees[i].bend, knees[i].flex = bend, bend
		if signed := bend.Dot(hinge); signed > -reversed { // a slight bend says little of the way to fold
			knees[i].flex = bend.AddScaled(hinge, max(slight-signed, 0))
		}
		knees[i].flex = atMost(knees[i].flex, 1)
		most = min(most, max(tightest-bend.Len(), 0.01)/knees[i].flex.Len())
	}
	if math.IsInf(most, 0) {
		return 0
	}
	return most
}

// solve finds where a function first takes a value, on the way from 0 to a limit; or else where it
// first comes nearest, since a leg of three segments that is folded too far uncurls again.
func solve(f func(float64) float64, atZero, wanted, limit float64) float64 {
	const strides, rounds, closeEnough = 6, 40, 1e-9
	a, missA := 0.0, atZero-wanted
	b, missB := a, missA
	for i := 1; missA*missB > 0; i++ {
		a, missA, b = b, missB, limit*float64(i)/strides
		missB = f(b) - wanted
		// A knee that is bent a little backward lengthens before it shortens.
		if uncurls := i > 2 && missB/missA > 1; uncurls || i > strides {
			return a
		}
	}
	for i := 0; i < rounds && math.Abs(missB) > closeEnough*wanted; i++ { // the Illinois method
		next := b - missB*(b-a)/(missB-missA)
		miss := f(next) - wanted
		if miss*missB < 0 {
			a, missA = b, missB
		} else {
			missA /= 2
		}
		b, missB = next, miss
	}
	return b
}
