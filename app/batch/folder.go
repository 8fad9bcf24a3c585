package batch

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sinew/assets"
	"sinew/assets/modelfile"
	"sinew/bake"
)

// Folder is where a batch's bakes go. It replaces no input of any model, and nothing that it wrote itself.
type Folder struct {
	models  []Model
	outputs []string
	inputs  []fs.FileInfo
	// written has the model that each file came from, by its path in lower case: disks differ on whether case counts.
	written map[string]string
}

// NewFolder names each model's output: its own name, with an extension such as ".fbx". Without one a VRM stays one,
// and the rest become GLB. Models of one name keep the folders that tell them apart.
func NewFolder(path, extension string, models []Model) *Folder {
	f := &Folder{models: models, written: map[string]string{}}
	namesakes := map[string][]string{}
	for _, m := range models {
		name := strings.ToLower(m.name())
		namesakes[name] = append(namesakes[name], filepath.Dir(absolute(m.Path)))
		for _, input := range m.Inputs {
			if info, err := os.Stat(input); err == nil {
				f.inputs = append(f.inputs, info)
			}
		}
	}
	for _, m := range models {
		own := ".glb"
		if strings.EqualFold(filepath.Ext(m.Path), ".vrm") {
			own = ".vrm"
		}
		within := belowCommonFolder(filepath.Dir(absolute(m.Path)), namesakes[strings.ToLower(m.name())])
		f.outputs = append(f.outputs, filepath.Join(path, within, m.name()+cmp.Or(extension, own)))
	}
	return f
}

// belowCommonFolder returns the part of a folder's absolute path that follows what it shares with all of some others.
func belowCommonFolder(folder string, others []string) string {
	parts := func(path string) []string {
		return strings.Split(filepath.ToSlash(path[len(filepath.VolumeName(path)):]), "/")
	}
	own := parts(folder)
	shared := len(own)
	for _, other := range others {
		theirs := parts(other)
		for shared > len(theirs) || !slices.Equal(own[:shared], theirs[:shared]) {
			shared--
		}
	}
	return filepath.Join(own[shared:]...)
}

// Output returns the path that a model's bake is named after.
func (f *Folder) Output(model int) string { return f.outputs[model] }

// IsInput reports whether a file is one that some model of the batch reads.
func (f *Folder) IsInput(path string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(f.inputs, func(input fs.FileInfo) bool { return os.SameFile(info, input) })
}

// Check refuses a path that a model must not write.
func (f *Folder) Check(path string) error {
	if f.IsInput(path) {
		return fmt.Errorf("will not overwrite %s: it is an input of this batch; choose another folder", path)
	}
	if other, taken := f.written[strings.ToLower(absolute(path))]; taken {
		return fmt.Errorf("will not overwrite %s: it was just baked from %s; rename one of them, "+
			"or bake this one to another folder", path, other)
	}
	return nil
}

// Save writes a model's bake, all of its files or none, and returns their paths. It makes the folders that they need.
func (f *Folder) Save(model int, result *bake.Result, rigPath string) ([]string, []assets.Backup, error) {
	output := f.outputs[model]
	var paths []string
	for _, file := range result.Files {
		path := file.Path(output)
		if err := f.Check(path); err != nil {
			return nil, nil, err
		}
		paths = append(paths, path)
	}
	if err := MakeFolder(filepath.Dir(output)); err != nil {
		return nil, nil, err
	}
	backups, err := result.Save(output, rigPath)
	if err != nil {
		return nil, nil, err
	}
	for _, path := range paths {
		f.written[strings.ToLower(absolute(path))] = f.models[model].Path
	}
	return paths, backups, nil
}

// MakeFolder makes a folder for outputs, and those above it, unless it is there.
func MakeFolder(path string) error {
	if err := os.MkdirAll(path, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder %s: %w; choose another place", path, modelfile.Cause(err))
	}
	return nil
}
