// Package uitest drives a real window with real mouse and key events, under its own X server.
//
// The window runs in the test's process, and only when the test asks: each action sends events
// with xdotool, then runs frames until the window has dealt with them. Between actions nothing
// moves, so a test may read the window's state directly. Frames are 1/60 s apart on the window's
// clock however slow the machine is.
package uitest

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"sinew/ui/internal/kit"
	"sinew/ui/internal/platform"
)

// session is the window that a package's tests share.
var session struct {
	calls   chan func() // run on the main thread
	window  *platform.Window
	missing string // the program that is not installed
	err     error
}

// Main runs a package's tests. Call it from TestMain.
func Main(m *testing.M) int {
	settings, err := os.MkdirTemp("", "sinew-settings")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer os.RemoveAll(settings)
	os.Setenv("XDG_CONFIG_HOME", settings)

	stop := openWindow()
	defer stop()
	session.calls = make(chan func())
	var code int
	go func() {
		code = m.Run()
		close(session.calls)
	}()
	for call := range session.calls {
		call()
	}
	return code
}

func openWindow() (stop func()) {
	for _, program := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(program); err != nil {
			session.missing = program
			return func() {}
		}
	}
	// With -terminate the server goes when the window does, even if a test crashes.
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "2560x1440x24", "-nolisten", "tcp", "-terminate")
	session.err = startServer(server)
	if session.err == nil {
		session.window, session.err = platform.Open("Sinew", defaultWidth, defaultHeight)
	}
	kit.Record(true)
	return func() {
		if session.window != nil {
			session.window.Close()
		}
		if server.Process != nil {
			_ = server.Process.Signal(os.Interrupt) // it may have gone already
			_ = server.Wait()
		}
	}
}

func startServer(server *exec.Cmd) error {
	output, err := server.StdoutPipe()
	if err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		return fmt.Errorf("starting Xvfb: %w", err)
	}
	return os.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
}

// onMain runs a function on the thread that owns the window, and waits for it.
func onMain(call func()) {
	done := make(chan struct{})
	session.calls <- func() {
		call()
		close(done)
	}
	<-done
}
