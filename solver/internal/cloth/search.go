package cloth

import (
	"iter"
	"math/bits"

	"sinew/solver/anim"
	"sinew/solver/internal/kernel"
	"sinew/solver/internal/physics"
)

// search is the broad phase: which bones are near which shapes and sheets, and then which of their samples.
type search struct {
	// boneBalls bounds each bone's samples without skinning them.
	boneBalls []kernel.Ball
	// points has the samples of the bones that are marked as skinned.
	points  []kernel.Ball
	skinned []bool
	// These are by shape. A flat one is bounded by its cell.
	capsules []kernel.Capsule
	cells    []kernel.Cell
	flat     []bool
	// sheets has the facets that are marked as placed.
	sheets []triangle
	placed []bool
	// pairs has some words for each bone, with a bit for each shape and then for each sheet.
	pairs []uint64
	words int
	// found is the result of the last test.
	found []int32
	// clearances has an entry for each sample that was found near a shape.
	clearances []physics.Clearance
}

func (p *Part) newSearch() search {
	bones, shapes, sheets := len(p.bones), len(p.Shapes), len(p.facets)
	words := (shapes + sheets + 63) / 64
	return search{
		boneBalls: kernel.NewBalls(bones), points: kernel.NewBalls(len(p.samples)), skinned: make([]bool, bones),
		capsules: make([]kernel.Capsule, shapes), cells: make([]kernel.Cell, shapes), flat: make([]bool, shapes),
		sheets: make([]triangle, sheets), placed: make([]bool, sheets),
		pairs: make([]uint64, bones*words), words: words, found: make([]int32, max(bones, len(p.samples))),
		clearances: make([]physics.Clearance, len(p.samples)),
	}
}

// reset starts on a new scene.
func (x *search) reset(obstacles []physics.Obstacle) {
	clear(x.placed)
	for i := range obstacles {
		o := &obstacles[i]
		x.flat[i] = o.Plane && o.Terrain == nil
		if x.flat[i] {
			x.cells[i][0] = kernel.HalfSpace{Normal: o.B, Offset: o.A.Dot(o.B) - o.Sink}
		} else {
			o.Bound(&x.capsules[i])
		}
	}
}

// nearShape lists the balls that may touch a shape, until the next test.
func (x *search) nearShape(shape int, balls []kernel.Ball) []int32 {
	if x.flat[shape] {
		return x.cells[shape].Near(x.found, balls)
	}
	return x.capsules[shape].Near(x.found, balls)
}

func (x *search) pair(bone int32, other int) {
	x.pairs[int(bone)*x.words+other/64] |= 1 << (other % 64)
}

// pairedWith yields the shapes that a bone is near and then the sheets, which are numbered on from those.
func (x *search) pairedWith(bone int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range x.pairs[bone*x.words:][:x.words] {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// pairBones finds what each bone is near, as the bones lie.
func (s *simulator) pairBones() {
	x := &s.search
	clear(x.pairs)
	clear(x.skinned)
	for i := range s.bones {
		s.boundBone(&x.boneBalls[i], i)
	}
	for shape := range s.obstacles {
		for _, bone := range x.nearShape(shape, x.boneBalls) {
			x.pair(bone, shape)
		}
	}
	if len(s.facets) > 0 {
		s.pairSheets()
	}
}

// pairSheets places only the facets that come near the samples, since most of a layer is on the body's other side.
func (s *simulator) pairSheets() {
	x, box := &s.search, s.sampleBox()
	reach, depth := box.High[3], layerDepth*s.Meter
	for i := range s.facets {
		f, t := &s.facets[i], &x.sheets[i]
		if f.isClearOf(&box, s.placedCorners, max(reach+f.bulge, depth)) {
			continue
		}
		if !x.placed[i] {
			f.place(t, s.placedCorners)
			x.placed[i] = true
		}
		for _, bone := range t.bound.Near(x.found, x.boneBalls) {
			if ball := &x.boneBalls[bone]; t.height(ball.Center) >= -(ball.Radius + depth) {
				x.pair(bone, len(s.obstacles)+i)
			}
		}
	}
}

// sampleBox skins every sample, and bounds them.
func (s *simulator) sampleBox() kernel.Box {
	for bone := range s.bones {
		s.skinned(bone)
	}
	var box [1]kernel.Box
	s.whole.Bound(box[:], s.search.points)
	return box[0]
}

// isClearOf reports whether a facet is surely more than a distance from a box.
func (f *facet) isClearOf(box *kernel.Box, corners []anim.Vec3, distance float64) bool {
	a, b, c := &corners[f.corners[0]], &corners[f.corners[1]], &corners[f.corners[2]]
	outside := func(axis int, a, b, c float64) bool {
		low, high := box.Low[axis]-distance, box.High[axis]+distance
		return a < low && b < low && c < low || a > high && b > high && c > high
	}
	return outside(1, a.Y, b.Y, c.Y) || outside(2, a.Z, b.Z, c.Z) || outside(0, a.X, b.X, c.X)
}

func (s *simulator) boundBone(ball *kernel.Ball, i int) {
	const bent = 1.3 // how far the neighbors that share a sample may draw it out, at the least
	b, p := &s.bones[i], &s.particles[i]
	girth := b.girth * p.length / b.length * max(bent, 1+s.tuned[i].Stretch)
	ball.Center, ball.Radius = p.position.AddScaled(p.direction, -p.length/2), girth+s.reach(i)
}

// skinned returns a bone's samples, as balls of their reach.
func (s *simulator) skinned(bone int) []kernel.Ball {
	b, x := &s.bones[bone], &s.search
	points := x.points[b.firstSample:b.endSample]
	if !x.skinned[bone] {
		s.skin.Place(points, b.firstSample, s.frames, s.reach(bone))
		x.skinned[bone] = true
	}
	return points
}
