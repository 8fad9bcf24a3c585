// Package modelfile gives an importer its input: a model's bytes, the files beside it that it may
// read, and the memory that it may use.
package modelfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"sinew/solver/textfile"
)

// MaxBytes is the most that a model's files may hold together.
const MaxBytes = 512 << 20

// A small file can declare a great deal, through compression or by using its data many times. So
// the memory budget is an allowance plus a multiple of the bytes that are really there.
const (
	spareBytes   = 256 << 20
	bytesPerByte = 8
)

// A format that is unpacked whole needs more for each byte, so a ceiling on the file and its budget together keeps
// the process within 1 GiB.
const (
	unpackedBytesPerByte = 64
	unpackedCeiling      = 704 << 20
)

// ObjectBytes is what to [File.Spend] on a node, a track or any other small object.
const ObjectBytes = 512

var (
	// ErrOutsideFolder is wrapped by the error for a file that the user has not allowed to be read.
	ErrOutsideFolder = errors.New("outside the model's folder; move it in, or allow it with --allow-outside")
	// ErrTooLarge is wrapped by the error for a file past [MaxBytes].
	ErrTooLarge = fmt.Errorf("a model's files may have %d MiB in all; split it, or shrink its textures", MaxBytes>>20)
	// ErrOverBudget is wrapped by the error of [File.Spend].
	ErrOverBudget = errors.New("the limit for a file of this size; " +
		"split it, or export it with no data compressed, sparse or shared")
	// ErrLFSPointer completes "the file is ...".
	ErrLFSPointer = errors.New(`a Git LFS pointer, not the file itself; run "git lfs pull"`)
)

// Budget is the part of a [File] that a decoder of bytes needs.
type Budget interface {
	Spend(count, size int) error
}

// File is a model's file as it is being imported.
type File struct {
	// Path is empty for a model that is in no folder.
	Path string
	Data []byte
	// Inputs lists the absolute paths of the files read so far.
	Inputs []string
	// Warnings says which files were found by another name than the model gives.
	Warnings []string

	dir          string // absolute, with links resolved
	allowOutside bool
	unpacksWhole bool
	contents     map[int64][]content // by size, to find a file that is named twice
	total, spent int                 // bytes read, and bytes of the budget
}

type content struct {
	info fs.FileInfo
	data []byte
}

// New returns the file that holds data, which must not change afterwards. AllowOutside lets
// [File.Open] leave the folder of path.
func New(data []byte, path string, allowOutside bool) *File {
	f := &File{Path: path, Data: data, allowOutside: allowOutside, total: len(data), contents: map[int64][]content{}}
	if path == "" {
		return f
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	f.dir = filepath.Dir(path)
	if resolved, err := filepath.EvalSymlinks(f.dir); err == nil {
		f.dir = resolved
	}
	f.Inputs = []string{path}
	return f
}

// Spend takes count items of size bytes from the memory budget. An importer calls it before it
// allocates anything whose size the file states.
func (f *File) Spend(count, size int) error {
	budget := spareBytes + bytesPerByte*f.total
	if f.unpacksWhole {
		budget = min(spareBytes+unpackedBytesPerByte*f.total, unpackedCeiling-f.total)
	}
	if count < 0 || size > 0 && count > (budget-f.spent)/size {
		return fmt.Errorf("it needs more than %d MiB of memory, %w", budget>>20, ErrOverBudget)
	}
	f.spent += count * size
	return nil
}

// UnpackWhole gives the file the budget of a format that cannot be used where it lies, such as text.
func (f *File) UnpackWhole() { f.unpacksWhole = true }

// Stem returns the file's name without its folder and extension.
func (f *File) Stem() string {
	_, name := filepath.Split(f.Path)
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// Text returns a text file's data as UTF-8.
func Text(data []byte, budget Budget) ([]byte, error) {
	if bytes.IndexByte(data, 0) < 0 && utf8.Valid(data) && !bytes.HasSuffix(data, []byte("\x1a")) { // nothing to copy
		return bytes.TrimPrefix(data, []byte("\ufeff")), nil
	}
	if err := budget.Spend(len(data), 4); err != nil {
		return nil, err
	}
	text, fault := textfile.Decode(data)
	if fault != nil {
		return nil, fmt.Errorf("line %d: %w", fault.Line, fault)
	}
	return text, nil
}

// ReadAll reads the file that info describes, unless it has changed since.
func ReadAll(path string, info fs.FileInfo) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, Cause(err)
	}
	if now, err := os.Stat(path); err == nil && (now.Size() != info.Size() || !now.ModTime().Equal(info.ModTime())) {
		return nil, errors.New("it changed while it was being read; open it again")
	}
	return data, nil
}

// IsLFSPointer reports whether data is what Git LFS leaves in place of a file.
func IsLFSPointer(data []byte) bool { return bytes.HasPrefix(data, []byte("version https://git-lfs")) }

// Cause strips the operation and path from a system error, for messages that name the file themselves.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}
