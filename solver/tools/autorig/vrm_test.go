package autorig

import (
	"context"
	"fmt"
	"testing"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/vrm"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func at(y, z float64) anim.Transform {
	t := anim.IdentityTransform()
	t.Translation = anim.Vec3{Y: y, Z: z}
	return t
}

// The reference is VRM's own step at 60 frames a second, for a level bone whose parent is still.
func TestVRMJointsSagAsTheyDoInVRM(t *testing.T) {
	const length, frame = 0.1, 1.0 / 60
	for _, joint := range []vrm.Joint{{Stiffness: 1, Drag: 0.4, GravityPower: 0.3},
		{Stiffness: 4, Drag: 0.1, GravityPower: 1}, {Stiffness: 0.5, Drag: 0.9, GravityPower: 0.5}} {
		now, before := anim.Vec3{Z: length}, anim.Vec3{Z: length}
		for range 600 {
			next := now.AddScaled(now.Sub(before),
				1-joint.Drag).AddScaled(anim.Vec3{Y: -joint.GravityPower, Z: joint.Stiffness}, frame)
			now, before = next.Unit().Scale(length), now
		}
		s := must(anim.NewSkeleton([]anim.Node{{Name: "hair", Parent: -1, Rest: at(0, 0)},
			{Parent: 0, Rest: at(0, length)}}))
		joint.GravityDirection = anim.Vec3{Y: -1}
		r := rig.New()
		addAvatarSprings(r, &vrm.Avatar{Springs: []vrm.Chain{{Joints: []vrm.Joint{joint}, End: 1, Center: -1}}}, s)
		program := must(solver.Compile(s, nil, r))
		player := must(program.Solve(context.Background(), program.Rest(), nil)).NewPlayer()
		player.Seek(0)
		if off := player.World()[1].T.Angle(now) / rig.Degree; off > 0.01 {
			t.Errorf("%+v hangs %.2f° from where VRM has it", joint, off)
		}
	}
}

func TestAutoKeepsNewSpringsOutOfAVRMsBounds(t *testing.T) {
	r := must(rig.Decode([]byte(`{"version": 1,
		"colliders": [{"name": "cage", "inside": true}, {"name": "head"}],
		"stacks": [
			{"name": "hair", "bones": ["hair"], "constraints": [{"type": "spring", "colliders": ["cage"]}]},
			{"name": "tail", "bones": ["tail"], "constraints": [{"type": "spring"}]}]}`), "own.rig.json"))
	keepVRMBoundsToTheirSprings(r, 1)
	springs := springsOf(r.Stacks)
	if got := fmt.Sprint(springs[0].Colliders, springs[1].Colliders); got != "[cage] [head]" {
		t.Errorf("the colliders are %s", got)
	}
}

func springsOf(stacks []rig.Stack) (springs []*rig.Spring) {
	for _, stack := range stacks {
		for _, c := range stack.Constraints {
			if spring, ok := c.(*rig.Spring); ok {
				springs = append(springs, spring)
			}
		}
	}
	return springs
}
