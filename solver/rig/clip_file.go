package rig

import "path/filepath"

// ClipFile is another file with the model's skeleton, whose clips are played as the model's own.
type ClipFile struct {
	File string `rig:"file" required:"" help:"A .glb, .gltf or .vrm, relative to this file. Its bones are matched to the model's by name."`
	Name string `rig:"name" help:"What its one clip is called, instead of the file's name. Several clips keep their own names, after this and \"|\" if it is given."`
}

// Path returns the path of the file, given the rig's own path.
func (c ClipFile) Path(rigPath string) string { return (&Rig{Model: c.File}).ModelPath(rigPath) }

// Moved returns the rig as it must read to find its clip files and its terrain from another path.
// That is r itself if nothing has to change.
func (r *Rig) Moved(from, to string) *Rig {
	fromFolder, fromErr := filepath.Abs(filepath.Dir(from))
	toFolder, toErr := filepath.Abs(filepath.Dir(to))
	if fromErr != nil || toErr != nil || fromFolder == toFolder || len(r.ClipFiles) == 0 && r.Ground.File == "" {
		return r
	}
	move := func(file *string) {
		if *file == "" || filepath.IsAbs(*file) {
			return
		}
		path := ClipFile{File: *file}.Path(filepath.Join(fromFolder, Extension))
		if relative, err := filepath.Rel(toFolder, path); err == nil {
			path = relative
		}
		*file = filepath.ToSlash(path)
	}
	moved := r.Clone()
	for i := range moved.ClipFiles {
		move(&moved.ClipFiles[i].File)
	}
	move(&moved.Ground.File)
	return moved
}
