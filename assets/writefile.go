package assets

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"

	"sinew/assets/modelfile"
)

// WriteFile replaces a file's contents all at once: whatever goes wrong, the old file stays whole.
// It keeps the old file's permissions, and writes through a symbolic link.
func WriteFile(path string, data []byte) error {
	file, err := stage(path, data)
	if err == nil {
		defer file.discard()
		err = file.replace()
	}
	if err != nil {
		return cannotWrite(path, err)
	}
	syncFolder(file.folder())
	return nil
}

func cannotWrite(path string, err error) error {
	return fmt.Errorf("cannot write %s: %w%s", path, modelfile.Cause(err), writeRemedy(err))
}

func writeRemedy(err error) string {
	_, inRename := errors.AsType[*os.LinkError](err)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "; create its folder first"
	case inRename && runtime.GOOS == "windows":
		return "; close the program that has it open, or choose another name"
	case errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS):
		return "; make the file and its folder writable, or choose another place"
	case errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT):
		return "; free some space, or choose another disk"
	}
	return ""
}

// stagedFile is a file's new contents, on disk under a temporary name.
type stagedFile struct {
	path      string // as it was given
	target    string // with links followed
	temporary string
	old       fs.FileInfo // nil if there is no file to replace
	// stream is set for a device or a pipe, which has no contents to protect and must not be
	// replaced. Its data waits in memory.
	stream bool
	data   []byte
}

func stage(path string, data []byte) (*stagedFile, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return &stagedFile{path: path, target: path, stream: true, data: data}, nil
	}
	target, old, err := followLinks(path)
	switch {
	case err != nil:
		return nil, err
	case old == nil:
	case old.IsDir():
		return nil, errors.New("it is a folder; give a file's name")
	case old.Mode().Perm()&0o222 == 0:
		return nil, fs.ErrPermission // a rename would get round the protection
	}
	file := &stagedFile{path: path, target: target, old: old}
	file.temporary = file.temporaryName()
	if err := writeNew(file.temporary, bytes.NewReader(data), old); err != nil {
		return nil, err
	}
	return file, nil
}

func (f *stagedFile) folder() string {
	dir, _ := filepath.Split(f.target)
	return dir
}

func (f *stagedFile) temporaryName() string {
	return f.folder() + ".sinew-" + rand.Text()[:10] + ".tmp"
}

func (f *stagedFile) replace() error {
	if f.stream {
		return os.WriteFile(f.path, f.data, 0)
	}
	// Windows refuses while an engine or a virus scanner has the file open, so this tries for two seconds.
	return robustio.Rename(f.temporary, f.target)
}

func (f *stagedFile) discard() { _ = os.Remove(f.temporary) } // it is gone once it has replaced the file

// syncFolder makes renames durable, where the system can.
func syncFolder(dir string) {
	if folder, err := os.Open(dir + "."); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// followLinks returns the path that a write would reach, and the file there if there is one.
func followLinks(path string) (string, fs.FileInfo, error) {
	const mostLinks = 40
	for range mostLinks {
		info, err := os.Lstat(path)
		if errors.Is(err, fs.ErrNotExist) {
			return path, nil, nil
		}
		if err != nil || info.Mode()&fs.ModeSymlink == 0 {
			return path, info, err
		}
		link, err := os.Readlink(path)
		if err != nil {
			return "", nil, err
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(link) {
			link = dir + link // not cleaned: ".." after a linked folder is the system's to resolve
		}
		path = link
	}
	return "", nil, syscall.ELOOP
}

// writeNew makes a whole file that did not exist, with the permissions of old if there is one, or makes nothing.
func writeNew(path string, data io.Reader, old fs.FileInfo) error {
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if old != nil {
		_ = file.Chmod(mode) // undoes the umask; some file systems have no modes
	}
	if _, err = io.Copy(file, data); err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		_ = os.Remove(path)
	}
	return err
}
