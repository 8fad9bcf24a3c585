package constraint

import "sinew/solver/anim"

// dualQuat is a weighted sum of rigid motions, as in Kavan et al.'s dual quaternion linear blending.
// The dual part is kept doubled: it is translation times rotation.
type dualQuat struct{ real, dual anim.Quat }

// add adds a turn and then a shift, with whichever of the turn's two signs is nearer to the sum so far.
func (d *dualQuat) add(turn anim.Quat, shift anim.Vec3, weight float64) {
	turn = turn.Near(d.real)
	d.real = addScaledQuat(d.real, turn, weight)
	d.dual = addScaledQuat(d.dual, anim.Quat{X: shift.X, Y: shift.Y, Z: shift.Z}.Mul(turn), weight)
}

// affine returns the blended motion.
func (d *dualQuat) affine() anim.Affine {
	shift := d.dual.Mul(d.real.Inverse())
	return anim.Transform{
		Translation: anim.Vec3{X: shift.X, Y: shift.Y, Z: shift.Z}.Scale(1 / d.real.Dot(d.real)),
		Rotation:    d.real.Unit(), Scale: ones(),
	}.Affine()
}

func addScaledQuat(sum, q anim.Quat, weight float64) anim.Quat {
	return anim.Quat{X: sum.X + weight*q.X, Y: sum.Y + weight*q.Y, Z: sum.Z + weight*q.Z, W: sum.W + weight*q.W}
}
