package ui

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app/edits"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/uitest"
	"sinew/ui/internal/widget"
)

// find runs the palette's best match for some words.
func (u *user) find(words string) {
	u.t.Helper()
	u.Key("F3")
	u.Type(words)
	u.Key("Return")
}

// restart closes the window without quitting, and opens another on the same document.
func (u *user) restart() {
	u.t.Helper()
	var err error
	u.Do(func() {
		u.Close()
		u.Native.Reset()
		u.window, err = newWindow(u.Native, u.Doc)
		u.Replace(u.window)
	})
	if err != nil {
		u.t.Fatal(err)
	}
	u.idle()
}

func TestThePaletteFindsCommandsConstraintsClipsAndBones(t *testing.T) {
	u := open(t, bareDemo(t))
	u.Key("ctrl+p")
	for _, c := range u.Commands() {
		if c.Name != "Find a command…" && !u.Shows(c.Name+" "+c.Shortcut()) {
			t.Errorf("the palette lacks %q, or its shortcut", c.Name)
		}
	}
	u.Type("sel")
	u.Snap("palette")
	u.Key("Escape")
	if u.InDialog() {
		t.Fatal("Escape left the palette open")
	}
	u.find("tail_1")
	u.find("chain select")
	u.moves("a spring from the palette", "tail_8", func() { u.find("add spring") })
	if stacks := u.Doc.Rig().Stacks; len(stacks) != 1 || len(stacks[0].Bones) != 8 {
		t.Errorf("the rig is %s", u.Doc.Rig().Encode())
	}
	wanted := (u.Doc.Playback.Clip() + 1) % len(u.Doc.Playback.Clips())
	u.find(widget.ClipNames(u.Doc)[wanted])
	if u.Doc.Playback.Clip() != wanted {
		t.Errorf("clip %d plays, not %d", u.Doc.Playback.Clip(), wanted)
	}
	u.Key("F3")
	u.Type("bone tail_")
	u.Key("Down", "Return")
	u.Key("F3")
	u.Click("Results/Edit Undo")
	if !slices.Equal(u.Doc.Selection.Names(), []string{"tail_2"}) || u.Doc.File.Dirty() {
		t.Errorf("selected %v, with %s", u.Doc.Selection.Names(), u.Doc.Rig().Encode())
	}
}

func TestTheSheetListsEveryShortcut(t *testing.T) {
	u := open(t, "demo")
	u.Key("F1")
	lines := u.Texts("Shortcuts/List")
	for _, c := range u.Commands() {
		for _, chord := range c.Keys {
			if !slices.ContainsFunc(lines, func(line string) bool {
				return strings.HasPrefix(line, c.Name+" ") && strings.Contains(line, shell.ChordName(chord))
			}) {
				t.Errorf("the sheet lacks %s for %q", shell.ChordName(chord), c.Name)
			}
		}
	}
	u.Snap("sheet")
	u.Click("Shortcuts/Search")
	u.Type("redo")
	if len(u.Texts("Shortcuts/List")) != 2 {
		t.Errorf("searching leaves %q", u.Texts("Shortcuts/List"))
	}
}

func TestMayaNavigationIsRemembered(t *testing.T) {
	u := open(t, "demo")
	u.menu("Maya navigation")
	u.restart()
	u.Resize(1280, 720, 1)
	camera, from := &u.viewport.Scene.Camera, u.Find("Scene").At(0.1, 0.8)
	drag := func(button uitest.Button) func() { return func() { u.Drag(button, from, from.Add(kit.XY(60, 0))) } }
	before := *camera
	drag(uitest.Left)()
	if *camera != before {
		t.Error("a drag without Alt moved the camera")
	}
	u.Holding("alt", drag(uitest.Left))
	if camera.Yaw == before.Yaw || camera.Target != before.Target {
		t.Error("Alt+drag did not orbit")
	}
	before = *camera
	u.Holding("alt", drag(uitest.Middle))
	if camera.Yaw != before.Yaw || camera.Target == before.Target {
		t.Error("Alt+middle drag did not pan")
	}
	u.Holding("alt", drag(uitest.Right))
	if camera.Distance >= before.Distance {
		t.Error("Alt+right drag did not move in")
	}
}

func TestAStackIsPastedOntoAnotherChain(t *testing.T) {
	u := open(t, bareDemo(t))
	u.Key("ctrl+v")
	u.Sees("holds no constraints")
	u.springTheTail()
	u.Fill("Spring/Damping", "0.25")
	u.addConstraint("Delay")
	u.Key("ctrl+c")
	var text string
	u.Do(func() { text = imgui.ClipboardText() })
	copied, err := rig.Decode([]byte(text), "the clipboard")
	if err != nil || !rig.Same(copied.Stacks, u.Doc.Rig().Stacks) {
		t.Fatalf("the clipboard holds %s (%v)", text, err)
	}
	u.find("head")
	u.Key("ctrl+v")
	u.Sees("Pasted 2 constraints from 8 bones onto 1 other.")
	stacks := u.Doc.Rig().Stacks
	if len(stacks) != 2 || !rig.Same(stacks[1].Constraints, stacks[0].Constraints) || stacks[1].Bones[0] != "head" {
		t.Fatalf("pasting gave %s", u.Doc.Rig().Encode())
	}
	u.Click("Spring/More", "Actions/Copy")
	u.Key("ctrl+shift+v")
	if got := u.Doc.Rig().Stacks[1].Constraints; !rig.Same(got, copied.Stacks[0].Constraints[:1]) {
		t.Errorf("pasting one constraint over the stack gave %s", u.Doc.Rig().Encode())
	}
}

func TestTheHistoryGoesBackAndForward(t *testing.T) {
	u := open(t, bareDemo(t))
	u.Click("History tab")
	u.Sees("No edits yet")
	u.springTheTail()
	u.DragBy("Spring/Damping", -30, 0)
	last := u.Doc.Rig()
	if steps := u.Texts("History/Steps"); len(steps) != 3 {
		t.Fatalf("a drag should be one step: %q", steps)
	}
	u.Click("Steps/1")
	u.Snap("history")
	u.Click("Steps/0")
	if u.Doc.File.Dirty() {
		t.Error("the first step is not the rig as opened")
	}
	u.Click("Steps/2")
	if u.Doc.Rig() != last {
		t.Error("the last step did not come back")
	}
}

func TestRandomEditsAllUndoneGiveTheFirstRig(t *testing.T) {
	u, random := open(t, "demo"), rand.New(rand.NewPCG(5, 7))
	first := u.Doc.Rig().Encode()
	bones, types := u.Doc.Names(rig.RefersToNode), rig.Types()
	// onAny acts on one of the Stack panel's widgets.
	onAny := func(wanted func(kit.Item) bool, act func(at imgui.Vec2)) {
		items := slices.DeleteFunc(kit.Items(), func(item kit.Item) bool {
			return !strings.HasPrefix(item.Path, "Stack/") || item.Label ||
				item.Disabled || !item.Clip.Contains(item.Area.Center()) || !wanted(item)
		})
		if len(items) > 0 {
			act(items[random.IntN(len(items))].Area.Center())
		}
	}
	click := func(name string) func() {
		return func() {
			onAny(func(item kit.Item) bool { return strings.HasSuffix(item.Path, name) },
				func(at imgui.Vec2) { u.ClickAt(uitest.Left, at) })
		}
	}
	edits := []func(){
		func() { u.find("bone " + bones[random.IntN(len(bones))]); u.Key("l", "ctrl+v") },
		func() { u.Key("a"); u.find("stack tail"); u.find("add " + types[random.IntN(len(types))].Label) },
		func() {
			onAny(func(item kit.Item) bool { return item.Number }, func(at imgui.Vec2) {
				u.Drag(uitest.Left, at, at.Add(kit.XY(float32(20+random.IntN(40)), 0)))
			})
		},
		click("/Mute"), click("/Remove"), click("/Remove stack"),
		func() { u.Key("ctrl+c", "ctrl+v") },
		func() { u.Key("ctrl+z", "ctrl+z", "ctrl+y") },
		func() { u.Key("i") },
		func() { u.find("add control"); u.Click("Stack tab") },
	}
	u.find("stack tail")
	u.Key("ctrl+c")
	for range 30 {
		edits[random.IntN(len(edits))]()
		if u.InDialog() { // the palette had nothing to run
			u.Key("Escape")
		}
		u.idle()
	}
	names, done := u.Doc.History.List()
	if done < 10 || bytes.Equal(u.Doc.Rig().Encode(), first) {
		t.Fatalf("too little was edited: %q", names)
	}
	u.Key(slices.Repeat([]string{"ctrl+z"}, done)...)
	if got := u.Doc.Rig().Encode(); !bytes.Equal(got, first) || u.Doc.File.Dirty() || u.Doc.Problem() != nil {
		t.Errorf("after undoing %q the rig is\n%s", names, got)
	}
}

func TestEveryFieldHasATooltip(t *testing.T) {
	u, seen, units := open(t, bareDemo(t)), map[string]bool{}, false
	check := func() {
		u.Frames(3)
		for _, item := range kit.Items() {
			if !item.Field || seen[item.Path] {
				continue
			}
			seen[item.Path] = true
			if item.Help == "" {
				t.Errorf("%s has no tooltip", item.Path)
			}
			units = units || strings.Contains(item.Help, "In hertz.")
		}
	}
	u.springTheTail()
	u.Hover("Spring/Damping")
	u.Sees("In the file: damping")
	for _, p := range u.Panels() {
		u.Do(func() { u.ShowPanel(p.Title) })
		check()
	}
	for _, kind := range rig.Types() {
		u.Do(func() {
			edits.AddConstraint(u.Doc, kind)
			u.ShowLastConstraint()
		})
		check()
		u.Do(u.Doc.History.Undo)
	}
	for _, name := range []string{
		"Add control", "Add property", "New layered mix", "New blend space", "New sequence", "Export…",
	} {
		u.Do(u.Command(name).Run)
		u.idle()
		check()
	}
	if len(seen) < 60 || !units {
		t.Errorf("%d fields were seen; a frequency's tooltip gave its unit: %v", len(seen), units)
	}
}
