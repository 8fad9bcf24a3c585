package check_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/check"
	m "sinew/solver/internal/bodytest"
	"sinew/solver/internal/dancertest"
	"sinew/solver/rig"
)

// sashed has a sash in front of its left thigh, and kicks through it at 0.5 s. The clip may also turn the sash.
func sashed(t *testing.T, fields string, sashTurn float64) *check.Report {
	t.Helper()
	sash := m.Chain("hips", "sash1 sash2 sash3", 0.01, m.Line(m.V(0.1, 1, 0.17), m.V(0.1, 0.5, 0.17), 3)...)
	s := m.Build(append(m.Person(), sash...), m.Style{})
	turn := func(bone string, angles ...float64) anim.Track {
		track := anim.Track{Path: anim.Rotation, Times: []float32{0, 0.5, 1}}
		track.Node, _ = s.Lookup(bone)
		for _, angle := range angles {
			track.Values = append(track.Values, float32(math.Sin(angle/2)), 0, 0, float32(math.Cos(angle/2)))
		}
		return track
	}
	clip := &anim.Clip{Name: "kick", Tracks: []anim.Track{
		turn("thigh.L", 0, -0.45, 0), turn("sash1", sashTurn, sashTurn, sashTurn),
	}}
	r, err := rig.Decode([]byte(`{"version": 1, "stacks": [{"name": "sash", "bones": ["sash1", "sash2", "sash3"],
		"constraints": [{`+fields+`}]}]}`), "test.rig.json")
	if err != nil {
		t.Fatal(err)
	}
	program, err := solver.Compile(s, []*anim.Clip{clip}, r)
	if err != nil {
		t.Fatal(err)
	}
	report, err := check.Check(t.Context(), program, r, check.Options{FPS: 30})
	if err == nil {
		report, err = report.WithFixes(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func sinking(t *testing.T, report *check.Report) check.Finding {
	t.Helper()
	at := slices.IndexFunc(report.Findings, func(f check.Finding) bool { return f.Code == "mesh-penetration" })
	if at < 0 {
		t.Fatalf("it found only %+v", report.Findings)
	}
	return report.Findings[at]
}

func TestALegThroughASashIsFoundPaintedAndFixed(t *testing.T) {
	report := sashed(t, `"type": "spring", "radius": 0.03, "collide": false`, 0)
	f := sinking(t, report)
	if f.Severity != check.Warning || f.Bone != "sash1" || f.Frame < 11 || f.Frame > 19 ||
		!strings.Contains(f.Message, `into "thigh.L"`) {
		t.Errorf("it found %+v", f)
	}
	if f.Fix == nil || f.Fix.Title != "Fit colliders to the body" {
		t.Fatalf("its fix is %+v", f.Fix)
	}
	run, err := report.Program().Solve(t.Context(), report.Program().Motions()[0], nil)
	if err != nil {
		t.Fatal(err)
	}
	player := run.NewPlayer()
	for time, sunk := range map[float64]bool{0: false, f.Time: true} {
		player.Seek(time)
		if spots := f.Sinking.Spots(nil, time, player.World()); (len(spots) > 0) != sunk {
			t.Errorf("at %g s there are %d spots", time, len(spots))
		}
	}
}

func TestWhatAnAnimatorKeyedIntoTheBodyIsNoFinding(t *testing.T) {
	for _, f := range sashed(t, `"type": "spring", "frequency": 10`, 0.1).Findings {
		t.Errorf("it found %+v", f)
	}
}

func TestLegsThroughASkirtAreFixedByClothAndByThickness(t *testing.T) {
	for fix, change := range map[string]func(r *rig.Rig){
		"Turn the spring into cloth": func(r *rig.Rig) {
			r.Stacks[dancertest.Skirt].Constraints = []rig.Constraint{new(rig.Default[rig.Spring]())}
		},
		"Fit colliders": func(r *rig.Rig) { r.Colliders = nil },
		"Thicken the cloth": func(r *rig.Rig) {
			for i := range r.Colliders {
				c := &r.Colliders[i]
				c.Radius, c.EndRadius, c.Fitted = c.Radius-0.028, max(c.EndRadius-0.028, 0), true
			}
		},
	} {
		d := dancertest.New(t, dancertest.Usual())
		d.Rig.Stacks = d.Rig.Stacks[:dancertest.Skirt+1]
		change(d.Rig)
		program, err := solver.Compile(d.Skeleton, d.Clips, d.Rig)
		if err != nil {
			t.Fatal(err)
		}
		report, err := check.Check(t.Context(), program, d.Rig, check.Options{Clips: []string{"Crouch"}})
		if err == nil {
			report, err = report.WithFixes(t.Context())
		}
		if err != nil {
			t.Fatal(err)
		}
		if f := sinking(t, report); f.Fix == nil || !strings.HasPrefix(f.Fix.Title, fix) {
			t.Errorf("%s: its fix is %+v, and should be %q", f.Message, f.Fix, fix)
		}
	}
}
