package main

import (
	"bytes"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"sinew/solver/testenv"
)

func TestShotAndWindowRefuseWhatTheyCannotDo(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, call := range []struct {
		args []string
		want int
	}{
		{[]string{"shot", "demo", "-o", "out.jpg"}, exitWrongCall},
		{[]string{"shot", "demo", "-o", "out.png", "--width", "0"}, exitWrongCall},
		{[]string{"shot", "demo", "-o", "out.png", "--clip", "Wlak"}, exitFailure},
		{[]string{"shot", "demo", "-o", "out.gif", "--sequence"}, exitWrongCall},
		{[]string{"shot", "demo", "-o", "out.png", "--fps", "12"}, exitWrongCall},
		{[]string{"shot", "demo", "-o", "out.png", "--sheet", "--before-after"}, exitWrongCall},
		{[]string{"shot", "demo", "-o", "out.png", "--trails", "--select", "tial"}, exitFailure},
		{[]string{"shot", "demo", "-o", "out.gif", "--time", "0.5", "--until", "0.2"}, exitFailure},
		{[]string{"missing.glb"}, exitFailure},
	} {
		if got := run(call.args); got != call.want {
			t.Errorf("sinew %v exits with %d, want %d", call.args, got, call.want)
		}
	}
	if written, _ := os.ReadDir("."); len(written) > 0 {
		t.Errorf("they wrote %v", written)
	}
}

func TestShotDrawsWhatIsAskedFor(t *testing.T) {
	if !hasWindow {
		t.Skip("this needs a build with cgo")
	}
	testenv.Tool(t, "xvfb-run")
	folder := t.TempDir()
	program, picture := filepath.Join(folder, "sinew"), filepath.Join(folder, "out.png")
	if output, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	shoot := func(file string, flags ...string) []byte {
		args := []string{
			"-a", program, "shot", "demo", "--clip", "Walk", "--width", "160", "--height", "200", "-o", picture,
		}
		if output, err := exec.Command("xvfb-run", append(args, flags...)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		data, _ := os.ReadFile(filepath.Join(folder, file))
		if size, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || size.Width != 160 || size.Height != 200 {
			t.Fatalf("the picture is %+v: %v", size, err)
		}
		return data
	}
	plain := shoot("out.png", "--time", "0")
	for _, flags := range [][]string{{"--time", "0.25"}, {"--trails", "--ghost"}, {"--sheet"}} {
		if bytes.Equal(plain, shoot("out.png", flags...)) {
			t.Errorf("%v changes nothing", flags)
		}
	}
	shoot("out_0003.png", "--sequence", "--fps", "4")
	if frames, _ := filepath.Glob(filepath.Join(folder, "out_*.png")); len(frames) != 4 {
		t.Errorf("a loop of a second, at 4 frames a second, gives %v", frames)
	}
}
