package assets

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAFileThatIsHeldOpenIsWaitedFor(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.glb")
	if err := WriteFile(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	held, err := os.Open(path) // as most programs do, Go lets nobody delete or replace what it has open
	if err != nil {
		t.Fatal(err)
	}
	err = WriteFile(path, []byte("new"))
	left, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "*"))
	if err == nil || !strings.Contains(err.Error(), "close the program that has it open") || len(left) != 1 {
		t.Errorf("while it was held: %v, leaving %v", err, left)
	}
	time.AfterFunc(300*time.Millisecond, func() { _ = held.Close() })
	err = WriteFile(path, []byte("new"))
	if data, _ := os.ReadFile(path); err != nil || string(data) != "new" {
		t.Errorf("once it was let go: %v, and it holds %q", err, data)
	}
}
