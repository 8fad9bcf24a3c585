package neutral

import "sinew/solver/anim"

// Convention is how a file that was not Y up and in metres had its skeleton. An export to that format goes back to
// it, so that its clips play on the character that an engine made of the file. It names nodes, which outlasts
// renumbering.
type Convention struct {
	// MetersPerUnit is what every length was multiplied by.
	MetersPerUnit float64
	// Right, Up and Front are the file's axes that became +X, +Y and +Z.
	Right, Up, Front anim.Vec3
	// Mirrored is set if those are left-handed. Then X was negated in the space of every node.
	Mirrored bool
	// Turn is what the file's top nodes were then turned by, about the origin.
	Turn anim.Quat
	// ScaleHelpers lists the added nodes that hold their parent's scale, which its other children do not inherit.
	ScaleHelpers []string
	// CommonRoot is the node that was added above the file's top nodes, or "".
	CommonRoot string
}
