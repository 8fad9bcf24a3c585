package gltf

import (
	"context"
	"fmt"
	"math"
	"testing"

	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/tools/autorig"
	"sinew/solver/vrm"
)

// vrmModel reads a VRM's JSON over some nodes, with a two-second clip that keys those that move changes.
func vrmModel(
	t *testing.T, nodes []anim.Node, json string, move func(time float64, local []anim.Transform),
) *neutral.Model {
	t.Helper()
	s := must(anim.NewSkeleton(nodes))
	clip := &anim.Clip{Name: "move", Tracks: make([]anim.Track, 2*len(nodes))}
	for frame := range 61 {
		local := s.RestPose().Local
		move(float64(frame)/30, local)
		for node, l := range local {
			p, q := l.Translation, l.Rotation
			for path, values := range [][]float64{{p.X, p.Y, p.Z}, {q.X, q.Y, q.Z, q.W}} {
				track := &clip.Tracks[2*node+path]
				track.Node, track.Path, track.Times = node, anim.Path(path), append(track.Times, float32(frame)/30)
				for _, value := range values {
					track.Values = append(track.Values, float32(value))
				}
			}
		}
	}
	return &neutral.Model{Skeleton: s, Clips: []*anim.Clip{clip}, VRM: readAvatar(must(jsontree.Parse(json)), s)}
}

// playOwnRig returns the model's world matrices on each frame, under its own rig once saved and read.
func playOwnRig(t *testing.T, m *neutral.Model) (frames [][]anim.Affine) {
	t.Helper()
	r := must(rig.Decode(must(autorig.FromVRM(m.Skeleton, m.VRM)).Encode(), "own.rig.json"))
	r.Loop = "off"
	program := must(solver.Compile(m.Skeleton, m.Clips, r))
	player := must(program.Solve(context.Background(), program.Motions()[0], nil)).NewPlayer()
	for frame := range 61 {
		player.Seek(float64(frame) / 30)
		frames = append(frames, append([]anim.Affine(nil), player.World()...))
	}
	return frames
}

// strand is a top, a base at the height of 1, and four joints that hang from it with their end.
func strand(t *testing.T, collider, center string, move func(time float64, local []anim.Transform)) *neutral.Model {
	nodes := []anim.Node{{Name: "top", Parent: -1, Rest: at(0, 0)}, {Name: "base", Parent: 0, Rest: at(1, 0)}}
	for i := range 5 {
		nodes = append(nodes, anim.Node{Name: fmt.Sprint("hair", i), Parent: i + 1,
			Rest: at(-0.15*float64(min(i, 1)), 0)})
	}
	return vrmModel(t, nodes, `{"extensions": {"VRMC_springBone": {"colliders": [`+collider+`],
		"colliderGroups": [{"colliders": [0]}], "springs": [{`+center+` "colliderGroups": [0],
		"joints": [{"node": 2}, {"node": 3}, {"node": 4}, {"node": 5}, {"node": 6}]}]}}}`, move)
}

func tilt(time float64, local []anim.Transform) {
	local[1].Rotation = anim.AxisAngle(anim.Vec3{Z: 1}, 0.9*math.Sin(math.Pi*time))
}

func TestVRMStrandsTouchTheirCollidersAndStop(t *testing.T) {
	extended := func(shape string) string {
		return `{"node": 0, "shape": {"sphere": {"offset": [0, -10000, 0]}},
			"extensions": {"VRMC_springBone_extended_collider": {"shape": {` + shape + `}}}}`
	}
	for collider, clearance := range map[string]func(anim.Vec3) float64{
		extended(`"plane": {"offset": [0.1, 0, 0], "normal": [-1, 0, 0]}`): func(p anim.Vec3) float64 {
			return 0.1 - p.X
		},
		extended(`"sphere": {"offset": [0, 0.6, 0], "radius": 0.3, "inside": true}`): func(p anim.Vec3) float64 {
			return 0.3 - p.Dist(anim.Vec3{Y: 0.6})
		},
		extended(`"capsule": {"tail": [0, 2, 0], "radius": 0.2, "inside": true}`): func(p anim.Vec3) float64 {
			return 0.2 - math.Hypot(p.X, p.Z)
		},
		// What stands in for a plane needs all of its digits.
		`{"node": 0, "shape": {"sphere": {"offset": [1000.1234, 0, 0], "radius": 1000}}}`: func(p anim.Vec3) float64 {
			return p.Dist(anim.Vec3{X: 1000.1234}) - 1000
		},
	} {
		least := math.Inf(1)
		for _, world := range playOwnRig(t, strand(t, collider, "", tilt)) {
			for _, joint := range world[3:] {
				least = min(least, clearance(joint.T))
			}
		}
		// The runtime restores a bone's length after its one push, which takes a tail a little way back in.
		if least > 0 || least < -5e-3 {
			t.Errorf("the strand comes within %g of %s", least, collider)
		}
	}
}

func TestAVRMCenterHidesOnlyItsOwnMotion(t *testing.T) {
	swing := func(center string, moved int) (degrees float64) {
		m := strand(t, "", center, func(time float64, local []anim.Transform) {
			local[moved].Translation.X = 0.3 * math.Sin(2*math.Pi*time)
			local[moved].Rotation = anim.AxisAngle(anim.Vec3{X: 1}, 0.2*math.Sin(3*math.Pi*time))
		})
		for _, world := range playOwnRig(t, m) {
			degrees = max(degrees, world[5].Y.Angle(world[1].Y)/rig.Degree)
		}
		return degrees
	}
	if free, still := swing("", 1), swing(`"center": 0,`, 1); free < 5 || math.Abs(still-free) > 1e-6 {
		t.Errorf("the strand swings by %g° with no center, and by %g° with a still one", free, still)
	}
	if carried := swing(`"center": 0,`, 0); carried > 1e-3 {
		t.Errorf("its center's motion swings the strand by %g°", carried)
	}
}

// The expected angle is where the specification's step balances.
func TestAVRMJointStreamsBehindSteadyTravel(t *testing.T) {
	nodes := []anim.Node{
		{Name: "base", Parent: -1, Rest: at(0, 0)}, {Name: "hair", Parent: 0, Rest: at(1.6, 0)},
		{Name: "end", Parent: 1, Rest: at(-0.1, 0)},
	}
	const speed, frame = 1.5, 1.0 / 60
	for _, joint := range []vrm.Joint{{Stiffness: 1, Drag: 0.4}, {Stiffness: 4, Drag: 0.2}, {Stiffness: 2, Drag: 0.8}} {
		now, before := anim.Vec3{Y: -0.1}, anim.Vec3{Y: -0.1}
		var head anim.Vec3
		for range 600 {
			head.X += speed * frame
			next := now.AddScaled(now.Sub(before), 1-joint.Drag).AddScaled(anim.Vec3{Y: -joint.Stiffness}, frame)
			now, before = head.AddScaled(next.Sub(head).Unit(), 0.1), now
		}
		json := fmt.Sprintf(`{"extensions": {"VRMC_springBone": {"springs": [{"joints": [
			{"node": 1, "stiffness": %g, "dragForce": %g}, {"node": 2}]}]}}}`, joint.Stiffness, joint.Drag)
		m := vrmModel(t, nodes, json, func(time float64, local []anim.Transform) {
			local[0].Translation.X = speed * time
		})
		world := playOwnRig(t, m)[55]
		if off := world[2].T.Sub(world[1].T).Angle(now.Sub(head)) / rig.Degree; off > 0.01 {
			t.Errorf("%+v streams %.2f° from where VRM has it", joint, off)
		}
	}
}

// The expected rotations are the specification's formulas.
func TestVRMNodeConstraintsFollowTheSpecification(t *testing.T) {
	const parent, source, owner, weight = 0, 1, 2, 0.6
	turned := func(y, z float64, by anim.Vec3) anim.Transform {
		rest := at(y, z)
		rest.Rotation = anim.Exp(by)
		return rest
	}
	nodes := []anim.Node{
		{Name: "arm", Parent: -1, Rest: turned(1, 0, anim.Vec3{X: 0.3})},
		{Name: "hand", Parent: parent, Rest: turned(0.5, 0.2, anim.Vec3{X: 0.5, Z: -0.7})},
		{Name: "sleeve", Parent: parent, Rest: turned(0.1, -0.2, anim.Vec3{Y: 1.1, Z: 0.4})},
	}
	from, rest := nodes[source].Rest.Rotation, nodes[owner].Rest.Rotation
	move := func(time float64, local []anim.Transform) {
		local[parent].Rotation = anim.Exp(anim.Vec3{Y: time})
		local[source].Rotation = from.Mul(anim.Exp(anim.Vec3{X: 0.4, Y: 0.9, Z: -0.3}.Scale(time)))
		local[source].Translation.X = time
		local[owner].Rotation = anim.Exp(anim.Vec3{X: -time}) // a constraint overrides this
	}
	for constraint, want := range map[string]func(world []anim.Affine, now anim.Quat) anim.Quat{
		`"rotation": {`: func(_ []anim.Affine, now anim.Quat) anim.Quat { return rest.Mul(from.Inverse()).Mul(now) },
		`"roll": {"rollAxis": "Y",`: func(_ []anim.Affine, now anim.Quat) anim.Quat {
			axis, delta := anim.Vec3{Y: 1}, rest.Inverse().Mul(now).Mul(from.Inverse()).Mul(rest)
			return rest.Mul(anim.Between(axis, delta.Rotate(axis)).Inverse()).Mul(delta)
		},
		`"aim": {"aimAxis": "NegativeZ",`: func(world []anim.Affine, _ anim.Quat) anim.Quat {
			above := world[parent].Rotation()
			turn := anim.Between(above.Mul(rest).Rotate(anim.Vec3{Z: -1}), world[source].T.Sub(world[owner].T).Unit())
			return above.Inverse().Mul(turn).Mul(above).Mul(rest)
		},
	} {
		m := vrmModel(t, nodes, `{"nodes": [{}, {}, {"extensions": {"VRMC_node_constraint": {"constraint": {`+
			constraint+` "source": 1, "weight": 0.6}}}}}]}`, move)
		for frame, world := range playOwnRig(t, m) {
			toParent := world[parent].Rotation().Inverse()
			expected := rest.Slerp(want(world, toParent.Mul(world[source].Rotation())), weight)
			if off := toParent.Mul(world[owner].Rotation()).Angle(expected); off > 1e-5 {
				t.Fatalf("%s is %g° off on frame %d", constraint, off/rig.Degree, frame)
			}
		}
	}
}

func TestVRMConstraintsThatWaitForEachOtherStillOpen(t *testing.T) {
	copying := func(source int) string {
		return fmt.Sprintf(`{"extensions": {"VRMC_node_constraint": {"constraint": {"rotation": {"source": %d}}}}}`, source)
	}
	nodes := []anim.Node{{Name: "a", Parent: -1, Rest: at(0, 0)}, {Name: "b", Parent: -1, Rest: at(1, 0)}}
	m := vrmModel(t, nodes, `{"nodes": [`+copying(1)+`, `+copying(0)+`]}`, func(float64, []anim.Transform) {})
	playOwnRig(t, m)
	if r := must(autorig.FromVRM(m.Skeleton, m.VRM)); r.Stacks[0].Constraints[0].Base().
		Enabled == r.Stacks[1].Constraints[0].Base().Enabled {
		t.Errorf("one of the two should be muted:\n%s", r.Encode())
	}
}
