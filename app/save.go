package app

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"slices"

	"sinew/app/project"
	"sinew/assets"
	"sinew/solver/rig"
)

// File is the rig's file: saving it, and noticing that others have.
type File struct {
	doc *Document
	rigFile
}

// rigFile is where the rig is kept, and what is there.
type rigFile struct {
	path  string // empty if it has never been in a file
	saved *rig.Rig
	// text is the file as it was last read or written, and noticed as it was last seen.
	text, noticed []byte
	// renamed is set once the file names the model by another path than the rig in memory does.
	renamed bool
	// dirty is whether compared differs from saved.
	compared *rig.Rig
	dirty    bool
}

// Dirty reports whether the rig differs from what was last opened or saved.
func (f *File) Dirty() bool {
	if f.compared != f.doc.Rig() {
		f.compared, f.dirty = f.doc.Rig(), !f.doc.Rig().Equal(f.saved)
	}
	return f.dirty
}

// Path returns the file that the rig was opened from or last saved to, or "".
func (f *File) Path() string { return f.path }

// SavePath returns where to save the rig. It is not settled if the user should be asked:
// for the demo, or where a file that was not opened is in the way.
func (f *File) SavePath() (path string, settled bool) {
	if f.path != "" {
		return f.path, true
	}
	path = rig.PathBeside(f.doc.model.Path)
	_, err := os.Lstat(path)
	return path, err != nil && f.doc.model.Path != assets.DemoPath
}

// Save writes the rig. One that could not be opened again is refused: it must compile, and be within
// the limits of a rig file.
func (f *File) Save(path string) error {
	if f.doc.problem != nil {
		return fmt.Errorf("the rig was not saved, because it would not open again: %w. Mend that, or undo",
			f.doc.problem)
	}
	from := f.rigPath()
	if sameFile(path, f.doc.model.Path) || f.doc.model.IsInput(path) || sameFile(path, f.doc.Rig().Ground.Path(from)) {
		return fmt.Errorf("%s is one of the model's files; save the rig under another name", path)
	}
	if f.doc.Rig().BuildsOn(path) {
		return fmt.Errorf("the rig builds on %s, so it cannot replace it; save it under another name", path)
	}
	if old := readText(path); !bytes.Equal(old, f.text) && rig.IsNewer(old) {
		return fmt.Errorf("%s is from a newer Sinew, and is left as it is; save the rig under another name", path)
	}
	r := f.doc.origin.own(f.doc.Rig().Moved(from, path), path).Clone()
	if r.Model == "" || path != f.path || f.renamed {
		r.Model = project.ModelReference(f.doc.model.Path, path)
	}
	text := r.Encode()
	if _, err := rig.DecodeDraft(text, path); err != nil {
		return fmt.Errorf("the rig was not saved, because it would not open again: %w. Remove some keys, or undo", err)
	}
	if err := assets.WriteFile(path, text); err != nil {
		return err
	}
	f.rewrite(func(r *rig.Rig) *rig.Rig { return r.Moved(from, path) })
	f.rigFile = rigFile{path: path, saved: f.doc.Rig(), text: text, renamed: r.Model != f.doc.Rig().Model}
	return nil
}

// ChangedOnDisk reports whether something else has written the rig's file since it was opened or saved.
func (f *File) ChangedOnDisk() bool {
	text := readText(f.path)
	return text != nil && !bytes.Equal(text, f.text)
}

// readText returns an ordinary file's contents, or nil.
func readText(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	text, _ := os.ReadFile(path) // whoever decodes it says why it cannot be read
	return text
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// rewrite replaces every rig that the document has had, and the one that it takes to be saved.
func (f *File) rewrite(change func(*rig.Rig) *rig.Rig) {
	f.doc.History.entries = slices.Clone(f.doc.History.entries)
	for i := range f.doc.History.entries {
		f.doc.History.entries[i].rig = change(f.doc.History.entries[i].rig)
	}
	f.saved, f.compared = change(f.saved), nil
}

// rigPath is where the rig is kept, or would be. The paths in the rig are relative to it.
func (f *File) rigPath() string { return cmp.Or(f.path, rig.PathBeside(f.doc.model.Path)) }
