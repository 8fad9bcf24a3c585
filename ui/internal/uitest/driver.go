package uitest

import (
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/solver/testenv"
	"sinew/ui/internal/platform"
)

const (
	defaultWidth, defaultHeight = 1280, 720
	frameTime                   = 1.0 / 60
	// patience is how long a wait may take. Only a failing test spends it.
	patience = 90 * time.Second
)

// Client is a window's contents under test.
type Client interface {
	platform.Client
	// Close stops its jobs and frees its OpenGL objects.
	Close()
}

// Driver is a user at the window.
type Driver struct {
	t      testing.TB
	client Client
	// Clicks counts the presses of mouse buttons so far.
	Clicks int
}

// Start shows a client in the shared window, at 1280×720, until the test ends.
// If the test fails, a screenshot is saved and its path logged.
func Start(t testing.TB, open func(*platform.Window) (Client, error)) *Driver {
	t.Helper()
	if session.missing != "" {
		testenv.Missing(t, "the program "+session.missing)
	}
	if session.err != nil {
		t.Fatal(session.err)
	}
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	d := &Driver{t: t}
	var err error
	onMain(func() {
		imgui.CurrentIO().SetConfigErrorRecoveryEnableAssert(true)
		d.client, err = open(session.window)
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.finish)
	d.Resize(defaultWidth, defaultHeight, 1)
	d.MoveTo(imgui.Vec2{X: defaultWidth / 2, Y: 4})
	d.MoveTo(imgui.Vec2{X: defaultWidth / 2, Y: 2})
	return d
}

func (d *Driver) finish() {
	if d.t.Failed() {
		if file, err := os.CreateTemp("", "sinew-failure-*.png"); err == nil {
			file.Close()
			d.SaveScreenshot(file.Name())
			d.t.Logf("the window at the end: %s", file.Name())
		}
		d.xdotool("mouseup", "1", "mouseup", "2", "mouseup", "3", "keyup", "ctrl", "keyup", "shift", "keyup", "alt")
	}
	onMain(func() {
		d.client.Close()
		session.window.Reset()
	})
}

// Resize sets the window's size in pixels, and the interface's scale.
func (d *Driver) Resize(width, height int, scale float64) {
	d.t.Setenv("SINEW_SCALE", strconv.FormatFloat(scale, 'g', -1, 64))
	onMain(func() { session.window.Resize(width, height) })
	d.Settle()
}

// Do runs a function on the window's thread, as OpenGL and ImGui need, then settles.
// The function must not call the test's Fatal.
func (d *Driver) Do(call func()) {
	onMain(call)
	d.Settle()
}

// Frames runs some frames.
func (d *Driver) Frames(count int) {
	for range count {
		d.Advance(frameTime)
	}
}

// Advance runs one frame, some seconds after the last.
func (d *Driver) Advance(seconds float64) {
	onMain(func() { d.client.Frame(seconds, false) })
}

// Settle runs frames until every event has been handled and laid out.
func (d *Driver) Settle() {
	onMain(func() {
		session.window.Sync()
		for range 1000 {
			d.client.Frame(frameTime, false)
			if !session.window.Unsettled() {
				break
			}
		}
	})
	d.Frames(2)
}

// Until runs frames until a condition holds, and fails the test if it never does.
func (d *Driver) Until(what string, holds func() bool) {
	d.t.Helper()
	if !d.eventually(holds) {
		d.t.Fatalf("gave up waiting for %s", what)
	}
}

func (d *Driver) eventually(holds func() bool) bool {
	limit := patience
	if seconds, err := strconv.Atoi(os.Getenv("SINEW_TEST_PATIENCE")); err == nil {
		limit = time.Duration(seconds) * time.Second
	}
	for deadline := time.Now().Add(limit); !holds(); {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(5 * time.Millisecond) // leaves the processor to background jobs
		d.Advance(frameTime / 16)        // little time passes, so messages do not expire unseen
	}
	return true
}

// RunLoop hands the window to its real event loop until the client given is done.
func (d *Driver) RunLoop(client platform.Client) {
	onMain(func() { session.window.Run(client) })
}

// Replace makes the driver drive another client, as after a restart. The old one must be closed.
func (d *Driver) Replace(client Client) { d.client = client }
