package solver

import (
	"slices"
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
	versions    []*[3]clipVersions // by clip and loop mode
	corrections rig.Body
	footfalls   plant.FootfallCache
	meshes      *cloth.MeshCache
	databases   drive.DatabaseCache
}

func newLibrary(skeleton *anim.Skeleton, clips []*anim.Clip, corrections rig.Body) *library {
	corrections = rig.Copy(corrections)
	body := sync.OnceValue(func() *anatomy.Body {
		body, _ := corrections.Correct(skeleton, anatomy.Find(skeleton))
		return body
	})
	bare := &library{
		character:   &eval.Character{Skeleton: skeleton, Body: body},
		corrections: corrections, meshes: &cloth.MeshCache{},
	}
	return bare.withClips(clips)
}

// withClips returns a library for the same skeleton, which keeps what was learnt of it and of any unchanged clip.
func (l *library) withClips(clips []*anim.Clip) *library {
	next := &library{
		character:   &eval.Character{Skeleton: l.character.Skeleton, Body: l.character.Body, Clips: clips},
		corrections: l.corrections, meshes: l.meshes, versions: make([]*[3]clipVersions, len(clips)),
	}
	for i, clip := range clips {
		if i < len(l.versions) && isSameClip(clip, l.character.Clips[i]) {
			next.versions[i] = l.versions[i]
			continue
		}
		next.versions[i] = &[3]clipVersions{}
		for mode := range next.versions[i] {
			next.versions[i][mode].plain = next.newCleanedClip(anim.LoopMode(mode),
				func() (*anim.Clip, []cleanup.Change) { return clip, nil })
		}
	}
	return next
}

// isSameClip relies on tracks being read-only: two clips that share them have the same keys.
func isSameClip(a, b *anim.Clip) bool {
	return a.Name == b.Name && a.StatedRate == b.StatedRate && a.PreviewOnly == b.PreviewOnly &&
		slices.Equal(a.Baked, b.Baked) && slices.Equal(a.Events, b.Events) &&
		len(a.Tracks) == len(b.Tracks) && len(a.Tracks) > 0 && &a.Tracks[0] == &b.Tracks[0]
}
