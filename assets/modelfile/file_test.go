package modelfile

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheBudgetGrowsWithTheFile(t *testing.T) {
	f := New(make([]byte, 1000), "", false)
	if f.Spend(math.MaxInt, math.MaxInt) == nil || f.Spend(-1, 1) == nil {
		t.Error("a size that overflows was allowed")
	}
	if err := errors.Join(f.Spend(spareBytes/4, 4), f.Spend(1000, bytesPerByte)); err != nil {
		t.Error(err)
	}
	if f.Spend(1, 1) == nil {
		t.Error("a byte past the budget was allowed")
	}
}

func TestAFileThatChangesMidwayIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.glb")
	written := os.WriteFile(path, make([]byte, 200), 0o600)
	info, err := os.Stat(path)
	if err := errors.Join(written, err, os.Truncate(path, 100)); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadAll(path, info); err == nil || !strings.Contains(err.Error(), "changed while") {
		t.Errorf("got %v", err)
	}
}
