package rig_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sinew/solver/rig"
)

const sharedRig = `{
  "version": 1, "model": "first.glb",
  "clip_files": [{"file": "clips/run.glb"}],
  "properties": {"wind": 1, "look": 0.5},
  "bones": {"tail_2": {"tail": [0, 1, 0], "ik_stretch": 0.5}},
  "stacks": [
    {"name": "tail", "bones": ["tail_1", "tail_2"], "constraints": [
      {"type": "delay"}, {"type": "spring", "frequency": {"from": 4, "to": 2}, "damping": 0.8}, {"type": "delay"}]},
    {"name": "cape", "bones": ["cape_1"], "constraints": [{"type": "cloth"}]},
    {"bones": ["ear"], "constraints": [{"type": "spring"}]}
  ],
  "colliders": [{"name": "chest", "bone": "spine"}, {"name": "chest", "bone": "spine", "radius": 2}, {"radius": 3}],
  "export": {"profile": "unity", "fps": 30, "all_tracks": true}
}`

// inFolder moves into a new folder, and writes files there: each name, then its text.
func inFolder(t *testing.T, files ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for file := range slices.Chunk(files, 2) {
		saveText(t, file[0], file[1])
	}
}

func saveText(t *testing.T, name, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func loaded(t *testing.T, path string) *rig.Rig {
	t.Helper()
	r, err := rig.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func stackNames(r *rig.Rig) (names []string) {
	for _, stack := range r.Stacks {
		names = append(names, stack.Name)
	}
	return names
}

func TestARigBuildsOnItsBase(t *testing.T) {
	inFolder(t, "shared/all.rig.json", sharedRig,
		"shared/imps.rig.json", `{"version": 1, "base": "all.rig.json", "export": {"fps": 60}}`,
		"imp/imp.rig.json", `{"version": 1, "base": "..\\shared\\imps.rig.json", "properties": {"look": null},
		"stacks": [{"name": "cape", "in_base": "remove"},
			{"name": "tail", "constraints": [{"type": "SPRING", "frequency": {"property": "wind"}}]},
			{"name": "hair", "bones": ["hair"]}, {"name": "wings", "in_base": "change", "falloff": "depth"}]}`)
	r := loaded(t, "imp/imp.rig.json")
	spring := r.Stacks[0].Constraints[1].(*rig.Spring)
	if !slices.Equal(stackNames(r), []string{"tail", "", "hair"}) || len(r.Stacks[0].Constraints) != 3 ||
		!rig.Same(spring.Frequency, rig.Number{Property: "wind"}) || spring.Damping.Value != 0.8 ||
		r.Export.FPS != 60 || r.Export.Profile != "unity" || len(r.Properties) != 1 || r.Model != "" ||
		r.ClipFiles[0].File != "../shared/clips/run.glb" || !r.BuildsOn("shared/all.rig.json") {
		r.Base = ""
		t.Errorf("got %s", r.Encode())
	}
}

func TestASavedRigGoesOnFollowingItsBase(t *testing.T) {
	inFolder(t, "all.rig.json", sharedRig, "imp.rig.json", `{"version": 1, "base": "all.rig.json"} // mine`)
	r := loaded(t, "imp.rig.json").Clone()
	r.Stacks[0].Constraints[1].(*rig.Spring).Damping = rig.Constant(0.5) // the default, which the base is not at
	r.Export.AllTracks = false
	text := string(r.Moved("imp.rig.json", "moved/imp.rig.json").Encode())
	const want = `{"version":1,"base":"../all.rig.json","stacks":[{"name":"tail","in_base":"change","constraints":[` +
		`{"type":"spring","in_base":"change","damping":0.5}]}],"export":{"all_tracks":false,"keep_keys":false}}//mine`
	if got := strings.Join(strings.Fields(text), ""); got != want {
		t.Errorf("it saves as %s", text)
	}
	saveText(t, "moved/imp.rig.json", text)
	if r.BaseChanged() {
		t.Error("the base has not changed yet")
	}
	saveText(t, "all.rig.json", strings.NewReplacer(`"from": 4`, `"from": 9`, "0.8", "0.1", "cape", "cloak").
		Replace(sharedRig))
	again := loaded(t, "moved/imp.rig.json")
	spring := again.Stacks[0].Constraints[1].(*rig.Spring)
	if !r.BaseChanged() || spring.Frequency.Falloff.From != 9 || spring.Damping.Value != 0.5 ||
		again.Stacks[1].Name != "cloak" {
		t.Errorf("the base's changes did not arrive: %+v, %v", spring, stackNames(again))
	}
}

// reshuffled drops, repeats and reorders a list's entries.
func reshuffled[T any](t *rapid.T, list []T) (picked []T) {
	if len(list) == 0 || rapid.Bool().Draw(t, "left alone") {
		return list
	}
	for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(list)-1), 0, 5).Draw(t, "picks") {
		picked = append(picked, rig.Copy(list[i]))
	}
	return picked
}

func TestAnyEditOnABaseIsSavedExactly(t *testing.T) {
	inFolder(t, "all.rig.json", sharedRig, "imp.rig.json", `{"version": 1, "base": "all.rig.json"}`)
	start := loaded(t, "imp.rig.json")
	rapid.Check(t, func(t *rapid.T) {
		r := start.Clone()
		r.Stacks, r.Colliders = reshuffled(t, r.Stacks), reshuffled(t, r.Colliders)
		r.Properties = rapid.Permutation(r.Properties).Draw(t, "properties")[rapid.IntRange(0, 2).Draw(t, "first"):]
		fields := slices.Concat(rig.Fields(&r.Export), rig.Fields(&r.Bones[0])[1:])
		for i := range r.Stacks {
			stack := &r.Stacks[i]
			stack.Name = rapid.SampledFrom([]string{stack.Name, stack.Name, "", "cape"}).Draw(t, "name")
			added := rapid.SampledFrom(rig.Types()).Draw(t, "type").New()
			stack.Constraints = reshuffled(t, append(stack.Constraints, added))
			for _, c := range stack.Constraints {
				fields = append(fields, rig.ConstraintFields(c)...)
			}
		}
		for _, field := range rapid.SliceOfN(rapid.SampledFrom(fields), 0, 12).Draw(t, "fields") {
			switch {
			case field.Flag != nil:
				*field.Flag = !*field.Flag
			case field.Number != nil:
				*field.Number = rig.Constant(0.5)
			case field.Float != nil:
				*field.Float = 0
			}
		}
		again, err := rig.DecodeDraft(r.Encode(), "imp.rig.json")
		if err != nil || !again.Equal(r) {
			t.Fatalf("it changed on the way: %v\n%s", err, r.Encode())
		}
	})
}

func TestFaultsOfABaseArePlaced(t *testing.T) {
	inFolder(t, "all.rig.json", sharedRig, "a.rig.json", `{"version": 1, "base": "b.rig.json"}`,
		"b.rig.json", `{"version": 1, "base": "a.rig.json"}`, "broken.rig.json", `{"version": 1, "stack": []}`)
	for members, want := range map[string]string{
		`"base": "alll.rig.json"`:   `imp.rig.json:2:1: base: alll.rig.json: file does not exist; did you mean "all`,
		`"base": "imp.rig.json"`:    "cannot build on itself (imp.rig.json → imp.rig.json)",
		`"base": "a.rig.json"`:      "cannot build on itself (a.rig.json → b.rig.json → a.rig.json)",
		`"base": "broken.rig.json"`: `base: broken.rig.json:1:16: stack: no field "stack"`,
		`"base": 3`:                 "imp.rig.json:2:1: base: expected text",
		`"base": "all.rig.json", "stacks": [{"name": "cape", "in_base": "drop"}]`: `expected "change" or "remove"`,
		`"base": "all.rig.json", "export": {"fps": "fast"}`:                       "imp.rig.json:2:36: export.fps: expected",
		`"base": "all.rig.json", "export": {"fps": 1, "fps": 2}`:                  "is given twice",
	} {
		_, err := rig.Decode([]byte("{\"version\": 1,\n"+members+"}"), "imp.rig.json")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", members, err)
		}
	}
	saveText(t, "imp.rig.json", `{"version": 1, "base": "all.rig.json"}`)
	placed := loaded(t, "imp.rig.json").ErrorAt("stacks[1].bones[0]", errors.New("no bone"))
	if want := "imp.rig.json: stacks[1].bones[0], from its base all.rig.json: no bone"; placed.Error() != want {
		t.Errorf("got %v", placed)
	}
}
