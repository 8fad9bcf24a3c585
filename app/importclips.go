package app

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sinew/app/project"
	"sinew/assets"
	"sinew/solver/rig"
)

func (d *Document) importClips(r *rig.Rig) (*assets.Model, error) {
	return d.origin.options.ImportClips(d.model, r, d.File.rigPath())
}

// lacksClipFile reports whether the rig's problem is with one of its clip files.
func (d *Document) lacksClipFile() bool {
	fault, ok := errors.AsType[*rig.Error](d.problem)
	return ok && strings.HasPrefix(fault.Path, "clip_files")
}

// ClipOffer is what some files have to give a document.
type ClipOffer struct {
	// Clips names what the files that fit would add, and Refused says why each other one does not.
	Clips   []string
	Refused []error
	// Warnings says which bones did not match.
	Warnings []string
	// Character is set if a file that fits has meshes, so that it may be meant as a model to open.
	Character bool

	files []rig.ClipFile
	// model has the files' clips, and was made from base.
	model, base *assets.Model
}

// ReadClips returns the work of reading other files for their clips. Nothing changes until the
// offer is given to [Document.AddClips].
func (d *Document) ReadClips(paths []string, then func(ClipOffer)) Work {
	// The work imports into a document of its own.
	scratch, r := (&Document{
		model: d.model, origin: d.origin, File: File{rigFile: rigFile{path: d.File.rigPath()}},
	}).assemble(), d.Rig().Clone()
	if d.lacksClipFile() {
		r.ClipFiles = nil
	}
	return func(ctx context.Context, job *Job) (func(), error) {
		offer := ClipOffer{base: scratch.model}
		for i, path := range paths {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			job.Report(float64(i) / float64(len(paths)))
			if err := scratch.tryClipFile(r, path, &offer); err != nil {
				offer.Refused = append(offer.Refused, err)
			}
		}
		offer.model = scratch.model
		return func() { then(offer) }, nil
	}
}

func (d *Document) tryClipFile(r *rig.Rig, path string, offer *ClipOffer) error {
	before, err := d.importClips(r)
	if err != nil {
		return err
	}
	if before.IsInput(path) {
		return fmt.Errorf("%s: its clips are here already", path)
	}
	file, trial := rig.ClipFile{File: project.ModelReference(path, d.File.rigPath())}, r.Clone()
	trial.ClipFiles = append(trial.ClipFiles, file)
	model, err := d.importClips(trial)
	if err != nil {
		return errors.Unwrap(err) // it has no place in the rig yet
	}
	for _, clip := range model.Clips[len(before.Clips):] {
		offer.Clips = append(offer.Clips, clip.Name)
	}
	offer.Warnings = append(offer.Warnings, model.Warnings[len(before.Warnings):]...)
	offer.Character = offer.Character || project.ClipFileHasMeshes(model, len(r.ClipFiles))
	offer.files, r.ClipFiles, d.model = append(offer.files, file), trial.ClipFiles, model
	return nil
}

// AddClips puts the files of an offer in the rig, as one step, and chooses their first clip.
func (d *Document) AddClips(offer ClipOffer) {
	if len(offer.files) == 0 {
		return
	}
	if d.model == offer.base { // otherwise the files are read again
		d.model, d.program = offer.model, nil // so that it is compiled with the new clips
	}
	d.Playback.choice, d.Playback.phase = choice{clip: offer.Clips[0]}, 0
	d.Edit("Add clips", func(r *rig.Rig) { r.ClipFiles = append(r.ClipFiles, offer.files...) })
	d.File.stampNewFiles()
}

// RemoveClipFile takes one of the rig's clip files out, with all that was set for its clips.
func (d *Document) RemoveClipFile(index int) {
	d.Edit("Remove "+filepath.Base(d.Rig().ClipFiles[index].File), func(r *rig.Rig) {
		for i, clip := range d.model.Clips {
			if project.ClipSource(d.model, i) == index && !d.lacksClipFile() {
				r.Forget(rig.RefersToClip, clip.Name)
			}
		}
		r.ClipFiles = slices.Delete(r.ClipFiles, index, index+1)
	})
}
