package testenv

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// WriteFiles makes a temporary folder that holds some files, by their paths in it.
func WriteFiles(tb testing.TB, files map[string][]byte) (folder string) {
	tb.Helper()
	folder = tb.TempDir()
	for name, data := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
			tb.Fatal(err)
		}
	}
	return folder
}

// Symlink makes a symbolic link, or skips the test where there are none.
func Symlink(tb testing.TB, target, link string) {
	tb.Helper()
	made := os.Symlink(target, link)
	_, read := os.Readlink(link) // Wine reports success, and makes nothing
	if err := errors.Join(made, read); err != nil {
		tb.Skip("this system makes no symbolic links:", err)
	}
}
