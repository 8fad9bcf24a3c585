package figure

import (
	"math"

	"sinew/assets/demo/internal/shape"
	"sinew/solver/anim"
)

// tailPath dips under the cape's hem before it curls up.
func tailPath() shape.Spline {
	return shape.Spline{
		vec(0, 0.535, -0.085), vec(0, 0.455, -0.265), vec(0, 0.435, -0.46), vec(0, 0.51, -0.64), vec(0, 0.665, -0.76),
	}
}

func (b *builder) addTail() {
	const locks = 6
	path := tailPath()
	radii := shape.Spline{
		{X: 0.03}, {X: 0.042}, {X: 0.072}, {X: 0.106}, {X: 0.127}, {X: 0.128}, {X: 0.105}, {X: 0.06}, {},
	}
	tube := shape.Tube{Across: left, Sides: 4 * locks, Steps: 3}
	for i, radius := range radii {
		tube.Rings = append(tube.Rings, ring(path.At(shape.Lerp(-0.03, 1, float64(i)/float64(len(radii)-1))), radius.X,
			radius.X))
	}
	// Shallow grooves part the brush into locks.
	tube.Section = func(x, z, v float64) (float64, float64) {
		swell := 1 - 0.035*shape.Ease(0.2, 0.7, v)*math.Cos(locks*math.Atan2(x, z))
		return x * swell, z * swell
	}
	tail := tube.Mesh().Fill(orange).Shade(russet, func(v *shape.Vertex) float64 {
		return 0.8 * shape.Ease(0.6, 0.05, v.V)
	})
	tail.Paint(cream, func(v *shape.Vertex) float64 { return 0.64 + 0.11*zigzag(locks*v.U) - v.V })
	// Stray locks break the outline: each leaves the brush at a place along it and an angle around it.
	for _, lock := range [][2]float64{{0.3, 0}, {0.45, 0.1}, {0.36, 3.14}, {0.5, 3.05}} {
		along := path.At(lock[0] + 0.1).Sub(path.At(lock[0])).Unit()
		outward := anim.AxisAngle(along, lock[1]).Rotate(left.Cross(along))
		at := func(further, height float64) anim.Vec3 {
			return path.At(lock[0]+further).AddScaled(outward, radii.At(lock[0]+further+0.02).X+height)
		}
		tail.Add(tuft(at(-0.06, -0.058), at(0.06, -0.026), at(0.18, 0.028), 0.056).Fill(orange).
			Each(func(v *shape.Vertex) { soften(v, outward, 0.6*(1-v.V)) }))
	}
	b.fur.Add(tail.Bind(b.limb(0.085, append([]int{b.Hips}, b.tail...)...)))
}
