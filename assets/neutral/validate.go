package neutral

import (
	"errors"
	"fmt"
	"math"
	"sinew/solver/anim"
	"slices"
)

// The bounds on a model that are not a matter of memory.
const (
	MaxInfluences  = 64
	maxSkinJoints  = 1 << 16
	maxClips       = 10_000
	maxClipSeconds = 4 * 60 * 60
)

// Validate finds what [Model.Finish] cannot repair in a model with these nodes: an index out of
// range, an array of the wrong length, or a number that is not finite.
func (m *Model) Validate(nodes []anim.Node) error {
	if len(nodes) == 0 {
		return errors.New("it has no nodes, so there is nothing to animate; export it again with its objects selected")
	}
	if len(m.Clips) > maxClips {
		return overLimit("clips", len(m.Clips), maxClips)
	}
	for i := range m.Skins {
		if err := m.Skins[i].validate(len(nodes)); err != nil {
			return fmt.Errorf("skin #%d: %w", i, err)
		}
	}
	for i := range m.Materials {
		for _, t := range m.Materials[i].Textures() {
			if t != nil && (!inRange(t.Image, len(m.Images)) || !inRange(t.UVSet, len(Geometry{}.UVs))) {
				return fmt.Errorf("%s: %w", describe("material", m.Materials[i].Name, i), lacks("an image or a UV set"))
			}
		}
	}
	if err := m.validateParts(nodes); err != nil {
		return err
	}
	for i, clip := range m.Clips {
		if err := m.validateClip(i, nodes); err != nil {
			return fmt.Errorf("%s: %w", describe("clip", clip.Name, i), err)
		}
	}
	return nil
}

func inRange(index, count int) bool { return index >= 0 && index < count }

func lacks(what string) error {
	return fmt.Errorf("it refers to %s that the model lacks; export it again", what)
}

func notFinite(what string) error {
	return fmt.Errorf("%s is NaN or infinite; correct the source and export it again", what)
}

func overLimit(what string, count, limit int) error {
	return fmt.Errorf("it has %d %s, and the limit is %d; export less of it at once", count, what, limit)
}

func (s *Skin) validate(nodes int) error {
	infinite := func(m anim.Affine) bool { return !(m.Scale().Len()+m.T.Len() < math.Inf(1)) }
	switch {
	case len(s.Joints) > maxSkinJoints:
		return overLimit("joints", len(s.Joints), maxSkinJoints)
	case slices.ContainsFunc(s.Joints, func(joint int) bool { return !inRange(joint, nodes) }):
		return lacks("a joint")
	case len(s.InverseBind) != len(s.Joints):
		return fmt.Errorf("it has %d joints and only %d inverse bind matrices; export it again",
			len(s.Joints), len(s.InverseBind))
	case slices.ContainsFunc(s.InverseBind, infinite):
		return notFinite("an inverse bind matrix")
	}
	return nil
}

func (m *Model) validateParts(nodes []anim.Node) error {
	checked := map[*Geometry]bool{}
	for i, p := range m.Parts {
		var err error
		switch {
		case !inRange(p.Node, len(nodes)):
			return fmt.Errorf("part #%d: %w", i, lacks("a node"))
		case p.Skin >= len(m.Skins) || p.Material >= len(m.Materials):
			err = lacks("a skin or a material")
		case p.Geometry == nil || p.Vertices() == 0:
			err = errors.New("it has no vertices; export it again")
		case p.Skin >= 0 && (p.Influences == 0 || len(m.Skins[p.Skin].Joints) == 0):
			err = errors.New("it has a skin, and no weights or no joints; export it again")
		case !checked[p.Geometry]:
			err = p.validate()
			checked[p.Geometry] = true
		}
		if err != nil {
			return fmt.Errorf("the mesh of %s: %w", describeNode(nodes, p.Node), err)
		}
	}
	return nil
}

// attribute is an array with an element for each vertex, or nil.
type attribute struct {
	name   string
	width  int
	values *[]float32
}

// optionalAttributes lists the arrays that a geometry can do without.
func (g *Geometry) optionalAttributes() []attribute {
	all := []attribute{
		{"normals", 3, &g.Normals}, {"UVs", 2, &g.UVs[0]}, {"second UVs", 2, &g.UVs[1]}, {"colours", 4, &g.Colors},
	}
	for i := range g.Morphs {
		morph := &g.Morphs[i]
		all = append(all, attribute{"morph offsets", 3, &morph.Positions},
			attribute{"morph normals", 3, &morph.Normals})
	}
	return all
}

func (g *Geometry) validate() error {
	count := g.Vertices()
	for _, a := range g.optionalAttributes() {
		if *a.values != nil && len(*a.values) != a.width*count {
			return fmt.Errorf("it has %d %s for %d vertices; export it again", len(*a.values)/a.width, a.name, count)
		}
	}
	switch {
	case g.Influences > MaxInfluences:
		return overLimit("influences a vertex or more", g.Influences, MaxInfluences)
	case g.Influences%4 != 0 || len(g.Joints) != g.Influences*count || len(g.Weights) != len(g.Joints):
		return errors.New("its vertices do not all have the same multiple of 4 joints and weights; export it again")
	case len(g.Indices) > 0 && int(slices.Max(g.Indices)) >= count:
		return fmt.Errorf("it uses vertex %d and has only %d, so the file is damaged; export it again",
			slices.Max(g.Indices), count)
	case !AllFinite(g.Positions):
		return notFinite("a vertex's position")
	}
	return nil
}

func (m *Model) validateClip(clip int, nodes []anim.Node) error {
	for i := range m.Clips[clip].Tracks {
		t := &m.Clips[clip].Tracks[i]
		if !inRange(t.Node, len(nodes)) {
			return lacks("a node")
		}
		if len(t.Values) != t.Stored()*ValueWidth(t.Path, &nodes[t.Node]) {
			return fmt.Errorf("the %s of %s has %d numbers for %d keys; export it again",
				t.Path, describeNode(nodes, t.Node), len(t.Values), len(t.Times))
		}
	}
	var start, end float32
	for i, t := range m.allTracks(clip) {
		if len(t.Times) == 0 || len(t.Values) == 0 || len(t.Values)%t.Stored() != 0 {
			return fmt.Errorf("track %d has no keys, or no value for each; export it again", i)
		}
		if !AllFinite(t.Times) || !AllFinite(t.Values) {
			return notFinite(fmt.Sprintf("a key of track %d", i))
		}
		start, end = min(start, slices.Min(t.Times)), max(end, slices.Max(t.Times))
	}
	if end-start > maxClipSeconds {
		return fmt.Errorf("it runs for %g s, and the limit is %d s; check that its times are in seconds",
			end-start, maxClipSeconds)
	}
	return nil
}

// allTracks lists a clip's tracks, and then the keys of its properties.
func (m *Model) allTracks(clip int) []*anim.Track {
	own, properties := m.Clips[clip].Tracks, m.Scene.Tracks(clip)
	tracks := make([]*anim.Track, 0, len(own)+len(properties))
	for i := range own {
		tracks = append(tracks, &own[i])
	}
	for i := range properties {
		tracks = append(tracks, &properties[i].Keys)
	}
	return tracks
}

// ValueWidth counts the numbers in one value of a node's track.
func ValueWidth(path anim.Path, node *anim.Node) int {
	return [...]int{anim.Translation: 3, anim.Rotation: 4, anim.Scale: 3, anim.Weights: len(node.Morphs)}[path]
}

// TooLarge reports whether a number is beyond the float32 in which players hold it.
func TooLarge(x float64) bool { return !(math.Abs(x) <= math.MaxFloat32) }

// AllFinite reports whether no value is NaN or infinite.
func AllFinite(values []float32) bool {
	const exponent = 0x7f800000
	for _, value := range values {
		if math.Float32bits(value)&exponent == exponent {
			return false
		}
	}
	return true
}
