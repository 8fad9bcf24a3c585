package solver

import (
	"sync"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/internal/cloth"
	"sinew/solver/internal/drive"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/plant"
	"sinew/solver/rig"
)

// library is what has been learnt of a model's clips. It outlives edits to the rig.
type library struct {
	character   *eval.Character
	playbacks   [][3]playbacks // by clip and loop mode
	corrections rig.Body
	footfalls   plant.FootfallCache
	meshes      cloth.MeshCache
	databases   drive.DatabaseCache
}

// playbacks is a clip as its file has it, and with any gap in its loop closed.
type playbacks struct{ source, closed func() *anim.Playback }

func newLibrary(skeleton *anim.Skeleton, clips []*anim.Clip, corrections rig.Body) *library {
	l := &library{corrections: rig.Copy(corrections), playbacks: make([][3]playbacks, len(clips))}
	l.character = &eval.Character{Skeleton: skeleton, Clips: clips}
	l.character.Body = sync.OnceValue(func() *anatomy.Body {
		body, _ := l.corrections.Correct(skeleton, anatomy.Find(skeleton))
		return body
	})
	for i, clip := range clips {
		for mode := range l.playbacks[i] {
			source := sync.OnceValue(func() *anim.Playback {
				return anim.NewPlayback(skeleton, clip, anim.LoopMode(mode))
			})
			closed := sync.OnceValue(func() *anim.Playback { return clipedit.CloseLoop(skeleton, source()) })
			l.playbacks[i][mode] = playbacks{source, closed}
		}
	}
	return l
}
