// Package bodyfit covers a character's skin with tapered capsules, for cloth and springs to collide with.
//
// It samples the skin by area, divides the samples among the regions of the body, and fits one capsule to each
// region. Then it splits whichever capsule stands proudest of the skin, for as long as that pays.
//
// All the work is done in body space: X is the character's left, Y is up and Z is forward, the plane of symmetry
// is X = 0, and the character's size is 1. So the result is the same at any scale and heading.
package bodyfit

import (
	"math"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
)

// Tolerance is how far skin may stand proud of the capsules, as a share of the diagonal of the body's bounding
// box. It is 8 to 10 mm on a person.
const Tolerance = 0.004

// Capsule is the convex hull of two spheres, in its bone's space. It is one sphere if they are the same.
type Capsule struct {
	// Name is its region's, such as "left thigh". The capsules of one region share it.
	Name              string
	Bone              int
	Center, End       anim.Vec3
	Radius, EndRadius float64
	// Limb is set on arms, legs and wings, which swing far from where they rest.
	Limb bool
}

// Fit covers the body at rest. It leaves out held props, loose parts, and what the simulated nodes move.
func Fit(s *anim.Skeleton, body *anatomy.Body, simulated []int) []Capsule {
	c := newCharacter(s, body, simulated)
	if !c.sampleSkin() {
		return nil
	}
	c.findRegions()
	c.dropProps()
	c.addMissingLegs()
	c.markExposed()
	patches := c.patches()
	refine(patches)
	fitted := make([][]Capsule, len(c.regions))
	for _, p := range patches {
		c.attach(fitted, p)
	}
	var all []Capsule
	for _, capsules := range fitted {
		all = append(all, capsules...)
	}
	return all
}

// character is a body and its skin, in body space.
type character struct {
	skeleton        *anim.Skeleton
	body            *anatomy.Body
	toWorld, toBody anim.Affine
	// size is the diagonal of the body's skin in the world, without control bones, props or a cape.
	size float64
	// opposite is each node's mirror image, or itself.
	opposite []int
	// apart marks the nodes whose skin is no part of the body.
	apart   []bool
	samples []sample
	// sampleArea is the area that each sample stands for.
	sampleArea float64
	regions    []region
	// owner is each node's region, or none.
	owner []int
}

const none = anatomy.None

func newCharacter(s *anim.Skeleton, body *anatomy.Body, simulated []int) *character {
	c := &character{skeleton: s, body: body, apart: Apart(s, body, simulated)}
	box := anim.EmptyBox()
	c.opposite = slices.Clone(body.Counterpart)
	for control := len(c.opposite); control < len(s.Nodes); control++ {
		c.opposite = append(c.opposite, control)
	}
	for node, other := range body.Counterpart {
		if body.Head != none && s.Below(body.Head, node) { // a posed trunk is mispaired
			c.opposite[node], c.opposite[other] = node, other
		}
		for _, p := range s.BodyPoints(node) {
			if !c.apart[node] {
				box = box.With(s.RestWorld()[node].Point(p))
			}
		}
	}
	c.size = s.Size()
	if !box.Empty() && box.Diagonal() > 0 {
		c.size = box.Diagonal()
	}
	c.toWorld = anim.Affine{
		X: body.Left.Scale(c.size), Y: anim.Vec3{Y: c.size}, Z: body.Forward.Scale(c.size), T: body.Center,
	}
	c.toBody, _ = c.toWorld.Inverse()
	return c
}

func (c *character) head(node int) anim.Vec3 { return c.toBody.Point(c.skeleton.RestWorld()[node].T) }

func (c *character) tail(node int) anim.Vec3 {
	return c.toBody.Point(c.skeleton.RestWorld()[node].Point(c.skeleton.Nodes[node].Tail))
}

// attach puts a patch's capsules, and their mirror images, on the bones that carry their skin.
func (c *character) attach(fitted [][]Capsule, p *patch) {
	nodes, shapes := len(c.skeleton.Nodes), unionOf(p.capsules)
	votes := make([]int, nodes*len(shapes))
	for _, s := range p.skin {
		if !s.corner {
			nearest, _ := shapes.nearest(s.at)
			votes[nearest*nodes+int(s.node)]++
		}
	}
	for i, shape := range p.capsules {
		bone := c.carrier(p.region, votes[i*nodes:][:nodes], shape.symmetry)
		fitted[p.region] = c.appendInBone(fitted[p.region], shape, p.region, bone)
		if p.twin != none && shape.symmetry == free {
			fitted[p.twin] = c.appendInBone(fitted[p.twin], shape.mirrored(), p.twin, c.counterpart(bone, p.twin))
		}
	}
}

// counterpart returns the bone that does for a region what another does for its mirror image.
func (c *character) counterpart(bone, region int) int {
	if other := c.opposite[bone]; c.owner[other] == region {
		return other
	}
	return c.regions[region].bone
}

// carrier picks a capsule's bone, given how many of its samples each node moves. The region's own bone is
// preferred to a finger, a lip or a twist bone, which moves that skin only a little way from it.
func (c *character) carrier(region int, votes []int, kind symmetry) int {
	const preference = 4
	r := &c.regions[region]
	if r.extremity && votes[r.bone] > 0 {
		return r.bone
	}
	votes[r.bone] *= preference
	winner := r.bone
	for node, count := range votes {
		lopsided := kind != free && c.opposite[node] != node
		if count > votes[winner] && !lopsided && c.owner[node] == region {
			winner = node
		}
	}
	return winner
}

// appendInBone adds a capsule in a bone's space, rounded to about a millimetre on a person.
func (c *character) appendInBone(dst []Capsule, shape capsule, region, bone int) []Capsule {
	world := c.skeleton.RestWorld()[bone]
	toBone, solid := world.Inverse()
	if !solid {
		return dst
	}
	toBone = toBone.Mul(c.toWorld)
	scale := world.Scale()
	size := 3 * c.size / (scale.X + scale.Y + scale.Z)
	perUnit := math.Pow10(-int(math.Floor(math.Log10(size * Tolerance / 5))))
	round := func(x float64) float64 { return math.Round(x*perUnit)/perUnit + 0 } // adding 0 drops the sign of -0
	place := func(p anim.Vec3) anim.Vec3 {
		p = toBone.Point(p)
		return anim.Vec3{X: round(p.X), Y: round(p.Y), Z: round(p.Z)}
	}
	return append(dst, Capsule{
		Name: c.regions[region].name, Bone: bone, Limb: c.regions[region].limb,
		Center: place(shape.a), End: place(shape.b),
		Radius: round(shape.radiusA * size), EndRadius: round(shape.radiusB * size),
	})
}
