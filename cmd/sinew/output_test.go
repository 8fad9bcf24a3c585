package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sinew/solver/parallel"
)

func TestAResultThatCannotBeWrittenFailsTheCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	const still = `ANIMATION = {"name": "still", "duration_frames": 2, "input_armature": "demo"}`
	if err := os.WriteFile("still.spec.py", []byte(still), 0o600); err != nil {
		t.Fatal(err)
	}
	unwritable, err := os.Open("still.spec.py")
	if err != nil {
		t.Fatal(err)
	}
	defer unwritable.Close()
	defer func(out, messages *os.File) { os.Stdout, os.Stderr = out, messages }(os.Stdout, os.Stderr)
	for _, args := range []string{
		"--version", "help check", "schema", "info demo", "info demo --json",
		"check demo --clip Idle", "check demo --clip Idle --json", "spec still.spec.py -o still.glb",
	} {
		messages, err := os.Create(filepath.Join(t.TempDir(), "messages"))
		if err != nil {
			t.Fatal(err)
		}
		os.Stdout, os.Stderr = unwritable, messages
		code := run(strings.Fields(args))
		_ = messages.Close()
		said, _ := os.ReadFile(messages.Name())
		explained := strings.Contains(string(said), "cannot write to standard output")
		if code != exitFailure || !explained || strings.Count(string(said), "sinew: ") != 1 {
			t.Errorf("%s: exit %d\n%s", args, code, said)
		}
	}
}

func TestAWorkersPanicIsAFailureWithItsStack(t *testing.T) {
	err := parallel.Guard(func() error {
		var group parallel.Group
		group.Go(func() error { panic("broken") })
		return group.Wait()
	})
	if err == nil || !strings.Contains(err.Error(), "(broken)") || !strings.Contains(err.Error(), "output_test.go") {
		t.Errorf("got %v", err)
	}
}
