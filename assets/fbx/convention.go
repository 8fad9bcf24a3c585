package fbx

import (
	"slices"

	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// usualConvention is glTF's own, for a model that is not from FBX.
func usualConvention(options Options) neutral.Convention {
	c := neutral.Convention{
		MetersPerUnit: 1, Right: anim.Vec3{X: 1}, Up: anim.Vec3{Y: 1}, Front: anim.Vec3{Z: 1},
		Turn: anim.IdentityQuat(),
	}
	if options.Centimeters {
		c.MetersPerUnit = 1.0 / centimetersInMeter
	}
	return c
}

// handedness takes a point in any node's space from the model to the file, or back.
func (s *scene) handedness() anim.Affine {
	m := anim.IdentityAffine()
	if s.convention.Mirrored {
		m.X.X = -1
	}
	return m
}

// restoreAxes goes over to a model and takes that have the axes of the FBX file that they came from.
func (s *scene) restoreAxes(takes []Take) ([]Take, error) {
	model, nodes := *s.model, slices.Clone(s.model.Skeleton.Nodes)
	for i := range nodes {
		n := &nodes[i]
		for _, path := range [...]anim.Path{anim.Translation, anim.Rotation} {
			n.Rest.Set(path, s.toFile(anim.Property{Node: i, Path: path}, n.Rest.Get(path)))
		}
	}
	model.Skins = slices.Clone(model.Skins)
	for i, skin := range model.Skins {
		model.Skins[i].InverseBind = make([]anim.Affine, len(skin.InverseBind))
		for j, matrix := range skin.InverseBind {
			model.Skins[i].InverseBind[j] = s.handedness().Mul(matrix).Mul(s.handedness())
		}
	}
	takes = slices.Clone(takes)
	for i := range takes {
		takes[i].Clip = converted(takes[i].Clip, s.toFile)
	}
	var err error
	model.Skeleton, err = anim.NewSkeleton(nodes)
	s.model = &model
	return takes, err
}

// converted applies a linear map to a clip's translations and rotations, and so to their tangents.
func converted(clip *anim.Clip, convert func(anim.Property, anim.Value) anim.Value) *anim.Clip {
	return clipedit.MapTracks(clip, func(t *anim.Track) anim.Track {
		result := *t
		if t.Path == anim.Translation || t.Path == anim.Rotation {
			result.Values = make([]float32, 0, len(t.Values))
			for key := range t.Stored() {
				result.Append(convert(t.Property(), t.Key(key)))
			}
		}
		return result
	})
}

func (s *scene) toFile(p anim.Property, v anim.Value) anim.Value {
	return s.mirrored(p, s.turned(p, v, s.convention.Turn.Inverse()))
}

func (s *scene) fromFile(p anim.Property, v anim.Value) anim.Value {
	return s.turned(p, s.mirrored(p, v), s.convention.Turn)
}

// turned changes only the file's top nodes.
func (s *scene) turned(p anim.Property, v anim.Value, turn anim.Quat) anim.Value {
	parent := s.model.Skeleton.Nodes[p.Node].Parent
	switch {
	case s.nodes[p.Node].merged || parent >= 0 && s.host(parent) >= 0:
		return v
	case p.Path == anim.Rotation:
		return turn.Mul(v)
	}
	return turn.Rotate(v.Vec()).Value()
}

func (s *scene) mirrored(p anim.Property, v anim.Value) anim.Value {
	switch {
	case !s.convention.Mirrored:
	case p.Path == anim.Rotation:
		v.Y, v.Z = -v.Y, -v.Z
	default:
		v.X = -v.X
	}
	return v
}
