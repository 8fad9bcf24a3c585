package ui

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sinew/app"
	"sinew/app/edits"
	"sinew/solver/rig"
	"sinew/ui/internal/panels/files"
)

const childModel = "SINEW_TEST_CHILD"

// init makes the test binary the real window, on a model that the environment names.
func init() {
	if path := os.Getenv(childModel); path != "" {
		doc, err := app.Open(context.Background(), app.Source{Path: path})
		if err == nil {
			err = Run(context.Background(), doc)
		}
		fmt.Println(err)
		os.Exit(1)
	}
}

// reopen starts a window on a file, as after a crash.
func (u *user) reopen(path string) {
	u.t.Helper()
	doc, err := app.Open(u.t.Context(), app.Source{Path: path})
	if err != nil {
		u.t.Fatal(err)
	}
	u.Doc = doc
	u.restart()
}

func TestWorkSurvivesAKill(t *testing.T) {
	model := bareDemo(t)
	u := open(t, model)
	child := exec.Command(os.Args[0])
	child.Env = append(os.Environ(), childModel+"="+model, "SINEW_SCALE=0.5")
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	kill := func() { _, _ = child.Process.Kill(), child.Wait() } // it may be dead already
	defer kill()
	var id []byte
	u.Until("the other window", func() bool {
		id, _ = exec.Command("xdotool", "search", "--all", "--onlyvisible",
			"--pid", fmt.Sprint(child.Process.Pid), "--name", "fox.glb").Output()
		return len(id) > 0
	})
	// With no window manager, keys go to the window under the mouse. I keys the selected joints.
	if err := exec.Command("xdotool", "windowfocus", string(bytes.TrimSpace(id)),
		"key", "--delay", "100", "space", "a", "i").Run(); err != nil {
		t.Fatal(err)
	}
	u.Until("autosave", func() bool {
		files, _ := filepath.Glob(filepath.Join(files.RecoveryFolder(), "*"+rig.Extension))
		return len(files) == 1
	})
	if found := app.Recoveries(files.RecoveryFolder()); len(found) > 0 {
		t.Fatal("the work of a living window is offered to another")
	}
	kill()
	u.TakeFocus()
	u.reopen("demo")
	u.Snap("recover")
	u.Click("Recover")
	u.Sees("Recovered")
	if u.Doc.Name() != "fox.glb" || len(u.Doc.Rig().Clips) != 1 ||
		!u.Doc.File.Dirty() || len(app.Recoveries(files.RecoveryFolder())) > 0 {
		t.Errorf("recovered %s with %s", u.Doc.Name(), u.Doc.Rig().Encode())
	}
}

func TestAPanicKeepsTheWorkAndSaysLittle(t *testing.T) {
	u := open(t, "demo")
	u.find("stack tail")
	var crash error
	u.Do(func() {
		crash = u.files.Guarded(func() {
			edits.RemoveStack(u.Doc)
			panic(errors.New("a slip"))
		})
	})
	if crash == nil || strings.Contains(crash.Error(), "\n") || !strings.Contains(crash.Error(), "edits are kept") {
		t.Fatalf("the crash says %q", crash)
	}
	work := u.Doc.Rig()
	u.reopen("demo")
	u.Click("Not now")
	u.menu("Recover unsaved work…")
	u.Click("Recover")
	u.Sees("Recovered")
	if !u.Doc.Rig().Equal(work) {
		t.Fatalf("recovered %s", u.Doc.Rig().Encode())
	}
	u.Key("ctrl+q")
	u.Click("Don't save")
	u.reopen("demo")
	if u.InDialog() {
		t.Error("work that was dropped on purpose is offered again")
	}
}
