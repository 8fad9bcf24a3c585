package app

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"sinew/app/project"
	"sinew/assets"
	"sinew/solver/rig"
	"sinew/solver/tools/autorig"
)

// Recovery is unsaved work that a window left behind.
type Recovery struct {
	// Path is the recovery file: a rig, after one line of comment that says whose it is.
	Path string `json:"-"`
	// Model is the path of its model.
	Model string    `json:"model"`
	Time  time.Time `json:"time"`
	// Rig is the file that it was opened from or saved to, or empty. Its paths are relative to Base.
	Rig          string `json:"rig"`
	Base         string `json:"base"`
	AllowOutside bool   `json:"allow_outside"`
}

const (
	recoveryMark = "// Unsaved work of Sinew: "
	lockEnding   = ".lock"
)

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil && path != "" && path != assets.DemoPath {
		return full
	}
	return path
}

// Recoveries lists the work in a folder whose windows are gone, newest first.
func Recoveries(folder string) (found []Recovery) {
	entries, _ := os.ReadDir(folder) // no folder, nothing to recover
	for _, entry := range entries {
		r := Recovery{Path: filepath.Join(folder, entry.Name())}
		if !strings.HasSuffix(r.Path, rig.Extension) || locked(r.Path+lockEnding) {
			continue
		}
		header, _, _ := bytes.Cut(readText(r.Path), []byte("\n"))
		if json.Unmarshal(bytes.TrimPrefix(header, []byte(recoveryMark)), &r) == nil {
			found = append(found, r)
		}
	}
	slices.SortFunc(found, func(a, b Recovery) int { return b.Time.Compare(a.Time) })
	return found
}

// IsFor reports whether the work was done on a document's model.
func (r Recovery) IsFor(d *Document) bool {
	return r.Model == absolute(d.model.Path) || sameFile(r.Model, d.model.Path)
}

// Discard deletes the work.
func (r Recovery) Discard() {
	_ = os.Remove(r.Path) // at worst it is offered again
	_ = os.Remove(r.Path + lockEnding)
}

// Open returns the model with its rig as that was saved, and the work on top as one step.
func (r Recovery) Open(ctx context.Context) (*Document, error) {
	d, err := r.open(ctx)
	if err != nil {
		return nil, fmt.Errorf("%w. Your work is still in %s", err, r.Path)
	}
	return d, nil
}

func (r Recovery) open(ctx context.Context) (*Document, error) {
	_, text, _ := bytes.Cut(readText(r.Path), []byte("\n"))
	work, err := rig.DecodeDraft(text, cmp.Or(r.Base, r.Rig))
	if err != nil {
		return nil, err
	}
	model, from, err := readModel(r.Model,
		project.Options{LoadOptions: assets.LoadOptions{AllowOutside: r.AllowOutside}})
	if err != nil {
		return nil, err
	}
	saved, unread := from.loadRig(r.Rig)
	if unread != nil {
		own, _ := autorig.FromVRM(model.Skeleton, model.VRM) // empty if it cannot be solved
		saved = from.whole(own)
	}
	d := newDocument(&project.Project{Model: model, Rig: saved, RigPath: r.Rig}, from)
	if info, err := os.Stat(r.Rig); err == nil && info.ModTime().After(r.Time) {
		d.File.text, d.File.noticed = nil, d.File.text // saved since by another, so saving must ask
	}
	work = work.Moved(r.Base, d.File.rigPath())
	d.History.add("Recover unsaved work", from.whole(work))
	d.build()
	d.File.stampNewFiles()
	return d, d.Preview.start(ctx)
}

// locked reports whether a living window holds a lock.
func locked(path string) bool {
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}
