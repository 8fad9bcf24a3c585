package solver_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"sinew/assets"
	"sinew/solver/anim"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
	"sinew/solver/testenv"
)

var (
	askAgain    = flag.Bool("ask-blender", false, "rewrite testdata/blender.json with Blender's results")
	randomCases = flag.Int("blender-cases", 0, "compare this many random cases with Blender")
)

const goldenPath = "testdata/blender.json"

// rows is a matrix as Blender gives it: three rows of four.
type rows [12]float64

func rowsOf(m anim.Affine) rows {
	return rows{m.X.X, m.Y.X, m.Z.X, m.T.X, m.X.Y, m.Y.Y, m.Z.Y, m.T.Y, m.X.Z, m.Y.Z, m.Z.Z, m.T.Z}
}

func (r rows) affine() anim.Affine {
	column := func(i int) anim.Vec3 { return anim.Vec3{X: r[i], Y: r[4+i], Z: r[8+i]} }
	return anim.Affine{X: column(0), Y: column(1), Z: column(2), T: column(3)}
}

// blenderCase is a rig, and where Blender puts some bones with it.
type blenderCase struct {
	Rig    json.RawMessage   `json:"rig"`
	Frames []float64         `json:"frames"`
	World  map[string][]rows `json:"world"`
	// HeadsOnly is set where many poses are right, and only the bones' heads must match.
	HeadsOnly bool `json:"heads_only,omitempty"`
}

// zUp takes Blender's world to glTF's.
var zUp = anim.Transform{Rotation: anim.AxisAngle(anim.Vec3{X: 1}, -math.Pi/2), Scale: uniform(1)}

// compare returns how far we are from Blender, at each bone's head and a quarter of a unit along its
// axes, and whether we reported lost shear. The puppet is stood in a world with that up axis.
func (c *blenderCase) compare(t *testing.T, p puppet, clip, up string) (gap float64, sheared bool) {
	t.Helper()
	r, err := rig.Decode(c.Rig, "case")
	if err != nil {
		t.Fatal(err)
	}
	place := anim.IdentityAffine()
	r.Up = up
	if up == "z" {
		p, place = p.under(zUp, true), zUp.Affine()
	}
	run := p.run(t, r, clip)
	tracer := run.NewTracer(nil)
	for i, frame := range c.Frames {
		tracer.Trace(frame / 30)
		for name, poses := range c.World {
			node, _ := run.Program().Skeleton().Lookup(name)
			got, want := tracer.World()[node], place.Mul(poses[i].affine())
			if c.HeadsOnly {
				got, want = anim.Affine{T: got.T}, anim.Affine{T: want.T}
			}
			gap = max(gap, gapBetween(got, want))
		}
		for _, effect := range tracer.Effects {
			sheared = sheared || effect.Shear > 1e-5
		}
	}
	return gap, sheared
}

func gapBetween(a, b anim.Affine) (gap float64) {
	for _, probe := range []anim.Vec3{{}, {X: 0.25}, {Y: 0.25}, {Z: 0.25}} {
		gap = max(gap, a.Point(probe).Dist(b.Point(probe)))
	}
	return gap
}

const blenderTolerance = 1e-4

func readJSON[T any](t *testing.T, path string) (value T) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func marshal[T any](t *testing.T, value T) []byte {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestSharedConformanceCases(t *testing.T) {
	folder := testenv.Shared(t, "conformance")
	for _, path := range testenv.SharedGlob(t, "conformance/*.json") {
		c := readJSON[struct {
			blenderCase
			Model, Clip string
			Tolerance   float64
		}](t, path)
		model, err := assets.Load(filepath.Join(folder, c.Model))
		if err != nil {
			t.Fatal(err)
		}
		if gap, _ := c.compare(t, puppet{&ropetest.Scene{Nodes: model.Skeleton.Nodes, Clips: model.Clips}}, c.Clip,
			"y"); !(gap <= c.Tolerance) {
			t.Errorf("%s is off by %g", filepath.Base(path), gap)
		}
	}
}

// writeGoldens gives each case a line.
func writeGoldens(t *testing.T, path string, cases []blenderCase) {
	var lines [][]byte
	for _, c := range cases {
		lines = append(lines, marshal(t, c))
	}
	if err := os.WriteFile(path, fmt.Appendf(nil, "[\n%s\n]\n", bytes.Join(lines, []byte(",\n"))), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestBlenderGoldens(t *testing.T) {
	p := newPuppet()
	if *askAgain {
		cases := askBlender(t, p, 1, 7*len(blenderTypes), []float64{4, 17})
		writeGoldens(t, goldenPath, slices.DeleteFunc(cases, func(c blenderCase) bool {
			_, sheared := c.compare(t, p, moveClip, "z")
			return sheared
		}))
	}
	var all []byte
	for _, c := range readJSON[[]blenderCase](t, goldenPath) {
		all = append(all, c.Rig...)
		for _, up := range []string{"z", "y"} {
			if up == "y" && bytes.Contains(c.Rig, []byte(`"track_to"`)) {
				continue // Blender's up is always Z
			}
			if gap, _ := c.compare(t, p, moveClip, up); !(gap <= blenderTolerance) {
				t.Errorf("with %s up, off by %g: %s", up, gap, c.Rig)
			}
		}
	}
	for _, name := range blenderTypes {
		if !bytes.Contains(all, []byte(`"type":"`+name+`"`)) {
			t.Errorf("no golden has a %s", name)
		}
	}
}

// TestRandomCasesInBlender counts the cases that match, and lists those that differ for another reason
// than lost shear. The reasons in docs/dev/measurements.md account for about one case in a hundred.
func TestRandomCasesInBlender(t *testing.T) {
	if *randomCases == 0 {
		t.Skip("give -blender-cases N to run Blender")
	}
	p, matched, lostShear := newPuppet(), 0, 0
	cases := askBlender(t, p, 2, *randomCases, []float64{0, 7, 13, 22, 29})
	for _, c := range cases {
		switch gap, sheared := c.compare(t, p, moveClip, "z"); {
		case gap <= blenderTolerance:
			matched++
		case sheared:
			lostShear++
		default:
			t.Logf("off by %.2g: %s", gap, marshal(t, c.Rig))
		}
	}
	others := len(cases) - matched - lostShear
	t.Logf("of %d cases, %d match, %d differ after losing shear, and %d differ otherwise", len(cases), matched,
		lostShear, others)
	if others > 1+*randomCases/50 {
		t.Error("that is more than the known differences explain")
	}
}

// blenderBone is a bone as ask_blender.py takes it.
type blenderBone struct {
	Name   string  `json:"name"`
	Parent string  `json:"parent"`
	Length float64 `json:"length"`
	Rest   rows    `json:"rest"`
	Poses  []rows  `json:"poses"`
	Action []rows  `json:"action"`
}

func describeBones(t *testing.T, p puppet, frames []float64) (bones []blenderBone) {
	const keysAFrame = 16 // so many that it does not matter how Blender joins them
	s := p.skeleton(t)
	for _, i := range s.Order() {
		node, pose := s.Nodes[i], s.RestPose()
		bone := blenderBone{Name: node.Name, Length: node.Tail.Len(), Rest: rowsOf(s.RestWorld()[i])}
		if node.Parent >= 0 {
			bone.Parent = s.Nodes[node.Parent].Name
		}
		fromRest := func(clip *anim.Clip, frame float64) rows {
			clip.Sample(s, frame/30, pose, nil)
			toRest, _ := node.Rest.Affine().Inverse()
			return rowsOf(toRest.Mul(pose.Local[i].Affine()))
		}
		for _, frame := range frames {
			bone.Poses = append(bone.Poses, fromRest(p.Clips[0], frame))
		}
		for key := range posesFrames*keysAFrame + 1 {
			bone.Action = append(bone.Action, fromRest(p.Clips[1], float64(key)/keysAFrame))
		}
		bones = append(bones, bone)
	}
	return bones
}

// askBlender draws random cases on the puppet, and has Blender solve them all in one run.
func askBlender(t *testing.T, p puppet, seed uint64, count int, frames []float64) []blenderCase {
	return solveInBlender(t, p,
		caseDrawer{rand.New(rand.NewPCG(seed, 0)), puppetOwners, puppetTargets, posesClip}.rigs(count), frames)
}

// solveInBlender leaves out the cases that need a later Blender.
func solveInBlender(t *testing.T, p puppet, rigs []*rig.Rig, frames []float64) []blenderCase {
	var files []json.RawMessage
	for _, r := range rigs {
		files = append(files, r.Encode())
	}
	folder := t.TempDir()
	question, answer := filepath.Join(folder, "question.json"), filepath.Join(folder, "answer.json")
	text := fmt.Appendf(nil, `{"action_frames": %d, "bones": %s, "cases": %s}`, posesFrames,
		marshal(t, describeBones(t, p, frames)), marshal(t, files))
	if err := os.WriteFile(question, text, 0o644); err != nil {
		t.Fatal(err)
	}
	blender := exec.CommandContext(t.Context(), testenv.Blender(t), "-b", "--factory-startup",
		"--python-exit-code", "1", "-P", "testdata/ask_blender.py", "--", question, answer)
	if output, err := blender.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	var cases []blenderCase
	got := readJSON[struct {
		Version [3]int
		Cases   [][]rows
	}](t, answer)
	t.Logf("Blender %d.%d.%d", got.Version[0], got.Version[1], got.Version[2])
	for i, poses := range got.Cases {
		if poses == nil {
			continue
		}
		for _, c := range rigs[i].Stacks[0].Constraints {
			if copied, ok := c.(*rig.CopyRotation); ok {
				copied.UseLegacyEuler = got.Version[0] < 4 // as the add-on writes it
			}
		}
		cases = append(cases, blenderCase{
			Rig: rigs[i].Encode(), Frames: frames, World: map[string][]rows{rigs[i].Stacks[0].Bones[0]: poses},
		})
	}
	return cases
}
