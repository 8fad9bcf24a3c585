package springbone

import (
	"math"
	"testing"

	"sinew/solver/anim"
)

const frame = 1.0 / FrameRate

// level is one bone of length 0.1 that points along Z, among some shapes.
func level(shapes ...Shape) *Frame {
	f := &Frame{Bones: []Bone{{Axis: anim.Vec3{Z: 1}, Length: 0.1}}, Shapes: shapes, Colliders: [][]int{nil}}
	for i := range shapes {
		f.Colliders[0] = append(f.Colliders[0], i)
	}
	return f
}

func heavy() *Runtime {
	settings := Settings{Stiffness: 1, Drag: 0.4, Gravity: anim.Vec3{Y: -1}, HitRadius: 0.01}
	return New([]Joint{{Settings: settings, Parent: -1}})
}

func TestAJointRestsAlongTheSumOfItsForces(t *testing.T) {
	r := heavy()
	r.Settle(level(), frame)
	if off := r.Poses[0].Tail.Dist(anim.Vec3{Y: -1, Z: 1}.Unit().Scale(0.1)); off > 1e-6 {
		t.Errorf("its tail is %g from there", off)
	}
}

func TestEachShapeHoldsATailUpAtItsHitRadius(t *testing.T) {
	below, above := anim.Vec3{Y: -0.08, Z: 0.1}, anim.Vec3{Y: 0.02, Z: 0.1}
	for name, shape := range map[string]Shape{
		"sphere":  {A: below, B: below, Radius: 0.05},
		"capsule": {A: below.Add(anim.Vec3{X: -1}), B: below.Add(anim.Vec3{X: 2}), Radius: 0.05},
		"plane":   {A: anim.Vec3{Y: -0.03}, B: anim.Vec3{Y: 1}, Plane: true},
		"inside":  {A: above, B: above, Radius: 0.05, Inside: true},
	} {
		r := heavy()
		r.Settle(level(shape), frame)
		// Restoring the length after the push leaves it a little short.
		tail := r.Poses[0].Tail
		if math.Abs(shape.Clearance(tail)-0.01) > 2e-3 || math.Abs(tail.Y+0.02) > 2e-3 {
			t.Errorf("on the %s the tail rests at %v, %g from it", name, tail, shape.Clearance(tail))
		}
	}
}

func TestACarriedSpringFeelsNothingOfTheMotion(t *testing.T) {
	r, f := heavy(), level()
	r.Settle(f, frame)
	before, jump := r.Poses[0].Tail, anim.IdentityAffine()
	jump.T.X, f.Bones[0].Head.X = 5, 5
	r.Carry(0, &jump)
	r.Step(f, frame)
	if off := r.Poses[0].Tail.Dist(jump.Point(before)); off > 1e-6 {
		t.Errorf("the jump moved its tail by %g", off)
	}
}
