package figure

import (
	"math"

	"sinew/assets/demo/internal/shape"
	"sinew/solver/anim"
)

// Eyes builds the eyes, whose morph target is a blink.
//
// An eye is a stack of discs on a shallow dome. Blinking folds them all onto one curved line,
// where only the dark outline keeps some height.
func Eyes(s *Skeleton) []Part {
	outline := disc{x: 0.03, y: 0.1, width: 1.07, height: 1.14, layer: 0, shut: 0.1, flick: 0.26}.mesh().Fill(ink)
	ball := disc{width: 1, height: 1, layer: 1}.mesh().Fill(white).
		Shade(eyeShadow, func(v *shape.Vertex) float64 { return shape.Ease(1.14, 1.19, v.Pos.Y) })
	rim := disc{x: -0.17, y: 0.04, width: 0.81, height: 0.9, layer: 2}.mesh().Fill(pineGreen)
	iris := disc{x: -0.17, y: 0.04, width: 0.73, height: 0.83, layer: 3}.mesh().Fill(leafGreen).
		Shade(pineGreen, func(v *shape.Vertex) float64 { return shape.Ease(1.1, 1.165, v.Pos.Y) })
	pupil := disc{x: -0.2, y: 0.08, width: 0.5, height: 0.6, layer: 4}.mesh().Fill(ink)
	eyes := outline.Add(ball, rim, iris, pupil).Mirror(s.opposite)

	// Both eyes catch one light, so their glints are not mirror images.
	glints := func(side float64) *shape.Mesh {
		return disc{x: -0.22 + 0.26*side, y: 0.42, width: 0.22, height: 0.19, layer: 5}.mesh().
			Add(disc{x: -0.22 - 0.26*side, y: -0.34, width: 0.1, height: 0.085, layer: 5}.mesh())
	}
	sparkle := glints(1).Add(glints(-1).Flip(s.opposite)).Fill(white)
	return []Part{
		{Finish{Name: "Eye", Roughness: 0.9}, eyes.Attach(s.Head).Weld()},
		{Finish{Name: "Glint", Roughness: 1, Glow: 0.8}, sparkle.Attach(s.Head).Weld()},
	}
}

// disc is an ellipse on the left eye, in units of the eye's radii. X runs away from the nose.
type disc struct {
	x, y, width, height float64
	layer               int
	shut                float64 // the share of its height that is left in a blink
	flick               float64 // how far a lash sticks out at the outer corner
}

func (d disc) mesh() *shape.Mesh {
	place := func(u, v float64) (x, y float64) {
		angle := 2 * math.Pi * u
		radius := (1 - v) * (1 + d.flick*shape.Ease(0.4, 0, math.Abs(angle-math.Pi/6)))
		return d.x + d.width*radius*math.Cos(angle), d.y + d.height*radius*math.Sin(angle)
	}
	lift := 0.0016 + 0.0007*float64(d.layer)
	sides, rings := 24, 3
	if d.width < 0.3 {
		sides, rings = 12, 1
	}
	return shape.Surface(sides, rings, func(u, v float64) anim.Vec3 {
		x, y := place(u, v)
		return onEye(x, y, lift+0.005*max(1-x*x-y*y, 0))
	}).Each(func(v *shape.Vertex) {
		x, y := place(v.U, v.V)
		v.Morph = onEye(x, -0.42+0.36*x*x+d.shut*y, lift).Sub(v.Pos)
	})
}

func onEye(x, y, lift float64) anim.Vec3 {
	center, outward, upward := vec(0.086, 1.137, 0.142), vec(0.037, 0.003, -0.021), vec(0.001, 0.049, -0.003)
	return onSkull(center.AddScaled(outward, x).AddScaled(upward, y), lift)
}
