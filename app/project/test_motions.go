package project

import (
	"slices"

	"sinew/assets"
	"sinew/solver/anim"
	"sinew/solver/retarget"
	"sinew/solver/retarget/figure"
	"sinew/solver/retarget/testmotion"
	"sinew/solver/rig"
)

// testMotionMode is what a model gets of the built-in test motions.
type testMotionMode uint8

const (
	noTestMotions testMotionMode = iota
	previewTestMotions
	exportTestMotions
)

// testMotionsFor gives them to a model with no other clips. They also stay once the rig uses one, so that
// adding real clips does not break its keys and mixes.
func testMotionsFor(own *assets.Model, r *rig.Rig) testMotionMode {
	switch {
	case r.TestMotions == "export":
		return exportTestMotions
	case r.TestMotions == "off":
		return noTestMotions
	case r.TestMotions == "on" || len(own.Clips) == 0 && len(r.ClipFiles) == 0:
		return previewTestMotions
	}
	names := testmotion.Names()
	for _, use := range r.Uses() {
		if use.Kind == rig.RefersToClip && slices.Contains(names, *use.Name) {
			return previewTestMotions
		}
	}
	return noTestMotions
}

// fitTestMotions returns none for a model that does not stand upright on two legs.
func fitTestMotions(m *assets.Model, body rig.Body) (clips []*anim.Clip) {
	if !slices.ContainsFunc(m.Skeleton.Nodes, func(n anim.Node) bool { return n.Joint }) {
		return nil
	}
	target, err := figure.Find(Character(m), bodyCorrections(m.Skeleton, body)...)
	if err != nil || !target.Upright {
		return nil
	}
	bones, err := retarget.NewMap(testmotion.Figure(), target)
	if err != nil {
		return nil
	}
	for _, clip := range testmotion.Figure().Clips {
		clips = append(clips, bones.Clip(clip, retarget.Options{}))
	}
	return clips
}

// addTestMotions leaves out those that the model has already, as a file does that they were baked into.
func addTestMotions(m *assets.Model, clips []*anim.Clip, mode testMotionMode) {
	for _, clip := range clips {
		if !hasClip(m, clip.Name) {
			added := anim.Clip{Name: clip.Name, Tracks: clip.Tracks, PreviewOnly: mode != exportTestMotions}
			m.Clips = append(slices.Clip(m.Clips), &added)
		}
	}
}
