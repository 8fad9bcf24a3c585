package anim

import "slices"

// splitTracks is the tracks that change, and the values of those that never do. Exporters key
// every property of every bone, so those are often two thirds of a clip.
type splitTracks struct {
	moving               Clip
	translations, scales []heldValue[Vec3]
	rotations            []heldValue[Quat]
}

type heldValue[T Vec3 | Quat] struct {
	node  int
	value T
}

func splitHeld(tracks []Track) (h splitTracks) {
	for i := range tracks {
		switch t := &tracks[i]; {
		case t.Path == Weights || !t.IsConstant():
			h.moving.Tracks = append(h.moving.Tracks, *t)
		case t.Path == Translation:
			h.translations = append(h.translations, heldValue[Vec3]{t.Node, vec3Key(t.Values, 0)})
		case t.Path == Scale:
			h.scales = append(h.scales, heldValue[Vec3]{t.Node, vec3Key(t.Values, 0)})
		default:
			h.rotations = append(h.rotations, heldValue[Quat]{t.Node, quatKey(t.Values, 0).Unit()})
		}
	}
	// Tracks that share their times come together, and so share one search.
	slices.SortStableFunc(h.moving.Tracks, func(a, b Track) int { return len(a.Times) - len(b.Times) })
	return h
}

func (h *splitTracks) sample(s *Skeleton, at *locator, dst Pose) {
	h.moving.sample(s, at, dst, nil)
	local := dst.Local
	for i := range h.translations {
		local[h.translations[i].node].Translation = h.translations[i].value
	}
	for i := range h.rotations {
		local[h.rotations[i].node].Rotation = h.rotations[i].value
	}
	for i := range h.scales {
		local[h.scales[i].node].Scale = h.scales[i].value
	}
}
