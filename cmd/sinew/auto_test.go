package main

import (
	"os"
	"sinew/app/project"
	"strings"
	"testing"
)

func TestAutoWritesARigThatOpens(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("fox.rig.json", []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	code, stdout, stderr := callSinew(t, "auto", "demo", "-o", "fox.rig.json")
	if code != 0 || !strings.Contains(stdout, `The tail preset, because the name says "tail".`) ||
		!strings.Contains(stderr, "fox.rig.json.bak") {
		t.Fatalf("exit %d\n%s%s", code, stdout, stderr)
	}
	if opened, err := project.Open("fox.rig.json", ""); err != nil || len(opened.Program.Linked()) != 16 {
		t.Fatalf("opening it gave %v", err)
	}
	_, stdout, stderr = callSinew(t, "auto", "demo", "--rig", "fox.rig.json", "-o", "fox.rig.json")
	if !strings.Contains(stdout, "tail: left as it is") || strings.Contains(stderr, "Kept") {
		t.Errorf("a second run said\n%s%s", stdout, stderr)
	}
	code, _, _ = callSinew(t, "auto", "demo", "-o", "fox.glb")
	if code != exitWrongCall {
		t.Errorf("writing over a model's name exited with %d", code)
	}
}
