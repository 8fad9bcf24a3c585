package solver

import (
	"sync"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// library is a model's clips, with what has been learnt of them. It outlives edits to the rig.
type library struct {
	skeleton    *anim.Skeleton
	clips       []*anim.Clip
	playbacks   [][3]func() *anim.Playback // by clip and loop mode
	corrections rig.Body
	body        func() *anatomy.Body
	steppings   sync.Map // steppingKey to func() *stepping
	// repertoires holds what driving has learnt, by the part of a rig that it depends on.
	repertoires recent[*rig.Rig, *repertoire]
}

func newLibrary(skeleton *anim.Skeleton, clips []*anim.Clip, corrections rig.Body) *library {
	l := &library{corrections: rig.Copy(corrections), skeleton: skeleton, clips: clips, playbacks: make([][3]func() *anim.Playback, len(clips))}
	l.body = sync.OnceValue(func() *anatomy.Body {
		body, _ := l.corrections.Correct(skeleton, anatomy.Find(skeleton))
		return body
	})
	for i, clip := range clips {
		for mode := range l.playbacks[i] {
			l.playbacks[i][mode] = sync.OnceValue(func() *anim.Playback { return anim.NewPlayback(skeleton, clip, anim.LoopMode(mode)) })
		}
	}
	return l
}
