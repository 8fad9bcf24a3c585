package rig_test

import (
	"bytes"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

const sampleRig = `{
  "version": 1,
  "model": "créature.glb",
  "properties": {"arm_ik": 1},
  "controls": [{"name": "gaze", "parent": "hips", "translation": [0.2, 0.9, 0.8]}],
  "bones": {"tail_03": {"tail": [0, 0.2, 0]}},
  "stacks": [
    {"name": "tail", "bones": ["tail_01", "tail_02", "tail_03"], "constraints": [
      {"type": "copy_rotation", "target": "spine_03", "mix_mode": "add", "use_y": false,
       "influence": {"from": 0.45, "to": 0.15}},
      {"type": "spring", "frequency": [3, 2.5, 2], "influence": {"property": "arm_ik"}}
    ]}
  ],
  "mixes": [{"name": "jog", "sync": true, "layers": [{"clip": "Walk"}, {"clip": "Run", "weight": 0.5}]}],
  "ground": {"slope": 15}
}
`

func decoded(t *testing.T, text string) *rig.Rig {
	t.Helper()
	r, err := rig.Decode([]byte(text), "a.rig.json")
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return r
}

func TestDecodeFillsInDefaults(t *testing.T) {
	r := decoded(t, sampleRig)
	copying, spring := r.Stacks[0].Constraints[0].(*rig.CopyRotation), r.Stacks[0].Constraints[1].(*rig.Spring)
	middle := rig.Place{Index: 1, Position: 0.5}
	if !copying.Enabled || !copying.UseX || copying.UseY || copying.OwnerSpace != "world" ||
		math.Abs(copying.Influence.At(middle)-0.3) > 1e-12 {
		t.Errorf("copy_rotation: %+v", copying)
	}
	if spring.Frequency.At(middle) != 2.5 || spring.Damping.Value != 0.5 || spring.Influence.Property != "arm_ik" {
		t.Errorf("spring: %+v", spring)
	}
	if r.Controls[0].Scale != (anim.Vec3{X: 1, Y: 1, Z: 1}) || r.Bones[0].Name != "tail_03" ||
		r.Mixes[0].Layers[0].Weight != 1 || r.Ground.Slope != 15 {
		t.Errorf("rig: %+v", r)
	}
}

func TestEncodeRoundTripsEveryType(t *testing.T) {
	r := decoded(t, sampleRig)
	for _, kind := range rig.Types() {
		r.Stacks[0].Constraints = append(r.Stacks[0].Constraints, kind.New())
	}
	r.Stacks[0].Name = "尻尾 \"100%\" // <b>\n"
	first := r.Encode()
	again := decoded(t, string(first))
	if !again.Equal(r) || !bytes.Equal(again.Encode(), first) {
		t.Errorf("it changed on the way:\n%s\n%s", first, again.Encode())
	}
	if bytes.Contains(first, []byte("enabled")) {
		t.Errorf("defaults are written:\n%s", first)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	encoded := func(text string, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	want := decoded(t, sampleRig)
	for name, text := range map[string]string{
		"BOM":             "\uFEFF" + sampleRig,
		"CRLF":            strings.ReplaceAll(sampleRig, "\n", "\r\n"),
		"CR":              strings.ReplaceAll("// note\n"+sampleRig, "\n", "\r"),
		"UTF-16LE":        encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sampleRig)),
		"UTF-16BE":        encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(sampleRig)),
		"trailing commas": strings.NewReplacer("]}", "],}", "0.8]", "0.8,]").Replace(sampleRig),
		"comments": strings.Replace(sampleRig, `"version": 1,`, `/* "[" */ "version": 1, // it's {`, 1) +
			"// end",
		"upper case": strings.NewReplacer("copy_rotation", "COPY_ROTATION", `"add"`, `"ADD"`).Replace(sampleRig),
		"null":       strings.Replace(sampleRig, `"sync"`, `"length": null, "sync"`, 1),
	} {
		if got := decoded(t, text); !got.Equal(want) {
			t.Errorf("%s reads as:\n%s", name, got.Encode())
		}
	}
}

func TestCommentsSurviveEditing(t *testing.T) {
	r := decoded(t, `// Fox rig
{
  "version": 1,
  "up": "y", // the default, so not written
  "stacks": [{"bones": ["a", /* tip */ "b"], "constraints": [
    // too stiff?
    {"type": "spring", "damping": 0.3}, // ask Sam
    {"type": "delay" /* inside */},
    {"type": "child_of"} // to be removed
  ]}]
}`).Clone()
	list := r.Stacks[0].Constraints
	r.Stacks[0].Constraints = []rig.Constraint{list[1], list[0]}
	text := string(r.Encode())
	for _, want := range []string{"// Fox rig\n{", "not written", "/* tip */", "/* inside */", "to be removed",
		"// too stiff?\n        {\"type\": \"spring\", \"damping\": 0.3} // ask Sam"} {
		if strings.Count(text, want) != 1 {
			t.Errorf("%q is not kept once in:\n%s", want, text)
		}
	}
	if again := string(decoded(t, text).Encode()); again != text {
		t.Errorf("a second save changes it:\n%s\n%s", text, again)
	}
}

func TestErrorsNameThePlaceAndTheRemedy(t *testing.T) {
	edit := func(old, changed string) string { return strings.Replace(sampleRig, old, changed, 1) }
	for text, want := range map[string]string{
		edit("frequency",
			"frequncy"): `a.rig.json:11:26: stacks[0].constraints[1].frequncy: no field "frequncy"; did you mean "frequency"?`,
		edit(`"spring"`, `"sprign"`): `did you mean "spring"?`,
		edit(`"add"`,
			`"ad"`): `a.rig.json:9:55: stacks[0].constraints[0].mix_mode: cannot be "ad"; did you mean "add"?`,
		edit(`"target"`, `"subtarget"`):                `name the bone in "target"`,
		edit("[3, 2.5, 2]", "[3, 2]"):                  `lists 2 values for 3 bones`,
		edit("0.45", "45"):                             `45 is out of range; use 0 to 1`,
		edit("0.45", `"0,45"`):                         `expected a number, found the text "0,45"`,
		edit("0.2, 0.9, 0.8", "1e999, 0, 0"):           `too large`,
		edit(`"arm_ik"}`, `"armik"}`):                  `no property "armik"; did you mean "arm_ik"?`,
		edit(`"tail_02"`, `"tail_01"`):                 `listed twice`,
		edit(`"sync"`, `"name": "x", "sync"`):          `given twice`,
		edit(`"version": 1`, `"version": 2, "new": 0`): `update Sinew`,
		edit(`"version": 1,`, ``):                      `add "version": 1`,
		edit(`"version": 1,`, `"version": 1`):          `a.rig.json:3:3: found '"' after a value; a comma`,
		edit(`"tail"`, `“tail”`):                       `straight double quotes`,
		sampleRig[:200]:                                `ends too soon`,
		"":                                             `it is empty`,
		"glTF\x02\x00\x00\x00\x10":                     `not UTF-8 text`,
		"{\n\"model\": \"caf\xe9.glb\"}":               `:2:14: this is not UTF-8 text`,
		`{"asset": {}}`:                                `this is a glTF model`,
		strings.Repeat("[", 1<<20):                     `nested more than`,
		"[" + strings.Repeat("0,", 2<<20):              `more than the limit`,
	} {
		_, err := rig.Decode([]byte(text), "a.rig.json")
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "a.rig.json") {
			t.Errorf("got: %v\nwant: %s", err, want)
		}
	}
}

func TestLoadSuggestsAFile(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "wolf.rig.json"), []byte(sampleRig), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := rig.Load(filepath.Join(folder, "wolff.rig.json"))
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), `did you mean "wolf.rig.json"?`) {
		t.Errorf("got %v", err)
	}
}

func TestACloneSharesNothing(t *testing.T) {
	r := decoded(t, sampleRig)
	before, clone := r.Encode(), r.Clone()
	clone.Stacks[0].Constraints[0].Base().Influence.Falloff.From = 1
	clone.Stacks[0].Constraints[1].(*rig.Spring).Frequency.PerBone[0] = 9
	clone.Rename(rig.RefersToNode, "tail_03", "tip")
	if !bytes.Equal(r.Encode(), before) || clone.Equal(r) || clone.Bones[0].Name != "tip" ||
		clone.Stacks[0].Bones[2] != "tip" {
		t.Errorf("the original is now:\n%s\nand the clone:\n%s", r.Encode(), clone.Encode())
	}
}

func TestSetBonesKeepsListsInStep(t *testing.T) {
	r := decoded(t, sampleRig)
	r.Stacks[0].SetBones([]string{"tail_02", "tail_03", "tail_04", "tail_05"})
	got := r.Stacks[0].Constraints[1].(*rig.Spring).Frequency.PerBone
	if !slices.Equal(got, []float64{2.5, 2, 2, 2}) || r.Validate() != nil {
		t.Errorf("the list is %v, and validation says %v", got, r.Validate())
	}
}

func TestFalloffsPassThroughTheirPointsWithoutOvershoot(t *testing.T) {
	for _, curve := range []string{"linear", "smooth", "ease_in", "ease_out", "sharp", "root"} {
		for _, points := range [][]rig.CurvePoint{nil,
			{{At: 0.1, Value: 1}, {At: 0.5, Value: 1}, {At: 0.6, Value: 0}}} {
			f := rig.Falloff{From: 0.9, To: 0.2, Curve: curve, Points: points}
			for _, p := range append(points, rig.CurvePoint{Value: 0.9}, rig.CurvePoint{At: 1, Value: 0.2}) {
				if got := f.At(p.At); math.Abs(got-p.Value) > 1e-12 {
					t.Errorf("%s at %g is %g, not %g", curve, p.At, got, p.Value)
				}
			}
			for i := range 101 {
				if got := f.At(float64(i) / 100); got < -1e-12 || got > 1+1e-12 {
					t.Errorf("%s reaches %g", curve, got)
				}
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(sampleRig))
	f.Add([]byte("/* a */{\"version\": 1, // b\n\"clips\": [{\"clip\": \"c\", \"tracks\": [{\"node\": \"n\", " +
		"\"keys\": [{\"time\": 0}/**/,]}]}]}"))
	for _, kind := range rig.Types() {
		f.Add([]byte(`{"version": 1, "stacks": [{"bones": "a", "constraints": [{"type": "` + kind.Name +
			`", "influence": {"from": 0, "to": 1, "points": [{"at": 0.5, "value": 1}]}}]}]}`))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := rig.Decode(data, "a.rig.json")
		if err != nil {
			return
		}
		if again := decoded(t, string(r.Encode())); !again.Equal(r) {
			t.Errorf("saving changed it:\n%s\n%s", r.Encode(), again.Encode())
		}
	})
}
