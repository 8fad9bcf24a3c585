package preset_test

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/solver"
	"sinew/solver/anatomy"
	"sinew/solver/anim"
	m "sinew/solver/internal/bodytest"
	"sinew/solver/rig"
	"sinew/solver/tools/preset"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func edited[T any](r *rig.Rig, _ T, err error) *rig.Rig { return must(r, err) }

func parse(fields string) *rig.Rig {
	return must(rig.Decode([]byte(`{"version": 1, `+fields+`}`), "test.rig.json"))
}

func character(s *anim.Skeleton, r *rig.Rig) preset.Character {
	return preset.Character{Skeleton: must(solver.Compile(s, nil, r)).Skeleton(), Body: anatomy.Find(s)}
}

func starting(s *anim.Skeleton, prefix string) (nodes []int) {
	for i, node := range s.Nodes {
		if strings.HasPrefix(node.Name, prefix) {
			nodes = append(nodes, i)
		}
	}
	return nodes
}

// turning is a clip that holds some bones turned about axes of the world.
func turning(s *anim.Skeleton, turns map[string]anim.Vec3) *anim.Clip {
	clip := &anim.Clip{Name: "pose"}
	for name, turn := range turns {
		node := must(s.Find(name))
		q := s.Nodes[node].Rest.Rotation.Mul(anim.Exp(s.RestWorld()[node].Rotation().Inverse().Rotate(turn)))
		values := []float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)}
		clip.Tracks = append(clip.Tracks,
			anim.Track{Node: node, Path: anim.Rotation, Times: []float32{0}, Values: values})
	}
	return clip
}

// tip returns where a rig puts a point off to the side of a bone's tail, which shows its roll too.
func tip(s *anim.Skeleton, r *rig.Rig, clip *anim.Clip, bone string, aside anim.Vec3) anim.Vec3 {
	program := must(solver.Compile(s, []*anim.Clip{clip}, r))
	player := must(program.Solve(context.Background(), must(program.FindMotion(clip.Name)), nil)).NewPlayer()
	player.Seek(0)
	node := must(s.Find(bone))
	toBone, _ := s.RestWorld()[node].Inverse()
	return player.World()[node].Point(s.Nodes[node].Tail.Add(toBone.Vector(aside)))
}

func TestBuiltinsFitAnyBonesAndLeaveTheRestPose(t *testing.T) {
	s := m.Build(m.Beast(), m.Style{Turn: m.AlongY, Unit: 100})
	for _, p := range preset.Builtin() {
		for _, prefix := range []string{"tail", "ear", "tail5"} {
			before := rig.New()
			r := edited(p.Apply(before, character(s, before), starting(s, prefix)))
			program := must(solver.Compile(s, nil, must(rig.Decode(r.Encode(), "again"))))
			if len(before.Stacks) > 0 || len(program.Inert()) > 0 || len(program.Driven()) != len(starting(s, prefix)) {
				t.Errorf("%s on %s drives %v, with %v inert", p.Name, prefix, program.Driven(), program.Inert())
			}
			last := s.Nodes[slices.Max(starting(s, prefix))].Name
			moved := tip(s, r, turning(s, nil), last,
				anim.Vec3{}).Dist(tip(s, before, turning(s, nil), last, anim.Vec3{}))
			if heavy := p.Name == "hair" || p.Name == "cape"; !heavy && moved > 1e-3 {
				t.Errorf("%s on %s moves it by %g at rest", p.Name, prefix, moved)
			}
		}
	}
}

func TestClassicRecipeAndReplacingIt(t *testing.T) {
	alongX := func(_ string, along anim.Vec3) anim.Quat { return anim.Between(anim.Vec3{X: 1}, along) }
	s := m.Build(m.Beast(), m.Style{Turn: alongX})
	r := edited(must(preset.Find("classic")).Apply(rig.New(), character(s, rig.New()), starting(s, "tail")))
	copying, limit := r.Stacks[0].Constraints[0].(*rig.CopyRotation), r.Stacks[0].Constraints[2].(*rig.LimitRotation)
	if copying.UseX || limit.UseLimitX || !limit.UseLimitY || copying.Target[0] != "hips" || len(r.Controls) != 5 ||
		len(r.Stacks[1].Bones) != 5 {
		t.Errorf("bones along X got\n%s", r.Encode())
	}
	r = edited(must(preset.Find("tail")).Replace(r, character(s, r), 0))
	if len(r.Controls) != 0 || len(r.Stacks) != 1 || len(r.Stacks[0].Bones) != 5 {
		t.Errorf("replacing it left\n%s", r.Encode())
	}
}

func TestAPresetsLinksGoAcrossACapeAndRoundASkirt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "linked.preset.json")
	text := `{"version": 1, "stacks": [{"bones": ["1", "2"], "constraints": [{"type": "spring"}]}],
		"links": [{"chains": ["1", "2"]}]}`
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	for want, bearings := range map[string][]float64{"{[c1 c2 c0] 0.8 false}": {220, 140, 180},
		"{[c3 c0 c2 c1] 0.8 true}": {0, 170, 90, 280}} {
		bones := m.Person()
		for i, degrees := range bearings {
			sin, cos := math.Sincos(degrees * rig.Degree)
			bones = append(bones, m.Chain("hips", fmt.Sprintf("c%d c%[1]d_end", i), 0.02,
				m.Line(m.V(0.15*sin, 1, 0.15*cos), m.V(0.3*sin, 0.5, 0.3*cos), 2)...)...)
		}
		s := m.Build(bones, m.Style{})
		r := edited(must(preset.Load(path)).Apply(rig.New(), character(s, rig.New()), starting(s, "c")[1:]))
		if got := fmt.Sprint(r.Links[0]); got != want {
			t.Errorf("linked %s, want %s", got, want)
		}
	}
}

func TestASavedStackFitsAnotherCharacter(t *testing.T) {
	r := parse(`"properties": {"wag": 0.5, "unused": 1}, "controls": [{"name": "lure", "parent": "hips", "translation": [0, 0, -1]}],
		"colliders": [{"name": "rump"}], "stacks": [{"bones": ["tail1", "tail2", "tail3", "tail4", "tail5"], "constraints": [
		{"type": "copy_rotation", "target": ["hips", "tail1", "tail2", "tail3", "tail4"], "influence": {"property": "wag"}},
		{"type": "damped_track", "target": "lure"}, {"type": "damped_track", "target": "head", "influence": 0.1},
		{"type": "spring", "frequency": [5, 4, 3, 2, 1], "colliders": ["rump"]}]}]`)
	saved := must(preset.FromStack("wag/fast", r, character(m.Build(m.Beast(), m.Style{}), r), 0))
	folder := t.TempDir()
	for name, text := range map[string]string{saved.FileName(): string(saved.Encode()), "notes.txt": "",
		"new.preset.json": `{"version": 99}`} {
		must(0, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	listed, err := preset.List(folder)
	if len(listed) != 1 || listed[0].Name != "wag-fast" || err == nil ||
		!strings.Contains(err.Error(), "new.preset.json:1") {
		t.Fatalf("listed %v, with %v", listed, err)
	}
	s := m.Build(append(m.Person(), m.Chain("spine", "b1 b2 b3",
		0.02, m.Line(m.V(0, 1.1, -0.1), m.V(0, 1, -0.4), 3)...)...), m.Style{Turn: m.AlongY, Unit: 100})
	r = edited(listed[0].Apply(rig.New(), character(s, rig.New()), starting(s, "b")))
	must(solver.Compile(s, nil, r))
	c := r.Stacks[0].Constraints
	got := fmt.Sprint(c[0].(*rig.CopyRotation).Target, c[1].(*rig.DampedTrack).Target, c[2].(*rig.DampedTrack).Target,
		c[3].(*rig.Spring).Frequency.PerBone, r.Properties, r.Controls[0].Parent)
	if want := "[spine b1 b2] [lure] [head] [5 3 1] [{wag 0.5}]spine"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestASavedStackBendsTheSameWayOnOtherAxes(t *testing.T) {
	r := parse(`"stacks": [{"bones": ["tail1", "tail2"], "constraints": [
		{"type": "limit_rotation", "owner_space": "local", "use_limit_x": true, "min_x": 20, "max_x": 30}]}]`)
	from := m.Build(m.Beast(), m.Style{Turn: m.AlongY})
	to := m.Build(m.Beast(), m.Style{Turn: func(name string, along anim.Vec3) anim.Quat {
		return m.AlongY(name, along).Mul(rig.EulerQuat(m.V(90, 0, 90)))
	}})
	fitted := edited(must(preset.FromStack("lift", r, character(from, r), 0)).Apply(rig.New(), character(to, rig.New()),
		starting(to, "tail")[:2]))
	a, b := tip(from, r, turning(from, nil), "tail5", anim.Vec3{}),
		tip(to, fitted, turning(to, nil), "tail5", anim.Vec3{})
	if a.Dist(b) > 1e-6 {
		t.Errorf("the tip is at %v, and was at %v:\n%s", b, a, fitted.Encode())
	}
}

func TestBadPresetsAreExplained(t *testing.T) {
	s := m.Build(m.Beast(), m.Style{})
	for stacks, want := range map[string]string{
		`[]`: "needs a stack with bones",
		`[{"bones": ["1"]}, {"bones": ["head"]}]`:                                         "only the first stack",
		`[{"bones": ["1"], "constraints": [{"type": "spring", "damping": -1}]}]`:          "out of range",
		`[{"bones": ["1"], "constraints": [{"type": "child_of", "target": "@hip"}]}]`:     `did you mean "@hips"`,
		`[{"bones": ["1"], "constraints": [{"type": "child_of", "target": "@hips^up"}]}]`: "count of parents",
		`[{"bones": ["1"], "constraints": [{"type": "child_of", "target": "@twin"}]}]`:    "does not fit tail1",
		`[{"bones": ["1"], "constraints": [{"type": "child_of", "target": "saddle"}]}]`:   `no bone "saddle"`,
	} {
		path := filepath.Join(t.TempDir(), "bad.preset.json")
		must(0, os.WriteFile(path, []byte(`{"version": 1, "stacks": `+stacks+`}`), 0o600))
		p, err := preset.Load(path)
		if err == nil {
			_, _, err = p.Apply(rig.New(), character(s, rig.New()), starting(s, "tail"))
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", stacks, err, want)
		}
	}
}
