package solver_test

import (
	"slices"
	"testing"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

// suggested returns a rig with a type's first values on one of the puppet's bones, or nil for a
// type that needs more than the puppet has.
func suggested(t testing.TB, p puppet, kind *rig.Type, bone string) *rig.Rig {
	s := p.skeleton(t)
	node, _ := s.Lookup(bone)
	c := kind.NewFor(rig.Context{Skeleton: s, Clips: p.Clips, Bones: []int{node}})
	if lacking := rig.Incomplete(c); lacking != "" {
		if slices.Contains(ownTypes(), kind.Name) {
			t.Errorf("a new %s is inert: %s", kind.Name, lacking)
		}
		return nil
	}
	return rigOn([]string{bone}, c)
}

// ownTypes are those that need nothing but a bone and a target.
func ownTypes() []string {
	return append([]string{"hinge", "ball", "planar", "aim", "twist", "inherit"}, blenderTypes...)
}

func TestSeekAllocatesNothing(t *testing.T) {
	p := newPuppet()
	for _, kind := range rig.Types() {
		if r := suggested(t, p, kind, "hand"); r != nil {
			player := p.run(t, r, moveClip).NewPlayer()
			if n := testing.AllocsPerRun(5, func() { player.Seek(0.4) }); n > 0 {
				t.Errorf("%s allocates %g times", kind.Name, n)
			}
		}
	}
}

func TestEveryTypeDrawsGuidesAndLeavesThePoseAlone(t *testing.T) {
	p := newPuppet()
	for _, name := range append(ownTypes(), "spring") {
		kind := typeNamed(name)
		player := p.run(t, suggested(t, p, kind, "squashed"), moveClip).NewPlayer()
		player.Seek(0.4)
		want := slices.Clone(player.World())
		var guides inspect.Guides
		player.Guides(0.4, &guides, nil)
		if len(guides.Lines) == 0 || !slices.Equal(player.World(), want) {
			t.Errorf("%s drew %d lines, or changed the pose", name, len(guides.Lines))
		}
		player.Guides(0.4, &guides, func(_, _, _ int) bool { return false })
		if len(guides.Lines)+len(guides.Points)+len(guides.Triangles) > 0 {
			t.Errorf("%s drew though it was not chosen", name)
		}
	}
}

// sameMotion checks that two runs put each bone's head and tail in the same places, but for a scale.
func sameMotion(t *testing.T, what string, a, b *solver.Run, scale float64) {
	t.Helper()
	first, second := a.NewPlayer(), b.NewPlayer()
	for _, time := range ropetest.Times(0, 1, 5) {
		first.Seek(time)
		second.Seek(time)
		for node, own := range a.Program().Skeleton().Nodes {
			m, n := first.World()[node], second.World()[node]
			tail := n.Point(b.Program().Skeleton().Nodes[node].Tail)
			if gap := m.T.Dist(n.T.Scale(1/scale)) + m.Point(own.Tail).Dist(tail.Scale(1/scale)); !(gap < 1e-5) {
				t.Errorf("%s: %s is off by %g at %g s", what, own.Name, gap, time)
				return
			}
		}
	}
}

func TestTheArmaturesScaleAndTheUpAxisChangeNothing(t *testing.T) {
	p := newPuppet()
	for _, name := range ownTypes() {
		kind := typeNamed(name)
		r := suggested(t, p, kind, "arm")
		if name == "maintain_volume" {
			r = rigOn([]string{"arm"}, kind.New()) // in world space
		}
		plain := p.run(t, r, moveClip)
		for _, scale := range []float64{100, 0.01} {
			armature := anim.Transform{Rotation: anim.IdentityQuat(), Scale: uniform(scale)}
			sameMotion(t, name+", scaled", plain, p.under(armature, false).run(t, r, moveClip), scale)
		}
		r.Up = "z"
		sameMotion(t, name+", with Z up", plain, p.run(t, r, moveClip), 1)
	}
}

// reaxed returns the same puppet with every node's own axes turned.
func (p puppet) reaxed(turn anim.Quat) puppet {
	made := p.remade(func(node int, local anim.Transform) anim.Transform {
		m := local.Affine().Mul(anim.IdentityAffine().Turned(turn))
		if p.Nodes[node].Parent >= 0 {
			m = anim.IdentityAffine().Turned(turn.Inverse()).Mul(m)
		}
		return m.Decompose()
	})
	for i := range made.Nodes {
		made.Nodes[i].Tail = turn.Inverse().Rotate(made.Nodes[i].Tail)
	}
	return made
}

func TestBonesMayRunAlongAnyAxis(t *testing.T) {
	p := newPuppet()
	for _, constraint := range []string{
		`{"type": "damped_track", "target": "wand", "head_tail": 0.7}`,
		`{"type": "stretch_to", "target": "wand"}`,
		`{"type": "stretch_to", "target": "wand", "stretch_by": "translation"}`,
		`{"type": "maintain_volume"}`,
		`{"type": "copy_location", "target": "wand", "head_tail": 1}`,
		`{"type": "hinge", "axis": "bend", "measure_from": "straight", "min": 20, "max": 100}`,
		`{"type": "ball", "min_x": -20, "max_x": 20, "min_y": -20, "max_y": 20, "min_z": -20, "max_z": 20, "softness": 5}`,
		`{"type": "aim", "target": "wand"}`,
		`{"type": "twist", "target": "wand"}`,
	} {
		r := ropetest.Rig(t, `"stacks": [{"bones": ["arm"], "constraints": [`+constraint+`]}]`)
		for along, turn := range map[string]anim.Vec3{"+X": {Z: 90}, "-X": {Z: -90}, "+Z": {X: -90}, "-Y": {X: 180}} {
			sameMotion(t, constraint+" along "+along, p.run(t, r, moveClip),
				p.reaxed(rig.EulerQuat(turn)).run(t, r, moveClip), 1)
		}
	}
}

// BenchmarkSeekByType times a pose of the puppet with one constraint. Most of it is sampling the clip.
func BenchmarkSeekByType(b *testing.B) {
	p := newPuppet()
	for _, kind := range rig.Types() {
		if r := suggested(b, p, kind, "hand"); r != nil {
			player := p.run(b, r, moveClip).NewPlayer()
			b.Run(kind.Name, func(b *testing.B) {
				for b.Loop() {
					player.Seek(0.41)
				}
			})
		}
	}
}

func typeNamed(name string) *rig.Type {
	types := rig.Types()
	return types[slices.IndexFunc(types, func(t *rig.Type) bool { return t.Name == name })]
}
