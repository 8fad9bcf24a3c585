package render

import (
	"fmt"
	"math"

	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// texel is one element of the stream, the buffer that carries all of a frame's poses and overlays.
type texel [4]float32

func texelOf(v anim.Vec3, w float64) texel {
	return texel{float32(v.X), float32(v.Y), float32(v.Z), float32(w)}
}

func (c Color) texel() texel { return texel{c.R, c.G, c.B, c.A} }

// poseLayout says how a pose is written to the stream: three texels for each slot's matrix, and
// for each morphed node a count and then its targets that have weight.
type poseLayout struct {
	skeleton    *anim.Skeleton
	restWeights []float64
	slots       []slot
	palettes    []palette
	morphs      []morphList
	texels      int
}

// slot is one matrix that moves vertices.
type slot struct {
	node        int
	inverseBind anim.Affine
	// center and half give the box of the vertices that it moves, if it is used.
	center, half anim.Vec3
	used         bool
}

// palette is the run of slots for one skin, or one rigid node.
type palette struct{ first, end, offset int }

type morphList struct{ node, targets, offset int }

// winding records which ways the matrices of a palette turn triangles.
type winding uint8

const (
	windingKept winding = 1 << iota
	windingMirrored
)

// placement is where a palette's vertices are, over all the instances of a batch.
type placement struct {
	box     anim.Box
	winding winding
}

type layoutBuilder struct {
	*poseLayout
	model                  *neutral.Model
	paletteOf, morphListOf map[[2]int]int
	boxes                  []anim.Box
}

func newLayoutBuilder(layout *poseLayout, model *neutral.Model) *layoutBuilder {
	return &layoutBuilder{poseLayout: layout, model: model, paletteOf: map[[2]int]int{}, morphListOf: map[[2]int]int{}}
}

// addPalette returns the index of the palette that moves a part, which skins share.
func (b *layoutBuilder) addPalette(part *neutral.Part) int {
	key, skin := [2]int{-1, part.Node}, neutral.Skin{Joints: []int{part.Node},
		InverseBind: []anim.Affine{anim.IdentityAffine()}}
	skinned := part.Skin >= 0 && part.Influences > 0
	if skinned {
		key, skin = [2]int{part.Skin, -1}, b.model.Skins[part.Skin]
	}
	index, known := b.paletteOf[key]
	if !known {
		index, b.paletteOf[key] = len(b.palettes), len(b.palettes)
		b.palettes = append(b.palettes, palette{len(b.slots), len(b.slots) + len(skin.Joints), b.texels})
		b.texels += 3 * len(skin.Joints)
		for i, node := range skin.Joints {
			b.slots, b.boxes = append(b.slots, slot{node: node, inverseBind: skin.InverseBind[i]}),
				append(b.boxes, anim.EmptyBox())
		}
	}
	boxes := b.boxes[b.palettes[index].first:]
	for v := range part.Vertices() {
		reach := morphReach(part.Geometry, v)
		if !skinned {
			boxes[0] = union(boxes[0], reach)
			continue
		}
		for i := v * part.Influences; i < (v+1)*part.Influences; i++ {
			if part.Weights[i] != 0 {
				boxes[part.Joints[i]] = union(boxes[part.Joints[i]], reach)
			}
		}
	}
	return index
}

// addMorphs returns where in a pose a part's morph weights are.
func (b *layoutBuilder) addMorphs(part *neutral.Part) int {
	first, end := b.skeleton.MorphRange(part.Node)
	key := [2]int{part.Node, min(len(part.Morphs), end-first)}
	if _, known := b.morphListOf[key]; !known {
		b.morphListOf[key] = b.texels
		b.morphs = append(b.morphs, morphList{key[0], key[1], b.texels})
		b.texels += 1 + key[1]
	}
	return b.morphListOf[key]
}

func (b *layoutBuilder) finish() {
	for i, box := range b.boxes {
		if s := &b.slots[i]; !box.Empty() {
			s.center, s.half, s.used = box.Center(), box.Max.Sub(box.Center()), true
		}
	}
}

// morphReach returns the box that holds a vertex under any one morph target.
func morphReach(g *neutral.Geometry, vertex int) anim.Box {
	at := func(values []float32) anim.Vec3 {
		return anim.Vec3{X: float64(values[3*vertex]), Y: float64(values[3*vertex+1]), Z: float64(values[3*vertex+2])}
	}
	rest := at(g.Positions)
	box := anim.Box{Min: rest, Max: rest}
	for _, morph := range g.Morphs {
		if morph.Positions != nil {
			box = box.With(rest.Add(at(morph.Positions)))
		}
	}
	return box
}

func union(a, b anim.Box) anim.Box {
	if b.Empty() {
		return a
	}
	return a.With(b.Min).With(b.Max)
}

func (l *poseLayout) check(pose Pose) error {
	if pose.World != nil && len(pose.World) < len(l.skeleton.Nodes) {
		return fmt.Errorf("a pose has %d matrices, and its model has %d nodes", len(pose.World), len(l.skeleton.Nodes))
	}
	if len(pose.Weights) != 0 && len(pose.Weights) < len(l.restWeights) {
		return fmt.Errorf("a pose has %d morph weights, and its model has %d", len(pose.Weights), len(l.restWeights))
	}
	return nil
}

// write fills dst with a pose moved by shift, and adds it to each palette's placement.
func (l *poseLayout) write(dst []texel, pose Pose, shift anim.Vec3, placed []placement) {
	world := pose.World
	if world == nil {
		world = l.skeleton.RestWorld()
	}
	for p, palette := range l.palettes {
		rows := dst[palette.offset:]
		for i := range l.slots[palette.first:palette.end] {
			s := &l.slots[palette.first+i]
			w, bind := &world[s.node], &s.inverseBind
			m := anim.Affine{
				X: w.Vector(bind.X), Y: w.Vector(bind.Y), Z: w.Vector(bind.Z), T: w.Vector(bind.T).Add(w.T.Add(shift)),
			}
			rows[3*i] = texel{float32(m.X.X), float32(m.Y.X), float32(m.Z.X), float32(m.T.X)}
			rows[3*i+1] = texel{float32(m.X.Y), float32(m.Y.Y), float32(m.Z.Y), float32(m.T.Y)}
			rows[3*i+2] = texel{float32(m.X.Z), float32(m.Y.Z), float32(m.Z.Z), float32(m.T.Z)}
			if s.used {
				placed[p].add(&m, s)
			}
		}
	}
	l.writeMorphs(dst, pose.Weights)
}

func (l *poseLayout) writeMorphs(dst []texel, weights []float64) {
	if len(weights) == 0 {
		weights = l.restWeights
	}
	for _, list := range l.morphs {
		first, _ := l.skeleton.MorphRange(list.node)
		active := 0
		for target, weight := range weights[first : first+list.targets] {
			if weight != 0 {
				active++
				dst[list.offset+active] = texel{float32(target), float32(weight)}
			}
		}
		dst[list.offset] = texel{float32(active)}
	}
}

func (p *placement) add(m *anim.Affine, s *slot) {
	switch det := m.X.Dot(m.Y.Cross(m.Z)); {
	case det > 0:
		p.winding |= windingKept
	case det < 0:
		p.winding |= windingMirrored
	}
	center, half := m.Point(s.center), absolute(m.X).Scale(s.half.X).AddScaled(absolute(m.Y), s.half.Y).
		AddScaled(absolute(m.Z), s.half.Z)
	if !math.IsNaN(center.Dot(half)) {
		p.box = p.box.With(center.Sub(half)).With(center.Add(half))
	}
}

func absolute(v anim.Vec3) anim.Vec3 {
	return anim.Vec3{X: math.Abs(v.X), Y: math.Abs(v.Y), Z: math.Abs(v.Z)}
}
