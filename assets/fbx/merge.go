package fbx

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// planMerges finds the nodes that importing added, and that the file can do without: the common root, and each
// helper that holds its parent's scale. One stays if a take has come to move it in another way.
func (s *scene) planMerges(takes []Take) {
	skeleton, identity := s.model.Skeleton, anim.IdentityTransform()
	moved := movedPaths(skeleton, takes)
	isIdentity := func(node int, paths ...anim.Path) bool {
		return !slices.ContainsFunc(paths, func(path anim.Path) bool {
			return moved[node][path] || path.Distance(skeleton.Nodes[node].Rest.Get(path), identity.Get(path)) > 1e-6
		})
	}
	for i, n := range skeleton.Nodes {
		switch {
		case n.Parent < 0 && n.Name != "" && n.Name == s.convention.CommonRoot && !n.Joint && !n.Mesh:
			s.nodes[i].merged = isIdentity(i, anim.Translation, anim.Rotation, anim.Scale)
		case n.Parent >= 0 && n.Name == skeleton.Nodes[n.Parent].Name+"_scale" &&
			slices.Contains(s.convention.ScaleHelpers, n.Name):
			s.nodes[i].merged = isIdentity(i, anim.Translation, anim.Rotation) && isIdentity(n.Parent, anim.Scale)
			if s.nodes[i].merged {
				s.scaleHelpers[n.Parent] = i
			}
		default:
			continue
		}
		if !s.nodes[i].merged {
			s.warn("the clips need the node %q, which the source FBX lacks; import the character from this file too",
				n.Name)
		}
	}
}

// host returns the node that stands for another in the file: itself unless it is merged, and -1 for the scene.
func (s *scene) host(node int) int {
	if s.nodes[node].merged {
		return s.model.Skeleton.Nodes[node].Parent
	}
	return node
}

// escapedScale returns the merged helper whose scale moves a node and is not inherited by it.
func (s *scene) escapedScale(node int) (helper int, escapes bool) {
	helper, escapes = s.scaleHelpers[s.model.Skeleton.Nodes[node].Parent]
	return helper, escapes && helper != node
}

// restInFile returns a node's rest transform, with the helpers merged.
func (s *scene) restInFile(node int) anim.Transform {
	nodes := s.model.Skeleton.Nodes
	rest := nodes[node].Rest
	if helper, ok := s.scaleHelpers[node]; ok {
		rest.Scale = nodes[helper].Rest.Scale
	}
	if helper, ok := s.escapedScale(node); ok {
		rest.Translation = quotient(rest.Translation, nodes[helper].Rest.Scale, anim.Vec3{})
	}
	return rest
}

// quotient divides by axis. Where a scale is too near zero for that, any offset would do, and it gives the fallback.
func quotient(offset, scale, fallback anim.Vec3) anim.Vec3 {
	const tiny = 1e-4
	result := fallback.Array()
	for axis, factor := range scale.Array() {
		if math.Abs(factor) > tiny {
			result[axis] = offset.Array()[axis] / factor
		}
	}
	return anim.VecOf(result)
}

// mergedTakes returns takes as the file holds them, once nodes are merged.
func (s *scene) mergedTakes(takes []Take) []Take {
	takes = slices.Clone(takes)
	for i, take := range takes {
		clip := s.withOffsets(take.Clip, take.rate(), func(node int, offset, scale anim.Vec3) anim.Vec3 {
			return quotient(offset, scale, s.restInFile(node).Translation)
		}, func(node int) anim.Vec3 { return s.model.Skeleton.Nodes[node].Rest.Translation })
		takes[i].Clip = clipedit.Filter(clip, func(t *anim.Track) bool {
			_, helped := s.scaleHelpers[t.Node]
			if s.nodes[t.Node].merged {
				return t.Path == anim.Weights || t.Path == anim.Scale && s.host(t.Node) >= 0
			}
			return !helped || t.Path != anim.Scale
		})
	}
	return takes
}

// unmerged returns a clip that was read from the file as the model plays it.
func (s *scene) unmerged(clip *anim.Clip, rate float64) *anim.Clip {
	clip = clipedit.MapTracks(clip, func(t *anim.Track) anim.Track {
		moved := *t
		if helper, ok := s.scaleHelpers[t.Node]; ok && t.Path == anim.Scale {
			moved.Node = helper
		}
		return moved
	})
	const samplesInFrame = 4 // the product of two straight curves is not straight
	return s.withOffsets(clip, samplesInFrame*rate, func(_ int, offset, scale anim.Vec3) anim.Vec3 {
		return offset.Mul(scale)
	}, func(node int) anim.Vec3 { return s.restInFile(node).Translation })
}

// withOffsets replaces the translation of each node that escapes a scale by a function of the two.
func (s *scene) withOffsets(
	clip *anim.Clip, rate float64,
	combine func(node int, offset, scale anim.Vec3) anim.Vec3, rest func(node int) anim.Vec3,
) *anim.Clip {
	if len(s.scaleHelpers) == 0 {
		return clip
	}
	tracks := clip.ByProperty()
	start, end := clip.Span()
	var replaced []anim.Track
	for node := range s.nodes {
		helper, escapes := s.escapedScale(node)
		offset := tracks.Find(anim.Property{Node: node, Path: anim.Translation})
		scale := tracks.Find(anim.Property{Node: helper, Path: anim.Scale})
		if !escapes || offset == nil && scale == nil {
			continue
		}
		offset = blended(offset, rest(node), start)
		scale = blended(scale, s.model.Skeleton.Nodes[helper].Rest.Scale, start)
		track := anim.Track{Node: node, Path: anim.Translation}
		track.Times = clipedit.Knots(clipedit.FrameTimes(start, end, rate), []*anim.Track{offset, scale})
		for _, time := range track.Times {
			track.Append(combine(node, offset.Vec3At(float64(time)), scale.Vec3At(float64(time))).Value())
		}
		replaced = append(replaced, track)
	}
	return clipedit.Overlay(clip, replaced...)
}

// blended returns a track of vectors with a key on both sides of each jump, or one that holds a value if it is nil.
func blended(t *anim.Track, value anim.Vec3, time float64) *anim.Track {
	switch {
	case t == nil:
		t = &anim.Track{Times: []float32{float32(time)}}
		t.Append(value.Value())
	case t.Interpolation == anim.Step:
		linear := clipedit.StepToLinear(t)
		return &linear
	}
	return t
}
