package gltf

import (
	"fmt"
	"testing"

	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// bakedOn exports a model as if springs had been baked on some nodes.
func bakedOn(t *testing.T, m *neutral.Model, nodes ...int) []byte {
	t.Helper()
	for _, node := range nodes {
		m.Clips[0].Baked = append(m.Clips[0].Baked, anim.Baked{Node: node, Type: "spring"})
	}
	return export(t, m)
}

func TestBakedBonesLeaveVRM1SpringsAndConstraints(t *testing.T) {
	const constraint = `{"specVersion":"1.0","constraint":{"rotation":{"source":0}}}`
	avatar := newSample().set("extensionsUsed", `["VRMC_springBone","VRMC_node_constraint"]`).
		set("extensions/VRMC_springBone/springs", `[{"joints":[{"node":1},{"node":2},{"node":3}]}]`).
		set("nodes/5/extensions/VRMC_node_constraint", constraint)
	for _, test := range []struct {
		baked                     []int
		springs, constraint, used string
	}{
		{[]int{hips}, `[{"joints":[{"node":2},{"node":3}]}]`, constraint, `["VRMC_springBone","VRMC_node_constraint"]`},
		{[]int{tail, hat}, `[{"joints":[{"node":1},{"node":2}]}]`, "null", `["VRMC_springBone"]`},
		{[]int{hips, tail, hat}, "null", "null", `["VRMC_springBone"]`},
	} {
		out := unpack(bakedOn(t, avatar.load(t), test.baked...))
		equal(t, "springs", out.get(springsPath).String(), test.springs)
		equal(t, "constraint", out.get("nodes/5/extensions/VRMC_node_constraint").String(), test.constraint)
		equal(t, "extensions", out.get("extensionsUsed").String(), test.used)
	}
}

func TestBakedBonesLeaveVRM0Springs(t *testing.T) {
	avatar := newSample().set(boneGroupsPath, `[{"bones":[1]}]`)
	for want, baked := range map[string][]int{
		`[{"bones":[1]}]`: {armature}, `[{"bones":[5,3]}]`: {hips, tail}, `[]`: {hips, tail, tip, hat},
	} {
		equal(t, "groups", unpack(bakedOn(t, avatar.load(t), baked...)).get(boneGroupsPath).String(), want)
	}
}

func TestAVRM0SpringStaysAboveABakedBoneThatMovesNothing(t *testing.T) {
	avatar := newSample().set(boneGroupsPath, `[{"bones":[1]}]`)
	end := avatar.get("nodes").Len()
	m := avatar.set(fmt.Sprint("nodes/", end), `{"name":"end"}`).
		set(fmt.Sprint("nodes/", tip, "/children/", avatar.get("nodes").At(tip).Get("children").Len()),
			fmt.Sprint(end)).
		load(t)
	equal(t, "groups", unpack(bakedOn(t, m, end)).get(boneGroupsPath).String(), `[{"bones":[1]}]`)
}

func TestAnOldBakeLeavesNoVRMSprings(t *testing.T) {
	released := newSample().set(boneGroupsPath, `[{"bones":[2]}]`).
		set("asset/extras/sinew", `{"baked":true,"driven":["tail","tip","hat"]}`).load(t)
	equal(t, "stacks from a baked VRM's springs", len(autoRig(t, released, rig.New()).Stacks), 0)
}
