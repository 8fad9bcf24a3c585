package solver

import (
	"sync"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/cleanup"
	"sinew/solver/internal/cloth"
	"sinew/solver/internal/drive"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/plant"
	"sinew/solver/rig"
)

// library is what has been learnt of a model's clips. It outlives edits to the rig.
type library struct {
	character   *eval.Character
	versions    [][3]clipVersions // by clip and loop mode
	corrections rig.Body
	footfalls   plant.FootfallCache
	meshes      cloth.MeshCache
	databases   drive.DatabaseCache
}

func newLibrary(skeleton *anim.Skeleton, clips []*anim.Clip, corrections rig.Body) *library {
	l := &library{corrections: rig.Copy(corrections), versions: make([][3]clipVersions, len(clips))}
	l.character = &eval.Character{Skeleton: skeleton, Clips: clips}
	l.character.Body = sync.OnceValue(func() *anatomy.Body {
		body, _ := l.corrections.Correct(skeleton, anatomy.Find(skeleton))
		return body
	})
	for i, clip := range clips {
		for mode := range l.versions[i] {
			l.versions[i][mode].plain = l.newCleanedClip(anim.LoopMode(mode),
				func() (*anim.Clip, []cleanup.Change) { return clip, nil })
		}
	}
	return l
}
