package bake

import (
	"fmt"
	"math"
	"slices"

	"sinew/assets/fbx"
	"sinew/assets/neutral"
)

// An FBX player blends Euler angles, which departs from the reduced clip between keys. The errors of
// a chain's bones seldom line up, so each starts with a generous share of the tolerance, which is
// halved for a clip that fails to verify.
const (
	fbxReducerShare = 0.7
	fbxCurveShare   = 0.25
)

// reducerShare is how much of the tolerance the key reducer may spend.
func (f Format) reducerShare() float64 {
	if f == FBX {
		return fbxReducerShare
	}
	return 1
}

// curveSlack returns a motion's [fbx.Take.Slack].
func (b *baking) curveSlack(out *output) float64 {
	if b.tolerance == 0 {
		return 0
	}
	return max(fbxCurveShare*b.tolerance*tightenings[out.tightened], math.SmallestNonzeroFloat64)
}

// liftsRoot reports whether the root bone is to be an FBX file's top node. A model from FBX keeps the skeleton that
// the engine has made of that file, unless the settings ask for another. Of Blender's, that starts below "Armature".
func (b *baking) liftsRoot() bool {
	_, fromBlender := b.model.Skeleton.Lookup("Armature")
	asksForRoot := b.settings.GameSkeleton || b.settings.RootMotion == "root"
	return b.profile.rootOnTop && (b.model.Convention == nil || fromBlender || asksForRoot)
}

func (b *baking) encodeFBX(model *neutral.Model, suffix string, clips []neutral.ExportClip, outputs []output) error {
	takes := make([]fbx.Take, len(clips))
	for i, c := range clips {
		source := neutral.Object{Kind: neutral.ClipObject, Index: slices.Index(model.Clips, c.Source)}
		extras, err := neutral.EventExtras(c.Clip)
		if err != nil {
			return fmt.Errorf("cannot export the events of %q: %w", c.Clip.Name, err)
		}
		extras = append(extras, model.Scene.Extras[source]...)
		takes[i] = fbx.Take{Clip: c.Clip, Properties: c.Properties, Extras: extras}
		if i < len(outputs) { // a clip of the rest pose may follow
			takes[i].Rate, takes[i].Slack = outputs[i].rate, b.curveSlack(&outputs[i])
		}
	}
	// Even without its meshes, the file has their nodes and their bind pose.
	whole := *b.model
	whole.Scene = model.Scene
	file, err := fbx.Encode(&whole, takes, fbx.Options{
		Centimeters: b.profile.centimeters, RootOnTop: b.liftsRoot(), NoMesh: b.settings.NoMesh,
	})
	if err != nil {
		return fmt.Errorf("cannot export %s: %w", b.source.Path, err)
	}
	for i := range outputs {
		written := file.Takes[i]
		outputs[i].decoded, outputs[i].keys, outputs[i].bytes = written.Clip, written.Keys, written.Bytes
	}
	for _, warning := range file.Warnings {
		if !slices.Contains(b.leftOut, warning) {
			b.leftOut = append(b.leftOut, warning)
		}
	}
	b.files = append(b.files, File{Suffix: suffix, Data: file.Data})
	return b.encodeEvents(suffix, clips, file.Takes)
}
