package constraint

import (
	"math"
	"strings"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

func ones() anim.Vec3 { return anim.Vec3{X: 1, Y: 1, Z: 1} }

// axisOf returns the axis that a choice such as "lock_z" ends in.
func axisOf(choice string) int { return int(choice[len(choice)-1] - 'x') }

// axis returns the owner's unit axis that a choice such as "track_negative_z" names; "bone" is
// from its head to its tail.
func (b *binder) axis(choice string) anim.Vec3 {
	if choice == "bone" {
		return b.Skeleton.Nodes[b.Owner].Tail.Unit()
	}
	if strings.Contains(choice, "negative") {
		return anim.UnitAxis(axisOf(choice)).Scale(-1)
	}
	return anim.UnitAxis(axisOf(choice))
}

// sideAxis returns an axis that is meant to lie across a direction. If it is the one that the
// direction runs along, Y stands in for it, or Z for Y.
func sideAxis(wanted int, along anim.Vec3) int {
	switch {
	case wanted != along.LongAxis():
		return wanted
	case wanted == 1:
		return 2
	}
	return 1
}

// across is sideAxis as a unit vector at right angles to a unit direction.
func across(wanted int, along anim.Vec3) anim.Vec3 {
	return anim.UnitAxis(sideAxis(wanted, along)).Reject(along).Unit()
}

// eulerOrder reads a choice such as "zxy". Any other, such as "auto", is XYZ.
func eulerOrder(choice string) anim.EulerOrder {
	if len(choice) != 3 {
		return anim.XYZ()
	}
	return anim.EulerOrder{axisOf(choice[:1]), axisOf(choice[:2]), axisOf(choice)}
}

// choose takes the used axes from one vector, and the others from another.
func choose(use [3]bool, used, unused anim.Vec3) anim.Vec3 {
	chosen := unused.Array()
	for axis, value := range used.Array() {
		if use[axis] {
			chosen[axis] = value
		}
	}
	return anim.VecOf(chosen)
}

// ratio divides component by component, and gives 1 where it would divide by nothing.
func ratio(v, by anim.Vec3) anim.Vec3 {
	divide := func(a, b float64) float64 {
		if math.Abs(b) < 1e-12 {
			return 1
		}
		return a / b
	}
	return anim.Vec3{X: divide(v.X, by.X), Y: divide(v.Y, by.Y), Z: divide(v.Z, by.Z)}
}

// unshear squares a matrix's axes up. One stays as it is, the other two open out evenly, and the
// volume is kept.
func unshear(m anim.Affine, keep int) anim.Affine {
	axes := [3]anim.Vec3{m.X, m.Y, m.Z}
	i, j, along := (keep+1)%3, (keep+2)%3, axes[keep].Unit()
	a, b := axes[i].Reject(along), axes[j].Reject(along)
	unitA, unitB := a.Unit(), b.Unit()
	if cos := unitA.Dot(unitB); math.Abs(cos) > 1e-12 && math.Abs(cos) < 1-1e-12 {
		between, apart := unitA.Add(unitB).Unit(), unitA.Sub(unitB).Unit()
		shrink := math.Sqrt(math.Sqrt(1-cos*cos) / 2)
		a, b = between.Add(apart).Scale(a.Len()*shrink), between.Sub(apart).Scale(b.Len()*shrink)
	}
	axes[i], axes[j] = a, b
	return anim.Affine{X: axes[0], Y: axes[1], Z: axes[2], T: m.T}
}

// decompose returns the transform with a matrix's axis lengths, and the direction of one of its axes.
func decompose(m anim.Affine, keep int) anim.Transform {
	t := unshear(m, keep).Decompose()
	t.Scale = m.Scale().Mul(anim.Vec3{X: math.Copysign(1, t.Scale.X), Y: 1, Z: 1})
	return t
}

// rollToward returns the turn about a unit axis that brings one direction nearest to another.
// It is no turn if either lies along the axis.
func rollToward(axis, from, to anim.Vec3) anim.Quat {
	from, to = from.Unit().Reject(axis), to.Unit().Reject(axis)
	if min(from.Len(), to.Len()) < 1e-9 {
		return anim.IdentityQuat()
	}
	return anim.AxisAngle(axis, math.Atan2(from.Cross(to).Dot(axis), from.Dot(to)))
}

// pointAndRoll returns the turn that takes one direction to another, and then rolls side toward up.
func pointAndRoll(along, toward, side, up anim.Vec3) anim.Quat {
	along, toward = along.Unit(), toward.Unit()
	if along == (anim.Vec3{}) || toward == (anim.Vec3{}) {
		return anim.IdentityQuat()
	}
	swing := anim.Between(along, toward)
	return rollToward(toward, swing.Rotate(side), up).Mul(swing)
}

// up returns the direction that is up in one of the owner's spaces. Those that follow a bone have
// its unconverted axes, and so Blender's Z.
func (b *binder) up(space string) anim.Vec3 {
	if (space == "world" || space == "pose") && b.Graph.Rig.Up == "y" {
		return anim.Vec3{Y: 1}
	}
	return anim.Vec3{Z: 1}
}

// numbers is a number for each axis.
type numbers [3]eval.Number

func (b *binder) numbers(x, y, z *rig.Number) numbers {
	return numbers{b.Number(x), b.Number(y), b.Number(z)}
}

func (n *numbers) at(f *eval.Frame) anim.Vec3 {
	return anim.Vec3{X: f.Number(n[0]), Y: f.Number(n[1]), Z: f.Number(n[2])}
}

// bounds is an optional least and greatest value along each axis.
type bounds struct {
	useLow, useHigh [3]bool
	low, high       numbers
}

func (b *binder) bounds(c *rig.Bounds) bounds {
	return bounds{
		[3]bool{c.UseMinX, c.UseMinY, c.UseMinZ}, [3]bool{c.UseMaxX, c.UseMaxY, c.UseMaxZ},
		b.numbers(&c.MinX, &c.MinY, &c.MinZ), b.numbers(&c.MaxX, &c.MaxY, &c.MaxZ),
	}
}

func (b *bounds) hold(f *eval.Frame, v anim.Vec3) anim.Vec3 {
	held := v.Array()
	for axis := range held {
		if b.useLow[axis] {
			held[axis] = max(held[axis], f.Number(b.low[axis]))
		}
		if b.useHigh[axis] {
			held[axis] = min(held[axis], f.Number(b.high[axis]))
		}
	}
	return anim.VecOf(held)
}
