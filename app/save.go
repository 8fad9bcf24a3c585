package app

import (
	"bytes"
	"fmt"
	"os"

	"sinew/assets"
	"sinew/solver/rig"
)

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
func (d *Document) Dirty() bool {
	if f := &d.file; f.compared != d.Rig() {
		f.compared, f.dirty = d.Rig(), !d.Rig().Equal(f.saved)
	}
	return d.file.dirty
}

// RigFile returns the file that the rig was opened from or last saved to, or "".
func (d *Document) RigFile() string { return d.file.path }

// SavePath returns where to save the rig. It is not settled if the user should be asked:
// for the demo, or where a file that was not opened is in the way.
func (d *Document) SavePath() (path string, settled bool) {
	if d.file.path != "" {
		return d.file.path, true
	}
	path = rig.PathBeside(d.model.Path)
	_, err := os.Lstat(path)
	return path, err != nil && d.model.Path != assets.DemoPath
}

// Save writes the rig. One that could not be opened again is refused: it must compile, and be within
// the limits of a rig file.
func (d *Document) Save(path string) error {
	if d.problem != nil {
		return fmt.Errorf("the rig was not saved, because it would not open again: %w. Mend that, or undo", d.problem)
	}
	from := d.rigPath()
	if sameFile(path, d.model.Path) || d.model.IsInput(path) || sameFile(path, d.Rig().Ground.Path(from)) {
		return fmt.Errorf("%s is one of the model's files; save the rig under another name", path)
	}
	if old := readText(path); !bytes.Equal(old, d.file.text) && rig.IsNewer(old) {
		return fmt.Errorf("%s is from a newer Sinew, and is left as it is; save the rig under another name", path)
	}
	r := d.origin.own(d.Rig().Moved(from, path), path).Clone()
	if r.Model == "" || path != d.file.path || d.file.renamed {
		r.Model = assets.ModelReference(d.model.Path, path)
	}
	text := r.Encode()
	if _, err := rig.DecodeDraft(text, path); err != nil {
		return fmt.Errorf("the rig was not saved, because it would not open again: %w. Remove some keys, or undo", err)
	}
	if err := assets.WriteFile(path, text); err != nil {
		return err
	}
	d.rewrite(func(r *rig.Rig) *rig.Rig { return r.Moved(from, path) })
	d.file = rigFile{path: path, saved: d.Rig(), text: text, renamed: r.Model != d.Rig().Model}
	return nil
}

// ChangedOnDisk reports whether something else has written the rig's file since it was opened or saved.
func (d *Document) ChangedOnDisk() bool {
	text := readText(d.file.path)
	return text != nil && !bytes.Equal(text, d.file.text)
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
