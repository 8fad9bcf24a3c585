package app

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"sinew/assets"
	"sinew/solver/parallel"
	"sinew/solver/rig"
)

// autosaveGap is the least time between two writes, and so about the most work that can be lost.
const autosaveGap = time.Second

// Autosave keeps a document's unsaved edits in a recovery file of its own, written in the
// background. A lock tells other windows that this one is alive.
type Autosave struct {
	path string
	wake func()
	last draft // belongs to the goroutine that draws

	mu      sync.Mutex // guards the three below
	pending *draft
	timer   *time.Timer
	trouble error

	writing sync.Mutex // guards the files, and the two below
	lock    *flock.Flock
	failing bool
}

// draft is what to keep. With no rig there is nothing.
type draft struct {
	rig    *rig.Rig
	own    func(*rig.Rig, string) *rig.Rig
	header Recovery
}

// NewAutosave returns one that writes into a folder. Wake is called, from any goroutine, when
// [Autosave.Keep] has a failure to report.
func NewAutosave(folder string, wake func()) *Autosave {
	return &Autosave{path: filepath.Join(folder, rand.Text()[:12]+rig.Extension), wake: wake}
}

// Keep notes a document's state, and never waits. Call it after each frame. It reports, once,
// that writing has begun to fail.
func (a *Autosave) Keep(d *Document) error {
	var next draft
	if d.File.Dirty() {
		next.rig = d.Rig()
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if next.rig != a.last.rig {
		next.own, next.header = d.origin.own, Recovery{
			Model: absolute(d.model.Path), Rig: absolute(d.File.path), Base: absolute(d.File.rigPath()),
			AllowOutside: d.origin.options.AllowOutside, Time: time.Now(),
		}
		a.last = next
		if a.pending == nil {
			a.timer = time.AfterFunc(autosaveGap, a.flushUnattended)
		}
		a.pending = &next
	}
	trouble := a.trouble
	a.trouble = nil
	return trouble
}

// Flush writes now what Keep last noted. It returns the recovery file, or "" if none is needed.
func (a *Autosave) Flush() (path string, err error) {
	a.writing.Lock()
	defer a.writing.Unlock()
	a.mu.Lock()
	next := a.pending
	a.pending = nil
	if a.timer != nil {
		a.timer.Stop()
	}
	a.mu.Unlock()
	switch {
	case next == nil && a.failing:
		return "", fmt.Errorf("cannot write %s", a.path)
	case next == nil:
	case next.rig == nil:
		a.remove()
	default:
		if err := a.write(next); err != nil {
			a.report(err)
			return "", err
		}
		a.failing = false
	}
	if a.lock == nil {
		return "", nil
	}
	return a.path, nil
}

// flushUnattended runs on the timer's goroutine, and leaves an error or a panic for Keep to report.
func (a *Autosave) flushUnattended() {
	if fault := parallel.Catch(func() { _, _ = a.Flush() }); fault != nil {
		a.writing.Lock()
		defer a.writing.Unlock()
		a.report(fmt.Errorf("a fault in Sinew (%w); please report it", fault))
	}
}

func (a *Autosave) report(err error) {
	if !a.failing {
		a.mu.Lock()
		a.failing, a.trouble = true, fmt.Errorf("autosave is not working, so save often: %w", err)
		a.mu.Unlock()
		a.wake()
	}
}

func (a *Autosave) write(d *draft) error {
	if err := os.MkdirAll(filepath.Dir(a.path), 0o700); err != nil {
		return err
	}
	if a.lock == nil {
		a.lock = flock.New(a.path + lockEnding)
		_ = a.lock.Lock() // autosave is worth having on a disk without locks
	}
	header, err := json.Marshal(d.header)
	if err != nil {
		return err
	}
	return assets.WriteFile(a.path,
		slices.Concat([]byte(recoveryMark), header, []byte("\n"), d.own(d.rig, d.header.Base).Encode()))
}

func (a *Autosave) remove() {
	a.failing = false
	if a.lock != nil {
		_ = os.Remove(a.path) // before the lock goes, so that no other window offers it
		a.unlock()
	}
}

func (a *Autosave) unlock() {
	if a.lock != nil {
		_ = a.lock.Close() // nothing was written to it
		_ = os.Remove(a.path + lockEnding)
		a.lock = nil
	}
}

// Close ends it. Unless the user chose to drop their edits, the file stays for [Recoveries].
func (a *Autosave) Close(drop bool) {
	if drop {
		a.mu.Lock()
		a.pending = &draft{}
		a.mu.Unlock()
	}
	_, _ = a.Flush() // no one is left to tell
	a.writing.Lock()
	defer a.writing.Unlock()
	a.unlock()
}
