// Package armtest builds the limbs that tests of IK and of its debugger run on.
package armtest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sinew/assets"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

// The nodes of an [Arm], after those of every scene.
const (
	Upper = iota + ropetest.Other + 1
	Fore
	Hand
	Goal
	Pole
)

// Arm is a scene with an arm of length 1 on its base. The upper arm runs along +Y, and the elbow
// bends about +X, so it points toward -Z. The nodes goal and pole hang from the base too.
type Arm struct{ *ropetest.Scene }

// New returns an arm with its elbow bent by some degrees.
func New(bend float64) Arm {
	a := Arm{ropetest.New()}
	a.Add("upper", ropetest.Base, anim.Vec3{})
	a.Add("fore", Upper, anim.Vec3{Y: 0.5})
	a.Add("hand", Fore, anim.Vec3{Y: 0.5})
	a.Add("goal", ropetest.Base, anim.Vec3{Y: 0.7})
	a.Add("pole", ropetest.Base, anim.Vec3{Z: -1})
	a.Nodes[Fore].Rest.Rotation, a.Nodes[Hand].Tail = rig.EulerQuat(anim.Vec3{X: bend}), anim.Vec3{Y: 0.1}
	return a
}

// Path is a place, seen from the shoulder, at each time.
type Path func(time float64) anim.Vec3

// Still returns the path that stays in one place.
func Still(x, y, z float64) Path {
	return func(float64) anim.Vec3 { return anim.Vec3{X: x, Y: y, Z: z} }
}

// Line returns the path that goes from one place to another in a second.
func Line(from, to anim.Vec3) Path {
	return func(time float64) anim.Vec3 { return from.Lerp(to, time) }
}

// Move adds the clip "move", of a second at 30 fps, in which the goal and the pole follow paths.
func (a Arm) Move(goal, pole Path) Arm {
	a.Clip("move", 1, 30, func(time float64, node int, local *anim.Transform) {
		local.Translation = goal(time)
		if node == Pole {
			local.Translation = pole(time)
		}
	}, Goal, Pole)
	return a
}

// WithPole is the fields that make the elbow face the pole.
const WithPole = `"pole_target": "pole", "pole_angle": -90`

// IK returns the JSON of a two-bone ik that reaches for the goal, with any other fields.
func IK(fields ...string) string {
	return `{` + strings.Join(append([]string{`"type": "ik", "target": "goal", "chain_count": 2`}, fields...), ", ") +
		`}`
}

// Rigged compiles the arm with some constraints on its forearm, and any other fields of a rig.
func (a Arm) Rigged(tb testing.TB, constraints string, fields ...string) *solver.Program {
	tb.Helper()
	return a.Compile(tb, strings.Join(append(fields, `"stacks": [`+a.Stack([]int{Fore}, constraints)+`]`), ", "))
}

// Shared returns the path of a file in the reference data beside the repository, or skips the test.
func Shared(tb testing.TB, name string) string {
	tb.Helper()
	root := "."
	for range 4 {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err != nil {
			root = filepath.Join(root, "..")
		}
	}
	path := filepath.Join(root, "..", "shared", name)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		tb.Skipf("%s is not there", path)
	}
	return path
}

// Real is a limb of a third-party model.
type Real struct {
	Model, Bone string
	// Nodes is how many bones make it, twist bones included.
	Nodes int
}

// Reals lists limbs that each break an easy assumption.
func Reals() []Real {
	return []Real{
		{"fox.glb", "b_LeftLeg02_016", 2},                  // bones along +X
		{"cesium-man/cesium-man.gltf", "leg_joint_L_2", 2}, // no common axis
		{"lumberjack.glb", "DEF-shin.L.001_026", 4},        // twist bones, uneven scale
		{"wolf.glb", "FrontLowerLeg.L", 2},                 // scaled 100, with no paw below it
		{"mage.glb", "lowerleg.l", 2},                      // dead straight for some frames
	}
}

// Open returns the limb's model with no rig, and with the ik that the panel would suggest for it.
func (r Real) Open(tb testing.TB) (bare, rigged *solver.Program) {
	tb.Helper()
	model, err := assets.Load(Shared(tb, "models/"+r.Model))
	if err != nil {
		tb.Fatal(err)
	}
	kind := rig.TypeOf(&rig.IK{})
	node, _ := model.Skeleton.Lookup(r.Bone)
	own := rig.New()
	own.Stacks = []rig.Stack{rig.NewStack("leg", model.Skeleton, []int{node})}
	own.Stacks[0].Constraints = []rig.Constraint{
		kind.NewFor(rig.Context{Skeleton: model.Skeleton, Clips: model.Clips, Bones: []int{node}}),
	}
	bare, err = solver.Compile(model.Skeleton, model.Clips, rig.New())
	if err == nil {
		rigged, err = bare.Recompile(own)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return bare, rigged
}
