package assets

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"sinew/solver/testenv"
)

func TestWriteFileWritesIntoAPipe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	reader := must(os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0))
	defer reader.Close()
	if err := WriteFile(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	equal(t, "contents", string(must(io.ReadAll(reader))), "new")
}

// A limit on file size stands in for a disk that fills up part of the way through.
func TestInterruptedWriteLeavesTheOldFile(t *testing.T) {
	dir := testenv.WriteFiles(t, map[string][]byte{"a.glb": []byte("old")})
	path := filepath.Join(dir, "a.glb")
	var before syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &before); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: before.Max}); err != nil {
		t.Fatal(err)
	}
	failure := WriteFile(path, make([]byte, 2<<20))
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &before); err != nil {
		t.Fatal(err)
	}
	wantError(t, failure, "cannot write "+path)
	equal(t, "contents", string(must(os.ReadFile(path))), "old")
	equal(t, "files", len(must(os.ReadDir(dir))), 1)
}
