package bake_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"sinew/assets"
	"sinew/bake"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// Short starts on frame 1 of 24 a second, so an export moves its events.
const eventsRig = `{"version": 1, "clips": [{"clip": "Short", "events": [
	{"name": "hit \"é\"", "time": 0.5, "data": "{\"damage\":3}"}, {"name": "last", "time": 2}]}]}`

var shortEvents = []anim.Event{{Name: `hit "é"`, Time: 11.0 / 24, Data: `{"damage":3}`}, {Name: "last", Time: 47.0 / 24}}

func wantEvents(t *testing.T, what string, got, want []anim.Event) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-5), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s:\n%s", what, diff)
	}
}

// exported bakes to a path, and opens the file again.
func exported(
	t *testing.T, model *assets.Model, r *rig.Rig, path string, edits ...func(*bake.Options),
) (*assets.Model, *bake.Result) {
	t.Helper()
	options := bake.OptionsFor(r)
	options.Format, _ = bake.FormatFor(path)
	for _, edit := range edits {
		edit(&options)
	}
	result, err := bake.Bake(t.Context(), model, r, options)
	if err == nil {
		err = result.Write(path, "")
	}
	if err == nil {
		model, err = assets.Load(path)
	}
	if err != nil {
		t.Fatal(err)
	}
	return model, result
}

func TestAnExportThatIsBakedAgainKeepsItsEventsOnce(t *testing.T) {
	r, folder := rigFrom(t, eventsRig), t.TempDir()
	for _, first := range []string{".glb", ".fbx"} {
		once, result := exported(t, creature(t), r, filepath.Join(folder, "once"+first))
		wantEvents(t, first, once.Clips[1].Events, shortEvents)
		wantEvents(t, "the report", result.Report.Clips[1].Events, shortEvents)
		for _, second := range []string{".glb", ".fbx"} {
			for _, again := range []*rig.Rig{r, nil} {
				twice, _ := exported(t, once, again, filepath.Join(folder, "twice"+second))
				thrice, _ := exported(t, twice, r, filepath.Join(folder, "thrice.glb"), func(o *bake.Options) {
					o.NoMesh, o.StripBones = true, true
				})
				wantEvents(t, first+second, twice.Clips[1].Events, shortEvents)
				wantEvents(t, first+second+".glb", thrice.Clips[1].Events, shortEvents)
			}
		}
	}
}

func TestEventsFollowTheWrittenClock(t *testing.T) {
	model, r := creature(t), rigFrom(t, eventsRig)
	for name, c := range map[string]struct {
		edit func(*bake.Options)
		want []float64
	}{
		"untrimmed": {func(o *bake.Options) { o.Trim = false }, []float64{0.5, 2}},
		"a range":   {func(o *bake.Options) { o.Frames = []float64{6, 18} }, []float64{0.25}},
		"a rate":    {func(o *bake.Options) { o.FPS = 60 }, []float64{11.0 / 24, 47.0 / 24}},
		"additive":  {func(o *bake.Options) { o.Additive = true }, nil},
	} {
		want := slices.Clone(shortEvents[:len(c.want)])
		for i, time := range c.want {
			want[i].Time = time
		}
		out := baked(t, model, r, only("Short"), c.edit)
		wantEvents(t, name, out.file.Clips[0].Events, want)
		if len(want) > 0 {
			again := baked(t, out.file, r, func(o *bake.Options) { o.Trim = false })
			wantEvents(t, name+", again", again.file.Clips[0].Events, want)
		}
	}
	late := rigFrom(t, `{"version": 1, "clips": [{"clip": "Stop", "events": [{"name": "late", "time": 12}]}]}`)
	out := baked(t, model, late, only("Stop"))
	if len(out.file.Clips[0].Events) > 0 || !strings.Contains(strings.Join(out.Report.Warnings, ""), "an event lies") {
		t.Errorf("got %v, and the warnings %q", out.file.Clips[0].Events, out.Report.Warnings)
	}
}

// withStopExtras returns the creature with some extras on the animation Stop.
func withStopExtras(t *testing.T, extras string) *assets.Model {
	t.Helper()
	data, err := os.ReadFile(creature(t).Path)
	if err != nil {
		t.Fatal(err)
	}
	const header = 20
	added := `"extras":` + extras + `,`
	added += strings.Repeat(" ", -len(added)&3)
	data = bytes.Replace(data, []byte(`"name":"Stop"`), []byte(added+`"name":"Stop"`), 1)
	for _, at := range []int{8, header - 8} { // the lengths of the file and of its JSON
		binary.LittleEndian.PutUint32(data[at:], binary.LittleEndian.Uint32(data[at:])+uint32(len(added)))
	}
	model, err := assets.Decode(data, "")
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestAFilesOwnEventsAndExtrasAreKept(t *testing.T) {
	const own, added = `{"name":"a","time":0.25,"sound":["x"]}`, `{"name":"a","time":0.5}`
	const adds = `"events": [{"name": "a", "time": 0.5}]`
	for _, c := range []struct{ extras, settings, want string }{
		{`{"events":[` + own + `]}`, `"loop": "off"`, `{"events":[` + own + `]}`},
		{`{"events":[` + own + `],"k":1}`, adds, `{"k":1,"events":[` + own + `,` + added + `]}`},
		{`{"events":[` + own + `],"k":1}`, `"omit_events": [{"name": "a", "time": 0.251}]`, `{"k":1}`},
		{`{"events":[{"frame":3}]}`, `"loop": "off"`, `{"events":[{"frame":3}]}`},
		{`{"events":[{"frame":3}]}`, adds, `{"events":[` + added + `],"original_events":[{"frame":3}]}`},
		{`7`, `"loop": "off"`, `7`},
		{`7`, adds, `{"original":7,"events":[` + added + `]}`},
	} {
		r := rigFrom(t, `{"version": 1, "clips": [{"clip": "Stop", `+c.settings+`}]}`)
		data := baked(t, withStopExtras(t, c.extras), r, only("Stop")).Files[0].Data
		var file struct {
			Animations []struct{ Extras json.RawMessage }
		}
		if err := json.NewDecoder(bytes.NewReader(data[20:])).Decode(&file); err != nil {
			t.Fatal(err)
		}
		if got := string(file.Animations[0].Extras); got != c.want {
			t.Errorf("%s with %s gave %s", c.extras, c.settings, got)
		}
	}
}

func TestAnFBXHasItsEventsBesideIt(t *testing.T) {
	model, folder := creature(t), t.TempDir()
	read := func(name string) (events []anim.Event) {
		var file struct {
			Clips []struct {
				Name   string
				Length float64
				Events []anim.Event
			}
		}
		data, err := os.ReadFile(filepath.Join(folder, name))
		if err == nil {
			err = json.Unmarshal(data, &file)
		}
		if err != nil || file.Clips[0].Name != "Short" || file.Clips[0].Length != 2 {
			t.Fatalf("%v: %s", err, data)
		}
		return file.Clips[0].Events
	}
	path := filepath.Join(folder, "out.fbx")
	exported(t, model, rigFrom(t, eventsRig), path, only("Short"))
	wantEvents(t, "the file", read("out.events.json"), shortEvents)
	exported(t, model, nil, path, only("Short"))
	wantEvents(t, "a later bake with none", read("out.events.json"), nil)
	exported(t, model, nil, filepath.Join(folder, "plain.fbx"))
	if files, _ := os.ReadDir(folder); len(files) != 3 {
		t.Errorf("the folder has %v", files)
	}
}
