package speed

import (
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"sinew/assets/gltf"
	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// size is how much a character has of each thing.
type size struct {
	// joints counts the body's, which beyond a person's 53 are more arms. Loose chains come on top.
	joints, vertices int
	clips, seconds   int
	// tails counts the sprung chains, and skirtChains those of a skirt, which is cloth unless it is linked springs.
	tails, skirtChains int
	linked             bool
	colliders, morphs  int
}

var baseSize = size{joints: 53, vertices: 10_000, clips: 3, seconds: 4, tails: 1, colliders: 4}

const (
	armJoints   = 19
	looseJoints = 5
)

// character is the paths of a generated model and its rig.
type character struct{ model, rig string }

// save writes a character of this size, under a path with no extension.
func (s size) save(tb testing.TB, path string) character {
	f := newFigure(s)
	model := &neutral.Model{Skins: []neutral.Skin{{}}}
	for node := range f.bones {
		model.Skins[0].Joints = append(model.Skins[0].Joints, node)
	}
	model.Parts = []neutral.Part{{Node: len(f.bones), Material: -1, Geometry: f.geometry()}}
	var err error
	model.Skeleton, err = anim.NewSkeleton(f.nodes())
	if err != nil {
		tb.Fatal(err)
	}
	for clip := range s.clips {
		model.Clips = append(model.Clips, f.clip(clip))
	}
	data, err := gltf.Build(model)
	if err != nil {
		tb.Fatal(err)
	}
	// The rig is not named so as to be found beside the model, since auto is to start from nothing.
	c := character{path + ".glb", path + "-rig.json"}
	for path, data := range map[string][]byte{c.model: data, c.rig: f.rig.Encode()} {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return c
}

// bone is a joint, and the tube of skin round it.
type bone struct {
	name       string
	parent     int
	head, tail anim.Vec3
	// radius is 0 for a bone with no tube, and swing is about how far the clips turn it, in radians.
	radius, swing float64
}

// figure is a person 1.75 m tall in a T pose, facing +Z.
type figure struct {
	size
	bones []bone
	// skirt has the first bone of each of its chains.
	skirt []int
	rig   *rig.Rig
}

const hips = 1

func newFigure(s size) *figure {
	f := &figure{size: s, rig: rig.New()}
	f.bones = []bone{{name: "root", parent: -1}}
	trunk := f.addChain(0, anim.Vec3{Y: 0.92}, anim.Vec3{Y: 0.14}, 0.11, 0.12, "hips", "spine", "chest", "upper_chest")
	chest := trunk[len(trunk)-1]
	neck := f.addChain(chest, f.bones[chest].tail, anim.Vec3{Y: 0.07}, 0.045, 0.15, "neck")[0]
	f.addChain(neck, f.bones[neck].tail, anim.Vec3{Y: 0.2}, 0.09, 0.2, "head")
	for i, side := range []string{".L", ".R"} {
		x := float64(1 - 2*i)
		shin := f.addChain(hips, anim.Vec3{X: 0.08 * x, Y: 0.9}, anim.Vec3{Y: -0.42}, 0.06, 0.4,
			"thigh"+side, "shin"+side)[1]
		f.addChain(shin, f.bones[shin].tail, anim.Vec3{Y: -0.015, Z: 0.09}, 0.03, 0.2, "foot"+side, "toe"+side)
		f.addArm(chest, anim.Vec3{X: x}, 1.43, side)
	}
	for i := range (s.joints - len(f.bones)) / armJoints {
		sin, cos := math.Sincos(2 * math.Pi * math.Phi * float64(i))
		f.addArm(trunk[1+i%3], anim.Vec3{X: cos, Z: sin}, 1.12+0.12*float64(i%3), fmt.Sprintf(".%03d", i+1))
	}
	f.addColliders()
	f.addTails()
	f.addSkirt()
	return f
}

// addChain adds a straight row of bones, and returns their numbers.
func (f *figure) addChain(parent int, head, step anim.Vec3, radius, swing float64, names ...string) (added []int) {
	for _, name := range names {
		f.bones = append(f.bones, bone{name, parent, head, head.Add(step), radius, swing})
		parent, head = len(f.bones)-1, head.Add(step)
		added = append(added, parent)
	}
	return added
}

func (f *figure) addArm(parent int, out anim.Vec3, height float64, suffix string) {
	end := f.addChain(parent, out.Scale(0.04).Add(anim.Vec3{Y: height}), out.Scale(0.14), 0.05, 0.1,
		"shoulder"+suffix)[0]
	end = f.addChain(end, f.bones[end].tail, out.Scale(0.26), 0.04, 0.5, "upper_arm"+suffix, "forearm"+suffix)[1]
	end = f.addChain(end, f.bones[end].tail, out.Scale(0.09), 0.035, 0.3, "hand"+suffix)[0]
	across := out.Cross(anim.Vec3{Y: 1})
	for i, finger := range []string{"thumb", "index", "middle", "ring", "pinky"} {
		knuckle := f.bones[end].tail.AddScaled(across, 0.018*float64(2-i))
		f.addChain(end, knuckle, out.Scale(0.03), 0.008, 0.3, finger+"1"+suffix, finger+"2"+suffix, finger+"3"+suffix)
	}
}

// addColliders deals capsules out to the thighs, the trunk and the shins, each a little turned from the last.
func (f *figure) addColliders() {
	names := []string{"thigh.L", "thigh.R", "hips", "spine", "shin.L", "shin.R", "chest", "upper_chest"}
	for i := range f.colliders {
		carrier := f.bones[slices.IndexFunc(f.bones, func(b bone) bool { return b.name == names[i%len(names)] })]
		c := rig.Default[rig.Collider]()
		sin, cos := math.Sincos(float64(i))
		c.Name, c.Shape, c.Bone, c.Radius = fmt.Sprint("collider", i), "capsule", carrier.name, 0.9*carrier.radius
		c.Center = anim.Vec3{X: sin, Z: cos}.Scale(0.1 * carrier.radius)
		c.End = carrier.tail.Sub(carrier.head).Sub(c.Center)
		f.rig.Colliders = append(f.rig.Colliders, c)
	}
}

// addLoose adds a chain that no clip keys to a stack, and returns its first bone.
func (f *figure) addLoose(stack *rig.Stack, name string, parent int, head, step anim.Vec3, radius float64) int {
	var names []string
	for i := range looseJoints {
		names = append(names, fmt.Sprintf("%s_%d", name, i+1))
	}
	stack.Bones = append(stack.Bones, names...)
	return f.addChain(parent, head, step, radius, 0, names...)[0]
}

// addTails spreads the sprung chains over the back, each in a stack of its own.
func (f *figure) addTails() {
	for i := range f.tails {
		_, across := math.Modf(0.5 + math.Phi*float64(i))
		sin, cos := math.Sincos(2 * (across - 0.5))
		out, parent := anim.Vec3{X: sin, Z: -cos}, hips+1+i%3
		stack := rig.Default[rig.Stack]()
		stack.Name, stack.Constraints = fmt.Sprint("tail", i+1), []rig.Constraint{new(rig.Default[rig.Spring]())}
		head := f.bones[parent].head.AddScaled(out, 0.13)
		f.addLoose(&stack, stack.Name, parent, head, out.Scale(0.08).Add(anim.Vec3{Y: -0.05}), 0.015)
		f.rig.Stacks = append(f.rig.Stacks, stack)
	}
}

// skirtAt returns a place on the skirt, by its shares of the way round and down.
func skirtAt(round, down float64) anim.Vec3 {
	sin, cos := math.Sincos(2 * math.Pi * round)
	radius := 0.17 + 0.15*down
	return anim.Vec3{X: radius * sin, Y: 1 - 0.5*down, Z: radius * cos}
}

func (f *figure) addSkirt() {
	if f.skirtChains == 0 {
		return
	}
	stack, link := rig.Default[rig.Stack](), rig.Default[rig.Link]()
	stack.Name, stack.Falloff, link.Closed = "skirt", "depth", true
	for i := range f.skirtChains {
		round := float64(i) / float64(f.skirtChains)
		step := skirtAt(round, 1.0/looseJoints).Sub(skirtAt(round, 0))
		first := f.addLoose(&stack, fmt.Sprint("skirt_", i+1), hips, skirtAt(round, 0), step, 0)
		f.skirt, link.Chains = append(f.skirt, first), append(link.Chains, f.bones[first].name)
	}
	stack.Constraints = []rig.Constraint{new(rig.Default[rig.Cloth]())}
	if f.linked {
		stack.Constraints, f.rig.Links = []rig.Constraint{new(rig.Default[rig.Spring]())}, []rig.Link{link}
	}
	f.rig.Stacks = append(f.rig.Stacks, stack)
}

// nodes returns the bones, and then the node that carries the mesh.
func (f *figure) nodes() (nodes []anim.Node) {
	for _, b := range f.bones {
		node := anim.Node{Name: b.name, Parent: b.parent, Rest: anim.IdentityTransform(), Joint: true}
		if b.parent >= 0 {
			node.Rest.Translation = b.head.Sub(f.bones[b.parent].head)
		}
		nodes = append(nodes, node)
	}
	return append(nodes, anim.Node{
		Name: "body", Parent: -1, Rest: anim.IdentityTransform(), Mesh: true, Morphs: make([]float64, f.morphs),
	})
}
