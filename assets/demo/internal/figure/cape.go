package figure

import (
	"math"

	"sinew/assets/demo/internal/shape"
	"sinew/solver/anim"
)

const (
	capeChains = 5
	capeBones  = 4
	// capeYoke is the share of the cape's length that lies fixed on the shoulders.
	capeYoke = 0.2
)

// The cape is part of a bell. These give its half width, height and depth, and the angle that it
// wraps to either side, from collar to hem.
var (
	capeBell = shape.Spline{
		vec(0.075, 0.925, 0.07), vec(0.15, 0.868, 0.128), vec(0.182, 0.785, 0.162),
		vec(0.212, 0.7, 0.19), vec(0.243, 0.615, 0.216), vec(0.275, 0.53, 0.242),
	}
	capeWrap = shape.Spline{{X: 1.75}, {X: 1.22}, {X: 1.06}, {X: 1.02}, {X: 1.02}, {X: 1.04}}
)

// capePoint runs from left to right in u, and from collar to hem in v. Swell pushes it outward.
func capePoint(u, v, swell float64) anim.Vec3 {
	across := 1 - 2*u
	// The hem arches over the tail.
	arch := 0.2 * shape.Ease(0.85, 0, math.Abs(across))
	down := v - arch*max(v-capeYoke, 0)/(1-capeYoke)
	bell := capeBell.At(down)
	x, z := math.Sincos(across * capeWrap.At(down).X)
	return vec(x*(bell.X+swell), bell.Y, -z*(bell.Z+swell))
}

func (s *Skeleton) capeChain(format string, chain int) []int {
	u := float64(chain) / (capeChains - 1)
	hinge := capePoint(u+0.01, 0.5, 0).Sub(capePoint(u-0.01, 0.5, 0))
	return s.chain(format, s.Chest, hinge, capeBones, func(t float64) anim.Vec3 {
		return capePoint(u, shape.Lerp(capeYoke, 1, t), 0)
	})
}

func (b *builder) addCape() {
	const columns, rows, thickness = 24, 12, 0.005
	// The two faces meet at the edges.
	face := func(u, v, side float64) anim.Vec3 {
		folds := 0.012 * shape.Ease(0.1, 1, v) * math.Cos(2*math.Pi*(capeChains-1)*u)
		body := shape.Ease(0.5, 0.47, math.Abs(u-0.5)) * shape.Ease(1, 0.95, v)
		return capePoint(u, v, folds+side*thickness*body)
	}
	outside := shape.Surface(columns, rows, func(u, v float64) anim.Vec3 { return face(1-u, v, 1) }).
		Each(func(v *shape.Vertex) { v.U = 1 - v.U }).
		Fill(teal).Shade(deepTeal, func(v *shape.Vertex) float64 {
		return 0.3 * v.V * (1.3 - math.Cos(2*math.Pi*(capeChains-1)*v.U))
	})
	outside.Paint(saffron, func(v *shape.Vertex) float64 { return 0.93 - v.V })
	outside.Paint(saffron, func(v *shape.Vertex) float64 { return math.Abs(v.U-0.5)/0.11 + math.Abs(v.V-0.5)/0.2 - 1 })
	outside.Paint(deepTeal, func(v *shape.Vertex) float64 {
		return math.Abs(v.U-0.5)/0.11 + math.Abs(v.V-0.5)/0.2 - 0.55
	})
	lining := shape.Surface(columns, rows, func(u, v float64) anim.Vec3 { return face(u, v, -1) }).Fill(teal)
	b.cloth.Add(outside.Add(lining).Bind(b.capeSkin))
}

// capeSkin shares a vertex between the two nearest bones of the two nearest chains.
func (b *builder) capeSkin(v *shape.Vertex) shape.Skin {
	down := func(chain []int) shape.Skin {
		skin := shape.Rigid(b.Chest)
		for i, bone := range chain {
			skin = skin.Mix(shape.Rigid(bone), shape.Ease(-0.5, 0.5, (v.V-capeYoke)/(1-capeYoke)*capeBones-float64(i)))
		}
		return skin
	}
	across := v.U * (capeChains - 1)
	chain := min(int(across), capeChains-2)
	return down(b.cape[chain]).Mix(down(b.cape[chain+1]), across-float64(chain))
}

func (b *builder) addCollar() {
	roll := func(y, dip, width, depth, radius float64) *shape.Mesh {
		return shape.Hoop(up, radius, 18, 8, func(angle float64) anim.Vec3 {
			x, z := math.Sincos(angle)
			return vec(width*x, y-dip*z-0.5*dip*math.Pow(max(z, 0), 4), depth*z)
		})
	}
	collar := roll(0.902, 0.02, 0.096, 0.086, 0.027).Fill(teal).Shade(deepTeal, func(*shape.Vertex) float64 {
		return 0.35
	})
	b.cloth.Add(collar.Add(roll(0.934, 0.014, 0.08, 0.076, 0.025).Fill(teal)).Attach(b.Chest))

	at := vec(0, 0.874, 0.111)
	b.metal.Add(shape.Blob(at, vec(0.031, 0.031, 0.011), 1, 14).Fill(saffron).Attach(b.Chest))
	b.gloss.Add(shape.Blob(at.AddScaled(forward, 0.007), vec(0.018, 0.018, 0.011), 1, 12).Fill(ruby).Attach(b.Chest))
}
