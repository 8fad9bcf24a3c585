package smoke

import (
	"context"
	"flag"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"sinew/assets/demo"
	"sinew/solver/rig"
	"sinew/solver/testenv"
)

var program = flag.String("program", "", "the absolute path of the full sinew.exe")

// patience is how long the program may run. Only a failing test spends it.
const patience = 5 * time.Minute

// start runs the program in a new folder, which holds the demo's model under a name that is not ASCII.
func start(t *testing.T, args ...string) (*exec.Cmd, context.Context) {
	t.Helper()
	if *program == "" {
		t.Skip("no -program was given")
	}
	t.Chdir(testenv.WriteFiles(t, map[string][]byte{"füchsin 狐.glb": demo.GLB()}))
	t.Setenv("AppData", t.TempDir())
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	cmd := exec.CommandContext(ctx, *program, args...)
	cmd.Stderr = os.Stderr // Wine's desktop would inherit a pipe, and keep it open
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cancel()
		_ = cmd.Wait() // so that its folder can be removed
	})
	return cmd, ctx
}

func TestTheWindowOpensOnTheScreenAndSavesARig(t *testing.T) {
	cmd, ctx := start(t, "füchsin 狐.glb")
	var w window
	until := func(what string, done func() bool) {
		t.Helper()
		for !done() {
			if ctx.Err() != nil {
				t.Fatalf("it never %s; its title is %q", what, w.title())
			}
			time.Sleep(100 * time.Millisecond)
		}
	}
	until("showed the model", func() bool {
		w = windowOf(cmd.Process.Pid)
		return strings.Contains(w.title(), "füchsin 狐")
	})
	t.Logf("at %d dpi, the window is %v of %v", call("GetDpiForWindow", uintptr(w)), w.frame(), workArea())
	if !w.frame().In(workArea()) {
		t.Error("part of the window's frame is off the screen")
	}

	clean := w.title()
	w.press(control, shift, 'A')
	until("set the model up", func() bool { return w.title() != clean })
	w.press(control, 'S')
	until("saved", func() bool { return w.title() == clean })
	if saved, err := rig.Load("füchsin 狐.rig.json"); err != nil || len(saved.Stacks) == 0 {
		t.Errorf("the rig has no stacks: %v", err)
	}
	w.askToClose()
	if err := cmd.Wait(); err != nil {
		t.Errorf("it closed with %v", err)
	}
}

func TestAShotIsDrawn(t *testing.T) {
	cmd, _ := start(t, "shot", "demo", "--width", "320", "--height", "240", "-o", "shot.png")
	if err := cmd.Wait(); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open("shot.png")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	fur := 0
	for i := range 320 * 240 {
		if c := color.RGBAModel.Convert(picture.At(i%320, i/320)).(color.RGBA); int(c.R) > int(c.B)+60 {
			fur++
		}
	}
	if fur < 1000 {
		t.Errorf("only %d pixels have the colour of a fox", fur)
	}
}
