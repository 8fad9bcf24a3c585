// Package motion animates the demo character. It keys the body and leaves tail, ears and cape to the rig.
package motion

import (
	"math"

	"sinew/assets/demo/internal/figure"
	"sinew/solver/anim"
)

// rate is frames a second.
const rate = 30

// Clips returns every clip. Bones are the first nodes, and eyes is the node that blinks.
func Clips(skeleton *figure.Skeleton, eyes int) []*anim.Clip {
	var clips []*anim.Clip
	for _, c := range []struct {
		name    string
		seconds float64
		stance  func(time float64) stance
	}{
		{"Idle", idleSeconds, idle},
		{"Walk", walking.seconds, walk},
		{"Run", running.seconds, run},
		{"Jump", 2.4, jump},
		{"Stop", brakeAt + 2, stop},
		{"Climb", climbSeconds, climb},
	} {
		clips = append(clips, &anim.Clip{Name: c.name, Tracks: record(skeleton, eyes, c.seconds, c.stance)})
	}
	return clips
}

// record keys every frame. All clips key the same tracks, so that none inherits another's pose in an engine.
func record(skeleton *figure.Skeleton, eyes int, seconds float64, stanceAt func(float64) stance) []anim.Track {
	times := make([]float32, int(math.Round(seconds*rate))+1)
	poses, blinks := make([][]anim.Transform, len(times)), make([]float32, len(times))
	for frame := range times {
		time := float64(frame) / rate
		s := stanceAt(time)
		times[frame], poses[frame], blinks[frame] = float32(time), pose(skeleton, s), float32(s.blink)
	}

	tracks := []anim.Track{{Node: eyes, Path: anim.Weights, Times: times, Values: blinks}}
	for _, bone := range []int{skeleton.Root, skeleton.Hips} {
		track := anim.Track{Node: bone, Path: anim.Translation, Times: times}
		for _, pose := range poses {
			t := pose[bone].Translation
			track.Values = append(track.Values, float32(t.X), float32(t.Y), float32(t.Z))
		}
		tracks = append(tracks, track)
	}
	for _, bone := range keyedBones(skeleton) {
		track := anim.Track{Node: bone, Path: anim.Rotation, Times: times}
		q := skeleton.Rest(bone).Rotation
		for _, pose := range poses {
			q = pose[bone].Rotation.Unit().Near(q)
			track.Values = append(track.Values, float32(q.X), float32(q.Y), float32(q.Z), float32(q.W))
		}
		tracks = append(tracks, track)
	}
	return tracks
}

func keyedBones(s *figure.Skeleton) []int {
	bones := []int{s.Hips, s.Spine, s.Chest, s.Neck, s.Head}
	for _, side := range s.Sides {
		bones = append(bones, side.Shoulder, side.UpperArm, side.Forearm, side.Hand, side.Thigh, side.Shin, side.Foot,
			side.Toe)
		bones = append(bones, side.Thumb...)
		for _, finger := range side.Fingers {
			bones = append(bones, finger...)
		}
	}
	return bones
}
