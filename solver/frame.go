package solver

import (
	"sinew/solver/anim"
	"sinew/solver/internal/ik"
	"sinew/solver/internal/physics"
)

// frame is the working memory of one evaluation. Evaluators keep no state of their own.
type frame struct {
	// pose starts as the incoming pose, and operations change its Local in place.
	pose       anim.Pose
	local      []anim.Transform // the nodes' part of pose
	properties []float64        // the properties' part of pose
	turn       *float64         // see [layout.turnOf]
	// world is up to date only for the nodes that the running operation has declared.
	world       []anim.Affine
	deflections []physics.Deflection // by slot
	limb        ik.Pose
	plant       plantFrame
	// shear holds, by operation rank, how far the shear that it had to drop would have moved a
	// point one bone's length from the bone's head, in world units.
	shear   []float64
	running int // the rank of the running operation
}

func (p *Program) newFrame() *frame {
	nodes := len(p.skeleton.Nodes)
	f := &frame{pose: p.layout.rest.Clone(), world: make([]anim.Affine, nodes), deflections: make([]physics.Deflection, p.slots)}
	f.shear = make([]float64, len(p.operations))
	f.plant = p.planting.newFrame(p.longestChain)
	f.limb = ik.NewPose(p.longestChain)
	f.local, f.properties = f.pose.Local[:nodes], p.layout.propertiesOf(f.pose)
	f.turn = p.layout.turnOf(f.pose)
	for i := range f.deflections {
		f.deflections[i] = physics.Undeflected()
	}
	return f
}

// parentWorld returns the world matrix of a node's parent, given as -1 for none.
func (f *frame) parentWorld(parent int) anim.Affine {
	if parent < 0 {
		return anim.IdentityAffine()
	}
	return f.world[parent]
}

// blend moves a node's local transform toward a constraint's result. What differs only by
// rounding is left exactly as it was, so that a bake can tell which tracks were touched.
func (f *frame) blend(node int, result anim.Transform, influence float64) {
	const rounding, runaway = 1e-9, 1e12
	if !(result.Translation.Dot(result.Translation)+result.Scale.Dot(result.Scale) < runaway*runaway) { // as from dividing by a scale near 0
		return
	}
	local := &f.local[node]
	if gap := result.Translation.Sub(local.Translation); gap.Dot(gap) > rounding*rounding*(1+local.Translation.Dot(local.Translation)) {
		local.Translation = local.Translation.Lerp(result.Translation, influence)
	}
	if gap := result.Scale.Sub(local.Scale); gap.Dot(gap) > rounding*rounding*local.Scale.Dot(local.Scale) {
		local.Scale = local.Scale.Lerp(result.Scale, influence)
	}
	from, to := local.Rotation, result.Rotation.Near(local.Rotation)
	switch gap := (anim.Quat{X: to.X - from.X, Y: to.Y - from.Y, Z: to.Z - from.Z, W: to.W - from.W}); {
	case gap.Dot(gap) < rounding*rounding:
	case influence == 1:
		local.Rotation = to
	default:
		local.Rotation = from.Slerp(to, influence)
	}
}

// number is a constraint's number for one bone: a constant, or a property held to the field's range.
type number struct {
	value     float64
	property  int // -1 for a constant
	low, high float64
}

func (n *number) at(properties []float64) float64 {
	if n.property < 0 {
		return n.value
	}
	return min(max(properties[n.property], n.low), n.high)
}

// number returns n's value in this frame.
func (f *frame) number(n number) float64 { return n.at(f.properties) }
