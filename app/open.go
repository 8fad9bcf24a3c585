package app

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"sinew/app/project"
	"sinew/assets"
	"sinew/assets/modelfile"
	"sinew/assets/spec"
	"sinew/solver"
	"sinew/solver/check"
	"sinew/solver/rig"
)

// New makes a document of a model and its rig, and solves the clip that it will first show,
// paused. Any goroutine may call it.
func New(ctx context.Context, opened *project.Project) (*Document, error) {
	d := newDocument(opened, origin{terrains: cmp.Or(opened.Terrains, &project.Terrains{})})
	return d, d.Preview.start(ctx)
}

// Source says what to open, as [project.Options.Open] takes it.
type Source struct {
	// Path is a model, a spec or a rig. Rig may be empty.
	Path, Rig string
	Options   project.Options
}

// origin is what a document needs to read its model again.
type origin struct {
	options  project.Options
	spec     *spec.Spec // nil for a plain model
	terrains *project.Terrains
	// stamps is the state of the model's files when they were read.
	stamps stamps
}

// Open is [New] from files. A rig that names bones, clips or clip files that are not there opens
// all the same, so that it can be fixed: see [Document.Problem] and [Document.Missing].
func Open(ctx context.Context, source Source) (*Document, error) {
	before := stampFiles(source.Path)
	opened, err := source.Options.Open(source.Path, source.Rig)
	if misfit, ok := errors.AsType[*project.MisfitError](err); ok && !errors.Is(err, modelfile.ErrOutsideFolder) {
		opened = misfit.Read
	} else if err != nil {
		return nil, err
	}
	from := origin{options: source.Options, spec: spec.Of(opened.Model), terrains: opened.Terrains}
	if from.spec != nil {
		opened.Rig.Model = "" // as [origin.whole] leaves it
	}
	d := newDocument(opened, from)
	if d.problem != nil && !d.lacksClipFile() && !d.LacksNames() {
		return nil, d.problem
	}
	d.origin.stamps = stampFiles(d.File.modelFiles()...).with(before)
	return d, d.Preview.start(ctx)
}

// newDocument compiles the rig, unless that is done. Nothing is solved yet.
func newDocument(opened *project.Project, from origin) *Document {
	d := (&Document{
		Playback: Playback{Speed: 1}, compiled: compiled{model: opened.Model, program: opened.Program}, origin: from,
	}).assemble()
	d.History.entries = []entry{{rig: opened.Rig}}
	d.File.rigFile = rigFile{path: opened.RigPath, saved: opened.Rig, text: readText(opened.RigPath)}
	if d.program == nil {
		d.build()
	}
	d.Playback.clip = firstChoice(d.program.Motions())
	return d
}

func (v *Preview) start(ctx context.Context) error {
	shown, err := solve(ctx, v.doc.compiled, v.doc.Playback.choice, nil, nil)
	if err == nil {
		v.show(shown)
	}
	return err
}

// readModel reads a model or a spec, without a rig.
func readModel(path string, options project.Options) (*assets.Model, origin, error) {
	model, err := options.Load(path)
	if err != nil {
		return nil, origin{}, err
	}
	return model, origin{options: options, spec: spec.Of(model), terrains: &project.Terrains{Options: options}}, nil
}

// loadRig reads a rig file as the document holds it.
func (o origin) loadRig(path string) (*rig.Rig, error) {
	r, err := rig.Load(path)
	if err == nil {
		err = o.terrains.Read(r, path)
	}
	if err != nil {
		return nil, err
	}
	return o.whole(r), nil
}

// whole adds to the user's rig what a spec makes, and own takes that away again.
func (o origin) whole(r *rig.Rig) *rig.Rig {
	if o.spec == nil {
		return r
	}
	r = o.spec.With(r)
	r.Model = ""
	return r
}

func (o origin) own(r *rig.Rig, path string) *rig.Rig {
	if o.spec == nil {
		return r
	}
	r = o.spec.Own(r)
	r.Model = project.ModelReference(o.spec.Model.Path, path)
	return r
}

// Warnings says what was repaired or ignored in the files, a sentence each.
func (d *Document) Warnings() []string {
	if d.origin.spec == nil {
		return slices.Concat(d.model.Warnings, project.BoneWarnings(d.model))
	}
	return slices.Concat(d.model.Warnings, d.origin.spec.Warnings)
}

// Hinges returns the joints whose bend a spec checks. A plain model has none.
func (d *Document) Hinges() check.Hinges { return d.origin.spec.Hinges() }

// liveliest picks, by their names, the clip that is likely to show a rig best.
func liveliest(names []string) int {
	for _, word := range []string{"run", "jog", "gallop", "walk", "fly", "idle"} {
		for i, name := range names {
			if strings.Contains(strings.ToLower(name[strings.LastIndexByte(name, '|')+1:]), word) {
				return i
			}
		}
	}
	return 0
}

// firstChoice returns the label of the liveliest motion that is more than a pose, or "".
func firstChoice(motions []*solver.Motion) string {
	var labels []string
	for _, motion := range motions {
		if motion.Timing().Period() > 0 {
			labels = append(labels, motion.Label)
		}
	}
	if len(labels) == 0 {
		return ""
	}
	return labels[liveliest(labels)]
}

// SourceForRig says how to open a rig: with the model that it names if that is there, and
// otherwise with this document's.
func (d *Document) SourceForRig(path string) Source {
	if r, err := rig.Load(path); err == nil && r.Model != "" {
		if _, err := os.Stat(r.ModelPath(path)); err == nil || r.Model == assets.DemoPath {
			return Source{Path: path}
		}
	}
	return Source{Path: d.model.Path, Rig: path, Options: d.origin.options}
}

// Largest returns the largest of some files, which among a character and its clips is the character.
func Largest(paths []string) string {
	largest, most := paths[0], int64(0)
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Size() > most {
			largest, most = path, info.Size()
		}
	}
	return largest
}
