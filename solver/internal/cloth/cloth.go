// Package cloth simulates what hangs: hair, capes and skirts.
//
// Each bone's tail is a particle, stepped by position-based dynamics under real gravity with exact
// lengths. What collides is a sample of the skinned surface, and each push on that is shared among
// the particles that move it. Like the springs of package physics, it answers with deflections.
package cloth

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
)

// earthGravity is in meters a second squared.
const earthGravity = 9.81

// Tuning is one bone's numbers. Lengths are in meters, whatever the model's units.
type Tuning struct {
	Stiffness, Damping float64 // from 0 to 1
	Gravity            float64 // as a multiple of Earth's
	Inertia            float64
	Limit              float64 // radians from the goal's direction
	Stretch            float64 // how much a tie may lengthen, as a share
	Drag               float64 // the deceleration at a meter a second
	Thickness          float64
	Friction           float64
	Wind               Wind
}

// Bone is the settings of one of a [Mesh]'s nodes.
type Bone struct {
	// Tune gives its numbers for some property values. Driven says whether they matter.
	Tune   func(properties []float64) Tuning
	Driven bool
}

// Setting is what a part is simulated in.
type Setting struct {
	Bones []Bone // one for each of the mesh's nodes
	// Shapes are those of every input, as they lie at rest. Floor is the ground's place among them, or -1.
	Shapes []physics.Shape
	Floor  int
	// Carriers has the node that carries each shape, or -1.
	Carriers []int
	// Under holds the parts that this one lies over.
	Under []*Mesh
	// Meter is a meter in the model's units.
	Meter float64
}

// Part is a piece of cloth, ready to simulate. It is read-only.
type Part struct {
	*Mesh
	Setting
	// Anchors lists the nodes whose world matrices an input must hold, with -1 for the world itself.
	Anchors []int
	rest    scene
	// facets and corners are those of the layers under it.
	facets  []facet
	corners []corner
	// restClearance has, for each sample, how far it is at rest from each shape and then from the
	// facets. It is never asked to keep further off than that, so the modeled shape is undisturbed.
	restClearance []float64
	// sides has, for each shape, the side of the sheet that it belongs on.
	sides []float64
}

// NewPart puts a mesh in a setting.
func NewPart(skeleton *anim.Skeleton, mesh *Mesh, setting Setting) *Part {
	p := &Part{Mesh: mesh, Setting: setting, Anchors: append([]int(nil), mesh.anchors...)}
	for _, under := range setting.Under {
		p.addLayer(under)
	}
	p.rest = scene{goals: mesh.restFrames, shapes: setting.Shapes}
	for _, node := range p.Anchors {
		p.rest.anchors = append(p.rest.anchors, worldOf(skeleton, node))
	}
	p.measureClearance(skeleton)
	return p
}

func worldOf(skeleton *anim.Skeleton, node int) anim.Affine {
	if node < 0 {
		return anim.IdentityAffine()
	}
	return skeleton.RestWorld()[node]
}

func (p *Part) measureClearance(skeleton *anim.Skeleton) {
	hair := 1e-4 * p.Meter // so that rounding makes no contact at rest
	obstacles, sheets := make([]physics.Obstacle, len(p.Shapes)), make([]triangle, len(p.facets))
	for i := range obstacles {
		obstacles[i] = physics.NewObstacle(&p.Shapes[i])
		p.sides = append(p.sides, p.findSide(skeleton, &obstacles[i], p.Carriers[i]))
	}
	corners := placeCorners(nil, p.corners, p.rest.anchors)
	for i := range sheets {
		p.facets[i].place(&sheets[i], corners)
	}
	p.restClearance = make([]float64, 0, len(p.samples)*(len(obstacles)+1))
	for _, s := range p.samples {
		for i := range obstacles {
			distance, _, _ := obstacles[i].Distance(s.rest)
			p.restClearance = append(p.restClearance, distance-hair)
		}
		p.restClearance = append(p.restClearance, p.layerClearance(s.rest, sheets)-hair)
	}
	if p.Floor < 0 {
		return
	}
	// A model whose origin is not at its feet has no floor there.
	const buried = -0.1
	stride, lowest := len(p.Shapes)+1, math.Inf(1)
	for i := range p.samples {
		lowest = min(lowest, p.restClearance[i*stride+p.Floor])
	}
	for i := range p.samples {
		if lowest < buried*p.Meter {
			p.restClearance[i*stride+p.Floor] = math.Inf(-1)
		}
	}
}

// tuned is a tuning in the model's units, with what follows from it.
type tuned struct {
	Tuning
	given Tuning
	// pull is the square of the angular frequency at which the particle is drawn to its goal.
	pull float64
	// bending is the stiffness of the joint at the bone's head.
	bending float64
	// support is the force, in the bone's own axes, that holds it as it was modeled against gravity.
	support anim.Vec3
	gusts   gusts
}

func (p *Part) tune(dst []tuned, properties []float64, clock physics.Clock) {
	for i := range p.bones {
		b := &p.bones[i]
		given := p.Bones[b.slot].Tune(properties)
		t := given
		t.Thickness, t.Drag = t.Thickness*p.Meter, t.Drag/p.Meter
		// A stiffness of 1 rings at about 5 Hz on half a meter, and short hair is stiffer than long.
		omega := 30 * t.Stiffness * t.Stiffness * 0.5 * p.Meter / b.chain
		// A cantilever's first mode has ω² = 12.36 EI/L⁴, and bending gives half as much as the pull.
		rigidity := omega * omega * math.Pow(b.chain, 4) / 12.36 / 2
		if b.parent >= 0 { // cloth swings from where it hangs far more readily than it crumples
			rigidity *= 8
		}
		dst[i] = tuned{
			Tuning: t, given: given, pull: omega * omega, bending: rigidity / b.length,
			gusts: newGusts(t.Wind, clock.Period, b.reach/b.chain, p.restFrames[i].T.Dist(p.restFrames[0].T)/p.Meter/2),
		}
	}
	// The load on each bone at rest is made to lie along it. One that stands up is given some
	// tension, or it would balance like an inverted pendulum.
	const leastTension = 0.5
	for i := len(p.bones) - 1; i >= 0; i-- {
		b, load := &p.bones[i], dst[i].support.X+dst[i].Gravity*p.bones[i].mass // X has summed the loads below
		if b.parent >= 0 {
			dst[b.parent].support.X += load
		}
		along := p.restFrames[i].X
		force := along.Scale(max(-along.Y, leastTension)).Add(anim.Vec3{Y: 1}).Scale(load * earthGravity * p.Meter)
		toBone, _ := p.restFrames[i].Inverse()
		dst[i].support = toBone.Vector(force)
	}
}
