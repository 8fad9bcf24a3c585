package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sinew/assets"
	"sinew/bake"
	"sinew/solver/rig"
)

// bakeFolder moves into a new folder that holds the demo's walk and run as fox.glb, with a rig beside it.
func bakeFolder(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	code, _, stderr := callBake(t, "demo", "--no-rig", "--clip", "Walk", "--clip", "Run", "-o", "fox.glb")
	if code != 0 {
		t.Fatal(stderr)
	}
	const rig = `{"version": 1, "export": {"profile": "godot", "clips": ["Run"]},
		"stacks": [{"bones": ["tail_1", "tail_2"], "constraints": [{"type": "spring"}]}]}`
	err := errors.Join(os.WriteFile("fox.rig.json", []byte(rig), 0o600), os.WriteFile("old.glb", []byte("old"), 0o600))
	if err != nil {
		t.Fatal(err)
	}
}

func callBake(t *testing.T, args ...string) (code int, stdout, stderr string) {
	t.Helper()
	return callSinew(t, append([]string{"bake"}, args...)...)
}

func callSinew(t *testing.T, args ...string) (code int, stdout, stderr string) {
	t.Helper()
	var streams [2]*os.File
	for i := range streams {
		var err error
		streams[i], err = os.CreateTemp(t.TempDir(), "")
		if err != nil {
			t.Fatal(err)
		}
		defer streams[i].Close()
	}
	defer func(stdout, stderr *os.File) { os.Stdout, os.Stderr = stdout, stderr }(os.Stdout, os.Stderr)
	os.Stdout, os.Stderr = streams[0], streams[1]
	code = run(args)
	out, _ := os.ReadFile(streams[0].Name())
	messages, _ := os.ReadFile(streams[1].Name())
	return code, string(out), string(messages)
}

func TestBakeUsesTheRigsSettingsUnderItsFlags(t *testing.T) {
	bakeFolder(t)
	for want, flags := range map[string][]string{"Run-loop": nil, "Walk": {"--profile", "unity", "--clip", "#0"}} {
		code, stdout, stderr := callBake(t, append(flags, "fox.glb", "-o", "out.glb", "--report", "report.json")...)
		if code != 0 || stderr != "Using the rig fox.rig.json.\n" || !strings.Contains(stdout, "\n"+want+" ") {
			t.Fatalf("exit %d\n%s%s", code, stdout, stderr)
		}
		var report bake.Report
		text, _ := os.ReadFile("report.json")
		out, err := assets.Load("out.glb")
		if err := errors.Join(err, json.Unmarshal(text, &report)); err != nil {
			t.Fatal(err)
		}
		if len(out.Clips) != 1 || out.Clips[0].Name != want || report.Clips[0].KeysAfter != out.Clips[0].Keys() ||
			report.Clips[0].Worst.Bone == "" {
			t.Errorf("got %d clips and the report %s", len(out.Clips), text)
		}
	}
}

func TestTheReportCanBePiped(t *testing.T) {
	bakeFolder(t)
	_, stdout, stderr := callBake(t, "fox.glb", "-o", "out.glb", "--report", "-")
	var report bake.Report
	if err := json.Unmarshal([]byte(stdout), &report); err != nil || len(report.Clips) != 1 {
		t.Errorf("%v\n%s%s", err, stdout, stderr)
	}
}

func TestBakeFailsWithoutTouchingAnything(t *testing.T) {
	bakeFolder(t)
	contents := func() (all []byte) {
		names, _ := filepath.Glob("*")
		for _, name := range names {
			data, _ := os.ReadFile(name)
			all = append(append(all, name...), data...)
		}
		return all
	}
	before := contents()
	for _, c := range []struct {
		args string
		code int
		want string
	}{
		{"fox.glb", exitWrongCall, "--output"},
		{"fox.glb -o out.obj", exitWrongCall, "must end in .glb"},
		{"fox.glb -o old.glb --tolerance=-1", exitWrongCall, "0 or more"},
		{"fox.glb -o old.glb --tolerance NaN", exitWrongCall, "0 or more"},
		{"fox.glb -o old.glb --fps 0", exitWrongCall, "1 to 1000"},
		{"fox.glb -o old.glb --frames 9:3", exitWrongCall, "such as 10:40"},
		{"fox.glb -o old.glb --profile maya", exitWrongCall, "unreal"},
		{"fox.glb -o old.glb --report old.glb", exitWrongCall, "try report.json"},
		{"fox.glb -o old.glb --report other.rig.json", exitWrongCall, "try report.json"},
		{"fox.glb -o old.glb --report .", exitFailure, "it is a folder"},
		{"fox.glb -o old.glb --clip Wlak", exitFailure, `did you mean "Walk"`},
		{"fox.glb -o ./fox.glb", exitFailure, "is an input"},
		{"fox.glb -o old.glb --report fox.rig.json", exitFailure, "is an input"},
		{"fox.glb -o old.glb --report nowhere/report.json", exitFailure, "create its folder"},
		{"fox.glb -o nowhere/out.glb", exitFailure, "create its folder"},
	} {
		code, stdout, stderr := callBake(t, strings.Fields(c.args)...)
		if code != c.code || stdout != "" || !strings.Contains(stderr, c.want) {
			t.Errorf("%s: exit %d\n%s%s", c.args, code, stdout, stderr)
		}
	}
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	command := &bakeCommand{CastInput: CastInput{Models: []string{"fox.glb"}}, Output: "old.glb"}
	if err := command.Run(interrupted); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted bake gave %v", err)
	}
	if !bytes.Equal(contents(), before) {
		t.Error("a file was changed or left behind")
	}
}

func TestABakeThatFindsNoRigSaysSo(t *testing.T) {
	bakeFolder(t)
	const warning = "warning: found no rig at fox.rig.json"
	if err := os.Rename("fox.rig.json", "other.rig.json"); err != nil {
		t.Fatal(err)
	}
	for flag, warns := range map[string]bool{"--mesh": true, "--no-rig": false, "--rig=other.rig.json": false} {
		code, _, stderr := callBake(t, "fox.glb", flag, "--clip", "Run", "-o", "out.glb")
		if code != 0 || strings.Contains(stderr, warning) != warns {
			t.Errorf("%s: exit %d\n%s", flag, code, stderr)
		}
	}
}

func TestFlagsOverrideTheTimingDefaults(t *testing.T) {
	settings := func(c ExportFlags) bake.Options { return c.settings(rig.New()) }
	yes, no, unity := true, false, "unity"
	if o := settings(ExportFlags{Profile: &unity}); !o.Trim || !o.CloseLoops || o.OnGround || !o.ReducesAllTracks() {
		t.Errorf("the defaults are %+v", o.Export)
	}
	o := settings(ExportFlags{Profile: &unity, Trim: &no, CloseLoops: &no, OnGround: &yes, AllTracks: &no})
	if o.Trim || o.CloseLoops || !o.OnGround || o.ReducesAllTracks() {
		t.Errorf("the flags gave %+v", o.Export)
	}
}
