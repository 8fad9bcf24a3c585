package format

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"sinew/solver/rig"
)

const body = `{
    "name": "wave",  # it's a wave
    "duration_frames": 1000,
    "input_armature": "models\\knight.glb",
    "poses": {"up": {"arm": {"pitch": -20, "location": [0, 0, 0.1]}}},
    "phases": [{"frames": [0, 10], "pose": "up", "ik_targets": {"ik_a": [{"frame": 0, "location": [0, 1, 2], "ikfk": 1}]}}],
    "procedural_layers": [{"type": "noise", "target": "arm"}],
    "rig_setup": {"presets": {"head_look": True}, "ik_chains": [{"name": "a", "bones": ["arm"], "pole": {"angle": "auto"}}],
        "constraints": [{"bone": "arm", "type": "hinge"}], "aim_constraints": [{"bone": "arm", "target": "t"}]},
}`

const clean = `ANIMATION = {"animation": ` + body + "}\n"

func TestSpecsAsPeopleSaveThem(t *testing.T) {
	want, err := Read([]byte(clean), "a")
	if err != nil {
		t.Fatal(err, want)
	}
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	swap := func(from, to string) string { return strings.ReplaceAll(clean, from, to) }
	for name, text := range map[string]string{
		"Windows line ends": swap("\n", "\r\n"), "a BOM": "\ufeff" + clean, "UTF-16": string(wide),
		"tabs": swap("    ", "\t"), "single quotes": swap(`"`, "'"),
		"a docstring": `"""A "wave" in C:\docs.` + "\n" + `"""` + "\n" + clean,
		"no wrapper":  "ANIMATION = " + body, "the old name": swap("ANIMATION", "MOTION"),
		"a type":         swap("ANIMATION", "ANIMATION: dict[str, Any]"),
		"tuples":         swap("[0, 10]", "(0, +10.0,)"),
		"a repeated key": swap(`"name": "wave"`, `"name": "x", "name": "wave"`),
		"split text":     swap(`"wave"`, "('wa' # and\n \"ve\")"), "a bare backslash": swap(`\\`, `\`),
		"grouped digits": swap("1000", "1_000"),
	} {
		got, err := Read([]byte(text), "a")
		if diff := cmp.Diff(want, got, cmpopts.IgnoreTypes(Place{})); err != nil || diff != "" {
			t.Errorf("%s: %v %s", name, err, diff)
		}
	}
}

func TestFaultsSayWhereAndWhat(t *testing.T) {
	with := func(more string) string { return `ANIMATION = {"name": "a", "duration_frames": 1,` + "\n" + more + "}" }
	for text, want := range map[string]string{
		"":                                       "a:1:1: there is nothing in it",
		"import os\n" + clean:                    "never run",
		clean + "print(1)":                       "a:11:1: this is code",
		clean + clean:                            "a:11:1: a second assignment",
		"SPEC = {}":                              "a:1:1: it assigns to SPEC",
		"{}":                                     "put ANIMATION = before it",
		"ANIMATION = [1]":                        "a:1:13: this is a list, and should be a dict",
		`ANIMATION = {"mesh": 1}`:                "this is no animation",
		"ANIMATION = " + strings.Repeat("[", 99): "a:1:45: brackets nest",
		strings.Repeat("#", 5<<20):               "larger than 4 MB",
		`ANIMATION = {"name": "a", "duration": 1}`:               `"duration_frames" is missing`,
		with(`"fps": open("x")`):                                 "a:2:8: this is code",
		with(`"fps": 15 * 2`):                                    "a:2:11: this is a calculation",
		with(`"loop": true`):                                     "a:2:9: true is not Python; did you mean True?",
		with(`"poses": {"a": {"b": {"ptch": 9}}}`):               `a:2:23: poses.a.b: there is no key "ptch"; did you mean "pitch"?`,
		with(`"fps": 0`):                                         "a:2:8: fps: it cannot be 0; use 1 to 1000",
		with(`"fps": 1 "loop": True`):                            "missing comma",
		with(`"phases": [{"frams": [0, 1]}]`):                    `a:2:13: phases[0]: "frames" is missing; did you mean that by "frams"?`,
		with(`"phases": [{"frames": [5, 1]}]`):                   "phases[0].frames: 5 is more than 1",
		with(`"poses": {"a": {"b": {"yaw": "9"}}}`):              "poses.a.b.yaw: this is text, and should be a number",
		with(`"rig_setup": {"presets": {"humanoid_leg": True}}`): `did you mean "humanoid_legs"?`,
	} {
		if _, err := Read([]byte(text), "a"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.90q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(clean))
	f.Add([]byte(`MOTION = {"name": 'a' 'b', "duration_frames": 0x10, "ik_hints": {"mode": "spider", "legs": ("a",)}}`))
	f.Fuzz(checkRead)
}

func TestDamagedSpecsAreReadOrPlaced(t *testing.T) {
	pieces := []string{
		"", "None", "[]", "{}", "()", "-", "1e308", `"`, `"""`, `\`, "#", "\n", ",", ":", "]", "{", "^", "\xff", `""`,
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text := clean
		for range 1 + random.IntN(2) {
			at := random.IntN(len(text))
			text = text[:at] + pieces[random.IntN(len(pieces))] + text[min(len(text), at+random.IntN(12)):]
		}
		checkRead(t, []byte(text))
	}
}

func checkRead(t *testing.T, data []byte) {
	s, err := Read(data, "a")
	if placed, ok := errors.AsType[*rig.Error](err); err != nil && (!ok || placed.Line < 1) {
		t.Errorf("%q: the error has no place: %v", data, err)
	}
	if err == nil && (s.Name == "" || s.Frames < 0 || s.FPS < 1 || s.FrameStep < 1) {
		t.Errorf("%q: it passed %+v", data, s)
	}
}
