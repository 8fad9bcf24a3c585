package fbximport

import (
	"regexp"
	"strings"

	"sinew/assets/modelfile"
	"sinew/solver/anim"
)

// defaultTakeName matches what exporters call a take that nobody named. Blender puts its object before, and the
// layer of an imported take after.
var defaultTakeName = regexp.MustCompile(`(?i)^(.*\|)?` +
	`(|mixamo\.com|(unreal |default )?take[ _]?\d*|animstack|animation|scene|(armature)?action)(\.\d+)?` +
	`(\|(base ?layer|layer ?\d*))?$`)

// nameLoneTake names a file's only take after the file, if its own name says nothing. Loops are guessed by name.
func nameLoneTake(clips []*anim.Clip, file *modelfile.File) {
	stem := file.Stem()
	name := stem[strings.LastIndexByte(stem, '@')+1:] // Unity's "hero@walk.fbx"
	if len(clips) == 1 && name != "" && defaultTakeName.MatchString(clips[0].Name) {
		clips[0].Name = name
	}
}
