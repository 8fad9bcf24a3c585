package solver_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

// puppet is a scene on which any constraint has something to do. Its bones run along +Y.
type puppet struct{ *ropetest.Scene }

// The puppet's clips: "move" turns, shifts and scales everything, and "poses" feeds actions.
const moveClip, posesClip, posesFrames = "move", "poses", 20

var (
	puppetOwners  = []string{"arm", "hand", "prop", "squashed"}
	puppetTargets = []string{"other", "wand", "ball", "blob", "skewed"}
)

func newPuppet() puppet {
	random := rand.New(rand.NewPCG(1, 2))
	vector := func(size float64) anim.Vec3 {
		return anim.Vec3{X: random.Float64()*2 - 1, Y: random.Float64()*2 - 1, Z: random.Float64()*2 - 1}.Scale(size)
	}
	p := puppet{ropetest.New()}
	arm := p.Add("arm", ropetest.Base, vector(0.5))
	p.Add("hand", arm, anim.Vec3{Y: 0.4})
	p.Add("prop", -1, vector(1))
	squashed := p.Add("squashed", ropetest.Base, vector(0.5))
	p.Add("wand", ropetest.Other, vector(1))
	ball, blob := p.Add("ball", ropetest.Base, vector(1)), p.Add("blob", -1, vector(1))
	p.Add("skewed", blob, vector(0.5))
	for i := range p.Nodes {
		p.Nodes[i].Rest.Rotation, p.Nodes[i].Tail = anim.Exp(vector(1.5)), anim.Vec3{Y: 0.4}
	}
	for _, name := range []string{moveClip, posesClip} {
		clip := &anim.Clip{Name: name}
		for node := range p.Nodes {
			turn, shift, grow := [2]anim.Vec3{vector(0.7), vector(0.7)}, vector(0.25), vector(0.35)
			switch {
			case node == arm || node == ball || node == ropetest.Base:
				grow = anim.Vec3{X: grow.X, Y: grow.X, Z: grow.X}
			case node != squashed && node != blob:
				grow = anim.Vec3{}
			}
			clip.Tracks = append(clip.Tracks, keyNode(node, 31, func(time float64) anim.Transform {
				sin, cos := math.Sincos(5*time + 0.5)
				return p.Nodes[node].Rest.Offset(anim.Transform{
					Translation: shift.Scale(cos), Rotation: anim.Exp(turn[0].Scale(sin).AddScaled(turn[1], cos)),
					Scale: uniform(1).AddScaled(grow, sin),
				})
			})...)
		}
		p.Clips = append(p.Clips, clip)
	}
	return p
}

func uniform(scale float64) anim.Vec3 { return anim.Vec3{X: scale, Y: scale, Z: scale} }

// keyNode keys all of a node's transform, at 30 fps.
func keyNode(node, frames int, at func(time float64) anim.Transform) []anim.Track {
	tracks := []anim.Track{
		{Node: node, Path: anim.Translation}, {Node: node, Path: anim.Rotation}, {Node: node, Path: anim.Scale},
	}
	for frame := range frames {
		t := at(float64(frame) / 30)
		for i, values := range [][]float64{
			{t.Translation.X, t.Translation.Y, t.Translation.Z},
			{t.Rotation.X, t.Rotation.Y, t.Rotation.Z, t.Rotation.W}, {t.Scale.X, t.Scale.Y, t.Scale.Z},
		} {
			tracks[i].Times = append(tracks[i].Times, float32(frame)/30)
			for _, value := range values {
				tracks[i].Values = append(tracks[i].Values, float32(value))
			}
		}
	}
	return tracks
}

// under returns the puppet carried by one more node: a joint, or else an armature.
func (p puppet) under(carrier anim.Transform, joint bool) puppet {
	nodes := slices.Clone(p.Nodes)
	for i := range nodes {
		if nodes[i].Parent < 0 {
			nodes[i].Parent = len(nodes)
		}
	}
	return puppet{
		&ropetest.Scene{
			Nodes: append(nodes, anim.Node{Name: "carrier", Parent: -1, Rest: carrier, Joint: joint}), Clips: p.Clips,
		},
	}
}

// remade returns the puppet with every local transform changed, at rest and in its clips.
func (p puppet) remade(change func(node int, local anim.Transform) anim.Transform) puppet {
	made := puppet{&ropetest.Scene{Nodes: slices.Clone(p.Nodes)}}
	for i := range made.Nodes {
		made.Nodes[i].Rest = change(i, made.Nodes[i].Rest)
	}
	for _, clip := range p.Clips {
		changed := &anim.Clip{Name: clip.Name}
		for tracks := range slices.Chunk(clip.Tracks, 3) {
			changed.Tracks = append(changed.Tracks,
				keyNode(tracks[0].Node, len(tracks[0].Times), func(time float64) anim.Transform {
					return change(tracks[0].Node, anim.Transform{
						Translation: tracks[0].Vec3At(time), Rotation: tracks[1].QuatAt(time),
						Scale: tracks[2].Vec3At(time),
					})
				})...)
		}
		made.Clips = append(made.Clips, changed)
	}
	return made
}

func (p puppet) skeleton(tb testing.TB) *anim.Skeleton {
	tb.Helper()
	s, err := anim.NewSkeleton(slices.Clone(p.Nodes))
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

// run solves a clip, which does not loop, with a rig.
func (p puppet) run(tb testing.TB, r *rig.Rig, clip string) *solver.Run {
	tb.Helper()
	program, err := solver.Compile(p.skeleton(tb), p.Clips, r.WithLoop("off"))
	if err != nil {
		tb.Fatalf("%v\n%s", err, r.Encode())
	}
	motion, err := program.FindMotion(clip)
	if err != nil {
		tb.Fatal(err)
	}
	run, err := program.Solve(tb.Context(), motion, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return run
}

// rigOn returns a rig with one stack.
func rigOn(bones []string, constraints ...rig.Constraint) *rig.Rig {
	r, stack := rig.New(), rig.Default[rig.Stack]()
	stack.Bones, stack.Constraints = bones, constraints
	r.Stacks = []rig.Stack{stack}
	return r
}
