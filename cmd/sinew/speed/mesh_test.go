package speed

import (
	"math"
	"math/rand/v2"

	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// skinned is a vertex.
type skinned struct {
	place   anim.Vec3
	joints  [4]int
	weights [4]float64
}

// geometry shares the vertices among the bones' tubes, by the root of each one's area. A skirt takes a tenth.
func (f *figure) geometry() *neutral.Geometry {
	g, vertices := &neutral.Geometry{Influences: 4}, float64(f.vertices)
	if f.skirt != nil {
		addTube(g, vertices/10, f.skirtVertex)
		vertices -= vertices / 10
	}
	share, sum := func(b bone) float64 { return math.Sqrt(b.radius * b.head.Dist(b.tail)) }, 0.0
	for _, b := range f.bones {
		sum += share(b)
	}
	for node, b := range f.bones {
		if b.radius > 0 {
			addTube(g, vertices*share(b)/sum, func(round, along float64) skinned {
				return b.vertex(node, round, along)
			})
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range f.morphs {
		g.Morphs = append(g.Morphs, bulge(g, random))
	}
	return g
}

// addTube adds a grid of about some number of vertices, which is closed all round.
func addTube(g *neutral.Geometry, vertices float64, vertex func(round, along float64) skinned) {
	columns := max(3, int(math.Round(math.Sqrt(vertices))))
	rows, first := max(3, int(math.Round(vertices/float64(columns)))), g.Vertices()
	at := func(column, row int) uint32 { return uint32(first + row*columns + column%columns) }
	for row := range rows {
		for column := range columns {
			v := vertex(float64(column)/float64(columns), float64(row)/float64(rows-1))
			g.Positions = append(g.Positions, float32(v.place.X), float32(v.place.Y), float32(v.place.Z))
			for i, weight := range v.weights {
				if weight == 0 {
					v.joints[i] = 0
				}
				g.Joints, g.Weights = append(g.Joints, uint16(v.joints[i])), append(g.Weights, float32(weight))
			}
			if row+1 < rows {
				a, b, c, d := at(column, row), at(column+1, row), at(column+1, row+1), at(column, row+1)
				g.Indices = append(g.Indices, a, b, c, a, c, d)
			}
		}
	}
}

// vertex returns one of the bone's tube, which has rounded ends and blends into its parent's.
func (b bone) vertex(node int, round, along float64) skinned {
	axis := b.tail.Sub(b.head).Unit()
	sin, cos := math.Sincos(2 * math.Pi * round)
	side := axis.Perpendicular()
	out := side.Scale(cos).AddScaled(axis.Cross(side), sin)
	girth := b.radius * math.Sqrt(max(0.01, 1-math.Pow(2*along-1, 8)))
	place, own := b.head.Lerp(b.tail, 1.2*along-0.1).AddScaled(out, girth), min(1, 0.5+1.5*along)
	if b.parent == 0 {
		own = 1
	}
	return skinned{place, [4]int{node, b.parent}, [4]float64{own, 1 - own}}
}

// skirtVertex returns a vertex that two bones of each of two chains share.
func (f *figure) skirtVertex(round, down float64) skinned {
	chain, aside := math.Modf(round * float64(len(f.skirt)))
	joint, below := math.Modf(min(max(down*looseJoints-0.5, 0), looseJoints-1))
	left, right := f.skirt[int(chain)]+int(joint), f.skirt[(int(chain)+1)%len(f.skirt)]+int(joint)
	return skinned{
		skirtAt(round, down), [4]int{left, right, left + 1, right + 1},
		[4]float64{(1 - aside) * (1 - below), aside * (1 - below), (1 - aside) * below, aside * below},
	}
}

// bulge returns a morph target that moves the skin near a random vertex: about a tenth of the mesh, by up to 2 cm.
func bulge(g *neutral.Geometry, random *rand.Rand) neutral.Morph {
	const radius, height = 0.25, 0.02
	center := neutral.Vec3At(g.Positions, random.IntN(g.Vertices()))
	push, morph := randomDirection(random).Scale(height), neutral.Morph{}
	for v := range g.Vertices() {
		near := max(0, 1-neutral.Vec3At(g.Positions, v).Dist(center)/radius)
		offset := push.Scale(near * near * (3 - 2*near))
		morph.Positions = append(morph.Positions, float32(offset.X), float32(offset.Y), float32(offset.Z))
	}
	return morph
}

func randomDirection(random *rand.Rand) anim.Vec3 {
	return anim.Vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Unit()
}
