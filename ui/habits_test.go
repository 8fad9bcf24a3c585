package ui

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/uitest"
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
		u.native.Reset()
		u.window, err = newWindow(u.native, u.doc)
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
	for _, c := range u.commands {
		if c.name != paletteCommand && !u.Shows(c.name+" "+c.shortcut()) {
			t.Errorf("the palette lacks %q, or its shortcut", c.name)
		}
	}
	u.Type("sel")
	u.Snap("palette")
	u.Key("Escape")
	if len(u.dialogs) > 0 {
		t.Fatal("Escape left the palette open")
	}
	u.find("tail_1")
	u.find("chain select")
	u.moves("a spring from the palette", "tail_8", func() { u.find("add spring") })
	if stacks := u.doc.Rig().Stacks; len(stacks) != 1 || len(stacks[0].Bones) != 8 {
		t.Errorf("the rig is %s", u.doc.Rig().Encode())
	}
	wanted := (u.doc.Clip() + 1) % len(u.doc.Clips())
	if u.find(u.clipNames()[wanted]); u.doc.Clip() != wanted {
		t.Errorf("clip %d plays, not %d", u.doc.Clip(), wanted)
	}
	u.Key("F3")
	u.Type("bone tail_")
	u.Key("Down", "Return")
	u.Key("F3")
	u.Click("Results/Edit Undo")
	if !slices.Equal(u.doc.SelectedNames(), []string{"tail_2"}) || u.doc.Dirty() {
		t.Errorf("selected %v, with %s", u.doc.SelectedNames(), u.doc.Rig().Encode())
	}
}

func TestTheSheetListsEveryShortcut(t *testing.T) {
	u := open(t, "demo")
	u.Key("F1")
	lines := u.Texts("Shortcuts/List")
	for _, c := range u.commands {
		for _, chord := range c.keys {
			if !slices.ContainsFunc(lines, func(line string) bool {
				return strings.HasPrefix(line, c.name+" ") && strings.Contains(line, chordName(chord))
			}) {
				t.Errorf("the sheet lacks %s for %q", chordName(chord), c.name)
			}
		}
	}
	u.Snap("sheet")
	u.Click("Shortcuts/Search")
	if u.Type("redo"); len(u.Texts("Shortcuts/List")) != 2 {
		t.Errorf("searching leaves %q", u.Texts("Shortcuts/List"))
	}
}

func TestMayaNavigationIsRemembered(t *testing.T) {
	u := open(t, "demo")
	u.menu("Maya navigation")
	u.restart()
	u.Resize(1280, 720, 1)
	camera, from := &u.viewport.scene.Camera, u.Find("Scene").At(0.1, 0.8)
	drag := func(button uitest.Button) func() { return func() { u.Drag(button, from, from.Add(kit.XY(60, 0))) } }
	before := *camera
	if drag(uitest.Left)(); *camera != before {
		t.Error("a drag without Alt moved the camera")
	}
	if u.Holding("alt", drag(uitest.Left)); camera.Yaw == before.Yaw || camera.Target != before.Target {
		t.Error("Alt+drag did not orbit")
	}
	before = *camera
	if u.Holding("alt", drag(uitest.Middle)); camera.Yaw != before.Yaw || camera.Target == before.Target {
		t.Error("Alt+middle drag did not pan")
	}
	if u.Holding("alt", drag(uitest.Right)); camera.Distance >= before.Distance {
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
	if err != nil || !rig.Same(copied.Stacks, u.doc.Rig().Stacks) {
		t.Fatalf("the clipboard holds %s (%v)", text, err)
	}
	u.find("head")
	u.Key("ctrl+v")
	u.Sees("Pasted 2 constraints from 8 bones onto 1 other.")
	if stacks := u.doc.Rig().Stacks; len(stacks) != 2 || !rig.Same(stacks[1].Constraints, stacks[0].Constraints) || stacks[1].Bones[0] != "head" {
		t.Fatalf("pasting gave %s", u.doc.Rig().Encode())
	}
	u.Click("Spring/More", "Actions/Copy")
	u.Key("ctrl+shift+v")
	if got := u.doc.Rig().Stacks[1].Constraints; !rig.Same(got, copied.Stacks[0].Constraints[:1]) {
		t.Errorf("pasting one constraint over the stack gave %s", u.doc.Rig().Encode())
	}
}

func TestTheHistoryGoesBackAndForward(t *testing.T) {
	u := open(t, bareDemo(t))
	u.Click("History tab")
	u.Sees("No edits yet")
	u.springTheTail()
	u.DragBy("Spring/Damping", -30, 0)
	last := u.doc.Rig()
	if steps := u.Texts("History/Steps"); len(steps) != 3 {
		t.Fatalf("a drag should be one step: %q", steps)
	}
	u.Click("Steps/1")
	u.Snap("history")
	if u.Click("Steps/0"); u.doc.Dirty() {
		t.Error("the first step is not the rig as opened")
	}
	if u.Click("Steps/2"); u.doc.Rig() != last {
		t.Error("the last step did not come back")
	}
}

func TestRandomEditsAllUndoneGiveTheFirstRig(t *testing.T) {
	u, random := open(t, "demo"), rand.New(rand.NewPCG(5, 7))
	first := u.doc.Rig().Encode()
	bones, types := u.doc.Names(rig.RefersToNode), rig.Types()
	// onAny acts on one of the Stack panel's widgets.
	onAny := func(wanted func(kit.Item) bool, act func(at imgui.Vec2)) {
		items := slices.DeleteFunc(kit.Items(), func(item kit.Item) bool {
			return !strings.HasPrefix(item.Path, "Stack/") || item.Label || item.Disabled || !item.Clip.Contains(item.Area.Center()) || !wanted(item)
		})
		if len(items) > 0 {
			act(items[random.IntN(len(items))].Area.Center())
		}
	}
	click := func(name string) func() {
		return func() {
			onAny(func(item kit.Item) bool { return strings.HasSuffix(item.Path, name) }, func(at imgui.Vec2) { u.ClickAt(uitest.Left, at) })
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
		if edits[random.IntN(len(edits))](); len(u.dialogs) > 0 { // the palette had nothing to run
			u.Key("Escape")
		}
		u.idle()
	}
	names, done := u.doc.History()
	if done < 10 || bytes.Equal(u.doc.Rig().Encode(), first) {
		t.Fatalf("too little was edited: %q", names)
	}
	u.Key(slices.Repeat([]string{"ctrl+z"}, done)...)
	if got := u.doc.Rig().Encode(); !bytes.Equal(got, first) || u.doc.Dirty() || u.doc.Problem() != nil {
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
			if seen[item.Path] = true; item.Help == "" {
				t.Errorf("%s has no tooltip", item.Path)
			}
			units = units || strings.Contains(item.Help, "In hertz.")
		}
	}
	u.springTheTail()
	u.Hover("Spring/Damping")
	u.Sees("In the file: damping")
	for _, p := range u.panels {
		u.Do(func() { u.showPanel(p.title) })
		check()
	}
	for _, kind := range rig.Types() {
		u.Do(func() {
			u.doc.AddConstraint(kind)
			u.stack.showLastConstraint()
		})
		check()
		u.Do(u.doc.Undo)
	}
	for _, name := range slices.Concat([]string{"Add control", "Add property"}, newMixCommands, []string{"Export…"}) {
		u.Do(u.command(name).run)
		u.idle()
		check()
	}
	if len(seen) < 60 || !units {
		t.Errorf("%d fields were seen; a frequency's tooltip gave its unit: %v", len(seen), units)
	}
}
