package anim

import "math"

// EulerOrder lists the axes, 0 for X to 2 for Z, in the order in which their turns apply.
type EulerOrder [3]int

// XYZ turns about X first and Z last, all about fixed axes.
func XYZ() EulerOrder { return EulerOrder{0, 1, 2} }

// Quat returns the rotation for angles about X, Y and Z.
func (o EulerOrder) Quat(angles Vec3) Quat {
	all, v, w := angles.Array(), [3]float64{}, 1.0
	for _, i := range o {
		if all[i] != 0 { // multiply by the turn about axis i, leaving out its zeros
			j, k := (i+1)%3, (i+2)%3
			sin, cos := math.Sincos(all[i] / 2)
			v[i], v[j], v[k], w = cos*v[i]+sin*w, cos*v[j]-sin*v[k], cos*v[k]+sin*v[j], cos*w-sin*v[i]
		}
	}
	return Quat{v[0], v[1], v[2], w}
}

// Angles returns q's angles about X, Y and Z. Of the two sets that give q it takes the smaller.
func (o EulerOrder) Angles(q Quat) Vec3 { return o.AnglesNear(q, Vec3{}) }

// AnglesNear returns the angles of q that are nearest to near, whole turns included.
func (o EulerOrder) AnglesNear(q Quat, near Vec3) Vec3 {
	rotation := Transform{Rotation: q, Scale: Vec3{1, 1, 1}}.Affine()
	column := [3][3]float64{rotation.X.Array(), rotation.Y.Array(), rotation.Z.Array()}
	i, j, k := o[0], o[1], o[2]
	parity := 1.0
	if j != (i+1)%3 {
		parity = -1
	}
	var first, second [3]float64
	cos := math.Sqrt(column[i][i]*column[i][i] + column[i][j]*column[i][j])
	first[j] = math.Atan2(-parity*column[i][k], cos)
	if cos < 1e-7 { // gimbal lock: the first and last axes coincide
		first[i] = math.Atan2(-parity*column[k][j], column[j][j])
		return wrapNear(VecOf(first), near)
	}
	first[i] = math.Atan2(parity*column[j][k], column[k][k])
	first[k] = math.Atan2(parity*column[i][j], column[i][i])
	a := wrapNear(VecOf(first), near)
	distance := taxicab(a.Sub(near))
	if distance < math.Pi { // the other set is half a turn away on two axes
		return a
	}
	second[i], second[j], second[k] = first[i]+math.Pi, math.Pi-first[j], first[k]+math.Pi
	if b := wrapNear(VecOf(second), near); taxicab(b.Sub(near)) < distance {
		return b
	}
	return a
}

func wrapNear(v, near Vec3) Vec3 {
	const turn = 2 * math.Pi
	d := v.Sub(near).Scale(1 / turn)
	return v.AddScaled(Vec3{math.RoundToEven(d.X), math.RoundToEven(d.Y), math.RoundToEven(d.Z)}, -turn)
}

func taxicab(v Vec3) float64 { return math.Abs(v.X) + math.Abs(v.Y) + math.Abs(v.Z) }
