// Package ropetest builds the plain chains that tests and benchmarks of follow-through run on.
package ropetest

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// The nodes that every scene has.
const (
	Root  = 0
	Base  = 1
	Other = 2 // a free node, to carry a collider
)

// Scene is a root, a base under it at the height of 1, and chains on the base.
type Scene struct {
	Nodes []anim.Node
	Clips []*anim.Clip
}

// New returns a scene with no chain.
func New() *Scene {
	s := &Scene{}
	s.Add("root", -1, anim.Vec3{})
	s.Add("base", Root, anim.Vec3{Y: 1})
	s.Add("other", Root, anim.Vec3{})
	return s
}

// Add adds a joint, and returns its number.
func (s *Scene) Add(name string, parent int, at anim.Vec3) int {
	rest := anim.IdentityTransform()
	rest.Translation = at
	s.Nodes = append(s.Nodes, anim.Node{Name: name, Parent: parent, Rest: rest, Joint: true})
	return len(s.Nodes) - 1
}

// Chain adds bones NAME1, NAME2 and so on, which start at an offset from their parent and together
// span reach. The last has no end bone. It returns their numbers.
func (s *Scene) Chain(name string, parent, bones int, offset, reach anim.Vec3) []int {
	var chain []int
	for i := range bones {
		parent = s.Add(fmt.Sprintf("%s%d", name, i+1), parent, offset)
		offset = reach.Scale(1 / float64(bones))
		s.Nodes[parent].Tail, chain = offset, append(chain, parent)
	}
	return chain
}

// Clip adds a clip that keys nodes' transforms at a rate, from 0 to seconds inclusive. Move is
// given the rest transform to change.
func (s *Scene) Clip(name string, seconds, rate float64, move func(time float64, node int, local *anim.Transform),
	nodes ...int) *anim.Clip {
	clip := &anim.Clip{Name: name}
	times := make([]float32, int(math.Round(seconds*rate))+1)
	for _, node := range nodes {
		var translations, rotations []float32
		for frame := range times {
			times[frame] = float32(float64(frame) / rate)
			local := s.Nodes[node].Rest
			move(float64(frame)/rate, node, &local)
			t, q := local.Translation, local.Rotation
			translations = append(translations, float32(t.X), float32(t.Y), float32(t.Z))
			rotations = append(rotations, float32(q.X), float32(q.Y), float32(q.Z), float32(q.W))
		}
		clip.Tracks = append(clip.Tracks,
			anim.Track{Node: node, Path: anim.Translation, Times: times, Values: translations},
			anim.Track{Node: node, Path: anim.Rotation, Times: times, Values: rotations})
	}
	s.Clips = append(s.Clips, clip)
	return clip
}

// Yaw adds a clip at 30 fps that turns the base about Y by an angle in degrees.
func (s *Scene) Yaw(name string, seconds float64, degrees func(time float64) float64) *anim.Clip {
	return s.Clip(name, seconds, 30, func(time float64, _ int, local *anim.Transform) {
		local.Rotation = anim.AxisAngle(anim.Vec3{Y: 1}, degrees(time)*rig.Degree)
	}, Base)
}

// Stack returns a stack's JSON, for some nodes and constraints.
func (s *Scene) Stack(nodes []int, constraints string) string {
	var names []string
	for _, node := range nodes {
		names = append(names, fmt.Sprintf("%q", s.Nodes[node].Name))
	}
	return fmt.Sprintf(`{"bones": [%s], "constraints": [%s]}`, strings.Join(names, ", "), constraints)
}

// Rig reads a rig from the JSON of its fields, without the braces and the version.
func Rig(tb testing.TB, fields string) *rig.Rig {
	tb.Helper()
	r, err := rig.Decode([]byte(`{"version": 1, `+fields+`}`), "test.rig.json")
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

// TryCompile compiles a rig, given as for [Rig].
func (s *Scene) TryCompile(tb testing.TB, fields string) (*solver.Program, error) {
	tb.Helper()
	skeleton, err := anim.NewSkeleton(append([]anim.Node(nil), s.Nodes...))
	if err != nil {
		tb.Fatal(err)
	}
	return solver.Compile(skeleton, s.Clips, Rig(tb, fields))
}

// Compile is [Scene.TryCompile] for a rig that is right.
func (s *Scene) Compile(tb testing.TB, fields string) *solver.Program {
	tb.Helper()
	program, err := s.TryCompile(tb, fields)
	if err != nil {
		tb.Fatal(err)
	}
	return program
}

// Play is a solved clip, with ways to look at it.
type Play struct {
	*solver.Player
	Run *solver.Run
}

// Solve solves a program's motion, reusing a previous run if it is not nil.
func Solve(tb testing.TB, program *solver.Program, clip string, previous *solver.Run) Play {
	tb.Helper()
	motion, err := program.FindMotion(clip)
	if err != nil {
		tb.Fatal(err)
	}
	run, err := program.Solve(context.Background(), motion, previous)
	if err != nil {
		tb.Fatal(err)
	}
	return Play{run.NewPlayer(), run}
}

// Play solves the scene's last clip with one stack, and any other fields of a rig.
func (s *Scene) Play(tb testing.TB, nodes []int, constraints string, fields ...string) Play {
	tb.Helper()
	text := strings.Join(append(fields, `"stacks": [`+s.Stack(nodes, constraints)+`]`), ", ")
	return Solve(tb, s.Compile(tb, text), s.Clips[len(s.Clips)-1].Name, nil)
}

// Tail returns where a bone ends at a time.
func (p Play) Tail(node int, time float64) anim.Vec3 {
	p.Seek(time)
	return p.World()[node].Point(p.Run.Program().Skeleton().Nodes[node].Tail)
}

// Direction returns where a bone points at a time.
func (p Play) Direction(node int, time float64) anim.Vec3 {
	return p.Tail(node, time).Sub(p.World()[node].T).Unit()
}

// Yaw returns how many degrees about Y a bone is from pointing along +Z.
func (p Play) Yaw(node int, time float64) float64 {
	d := p.Direction(node, time)
	return math.Atan2(d.X, d.Z) / rig.Degree
}

// Times lists the multiples of 1/rate from one time to another, inclusive.
func Times(from, to, rate float64) []float64 {
	var times []float64
	for frame := math.Ceil(from*rate - 1e-9); frame <= to*rate+1e-9; frame++ {
		times = append(times, frame/rate)
	}
	return times
}
