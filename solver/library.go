package solver

import (
	"sync"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/internal/cloth"
	"sinew/solver/internal/drive"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/plant"
	"sinew/solver/rig"
)

// library is what has been learnt of a model's clips. It outlives edits to the rig.
type library struct {
	character   *eval.Character
	playbacks   [][3]func() *anim.Playback // by clip and loop mode
	corrections rig.Body
	footfalls   plant.FootfallCache
	meshes      cloth.MeshCache
	databases   drive.DatabaseCache
}

func newLibrary(skeleton *anim.Skeleton, clips []*anim.Clip, corrections rig.Body) *library {
	l := &library{corrections: rig.Copy(corrections), playbacks: make([][3]func() *anim.Playback, len(clips))}
	l.character = &eval.Character{Skeleton: skeleton, Clips: clips}
	l.character.Body = sync.OnceValue(func() *anatomy.Body {
		body, _ := l.corrections.Correct(skeleton, anatomy.Find(skeleton))
		return body
	})
	for i, clip := range clips {
		for mode := range l.playbacks[i] {
			l.playbacks[i][mode] = sync.OnceValue(func() *anim.Playback {
				return anim.NewPlayback(skeleton, clip, anim.LoopMode(mode))
			})
		}
	}
	return l
}
