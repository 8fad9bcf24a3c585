package eval

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/footing"
	"sinew/solver/internal/ik"
	"sinew/solver/internal/physics"
	"sinew/solver/rig"
)

// Frame is the working memory of one evaluation. Evaluators keep no state of their own.
type Frame struct {
	// Pose starts as the incoming pose, and operations change its Local in place.
	Pose       anim.Pose
	Local      []anim.Transform // the nodes' part of Pose
	Properties []float64        // the properties' part of Pose
	// World is up to date only for the nodes that the running operation has declared.
	World []anim.Affine
	// Deflections, by slot, and Corrections, for each planted limb and then the body, are what the stages load.
	Deflections []physics.Deflection
	Corrections []footing.Correction
	// Drift is how far the spine's bend has already carried each planted limb's end.
	Drift []anim.Vec3
	// Limb and Knees are scratch space for solving a chain.
	Limb  ik.Pose
	Knees []footing.Knee
	// Shear holds, by operation rank, how far the shear that it had to drop would have moved a
	// point one bone's length from the bone's head, in world units.
	Shear   []float64
	Running int // the rank of the running operation
}

// NewFrame returns a frame in the rest pose, with nothing deflected or corrected.
func (g *Graph) NewFrame() *Frame {
	nodes, feet := len(g.Skeleton.Nodes), len(g.Layout.Feet)
	f := &Frame{
		Pose: g.Layout.Rest.Clone(), World: make([]anim.Affine, nodes),
		Deflections: slices.Repeat([]physics.Deflection{physics.Undeflected()}, g.Slots),
		Corrections: make([]footing.Correction, feet+1), Drift: make([]anim.Vec3, feet),
		Limb: ik.NewPose(g.LongestChain), Knees: make([]footing.Knee, g.LongestChain),
		Shear: make([]float64, len(g.Operations)),
	}
	f.Local, f.Properties = f.Pose.Local[:nodes], g.Layout.PropertiesOf(f.Pose)
	return f
}

// ParentWorld returns the world matrix of a node's parent, given as -1 for none.
func (f *Frame) ParentWorld(parent int) anim.Affine {
	if parent < 0 {
		return anim.IdentityAffine()
	}
	return f.World[parent]
}

// Blend moves a node's local transform toward a constraint's result. What differs only by
// rounding is left exactly as it was, so that a bake can tell which tracks were touched.
func (f *Frame) Blend(node int, result anim.Transform, influence float64) {
	const rounding, runaway = 1e-9, 1e12
	if !(result.Translation.Dot(result.Translation)+result.Scale.Dot(result.Scale) < runaway*runaway) {
		return // as from dividing by a scale near 0
	}
	local := &f.Local[node]
	gap := result.Translation.Sub(local.Translation)
	if gap.Dot(gap) > rounding*rounding*(1+local.Translation.Dot(local.Translation)) {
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

// Number is a constraint's number for one bone: a constant, or a property held to the field's range.
type Number struct {
	Property         int // -1 for a constant
	value, Low, High float64
	reading          rig.Reading
	override         *Override // nil unless it differs from clip to clip
}

// Constant returns a number that no property drives.
func Constant(value float64) Number {
	return Number{value: value, Property: -1, Low: value, High: value}
}

// At returns its value, given the rig's properties.
func (n *Number) At(properties []float64) float64 {
	value := n.value
	if n.Property >= 0 {
		value = min(max(n.reading.Read(properties[n.Property]), n.Low), n.High)
	}
	if o := n.override; o != nil {
		value = min(max(value*properties[o.Property]+properties[o.Property+1], n.Low), n.High)
	}
	return value
}

// Number returns n's value in this frame.
func (f *Frame) Number(n Number) float64 { return n.At(f.Properties) }
