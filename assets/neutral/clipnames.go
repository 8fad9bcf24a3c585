package neutral

import (
	"regexp"
	"strings"
)

// defaultClipName matches what exporters call a clip that nobody named. Blender puts its object before, and the
// layer of an imported take after.
var defaultClipName = regexp.MustCompile(`(?i)^(.*\|)?` +
	`(|mixamo\.com|(unreal |default )?take[ _]?\d*|animstack|animation|clip|scene|(armature)?action)(\.\d+)?` +
	`(\|(base ?layer|layer ?\d*))?$`)

// NameLoneClip names the only clip of a model that is being made after its file, if its own name says nothing.
// Loops are guessed by name.
func (m *Model) NameLoneClip(fileStem string) {
	name := fileStem[strings.LastIndexByte(fileStem, '@')+1:] // Unity's "hero@walk.fbx"
	if len(m.Clips) == 1 && name != "" && defaultClipName.MatchString(m.Clips[0].Name) {
		m.Clips[0].Name = name
	}
}
