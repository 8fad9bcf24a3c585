package assets

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"sinew/solver/testenv"
)

func TestWriteFileKeepsModeAndLinks(t *testing.T) {
	dir := testenv.WriteFiles(t, map[string][]byte{"real.glb": []byte("old")})
	target, link := filepath.Join(dir, "real.glb"), filepath.Join(dir, "link.glb")
	testenv.Symlink(t, "real.glb", link)
	if err := errors.Join(os.Chmod(target, 0o660), WriteFile(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	equal(t, "contents", string(must(os.ReadFile(target))), "new")
	equal(t, "link", must(os.Readlink(link)), "real.glb")
	equal(t, "files", len(must(os.ReadDir(dir))), 2)
	if runtime.GOOS != "windows" {
		equal(t, "mode", must(os.Stat(target)).Mode().Perm(), 0o660)
	}
}

func TestWriteFileFailsCleanly(t *testing.T) {
	dir := testenv.WriteFiles(t, map[string][]byte{"locked.glb": []byte("old")})
	locked := filepath.Join(dir, "locked.glb")
	if err := os.Chmod(locked, 0o444); err != nil {
		t.Fatal(err)
	}
	wantError(t, WriteFile(locked, nil), "writable")
	wantError(t, WriteFile(dir, nil), "folder")
	wantError(t, WriteFile(filepath.Join(dir, "gone", "a.glb"), nil), "create its folder")
	equal(t, "contents", string(must(os.ReadFile(locked))), "old")
	equal(t, "files", len(must(os.ReadDir(dir))), 1)
}
