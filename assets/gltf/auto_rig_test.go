package gltf

import (
	"fmt"
	"testing"

	"sinew/assets/neutral"
	"sinew/solver/rig"
	"sinew/solver/tools/autorig"
)

func autoRig(t *testing.T, m *neutral.Model, from *rig.Rig) *rig.Rig {
	t.Helper()
	r, _, err := autorig.Build(from, autorig.Model{Skeleton: m.Skeleton, Clips: m.Clips, VRM: m.VRM},
		autorig.Body(m.Skeleton, m.VRM))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestVRM1SpringsBecomeARig(t *testing.T) {
	m := newSample().set("extensions/VRMC_springBone", `{
		"colliders": [{"node": 1, "shape": {"capsule": {"offset": [0, 0, 1], "tail": [0, 1, 1], "radius": 0.2}}}, {"node": 1, "shape": {"sphere": {}}}],
		"colliderGroups": [{"colliders": [0]}],
		"springs": [{"name": "braid", "center": 0, "colliderGroups": [0], "joints": [
			{"node": 2, "stiffness": 2, "dragForce": 0.2, "gravityPower": 1, "gravityDir": [1, 0, 0], "hitRadius": 0.1}, {"node": 3}]}]}`).load(t)
	r := autoRig(t, m, rig.New())
	spring := r.Stacks[0].Constraints[0].(*rig.VRMSpring)
	got := fmt.Sprintln(r.Stacks[0].Name, r.Stacks[0].Bones, spring.Stiffness.Value, spring.DragForce.Value,
		spring.GravityPower.Value, spring.GravityDirection, spring.Center, spring.HitRadius.Value, spring.Colliders,
		r.Colliders)
	// The hips are scaled by 2, and a VRM's radius is in the world.
	equal(t, "the rig", got, "braid [tail] 2 0.2 1 {1 0 0} [armature] 0.1 [hips 1] "+
		"[{hips 1 capsule hips {0 0 1} {0 1 1} {0 1 0} 0.1 0 false false}]\n")
	if again := autoRig(t, m, r); !again.Equal(r) {
		t.Errorf("a second run made\n%s", again.Encode())
	}
}
