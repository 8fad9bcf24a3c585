package rig_test

import (
	"testing"

	"sinew/solver/anim"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

func TestANewCopyRotationFollowsTheAncestorThatReallyTurns(t *testing.T) {
	s := ropetest.New()
	tail := s.Chain("tail", ropetest.Base, 3, anim.Vec3{}, anim.Vec3{Z: 1})
	s.Clip("gallop", 1, 30, func(time float64, node int, l *anim.Transform) {
		l.Rotation = anim.AxisAngle(anim.Vec3{X: 1},
			time*[]float64{ropetest.Root: 14, ropetest.Base: 3}[node]*rig.Degree)
	}, ropetest.Root, ropetest.Base)
	kind := rig.TypeOf(&rig.CopyRotation{})
	added := kind.NewFor(rig.Context{Skeleton: s.Compile(t, `"up": "y"`).Skeleton(), Clips: s.Clips, Bones: tail})
	if target := added.(*rig.CopyRotation).Target; target.At(rig.Place{}) != "root" {
		t.Errorf("it follows %v", target)
	}
}
