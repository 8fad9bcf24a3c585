package app

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"

	"sinew/solver/parallel"
)

const (
	// quietTime is how long files must stay as they are before they count as written.
	quietTime = 250 * time.Millisecond
	// pollTime is how often they are looked at where no event comes: on a network drive, or in a
	// folder that was deleted and made again.
	pollTime = 2 * time.Second
)

// stamps holds the state of some files by absolute path: nil for one that is not there.
type stamps map[string]fs.FileInfo

func stampFiles(paths ...string) stamps {
	s := stamps{}
	for _, path := range paths {
		if absolute, err := filepath.Abs(path); err == nil {
			s[absolute], _ = os.Stat(absolute)
		}
	}
	return s
}

// with puts back the earlier state of any of its files.
func (s stamps) with(earlier stamps) stamps {
	for path, info := range earlier {
		if _, held := s[path]; held {
			s[path] = info
		}
	}
	return s
}

func (s stamps) now() stamps { return stampFiles(slices.Collect(maps.Keys(s))...) }

func (s stamps) equal(other stamps) bool {
	return maps.EqualFunc(s, other, func(a, b fs.FileInfo) bool {
		if a == nil || b == nil {
			return a == nil && b == nil
		}
		return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && os.SameFile(a, b)
	})
}

// Watcher tells when a document's files have been written, and the writer has finished.
type Watcher struct {
	wake    func()
	changed atomic.Bool
	fault   atomic.Pointer[parallel.Panic]
	stop    context.CancelFunc
	paths   []string
}

// NewWatcher returns a watcher of no files. Wake is called, from any goroutine, when they change.
func NewWatcher(wake func()) *Watcher { return &Watcher{wake: wake, stop: func() {}} }

// Changed reports, once, that it is time for [Document.Reload]. Call it in each frame: it follows
// the document as that gains files. A panic on the watching goroutine is raised again here.
func (w *Watcher) Changed(d *Document) bool {
	if fault := w.fault.Swap(nil); fault != nil {
		panic(fault)
	}
	paths := slices.Concat(d.File.modelFiles(), d.File.rigFiles(), d.Rig().BaseFiles())
	if !slices.Equal(paths, w.paths) {
		w.stop()
		d.File.stampNewFiles()
		ctx, stop := context.WithCancel(context.Background())
		w.paths, w.stop = paths, stop
		known := stampFiles(paths...).with(d.origin.stamps)
		go func() {
			if fault := parallel.Catch(func() { w.watch(ctx, known) }); fault != nil {
				w.fault.Store(fault)
				w.wake()
			}
		}()
		return d.File.ChangedOnDisk() || d.Rig().BaseChanged()
	}
	return !d.editing.Running() && w.changed.Swap(false) // a reload would cancel the edit
}

// Close stops watching.
func (w *Watcher) Close() { w.stop() }

func (w *Watcher) watch(ctx context.Context, reported stamps) {
	var events <-chan fsnotify.Event
	var faults <-chan error
	if notifier, err := fsnotify.NewWatcher(); err == nil { // without one, polling does the job
		defer notifier.Close()
		events, faults = notifier.Events, notifier.Errors
		for path := range reported {
			// Folders are watched, since many programs save by renaming another file into place.
			_ = notifier.Add(filepath.Dir(path))
		}
	}
	seen, timer := reported, time.NewTimer(0)
	for {
		select {
		case <-ctx.Done():
			return
		case fault := <-faults:
			if fault != nil { // events may have been lost, so look at the files
				timer.Reset(quietTime)
			}
		case event := <-events:
			if _, ours := reported[event.Name]; ours {
				seen = reported.now()
				timer.Reset(quietTime)
			}
		case <-timer.C:
			if now := reported.now(); !now.equal(seen) {
				seen = now
				timer.Reset(quietTime)
				continue
			}
			if !seen.equal(reported) {
				reported = seen
				w.changed.Store(true)
				w.wake()
			}
			timer.Reset(pollTime)
		}
	}
}
