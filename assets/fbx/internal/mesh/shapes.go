package mesh

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"sinew/assets/fbx/internal/graph"
	"sinew/assets/fbx/internal/syntax"
	"sinew/solver/anim"
)

// Morph is one shape's offsets, 3 for each vertex. Either array is nil if it would be all zero.
type Morph struct {
	Name               string
	Positions, Normals []float32
}

// Channel is one slider, in percent, that passes through a shape and any in-betweens.
type Channel struct {
	// Owner has the slider as its Property.
	Owner    *graph.Object
	Property string
	// Rest is the slider's value where nothing animates it.
	Rest float64
	// Shapes counts its morphs.
	Shapes int

	stops []stop // rising, with one for the base shape at 0
}

// stop is the value at which a channel shows one shape in full.
type stop struct {
	percent float64
	shape   int // -1 for the base
}

type shape struct {
	name   string
	record *syntax.Record
}

// Weights sets the weights of the channel's morphs for a value of its slider.
// Beyond the end stops it carries straight on.
func (c *Channel) Weights(percent float64, weights []float64) {
	clear(weights[:c.Shapes])
	next := 1 + sort.Search(len(c.stops)-2, func(i int) bool { return c.stops[i+1].percent > percent })
	a, b := c.stops[next-1], c.stops[next]
	if a.percent == b.percent {
		return
	}
	share := (percent - a.percent) / (b.percent - a.percent)
	if a.shape >= 0 {
		weights[a.shape] = 1 - share
	}
	if b.shape >= 0 {
		weights[b.shape] = share
	}
}

// newStops spaces a channel's shapes evenly, unless the file gives a full weight for each.
func newStops(count int, fullWeights []float64) []stop {
	stated := len(fullWeights) == count &&
		!slices.ContainsFunc(fullWeights, func(w float64) bool { return w == 0 || !(math.Abs(w) <= math.MaxFloat32) })
	stops := []stop{{0, -1}}
	for i := range count {
		percent := 100 * float64(i+1) / float64(count)
		if stated {
			percent = fullWeights[i]
		}
		stops = append(stops, stop{percent, i})
	}
	slices.SortStableFunc(stops, func(a, b stop) int { return cmp.Compare(a.percent, b.percent) })
	return stops
}

// addShapes gives the primitives their morphs, and returns what drives them.
func (r *reader) addShapes(primitives []*Primitive) []Channel {
	channels, shapes := r.readChannels()
	if len(shapes) == 0 {
		return nil
	}
	const morphCost = 80
	if !r.Spend(len(shapes), morphCost*len(primitives)) {
		return nil
	}
	uses := make([][]vertexUse, len(r.points))
	for i, p := range primitives {
		for v := range p.vertices {
			uses[p.vertices[v].point] = append(uses[p.vertices[v].point], vertexUse{int32(i), int32(v)})
		}
		p.Morphs = make([]Morph, len(shapes))
		for j, s := range shapes {
			p.Morphs[j].Name = s.name
		}
	}
	for i, s := range shapes {
		points := syntax.Numbers[int32](r.File, s.record.Child("Indexes"))
		positions := syntax.Numbers[float64](r.File, s.record.Child("Vertices"))
		normals := syntax.Numbers[float64](r.File, s.record.Child("Normals"))
		if len(positions) != 3*len(points) {
			r.Damaged("blend shape %.80q of mesh %.80q misstates its size", s.name, r.name)
			return nil
		}
		for j, point := range points {
			if point < 0 || int(point) >= len(uses) || !r.Spend(len(uses[point]), 1) {
				continue
			}
			for _, use := range uses[point] {
				p := primitives[use.primitive]
				r.setOffset(&p.Morphs[i].Positions, p, use.vertex, r.place.Vector(vec3(positions[3*j:])))
				if len(normals) == len(positions) && p.Normals != nil {
					r.setOffset(&p.Morphs[i].Normals, p, use.vertex, r.normalPlace.Vector(vec3(normals[3*j:])))
				}
			}
		}
	}
	return channels
}

// vertexUse is one of the vertices that a control point became.
type vertexUse struct{ primitive, vertex int32 }

func (r *reader) setOffset(array *[]float32, p *Primitive, vertex int32, offset anim.Vec3) {
	if offset == (anim.Vec3{}) || !finite(offset) {
		return
	}
	if *array == nil {
		if !r.Spend(len(p.Positions), 4) {
			return
		}
		*array = make([]float32, len(p.Positions))
	}
	numbers := narrow(offset)
	copy((*array)[3*vertex:], numbers[:])
}

func (r *reader) readChannels() (channels []Channel, shapes []shape) {
	const channelCost, shapeCost = 256, 64
	for record := range r.geometry.Named("Shape") { // version 6 keeps them in the node
		raw := record.Value(0)
		channels = append(channels, Channel{r.geometry, raw.Text(), r.geometry.Number(raw.Text(), 0), 1,
			newStops(1, nil)})
		shapes = append(shapes, shape{r.ValidText(raw.Bytes()), record})
	}
	for _, deformer := range r.geometry.Inputs("Deformer", "BlendShape") {
		for _, channel := range deformer.Inputs("Deformer", "BlendShapeChannel") {
			targets := channel.Inputs("Geometry", "Shape")
			if !r.Spend(1, channelCost+shapeCost*len(channel.Sources)) {
				return nil, nil
			}
			if len(targets) == 0 {
				continue
			}
			rest := channel.Child("DeformPercent").Value(0).Float()
			if channel.Has("DeformPercent") || !(math.Abs(rest) <= math.MaxFloat32) {
				rest = channel.Number("DeformPercent", 0)
			}
			stops := newStops(len(targets), syntax.Numbers[float64](r.File, channel.Child("FullWeights")))
			channels = append(channels, Channel{channel, "DeformPercent", rest, len(targets), stops})
			for _, target := range targets {
				shapes = append(shapes, shape{target.Name, target.Record})
			}
			// Engines know a blend shape by its channel's name.
			shapes[len(shapes)-1].name = cmp.Or(channel.Name, shapes[len(shapes)-1].name)
		}
	}
	return channels, shapes
}
