package retarget

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/retarget/figure"
)

// bulk is an ellipsoid that stands for the skin of one of the trunk's bones, in the stance.
type bulk struct {
	bone          int
	center, radii anim.Vec3
	// height is its upright radius, lengthened so that it meets its neighbours without a waist between.
	height float64
}

func measureTrunk(f *figure.Figure) (trunk []bulk) {
	const fewestPoints, strays = 8, 0.04 // the share on each side that may be ears or a belt's pouch
	for _, bone := range f.Trunk() {
		points := f.Skin(bone)
		if len(points) < fewestPoints {
			continue
		}
		var low, high [3]float64
		for axis := range low {
			values := make([]float64, len(points))
			for i, p := range points {
				values[i] = p.Array()[axis]
			}
			slices.Sort(values)
			skipped := int(strays * float64(len(values)))
			low[axis], high[axis] = values[skipped], values[len(values)-1-skipped]
		}
		b := bulk{bone: bone, center: anim.VecOf(low).Lerp(anim.VecOf(high), 0.5)}
		b.radii = anim.VecOf(high).Sub(b.center)
		b.height = 1.5 * b.radii.Y
		if bone == f.Head {
			b.height = b.radii.Y
		}
		if min(b.radii.X, b.radii.Y, b.radii.Z) > 0 {
			trunk = append(trunk, b)
		}
	}
	return trunk
}

// lowestOfTrunk returns the height of the trunk's lowest point.
func (m *Map) lowestOfTrunk(p pose) float64 {
	lowest := math.Inf(1)
	for _, b := range m.trunk {
		reach := p[b.bone].turn.Inverse().Rotate(up).Mul(b.radii).Len()
		lowest = min(lowest, p.carry(m.Target, b.bone, b.center).Y-reach)
	}
	return lowest
}

// wayOut returns the step that takes a ball out of the part of the trunk that it is deepest in.
func (m *Map) wayOut(p pose, point anim.Vec3, radius float64) (step anim.Vec3) {
	for _, b := range m.trunk {
		local := p[b.bone].turn.Inverse().Rotate(point.Sub(p.carry(m.Target, b.bone, b.center)))
		inverse := anim.Vec3{X: 1 / (b.radii.X + radius), Y: 1 / (b.height + radius), Z: 1 / (b.radii.Z + radius)}
		inside := local.Mul(inverse).Len()
		if inside >= 1 || inside < 1e-6 {
			continue
		}
		normal := local.Mul(inverse).Mul(inverse).Unit()
		out := normal.Scale(local.Dot(normal) * (1/inside - 1))
		if out.Dot(out) > step.Dot(step) {
			step = p[b.bone].turn.Rotate(out)
		}
	}
	return step
}
