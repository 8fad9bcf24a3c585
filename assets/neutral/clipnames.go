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
// Loops are guessed by name. A file with a mesh is named after its character and not its motion, unless it is
// Mixamo's, or is called MODEL@CLIP as Unity has it.
func (m *Model) NameLoneClip(fileStem string) {
	at := strings.LastIndexByte(fileStem, '@')
	name := fileStem[at+1:]
	if len(m.Clips) != 1 || name == "" || !defaultClipName.MatchString(m.Clips[0].Name) {
		return
	}
	if len(m.Parts) == 0 || at >= 0 || strings.Contains(m.Clips[0].Name, "mixamo.com") {
		m.Clips[0].Name = name
	}
}
