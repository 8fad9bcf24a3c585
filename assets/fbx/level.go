package fbx

import (
	"slices"

	"sinew/solver/anim"
)

// paths is something for each animated property of a node.
type paths [anim.Weights + 1]bool

// levelled makes every take key the same properties: those that any take moves. A track that is always
// at rest would cost a kilobyte for nothing, and Blender fills a missing one from the take before.
// A lone take is left as it is, since other files' takes may move what it puts back.
func levelled(skeleton *anim.Skeleton, takes []Take) []Take {
	if len(takes) < 2 {
		return takes
	}
	moved := movedPaths(skeleton, takes)
	takes = slices.Clone(takes)
	for i := range takes {
		takes[i].Clip = keying(skeleton, takes[i].Clip, moved)
	}
	return takes
}

// movedPaths marks, by node, the properties that any take moves from rest.
func movedPaths(skeleton *anim.Skeleton, takes []Take) []paths {
	moved := make([]paths, len(skeleton.Nodes))
	for _, take := range takes {
		for i := range take.Clip.Tracks {
			track := &take.Clip.Tracks[i]
			moved[track.Node][track.Path] = moved[track.Node][track.Path] || !staysAtRest(skeleton, track)
		}
	}
	return moved
}

// keying returns a clip with tracks for some properties, and for others only where its length depends on them.
func keying(skeleton *anim.Skeleton, clip *anim.Clip, wanted []paths) *anim.Clip {
	start, end := clip.Span()
	first := slices.IndexFunc(clip.Tracks, func(t anim.Track) bool { return float64(t.Times[0]) == start })
	last := slices.IndexFunc(clip.Tracks, func(t anim.Track) bool { return float64(t.Times[len(t.Times)-1]) == end })
	result, missing := new(*clip), slices.Clone(wanted)
	result.Tracks = nil
	for i, track := range clip.Tracks {
		if wanted[track.Node][track.Path] || i == first || i == last {
			result.Tracks, missing[track.Node][track.Path] = append(result.Tracks, track), false
		}
	}
	for node := range missing {
		for path, lacking := range missing[node] {
			if lacking {
				result.Tracks = append(result.Tracks, restTrack(skeleton, node, anim.Path(path), start))
			}
		}
	}
	return result
}

func restTrack(skeleton *anim.Skeleton, node int, path anim.Path, time float64) anim.Track {
	rest := skeleton.Nodes[node].Rest
	t, q, s := rest.Translation, rest.Rotation, rest.Scale
	values := [...][]float64{{t.X, t.Y, t.Z}, {q.X, q.Y, q.Z, q.W}, {s.X, s.Y, s.Z}, skeleton.Nodes[node].Morphs}
	track := anim.Track{Node: node, Path: path, Times: []float32{float32(time)}}
	for _, value := range values[path] {
		track.Values = append(track.Values, float32(value))
	}
	return track
}

// staysAtRest allows for what float32 rounding leaves in an exporter's constant tracks.
func staysAtRest(skeleton *anim.Skeleton, track *anim.Track) bool {
	const rounding = 1e-6
	rest := skeleton.Nodes[track.Node].Rest
	return track.Path != anim.Weights && track.Interpolation != anim.CubicSpline &&
		!slices.ContainsFunc(track.Times, func(at float32) bool {
			switch time := float64(at); track.Path {
			case anim.Translation:
				return track.Vec3At(time).Dist(rest.Translation) > rounding*rest.Translation.Len()
			case anim.Scale:
				return track.Vec3At(time).Dist(rest.Scale) > rounding*rest.Scale.Len()
			default:
				return track.QuatAt(time).Angle(rest.Rotation) > rounding
			}
		})
}
