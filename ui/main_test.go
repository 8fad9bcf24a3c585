package ui

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/assets/demo"
	"sinew/solver/anim"
	"sinew/solver/testenv"
	"sinew/ui/internal/platform"
	"sinew/ui/internal/uitest"
)

func TestMain(m *testing.M) { os.Exit(uitest.Main(m)) }

// user is a driver, and the window that it drives.
type user struct {
	*uitest.Driver
	*window
	t *testing.T
}

// open shows a model or a rig, paused at the start of its clip, with nothing selected.
func open(t *testing.T, path string) *user {
	t.Helper()
	u := openAsItIs(t, path)
	u.Do(func() { u.Doc.Selection.Set() })
	return u
}

// openAsItIs is open with the selection that the window starts with.
func openAsItIs(t *testing.T, path string) *user {
	t.Helper()
	doc, err := app.Open(t.Context(), app.Source{Path: path})
	if err != nil {
		t.Fatal(err)
	}
	u := &user{t: t}
	u.Driver = uitest.Start(t, func(native *platform.Window) (uitest.Client, error) {
		u.window, err = newWindow(native, doc)
		doc.Playback.SetPlaying(false)
		return u.window, err
	})
	u.idle()
	return u
}

// bareDemo writes the demo's model, with no rig, into a new folder, and returns its path.
func bareDemo(t *testing.T) string {
	t.Helper()
	return write(t, t.TempDir(), "fox.glb", demo.GLB())
}

// sharedModel returns the path of a sample model, or skips the test.
func sharedModel(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(testenv.Shared(t, "models", name))
	if err != nil {
		t.Fatal(err)
	}
	return write(t, t.TempDir(), name, data)
}

func write(t testing.TB, folder, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// idle waits for every background job.
func (u *user) idle() {
	u.t.Helper()
	u.Until("background jobs", func() bool { return len(u.Jobs.Running()) == 0 })
	u.Frames(2)
}

// menu runs a command from the menu bar.
func (u *user) menu(name string) {
	u.t.Helper()
	menu := u.Command(name).Menu
	u.Click(menu, menu+"/"+name)
}

// addConstraint adds a constraint, by its label, to the selection's stack.
func (u *user) addConstraint(label string) {
	u.t.Helper()
	u.Click("Stack/Add constraint", "Add constraint/"+label)
	u.idle()
}

func (u *user) node(name string) int {
	u.t.Helper()
	node, err := u.Doc.Skeleton().Find(name)
	if err != nil {
		u.t.Fatal(err)
	}
	return node
}

// tip returns where a bone ends now, once every edit is solved.
func (u *user) tip(name string) anim.Vec3 {
	u.t.Helper()
	u.idle()
	_, tail := u.viewport.Ends(u.node(name))
	return tail
}

// moves checks that an action changes the path that the tip of a bone takes through the clip.
func (u *user) moves(what, bone string, act func()) {
	u.t.Helper()
	path := func() (points [12]anim.Vec3) {
		u.idle()
		player, node := u.Doc.Preview.Run().NewPlayer(), u.node(bone)
		start, end := u.Doc.Playback.Span()
		for i := range points {
			player.Seek(start + (end-start)*float64(i)/float64(len(points)))
			points[i] = player.World()[node].Point(u.Doc.Skeleton().Nodes[node].Tail)
		}
		return points
	}
	before, moved := path(), 0.0
	act()
	for i, point := range path() {
		moved = max(moved, point.Dist(before[i]))
	}
	if moved < u.Doc.Skeleton().Size()/1000 {
		u.t.Errorf("%s moved %s by only %g", what, bone, moved)
	}
}

// boneOnScreen returns where the middle of a bone, or a control, is in the window.
func (u *user) boneOnScreen(name string) imgui.Vec2 {
	u.t.Helper()
	head, tail := u.viewport.Ends(u.node(name))
	at, _ := u.viewport.OnScreen(head.Lerp(tail, 0.5))
	return at
}
