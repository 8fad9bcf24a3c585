package spec_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// figure is a biped facing -Z, with bent knees, straight arms with no hands, a level head and a plain node.
func figure(t *testing.T, armature anim.Transform) []byte {
	t.Helper()
	nodes, index := []anim.Node{{Name: "Rig", Parent: -1, Rest: armature}}, map[string]int{"Rig": 0, "": -1}
	skin := neutral.Skin{}
	add := func(name, parent string, at, degrees anim.Vec3) {
		rest := anim.IdentityTransform()
		rest.Translation, rest.Rotation = at.Scale(1/armature.Scale.X), rig.EulerQuat(degrees)
		index[name] = len(nodes)
		if parent != "" {
			skin.Joints = append(skin.Joints, len(nodes))
		}
		nodes = append(nodes, anim.Node{Name: name, Parent: index[parent], Rest: rest})
	}
	none, step := anim.Vec3{}, anim.Vec3{Y: 0.2}
	add("pelvis", "Rig", anim.Vec3{Y: 1}, none)
	add("spine_01", "pelvis", step, none)
	add("spine_02", "spine_01", step, none)
	add("head", "spine_02", step, anim.Vec3{X: -90})
	for i, side := range []string{"L", "R"} {
		x := float64(2*i - 1)
		add("leg_upper_"+side, "pelvis", anim.Vec3{X: x / 10}, anim.Vec3{X: -15, Z: 180})
		add("leg_lower_"+side, "leg_upper_"+side, anim.Vec3{Y: 0.5}, anim.Vec3{X: 30})
		add("foot_"+side, "leg_lower_"+side, anim.Vec3{Y: 0.5}, anim.Vec3{X: -105})
		add("arm_upper_"+side, "spine_02", anim.Vec3{X: x / 5}, anim.Vec3{Z: -90 * x})
		add("arm_lower_"+side, "arm_upper_"+side, anim.Vec3{Y: 0.3}, none)
	}
	add("coin", "", anim.Vec3{X: 2}, none)
	skeleton, err := anim.NewSkeleton(nodes)
	if err != nil {
		t.Fatal(err)
	}
	// One triangle, on the left forearm, which it makes 0.25 long.
	forearm := &neutral.Geometry{Indices: []uint32{0, 1, 2}, Influences: 4}
	for _, p := range []anim.Vec3{{X: 0.02}, {Z: 0.02}, {X: 0.03, Y: 0.25}} {
		p = skeleton.RestWorld()[index["arm_lower_L"]].Point(p.Scale(1 / armature.Scale.X))
		forearm.Positions = append(forearm.Positions, float32(p.X), float32(p.Y), float32(p.Z))
		forearm.Joints, forearm.Weights = append(forearm.Joints, uint16(index["arm_lower_L"]-1), 0, 0, 0),
			append(forearm.Weights, 1, 0, 0, 0)
	}
	if skeleton, err = anim.NewSkeleton(append(nodes,
		anim.Node{Name: "Body", Parent: -1, Rest: anim.IdentityTransform()})); err != nil {
		t.Fatal(err)
	}
	parts := []neutral.Part{{Node: len(nodes), Material: -1, Geometry: forearm}}
	data, err := assets.Build(&neutral.Model{Skeleton: skeleton, Parts: parts, Skins: []neutral.Skin{skin}})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func specText(body string) []byte {
	return []byte(`ANIMATION = {"name": "move", "duration_frames": 20, "input_armature": "figure.glb",` + "\n" +
		body + "}")
}

// folder returns the path of a spec of 20 frames, with the figure beside it.
func folder(t *testing.T, body string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "move.spec.py")
	write(t, path, specText(body))
	write(t, filepath.Join(filepath.Dir(path), "figure.glb"), figure(t, anim.IdentityTransform()))
	return path
}

// stage plays an open spec.
type stage struct {
	*project.Project
	t      *testing.T
	player *solver.Player
	fps    float64
}

func open(t *testing.T, path string) *stage {
	t.Helper()
	s, err := project.Open(path, "")
	if err != nil {
		t.Fatal(err)
	}
	run, err := s.Program.Solve(t.Context(), s.Program.Motions()[0], nil)
	if err != nil {
		t.Fatal(err)
	}
	return &stage{s, t, run.NewPlayer(), s.Model.Clips[0].Rate()}
}

func play(t *testing.T, body string) *stage { return open(t, folder(t, body)) }

func (s *stage) seek(name string, frame float64) int {
	s.t.Helper()
	node, err := s.Program.Skeleton().Find(name)
	if err != nil {
		s.t.Fatal(err)
	}
	s.player.Seek(frame / s.fps)
	return node
}

func (s *stage) world(name string, frame float64) anim.Affine {
	node := s.seek(name, frame)
	return s.player.World()[node]
}

// angles returns pitch, yaw and roll.
func (s *stage) angles(name string, frame float64) anim.Vec3 {
	node := s.seek(name, frame)
	return rig.EulerDegrees(s.Program.Skeleton().Nodes[node].Rest.Rotation.Inverse().
		Mul(s.player.Pose().Local[node].Rotation), anim.Vec3{})
}

func near(t *testing.T, what string, got anim.Vec3, x, y, z float64) {
	t.Helper()
	if want := (anim.Vec3{X: x, Y: y, Z: z}); !(got.Dist(want) < 1e-4*math.Max(1, want.Len())) {
		t.Errorf("%s: got %.4f, want %.4f", what, got, want)
	}
}
