package main

import (
	"bytes"
	"flag"
	"fmt"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"sinew/solver/testenv"
)

var cappedProgram = flag.String("sinew", "sinew",
	"the program that TestRefusalsUnderAMemoryCap runs; by default this test binary")

const capKiB = 1 << 20

// runCapped runs the program in a folder with a cap on its data, which for Go is all that it
// allocates. A cap on address space would count what the runtime only reserves.
func runCapped(t *testing.T, dir string, args ...string) (code int, messages string) {
	t.Helper()
	info, ok := debug.ReadBuildInfo()
	if ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector needs more memory than the cap")
	}
	script := fmt.Sprintf(`ulimit -c 0 && ulimit -d %d && exec "$@"`, capKiB)
	command := exec.Command("sh", append([]string{"-c", script, "sh", *cappedProgram}, args...)...)
	var stderr bytes.Buffer
	command.Dir, command.Stderr = dir, &stderr
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	state := command.ProcessState
	t.Logf("%v of CPU: %.200s", (state.UserTime() + state.SystemTime()).Round(time.Millisecond), &stderr)
	// Linux can let one allocation overshoot, and refuse only the next.
	if peak := state.SysUsage().(*syscall.Rusage).Maxrss; peak > capKiB {
		t.Errorf("it held %d MiB", peak>>10)
	}
	return state.ExitCode(), stderr.String()
}

func TestRefusalsUnderAMemoryCap(t *testing.T) {
	testenv.Slow(t)
	for _, c := range slices.Concat(pastByteLimits(), pastCountLimits(), pastUnpackingLimits(),
		lyingModels(), badRigs(), badSpecs(), badFBXs(), badBVHs()) {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for _, file := range c.files {
				file.write(t, dir)
			}
			name := c.files[0].name
			code, messages := runCapped(t, dir, "bake", name, "-o", "out.glb")
			if code != exitFailure || !strings.HasPrefix(messages, "sinew: "+name+":") ||
				!strings.Contains(messages, c.message) || len(messages) > 1000 {
				t.Errorf("exit %d, and no short message with %q", code, c.message)
			}
			if !strings.Contains(messages, "; ") {
				t.Error("no remedy follows the fault")
			}
		})
	}
}

// Only an FBX export decodes images without a window, and only WebP.
func TestImagesThatLieUnderAMemoryCap(t *testing.T) {
	members := shown(1, `{"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0}`, points(3), accessor(float32s, 3, "VEC2")) + `,
		"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],"textures":[{"source":0}],"images":[{"uri":"a.webp"}],
		"animations":[{"channels":[{"sampler":0,"target":{"node":0,"path":"translation"}}],"samplers":[{"input":2,"output":3}]}]`
	members = strings.Replace(members, `"VEC2"}`, `"VEC2"},`+scalars(1)+","+points(1), 1)
	for _, side := range []uint32{8192, 16384} { // the most that is decoded, and that WebP can state
		dir := t.TempDir()
		sparseGLB(36, members).write(t, dir)
		fileOf("a.webp", once("RIFF"), uint32s(28), once("WEBPVP8L"), uint32s(16), once("\x2f"),
			uint32s((side-1)<<14|(side-1)), hole(11)).write(t, dir)
		code, messages := runCapped(t, dir, "bake", "a.glb", "-o", "out.fbx")
		if code != 0 || !strings.Contains(messages, "cannot be read, and is left out") {
			t.Errorf("%d pixels a side gives exit %d, and no warning", side, code)
		}
	}
}
