package project

import (
	"cmp"
	"strings"

	"sinew/assets/spec"
	"sinew/solver/rig"
)

// Inputs lists the files that [Options.Open] would read, as far as that shows without decoding a model: images
// are not among them. Some may not be there, and a fault in any is left for Open to report.
func (o Options) Inputs(path, rigPath string) []string {
	model := path
	if IsRigPath(path) {
		rigPath = path
	}
	rigPath = cmp.Or(rigPath, rig.PathBeside(path))
	inputs := []string{rigPath}
	if r, err := rig.Load(rigPath); err == nil {
		inputs = append(inputs, r.Files(rigPath)...)
		if IsRigPath(path) {
			model, _ = modelOf(r, path)
		}
	}
	inputs = append(inputs, model)
	if stem, ok := strings.CutSuffix(model, ".gltf"); ok {
		inputs = append(inputs, stem+".bin")
	}
	if spec.IsPath(model) { // only running it shows which model it names
		if loaded, err := o.Load(model); err == nil {
			inputs = append(inputs, loaded.Inputs...)
		}
	}
	for _, clips := range o.MoreClips {
		files, _, _ := ClipFilesIn(clips)
		inputs = append(inputs, files...)
	}
	return inputs
}
