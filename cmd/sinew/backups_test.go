package main

import (
	"os"
	"strings"
	"testing"
)

func TestBakeKeepsTheFilesThatItDidNotWrite(t *testing.T) {
	t.Chdir(t.TempDir())
	names := []string{"art.fbx", "notes.json"}
	for _, name := range names {
		if err := os.WriteFile(name, []byte("my "+name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, clip := range []string{"Run", "Walk"} {
		code, _, stderr := callSinew(t, "bake", "demo", "--no-rig", "--clip", clip, "-o",
			names[0], "--report", names[1])
		if code != 0 || strings.Contains(stderr, "art.fbx.bak") != (clip == "Run") {
			t.Fatalf("baking %s: exit %d\n%s", clip, code, stderr)
		}
	}
	for _, name := range names {
		if kept, err := os.ReadFile(name + ".bak"); string(kept) != "my "+name {
			t.Errorf("%s.bak holds %.20q, with the error %v", name, kept, err)
		}
	}
	if entries, _ := os.ReadDir("."); len(entries) != 2*len(names) {
		t.Errorf("the folder holds %v", entries)
	}
}
