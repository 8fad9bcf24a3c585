package check_test

import (
	"slices"
	"strings"
	"testing"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/check"
	"sinew/solver/internal/dancertest"
	"sinew/solver/rig"
)

// checkSkirt checks the dancer's skirt over a short clip, after a change to the figure or to its nodes.
func checkSkirt(t *testing.T, change func(d *dancertest.Dancer, nodes []anim.Node)) *check.Report {
	t.Helper()
	d := dancertest.New(t, dancertest.Usual())
	d.Rig.Stacks, d.Clips = d.Rig.Stacks[:dancertest.Skirt+1], []*anim.Clip{{Name: "hold", Tracks: []anim.Track{{
		Node: d.Node("hips"), Path: anim.Scale, Times: []float32{0, 0.2}, Values: []float32{1, 1, 1, 1, 1, 1},
	}}}}
	nodes := slices.Clone(d.Skeleton.Nodes)
	change(d, nodes)
	skeleton, err := anim.NewSkeleton(nodes)
	if err != nil {
		t.Fatal(err)
	}
	skeleton.SetSurface(d.Skeleton.Surface)
	program, err := solver.Compile(skeleton, d.Clips, d.Rig)
	if err != nil {
		t.Fatal(err)
	}
	report, err := check.Check(t.Context(), program, d.Rig, check.Options{FPS: 30})
	if err == nil {
		report, err = report.WithFixes(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestSoundClothHasNoFinding(t *testing.T) {
	for name, change := range map[string]func(*dancertest.Dancer, []anim.Node){
		"as it is": func(*dancertest.Dancer, []anim.Node) {},
		"muted": func(d *dancertest.Dancer, _ []anim.Node) {
			d.Rig.Colliders, d.Rig.Stacks[0].Constraints[0].Base().Enabled = nil, false
		},
		"told not to collide": func(d *dancertest.Dancer, _ []anim.Node) {
			d.Rig.Colliders, d.Rig.Stacks[0].Constraints[0].(*rig.Cloth).Collide = nil, false
		},
	} {
		for _, f := range checkSkirt(t, change).Findings {
			t.Errorf("%s: %s", name, f.Message)
		}
	}
}

func TestDegenerateClothIsFound(t *testing.T) {
	for _, c := range []struct {
		code, says, fix string
		change          func(d *dancertest.Dancer, nodes []anim.Node)
	}{
		{"zero-length-bone", "nothing there to swing", "", func(d *dancertest.Dancer, nodes []anim.Node) {
			node := d.Node(d.Rig.Stacks[0].Bones[1])
			nodes[node].Rest.Translation = anim.Vec3{}
		}},
		{"degenerate-cloth", "scale of 0", "", func(d *dancertest.Dancer, nodes []anim.Node) {
			nodes[d.Node(d.Rig.Stacks[0].Bones[1])].Rest.Scale = anim.Vec3{}
		}},
		{"degenerate-cloth", "a millimetre", "", func(d *dancertest.Dancer, _ []anim.Node) {
			for _, name := range d.Rig.Stacks[0].Bones {
				bone := rig.Default[rig.Bone]()
				bone.Name, bone.Tail = name, anim.Vec3{Y: -1e-4}
				d.Rig.Bones = append(d.Rig.Bones, bone)
			}
		}},
		{"degenerate-cloth", "scaled to nothing", "", func(d *dancertest.Dancer, _ []anim.Node) {
			d.Clips[0].Tracks[0].Values = []float32{1, 1, 1, 0, 0, 0}
		}},
		{"buried-cloth", `the collider "hips"`, "", func(d *dancertest.Dancer, _ []anim.Node) {
			d.Rig.Colliders[0].Radius, d.Rig.Colliders[0].EndRadius = 0.6, 0.6
		}},
		{"no-colliders", "pass through", "Fit colliders", func(d *dancertest.Dancer, _ []anim.Node) {
			d.Rig.Colliders = nil
		}},
		{"split-cloth", "seam", "Join it", func(d *dancertest.Dancer, _ []anim.Node) {
			left, right := &d.Rig.Stacks[0], rig.Copy(d.Rig.Stacks[0])
			half := len(left.Bones) / 2
			left.Bones, right.Name, right.Bones = left.Bones[:half], "other half", right.Bones[half:]
			d.Rig.Stacks = append(d.Rig.Stacks, right)
		}},
	} {
		found := checkSkirt(t, c.change).Findings
		at := slices.IndexFunc(found, func(f check.Finding) bool {
			return f.Code == c.code && strings.Contains(f.Message, c.says)
		})
		if at < 0 {
			t.Errorf("no %s says %q in %+v", c.code, c.says, found)
		} else if fix := found[at].Fix; c.fix != "" && (fix == nil || !strings.HasPrefix(fix.Title, c.fix)) {
			t.Errorf("the fix of %s is %+v", c.code, fix)
		}
	}
}
