package scene

import (
	"math"

	"sinew/assets/fbx/internal/graph"
	"sinew/solver/anim"
)

// The links of a node's transform chain. Any can be animated. The first three are numbered as anim.Path is.
const (
	translation = iota
	rotation
	scaling
	preRotation
	postRotation
	rotationOffset
	rotationPivot
	scalingOffset
	scalingPivot
	linkCount
)

var linkProperties = [linkCount]string{
	"Lcl Translation", "Lcl Rotation", "Lcl Scaling", "PreRotation", "PostRotation",
	"RotationOffset", "RotationPivot", "ScalingOffset", "ScalingPivot",
}

// chain is what places a node in its parent. Its rotations are Euler angles, in degrees.
type chain struct {
	links [linkCount]anim.Vec3
	order anim.EulerOrder
	// rotationSpace is set if the order and the pre- and post-rotations are switched on.
	rotationSpace bool
}

// rotationOrders is by the file's number for each. Its last, "spheric", is evaluated as XYZ.
var rotationOrders = [...]anim.EulerOrder{{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}

func readChain(o *graph.Object) chain {
	c := chain{order: anim.XYZ()}
	c.links[scaling] = ones
	for i, property := range linkProperties {
		c.links[i] = o.Vector(property, c.links[i])
	}
	c.rotationSpace = o.Int("RotationActive", 1) != 0 && o.Int("RotationSpaceForLimitOnly", 0) == 0
	order := o.Int("RotationOrder", 0)
	if c.rotationSpace && order >= 0 && order < int64(len(rotationOrders)) {
		c.order = rotationOrders[order]
	}
	return c
}

const radiansInDegree = math.Pi / 180

func fromDegrees(order anim.EulerOrder, angles anim.Vec3) anim.Quat {
	return order.Quat(angles.Scale(radiansInDegree))
}

// transform folds the chain. The scale acts about its pivot and is then offset; so is the rotation.
func (c *chain) transform() anim.Transform {
	l := &c.links
	turn := fromDegrees(c.order, l[rotation])
	if c.rotationSpace {
		turn = fromDegrees(anim.XYZ(), l[preRotation]).Mul(turn).Mul(fromDegrees(anim.XYZ(), l[postRotation]).Inverse())
	}
	origin := l[scalingPivot].Sub(l[scalingPivot].Mul(l[scaling])).Add(l[scalingOffset])
	origin = turn.Rotate(origin.Sub(l[rotationPivot])).Add(l[rotationPivot]).Add(l[rotationOffset])
	return anim.Transform{Translation: origin.Add(l[translation]), Rotation: turn, Scale: l[scaling]}
}

// geometricTransform places a node's mesh in the node. Its children do not inherit it.
func geometricTransform(o *graph.Object) anim.Affine {
	return anim.Transform{
		Translation: o.Vector("GeometricTranslation", anim.Vec3{}),
		Rotation:    fromDegrees(anim.XYZ(), o.Vector("GeometricRotation", anim.Vec3{})),
		Scale:       o.Vector("GeometricScaling", ones),
	}.Affine()
}
