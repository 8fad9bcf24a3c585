package assets

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"

	"sinew/assets/modelfile"
)

// Output is a file that a user asked for.
type Output struct {
	Path string
	Data []byte
}

// Backup says that the file which was at Path is now at Copy.
type Backup struct{ Path, Copy string }

// String says so in a sentence.
func (b Backup) String() string { return fmt.Sprintf("Kept the old %s as %s.", b.Path, b.Copy) }

// WriteOutputs writes some files as one [Batch].
func WriteOutputs(outputs ...Output) ([]Backup, error) {
	var batch Batch
	defer batch.Discard()
	for _, output := range outputs {
		if err := batch.Add(output.Path, output.Data); err != nil {
			return nil, err
		}
	}
	return batch.Commit()
}

// Batch replaces several files, each as [WriteFile] would, or else none of them. A file that Sinew
// did not write is first kept as PATH.bak, or as PATH.bak2 and so on if that holds something else.
type Batch struct {
	files []*replacement
}

// replacement is one file of a batch.
type replacement struct {
	*stagedFile
	// foreign is set if the old file is the user's, and differs from the new one.
	foreign bool
	// spare is a second name for the old file, from which it can be put back.
	spare string
	// backup is where a foreign file is kept, and newBackup whether this batch put it there.
	backup    string
	newBackup bool
}

// Add writes a file under a temporary name.
func (b *Batch) Add(path string, data []byte) error {
	staged, err := stage(path, data)
	if err != nil {
		return cannotWrite(path, err)
	}
	file, earlier := &replacement{stagedFile: staged}, b.files
	b.files = append(b.files, file)
	for _, other := range earlier {
		if !file.stream && sameName(other.target, file.target) {
			return fmt.Errorf("cannot write %s: two of the outputs have that name; give one of them another", path)
		}
	}
	if file.foreign, err = NeedsBackup(path, data); err != nil {
		return noBackup(path, err)
	}
	return nil
}

// sameName reports whether two files, which need not exist, are to have one name in one folder.
func sameName(a, b string) bool {
	if filepath.Base(a) != filepath.Base(b) {
		return false
	}
	folderA, errA := os.Stat(filepath.Dir(a))
	folderB, errB := os.Stat(filepath.Dir(b))
	return errors.Join(errA, errB) == nil && os.SameFile(folderA, folderB)
}

// NeedsBackup reports whether a [Batch] would keep the file at path before it wrote data there.
func NeedsBackup(path string, data []byte) (bool, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return false, nil
	case err != nil || !info.Mode().IsRegular() || info.Size() == 0:
		return false, err
	case info.Size() > largestOutput:
		return true, nil
	}
	old, err := os.ReadFile(path)
	return !bytes.Equal(old, data) && !isOwnOutput(old), err
}

// largestOutput is the size beyond which an old file is kept without being read.
const largestOutput = 2 * modelfile.MaxBytes

// Commit gives every file its own name. After an error the old files are back, with no new backups.
func (b *Batch) Commit() ([]Backup, error) {
	var backups []Backup
	for i, file := range b.files {
		if err := file.keepOld(i == len(b.files)-1); err != nil {
			return nil, errors.Join(noBackup(file.path, err), b.undo(0))
		}
		if file.backup != "" {
			backups = append(backups, Backup{file.path, file.backup})
		}
	}
	var folders []string
	for i, file := range b.files {
		if err := file.replace(); err != nil {
			return nil, errors.Join(cannotWrite(file.path, err), b.undo(i))
		}
		folders = append(folders, file.folder())
	}
	for _, folder := range slices.Compact(folders) {
		syncFolder(folder)
	}
	return backups, nil
}

// Discard removes the temporary files. Defer it.
func (b *Batch) Discard() {
	for _, file := range b.files {
		file.discard()
		_ = os.Remove(file.spare) // there may be none
	}
	b.files = nil
}

// undo puts back the first few files, and removes the backups that are then not needed.
func (b *Batch) undo(replaced int) (failures error) {
	for i, file := range slices.Backward(b.files) {
		var err error
		switch {
		case i >= replaced || file.stream:
		case file.old == nil:
			_ = os.Remove(file.target) // nothing of the user's is lost if it stays
		default:
			err = robustio.Rename(file.spare, file.target)
		}
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("the old %s is now %s; rename it back", file.path, file.spare))
			file.spare = ""
		} else if file.newBackup {
			_ = os.Remove(file.backup)
		}
	}
	return failures
}

// keepOld makes the backup, and the spare. The last file needs no spare: nothing can fail after it.
func (r *replacement) keepOld(last bool) (err error) {
	if r.foreign {
		err = r.backUp()
	}
	if err == nil && r.old != nil && !last {
		r.spare = r.temporaryName()
		if os.Link(r.target, r.spare) != nil { // some file systems have no links
			err = r.copyOld(r.spare)
		}
	}
	return err
}

// backUp copies the old file to the first of PATH.bak, PATH.bak2 and so on that is free, unless one
// before that holds the same.
func (r *replacement) backUp() error {
	for n, backup := 2, r.path+".bak"; ; n, backup = n+1, fmt.Sprintf("%s.bak%d", r.path, n) {
		info, err := os.Lstat(backup)
		if errors.Is(err, fs.ErrNotExist) {
			err = r.copyOld(backup)
			r.backup, r.newBackup = backup, err == nil
			return err
		}
		if err != nil {
			return err
		}
		if info.Mode().IsRegular() && info.Size() == r.old.Size() && info.Size() <= largestOutput &&
			sameContents(backup, r.target) {
			r.backup = backup
			return nil
		}
	}
}

func (r *replacement) copyOld(to string) error {
	old, err := os.Open(r.target)
	if err != nil {
		return err
	}
	defer old.Close()
	return writeNew(to, old, r.old)
}

func sameContents(a, b string) bool {
	first, firstErr := os.ReadFile(a)
	second, secondErr := os.ReadFile(b)
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}

func noBackup(path string, err error) error {
	return fmt.Errorf("cannot keep a backup of %s: %w; move it away, or choose another name", path,
		modelfile.Cause(err))
}
