package ui

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/assets/demo"
	"sinew/solver/testenv"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/uitest"
)

var (
	monkeySeed   = flag.Uint64("monkey.seed", 1, "the seed of TestMonkey")
	monkeyInputs = flag.Int("monkey.inputs", 500,
		"how many clicks, drags and keys TestMonkey makes; make monkey asks for 10,000")
)

// monkey uses the window at random. It keeps away from paths, so that it writes only beside its model.
type monkey struct {
	*user
	random *rand.Rand
	chords []string
	recent []string // what it last did, for a failure's report
}

func TestMonkey(t *testing.T) {
	path := bareDemo(t)
	write(t, filepath.Dir(path), "fox.rig.json", demo.Rig())
	t.Chdir(filepath.Dir(path))
	m := &monkey{user: open(t, path), random: rand.New(rand.NewPCG(*monkeySeed, 0))}
	m.chords = strings.Fields(`Escape Escape Return space Up Down Left Right Home Delete BackSpace F1 comma period minus
		0 1 3 5 7 9 a b c d e f g i k l n q r s t w x shift+d
		ctrl+a ctrl+c ctrl+v ctrl+d ctrl+e ctrl+m ctrl+p ctrl+s ctrl+z ctrl+z ctrl+shift+z`)
	defer func() {
		if t.Failed() {
			t.Logf("its last inputs:\n%s", strings.Join(m.recent, "\n"))
		}
	}()
	edits := map[string]bool{}
	for input := range *monkeyInputs {
		did := m.act()
		m.recent = append(m.recent[max(len(m.recent)-20, 0):], fmt.Sprint(input, ": ", did))
		edits[m.Doc.History.UndoName()], m.Quitting = true, false
		if input%100 == 0 {
			m.Screenshot() // frames are otherwise laid out and not painted
		}
	}
	t.Logf("%d inputs made %d kinds of edit", *monkeyInputs, len(edits))
	if len(edits) < *monkeyInputs/200 {
		t.Error("it got stuck somewhere")
	}
}

func (m *monkey) act() (did string) {
	if m.Has("File name") {
		m.Key("Escape")
		return "left a file dialog"
	}
	item := m.pick()
	at, choice := item.Area.At(0.1+0.8*m.random.Float32(), 0.2+0.6*m.random.Float32()), m.random.IntN(100)
	if slices.ContainsFunc(kit.Items(), func(i kit.Item) bool {
		return strings.HasSuffix(i.Path, "Output") && i.Area.Inset(-4, -4).Contains(at)
	}) {
		choice = 99
	}
	switch {
	case choice < 55:
		m.Flick(uitest.Left, at, at)
		return "clicked " + item.Path
	case choice < 58:
		m.Flick(uitest.Right, at, at)
		return "right-clicked " + item.Path
	case choice < 73:
		by := imgui.Vec2{X: float32(m.random.NormFloat64() * 70), Y: float32(m.random.NormFloat64() * 30)}
		m.Flick([]uitest.Button{uitest.Left, uitest.Left, uitest.Left, uitest.Middle, uitest.Right}[m.random.IntN(5)],
			at, at.Add(by))
		return fmt.Sprint("dragged ", item.Path, " by ", by)
	case choice < 75:
		m.Scroll(m.random.IntN(2)*4 - 2)
		return "scrolled"
	}
	chord := m.chords[m.random.IntN(len(m.chords))]
	m.Key(chord)
	return "pressed " + chord
}

// pick chooses a widget, giving each panel or menu the same chance however many it holds, and
// favouring whatever has just opened on top.
func (m *monkey) pick() kit.Item {
	var groups [][]kit.Item
	for _, item := range kit.Items() {
		if item.Label || item.Disabled || !item.Clip.Contains(item.Area.Center()) {
			continue
		}
		if last := len(groups) - 1; last >= 0 && groups[last][0].Clip == item.Clip {
			groups[last] = append(groups[last], item)
		} else {
			groups = append(groups, []kit.Item{item})
		}
	}
	group := groups[m.random.IntN(len(groups))]
	if m.InDialog() && m.random.IntN(4) > 0 {
		group = groups[len(groups)-1-m.random.IntN(min(len(groups), 4))]
	} else if menu := slices.IndexFunc(groups, func(g []kit.Item) bool { return g[0].InPopup }); menu >= 0 &&
		m.random.IntN(6) > 0 {
		group = groups[menu]
	}
	return group[m.random.IntN(len(group))]
}

func TestOpeningAHundredModelsLeaksNothing(t *testing.T) {
	paths := []string{bareDemo(t), "demo"}
	if testenv.HasShared() {
		paths = append(paths, testenv.SharedGlob(t, "models/*.glb")...)
	}
	u := open(t, paths[0])
	show := func(path string) {
		before := u.Doc
		u.Do(func() { u.files.Open(path) })
		u.Until(path, func() bool { return u.Doc != before })
		u.Doc.Playback.SetPlaying(false)
		u.idle()
	}
	inUse := func() (objects int, bytes uint64) {
		show(paths[0])
		u.Screenshot()
		runtime.GC()
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		return u.viewport.Renderer.LiveObjects(), memory.HeapAlloc
	}
	for _, path := range paths { // buffers that are reused grow to suit the largest
		show(path)
	}
	objects, bytes := inUse()
	for i := range 100 {
		show(paths[i%len(paths)])
	}
	// The smallest thing that could be kept, a demo's file, is about 1 MB.
	if nowObjects, nowBytes := inUse(); nowObjects != objects || nowBytes > bytes+512<<10 {
		t.Errorf("it went from %d GL objects and %d bytes to %d and %d", objects, bytes, nowObjects, nowBytes)
	}
}
