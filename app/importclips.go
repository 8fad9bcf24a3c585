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
	"sinew/solver/anim"
	"sinew/solver/rig"
)

func (d *Document) importClips(r *rig.Rig) (*assets.Model, error) {
	return d.origin.options.Derive(d.model, r, d.File.rigPath())
}

// lacksClipFile reports whether the rig's problem is with one of its clip files.
func (d *Document) lacksClipFile() bool {
	fault, ok := errors.AsType[*rig.Error](d.problem)
	return ok && strings.HasPrefix(fault.Path, "clip_files")
}

// ClipMap returns how one of the rig's clip files is fitted, or nil if it could not be read. The error is
// what is wrong with that file, if anything is.
func (d *Document) ClipMap(file int) (*project.ClipMap, error) {
	fault, failed := errors.AsType[*rig.Error](d.problem)
	if !failed || !strings.HasPrefix(fault.Path, fmt.Sprintf("clip_files[%d]", file)) {
		return d.importedMap(file), nil
	}
	if unmapped, ok := errors.AsType[*project.UnmappedError](fault); ok {
		return unmapped.Map, unmapped.Err
	}
	return d.importedMap(file), fault.Err
}

// importedMap allows for a model that lags behind the rig, as it does while another clip file is at fault.
func (d *Document) importedMap(file int) *project.ClipMap {
	found := project.ClipMapOf(d.model, file)
	if found == nil || d.lacksClipFile() && !found.Source.IsInput(d.Rig().ClipFiles[file].Path(d.File.rigPath())) {
		return nil
	}
	return found
}

// ClipOffer is what some files have to give a document.
type ClipOffer struct {
	// Clips names what the files that fit would add, and Refused says why each other one does not.
	Clips   []string
	Refused []error
	// Unmapped lists the files among those that would fit if their bone maps were corrected.
	Unmapped []string
	// Warnings says which bones did not match.
	Warnings []string
	// Character is set if a file that fits has meshes, so that it may be meant as a model to open.
	Character bool
	// Retargeted is set if a file that fits has another skeleton.
	Retargeted bool

	files []rig.ClipFile
	// model has the files' clips, and was made from base.
	model, base *assets.Model
}

// Takes reports whether the offer has clips from a file.
func (o ClipOffer) Takes(path string) bool { return len(o.files) > 0 && o.model.IsInput(path) }

// ReadClips returns the work of reading files, or folders of them, for their clips. Nothing changes until the
// offer is given to [Document.AddClips].
func (d *Document) ReadClips(paths []string, then func(ClipOffer)) Work {
	// The work imports into a document of its own.
	scratch, r := (&Document{
		compiled: compiled{model: d.model}, origin: d.origin, File: File{rigFile: rigFile{path: d.File.rigPath()}},
	}).assemble(), d.Rig().Clone()
	if d.lacksClipFile() {
		r.ClipFiles = nil
	}
	return func(ctx context.Context, job *Job) (func(), error) {
		offer := ClipOffer{base: scratch.model}
		var files []string
		for _, path := range paths {
			inside, isFolder, err := project.ClipFilesIn(path)
			if err != nil {
				offer.Refused = append(offer.Refused, err)
			}
			if isFolder {
				inside = slices.DeleteFunc(inside, scratch.model.IsInput)
			}
			files = append(files, inside...)
		}
		for i, path := range files {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			job.Report(float64(i) / float64(len(files)))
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
	file := len(r.ClipFiles)
	model, err := d.origin.options.AddClipFile(before, r, d.File.rigPath(), path)
	if unmapped, ok := errors.AsType[*project.UnmappedError](err); ok {
		offer.Unmapped = append(offer.Unmapped, path)
		offer.Character = offer.Character || len(unmapped.Map.Source.Parts) > 0
	}
	if err != nil {
		return err
	}
	for i, clip := range model.Clips {
		if project.ClipSource(model, i) == file {
			offer.Clips = append(offer.Clips, clip.Name)
		}
	}
	offer.Warnings = append(offer.Warnings, model.Warnings[len(before.Warnings):]...)
	offer.Character = offer.Character || len(project.ClipMapOf(model, file).Source.Parts) > 0
	offer.Retargeted = offer.Retargeted || !project.ClipMapOf(model, file).ByName()
	offer.files, d.model = append(offer.files, r.ClipFiles[file]), model
	return nil
}

// AddClipFiles reads files, or folders of them, and adds their clips as one step. It is for a document with
// no window yet. If none can be added, one that needs its bone map corrected is taken, or else that is an error.
func (d *Document) AddClipFiles(ctx context.Context, paths []string) (offer ClipOffer, err error) {
	finish, err := d.ReadClips(paths, func(read ClipOffer) { offer = read })(ctx, &Job{})
	if err != nil {
		return offer, err
	}
	finish()
	switch {
	case len(offer.Clips) > 0:
		d.AddClips(offer)
	case len(offer.Unmapped) > 0:
		d.AddUnmapped(offer.Unmapped[0])
	default:
		err = errors.Join(offer.Refused...)
	}
	return offer, err
}

// AddUnmapped puts a file in the rig although it does not fit yet, so that its bone map can be corrected.
func (d *Document) AddUnmapped(path string) {
	file := rig.NewClipFile(project.ModelReference(path, d.File.rigPath()))
	d.Edit("Add clips", func(r *rig.Rig) { r.ClipFiles = append(r.ClipFiles, file) })
	d.File.stampNewFiles()
}

// EditClipFile changes one of the rig's clip files, as one step. What was set for a clip that it no longer gives
// is forgotten.
func (d *Document) EditClipFile(step string, index int, change func(*rig.ClipFile)) {
	edited := d.Rig().Clone()
	change(&edited.ClipFiles[index])
	model, err := d.origin.options.Draft(d.model, edited, d.File.rigPath(), nil) // for the names alone
	if err == nil && model != d.model {
		for _, clip := range d.model.Clips {
			if !clip.PreviewOnly &&
				!slices.ContainsFunc(model.Clips, func(c *anim.Clip) bool { return c.Name == clip.Name }) {
				edited.Forget(rig.RefersToClip, clip.Name)
			}
		}
		d.carryEvents(edited, model, index)
	}
	d.Replace(step, edited)
}

// AddClips puts the files of an offer in the rig, as one step, and chooses the liveliest of their clips.
func (d *Document) AddClips(offer ClipOffer) {
	if len(offer.files) == 0 {
		return
	}
	if d.model == offer.base { // otherwise the files are read again
		d.model, d.program = offer.model, nil // so that it is compiled with the new clips
	}
	d.Playback.choice, d.Playback.phase = choice{clip: offer.Clips[liveliest(offer.Clips)]}, 0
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
