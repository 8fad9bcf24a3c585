// Package dancertest builds a figure in a skirt, a cape and a ponytail, of any proportions, for tests
// and benchmarks of cloth. Its body is capsules, so how deep a point is in it is known exactly.
package dancertest

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// Build is a figure's proportions. Lengths are in metres, before Scale.
type Build struct {
	Scale float64
	// Girth scales the thickness of the body, and Legs their length.
	Girth, Legs float64
	// The skirt has some chains of some bones. Its hem is Flare times as wide as its waist.
	Chains, Bones int
	Skirt, Flare  float64
	// Cape and Hair are their lengths.
	Cape, Hair float64
}

// Usual returns a slim figure 1.75 m tall in a knee-length skirt.
func Usual() Build {
	return Build{Scale: 1, Girth: 1, Legs: 1, Chains: 8, Bones: 4, Skirt: 0.53, Flare: 1.9, Cape: 0.72, Hair: 0.45}
}

// Dancer is a figure, facing +Z, and its clips.
type Dancer struct {
	Build
	Skeleton *anim.Skeleton
	Clips    []*anim.Clip
	// Rig has the body's colliders, and a stack with a cloth for each of Parts.
	Rig *rig.Rig
	// Parts has the range of the surface's vertices of the skirt, the cape and the hair.
	Parts [3]struct{ First, End int }

	nodes   []anim.Node
	places  []anim.Vec3
	surface anim.Surface
}

// The parts.
const (
	Skirt = iota
	Cape
	Hair
)

// New builds a figure.
func New(tb testing.TB, b Build) *Dancer {
	tb.Helper()
	d := &Dancer{Build: b, Rig: rig.New()}
	d.addBody()
	hips, chest, head := d.places[d.Node("hips")], d.places[d.Node("chest")], d.places[d.Node("head")]
	waist := 0.045 + 0.115*b.Girth
	d.addSheet(Skirt, "skirt", "hips", b.Chains, b.Bones, true, func(round, down float64) anim.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * round)
		radius := waist * (1 + (b.Flare-1)*down)
		return hips.Add(anim.Vec3{X: sin * (radius + 0.02), Y: 0.07 - b.Skirt*down, Z: cos * (radius - 0.015)})
	})
	back := waist + 0.03
	d.addSheet(Cape, "cape", "chest", 3, 4, false, func(across, down float64) anim.Vec3 {
		drop := b.Cape * down
		return chest.Add(anim.Vec3{X: (2*across - 1) * (0.15 + 0.1*down), Y: 0.16 - drop, Z: 0.04 - back - 0.3*drop})
	})
	d.addSheet(Hair, "hair", "head", 1, 5, true, func(round, down float64) anim.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * round)
		return head.Add(anim.Vec3{X: 0.025 * sin, Y: 0.14 - b.Hair*down, Z: 0.025*cos - back + 0.05 - 0.25*b.Hair*down})
	})
	d.addClips()
	d.finish(tb)
	return d
}

// Node returns the node with a name.
func (d *Dancer) Node(name string) int {
	return slices.IndexFunc(d.nodes, func(n anim.Node) bool { return n.Name == name })
}

func (d *Dancer) add(name, parent string, place anim.Vec3) {
	n := anim.Node{Name: name, Parent: d.Node(parent), Rest: anim.IdentityTransform(), Joint: true}
	n.Rest.Translation = place
	if n.Parent >= 0 {
		n.Rest.Translation = place.Sub(d.places[n.Parent])
	}
	d.nodes, d.places = append(d.nodes, n), append(d.places, place)
	bind := anim.IdentityAffine()
	bind.T = place.Scale(-1)
	d.surface.Joints = append(d.surface.Joints, anim.SurfaceJoint{Node: len(d.nodes) - 1, InverseBind: bind})
}

func (d *Dancer) addBody() {
	g, hip := d.Girth, 0.08+0.84*d.Legs
	at := func(x, y float64) anim.Vec3 { return anim.Vec3{X: x, Y: hip + y} }
	d.add("root", "", anim.Vec3{})
	d.add("hips", "root", at(0, 0.06))
	d.add("spine", "hips", at(0, 0.18))
	d.add("chest", "spine", at(0, 0.36))
	d.add("neck", "chest", at(0, 0.56))
	d.add("head", "neck", at(0, 0.64))
	d.addLimb("hips", at(-0.05*g, 0.05), at(0.05*g, 0.05), 0.105*g, 0.105*g)
	d.addLimb("spine", at(0, 0.16), at(0, 0.34), 0.105*g, 0.11*g)
	d.addLimb("chest", at(-0.06, 0.43), at(0.06, 0.43), 0.11*g, 0.11*g)
	d.addLimb("neck", at(0, 0.54), at(0, 0.66), 0.045, 0.045)
	d.addLimb("head", at(0, 0.71), at(0, 0.74), 0.09, 0.09)
	for i, side := range []string{".L", ".R"} {
		x := float64(1 - 2*i)
		top, knee, ankle := at(0.08*g*x, 0), at(0.085*g*x, -0.42*d.Legs), at(0.085*g*x, -0.84*d.Legs)
		shoulder, elbow, wrist := at(0.19*g*x, 0.49), at((0.19*g+0.22)*x, 0.32), at((0.19*g+0.42)*x, 0.16)
		d.add("thigh"+side, "hips", top)
		d.add("shin"+side, "thigh"+side, knee)
		d.add("foot"+side, "shin"+side, ankle)
		d.add("upper_arm"+side, "chest", shoulder)
		d.add("forearm"+side, "upper_arm"+side, elbow)
		d.add("hand"+side, "forearm"+side, wrist)
		d.addLimb("thigh"+side, top, knee, 0.075*g, 0.055*g)
		d.addLimb("shin"+side, knee, ankle, 0.055*g, 0.035)
		d.addLimb("foot"+side, ankle.Add(anim.Vec3{Y: -0.04}), ankle.Add(anim.Vec3{Y: -0.045, Z: 0.14}), 0.04, 0.035)
		d.addLimb("upper_arm"+side, shoulder, elbow, 0.045, 0.035)
		d.addLimb("forearm"+side, elbow, wrist, 0.035, 0.028)
		d.addLimb("hand"+side, wrist, elbow.Lerp(wrist, 1.3), 0.03, 0.025)
	}
}

// addLimb adds a tapered capsule to a bone, as a collider and as triangles.
func (d *Dancer) addLimb(bone string, from, to anim.Vec3, radius, endRadius float64) {
	node, c := d.Node(bone), rig.Default[rig.Collider]()
	c.Name, c.Shape, c.Bone, c.Radius, c.EndRadius = bone, "capsule", bone, radius, endRadius
	c.Center, c.End = from.Sub(d.places[node]), to.Sub(d.places[node])
	d.Rig.Colliders = append(d.Rig.Colliders, c)
	axis := to.Sub(from).Unit()
	u := axis.Perpendicular()
	d.addGrid(node, 12, 7, true, func(round, along float64) anim.SurfaceVertex {
		ring, center, r := math.Round(7*along), from, radius
		if ring > 3 {
			ring, center, r = ring-1, to, endRadius
		}
		sin, cos := math.Sincos(2 * math.Pi * round)
		out, up := math.Sincos(math.Pi * ring / 6)
		p := center.AddScaled(u, r*out*cos).AddScaled(axis.Cross(u), r*out*sin).AddScaled(axis, -r*up)
		return anim.SurfaceVertex{Position: p, Joints: [4]int32{int32(node)}, Weights: [4]float32{1}}
	})
}

// addGrid adds some columns and rows of quads.
func (d *Dancer) addGrid(mesh, columns, rows int, closed bool, vertex func(across, down float64) anim.SurfaceVertex) {
	s, width := &d.surface, columns+1
	if closed {
		width--
	}
	first := len(s.Vertices)
	at := func(column, row int) int32 { return int32(first + row*width + column%width) }
	for row := range rows + 1 {
		for column := range width {
			s.Vertices = append(s.Vertices, vertex(float64(column)/float64(columns), float64(row)/float64(rows)))
			if row < rows && column < columns {
				a, b, c, e := at(column, row), at(column+1, row), at(column+1, row+1), at(column, row+1)
				s.Triangles, s.Meshes = append(
					s.Triangles,
					[3]int32{a, b, c},
					[3]int32{a, c, e},
				), append(
					s.Meshes,
					int32(mesh),
					int32(mesh),
				)
			}
		}
	}
}

// addSheet adds a part, with its chains spread evenly across it. A lone chain runs down the middle of a tube.
func (d *Dancer) addSheet(
	part int,
	name, parent string,
	chains, bones int,
	closed bool,
	shape func(across, down float64) anim.Vec3,
) {
	gaps := chains - 1
	if closed {
		gaps = chains
	}
	stack := rig.Default[rig.Stack]()
	stack.Name, stack.Falloff, stack.Constraints = name, "depth", []rig.Constraint{new(rig.Default[rig.Cloth]())}
	first := len(d.nodes)
	for chain := range chains {
		above := parent
		for bone := range bones + 1 {
			down := float64(bone) / float64(bones)
			place := shape(float64(chain)/float64(gaps), down)
			if chains == 1 {
				place = place.Lerp(shape(0.5, down), 0.5)
			}
			own := fmt.Sprintf("%s_%d_%d", name, chain+1, bone+1)
			d.add(own, above, place)
			above = own
			if bone < bones {
				stack.Bones = append(stack.Bones, own)
			}
		}
	}
	d.Rig.Stacks, d.Parts[part].First = append(d.Rig.Stacks, stack), len(d.surface.Vertices)
	d.addGrid(first, max(32, 2*gaps), 20, closed, func(across, down float64) anim.SurfaceVertex {
		v := anim.SurfaceVertex{Position: shape(across, down)}
		chain, aside := math.Modf(across * float64(gaps))
		bone, below := math.Modf(min(max(down*float64(bones)-0.5, 0), float64(bones-1)))
		weights := []float64{(1 - aside) * (1 - below), aside * (1 - below), (1 - aside) * below, aside * below}
		for k, weight := range weights {
			v.Joints[k], v.Weights[k] = int32(first+(int(chain)+k%2)%chains*(bones+1)+int(bone)+k/2), float32(weight)
		}
		for range 3 { // largest first
			for k := range 3 {
				if v.Weights[k] < v.Weights[k+1] {
					v.Joints[k], v.Joints[k+1] = v.Joints[k+1], v.Joints[k]
					v.Weights[k], v.Weights[k+1] = v.Weights[k+1], v.Weights[k]
				}
			}
		}
		return v
	})
	d.Parts[part].End = len(d.surface.Vertices)
}

func (d *Dancer) finish(tb testing.TB) {
	d.nodes[0].Rest.Scale = anim.Vec3{X: d.Scale, Y: d.Scale, Z: d.Scale}
	for _, v := range d.surface.Vertices {
		skin := &d.nodes[v.Joints[0]].Skin
		point := v.Position.Sub(d.places[v.Joints[0]])
		skin.Weight++
		skin.Points, skin.Centroid = append(skin.Points, point), skin.Centroid.Lerp(point, 1/skin.Weight)
	}
	var err error
	if d.Skeleton, err = anim.NewSkeleton(slices.Clone(d.nodes)); err != nil {
		tb.Fatal(err)
	}
	d.Skeleton.SetSurface(func() *anim.Surface { return &d.surface })
}

// Depth returns a function that says how far a point is inside the body in a pose, in metres.
func (d *Dancer) Depth(world []anim.Affine) func(anim.Vec3) float64 {
	var ends [][2]anim.Vec3
	for _, c := range d.Rig.Colliders {
		frame := &world[d.Node(c.Bone)]
		ends = append(ends, [2]anim.Vec3{frame.Point(c.Center), frame.Point(c.End)})
	}
	return func(p anim.Vec3) float64 {
		depth := math.Inf(-1)
		for i, end := range ends {
			c, axis := &d.Rig.Colliders[i], end[1].Sub(end[0])
			along := min(max(p.Sub(end[0]).Dot(axis)/axis.Dot(axis), 0), 1)
			depth = max(depth, c.Radius+along*(c.EndRadius-c.Radius)-p.Dist(end[0].AddScaled(axis, along))/d.Scale)
		}
		return depth
	}
}
