package project

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"sinew/assets"
	"sinew/assets/spec"
	"sinew/solver/anim"
	"sinew/solver/parallel"
	"sinew/solver/retarget"
	"sinew/solver/rig"
)

// clipImports is what a model has from other files, and from the test motions.
type clipImports struct {
	own   *assets.Model
	files []*importedFile
	body  rig.Body
	tests testMotionMode
	// origins has an entry for each clip after the model's own, but for the test motions, which come last.
	origins []ClipOrigin
	// read holds every file that was read, by absolute path, so that an undo need not read it again.
	read map[string]*assets.Model
	// testMotions fits them to the model when it is first called.
	testMotions func() []*anim.Clip
	// draft is nil unless they come from [Options.Draft].
	draft *draft
}

// Owner marks the type as the model's opaque recipe.
func (*clipImports) Owner() string { return "project" }

func importsOf(m *assets.Model) *clipImports {
	if imports, ok := m.Recipe.(*clipImports); ok {
		return imports
	}
	return &clipImports{}
}

// importedFile is one file's clips, fitted to the model.
type importedFile struct {
	settings rig.ClipFile // with an absolute path
	clipMap  *ClipMap
	picks    []rig.ClipPick
	recipes  []clipRecipe
	clips    []*anim.Clip
	// stale marks the clips of a draft that are as an earlier recipe made them.
	stale []bool
}

// ClipOrigin is where an imported clip came from.
type ClipOrigin struct {
	// File counts among the rig's clip files, Clip among that file's [ClipMap.Clips], and Pick among those taken.
	File, Clip, Pick int
}

// ImportClips returns a model with its own clips, then those of the rig's clip files, then any test motions.
// RigPath is where the rig is kept. No file that m has clips from is read again, no clip is fitted again unless
// its settings have changed, and the result is m itself if it has just these. Errors are [*rig.Error].
func (o Options) ImportClips(m *assets.Model, r *rig.Rig, rigPath string) (*assets.Model, error) {
	return o.importClips(m, r, rigPath, nil)
}

func (o Options) importClips(m *assets.Model, r *rig.Rig, rigPath string, draft *draft) (*assets.Model, error) {
	if spec.Of(m) != nil {
		if len(r.ClipFiles) > 0 {
			return nil, r.ErrorAt("clip_files", spec.ErrOneClip)
		}
		return m, nil
	}
	earlier := importsOf(m)
	if hasImports(m, r, rigPath) && (draft != nil || earlier.draft == nil) {
		return m, nil
	}
	own := cmp.Or(earlier.own, m)
	imports := &clipImports{own: own, body: rig.Copy(r.Body), tests: testMotionsFor(own, r), draft: draft}
	result := *own
	result.Recipe, result.Terrain = imports, m.Terrain
	imports.read = map[string]*assets.Model{}
	maps.Copy(imports.read, earlier.read)
	for i, file := range absoluteClipFiles(r, rigPath) {
		imported, field, err := o.importFile(imports, earlier, file)
		if err != nil {
			return nil, r.ErrorAt(fmt.Sprintf("clip_files[%d].%s", i, field), err)
		}
		imports.files = append(imports.files, imported)
		imports.add(&result, i)
	}
	imports.testMotions = earlier.testMotions
	if imports.testMotions == nil || !rig.Same(earlier.body, imports.body) {
		imports.testMotions = sync.OnceValue(func() []*anim.Clip { return fitTestMotions(own, imports.body) })
	}
	if imports.tests != noTestMotions {
		addTestMotions(&result, imports.testMotions(), imports.tests)
	}
	return &result, nil
}

func absoluteClipFiles(r *rig.Rig, rigPath string) []rig.ClipFile {
	files := rig.Copy(r.ClipFiles)
	for i := range files {
		files[i].File = absolute(files[i].Path(rigPath))
	}
	return files
}

// hasImports reports whether a model was given its clips under a rig's settings for them.
func hasImports(m *assets.Model, r *rig.Rig, rigPath string) bool {
	had := importsOf(m)
	tests := testMotionsFor(cmp.Or(had.own, m), r)
	isEmpty := len(r.ClipFiles) == 0 && tests == noTestMotions
	sameFile := func(f *importedFile, file rig.ClipFile) bool { return rig.Same(f.settings, file) }
	return had.tests == tests && (isEmpty || rig.Same(had.body, r.Body)) &&
		slices.EqualFunc(had.files, absoluteClipFiles(r, rigPath), sameFile)
}

// importFile fits a file's clips, with what it can use of the earlier work. An error comes with the field at fault.
func (o Options) importFile(c, earlier *clipImports, file rig.ClipFile) (f *importedFile, field string, err error) {
	f = &importedFile{settings: file}
	before := &importedFile{}
	for _, other := range earlier.files {
		was := other.settings
		if was.File == file.File && was.Retarget == file.Retarget && slices.Equal(was.Bones, file.Bones) &&
			rig.Same(earlier.body, c.body) {
			before, f.clipMap = other, other.clipMap
		}
	}
	if c.read[file.File] == nil {
		c.read[file.File], err = o.Load(file.File)
	}
	if err == nil && f.clipMap == nil {
		f.clipMap, err = newClipMap(c.read[file.File], c.own, file, c.body)
	}
	if err != nil {
		return nil, "file", err
	}
	f.picks = f.clipMap.Picks(file)
	names := f.clipMap.ClipNames()
	for i, pick := range f.picks {
		clip, err := anim.FindClip(names, pick.Clip)
		if err == nil {
			err = checkTrim(f.clipMap.Clips[clip], pick)
		}
		if err != nil {
			return nil, fmt.Sprintf("clips[%d]", i), fmt.Errorf("%s: %w", filepath.Base(file.File), err)
		}
		f.recipes = append(f.recipes, recipeFor(clip, file, pick))
	}
	f.reuse(before)
	if c.draft != nil {
		f.standIn(earlier, len(c.files), c.draft)
	}
	f.fit()
	return f, "", nil
}

func checkTrim(clip *anim.Clip, pick rig.ClipPick) error {
	first, last := clip.Span()
	switch {
	case pick.Start > last-first:
		return fmt.Errorf(
			"clip %q lasts %.3g s, and cannot start at %g s; lower its start",
			pick.Clip,
			last-first,
			pick.Start,
		)
	case pick.End > 0 && pick.End < pick.Start:
		return fmt.Errorf(
			"clip %q would end at %g s, before its start at %g s; swap them",
			pick.Clip,
			pick.End,
			pick.Start,
		)
	}
	return nil
}

// reuse takes the clips that were fitted by the same map and recipe.
func (f *importedFile) reuse(before *importedFile) {
	f.clips, f.stale = make([]*anim.Clip, len(f.recipes)), make([]bool, len(f.recipes))
	for i, recipe := range f.recipes {
		done := slices.Index(before.recipes, recipe)
		if done >= 0 && !before.stale[done] {
			f.clips[i] = before.clips[done]
		}
	}
}

// fit makes the clips that are still missing.
func (f *importedFile) fit() {
	parallel.For(len(f.recipes), func(i int) {
		if f.clips[i] == nil {
			f.clips[i] = f.clipMap.fit(f.recipes[i])
		}
	})
}

// animatedProperties names what a model's clips key besides the pose.
func animatedProperties(m *assets.Model) (names []string) {
	for clip := range m.Clips {
		for _, track := range m.Scene.Tracks(clip) {
			names = append(names, track.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func hasClip(m *assets.Model, name string) bool {
	return slices.ContainsFunc(m.Clips, func(c *anim.Clip) bool { return c.Name == name })
}

// add gives a model the clips of one of the files.
func (c *clipImports) add(m *assets.Model, index int) {
	f := c.files[index]
	file, source := f.settings, f.clipMap.Source
	m.Inputs, m.Warnings = slices.Concat(m.Inputs, source.Inputs), slices.Concat(m.Warnings, f.clipMap.warnings)
	if len(source.Parts) == 0 { // those of a file with a mesh are mostly about that
		for _, warning := range source.Warnings {
			m.Warnings = append(m.Warnings, filepath.Base(file.File)+": "+warning)
		}
	}
	if names := animatedProperties(source); len(names) > 0 {
		m.Warnings = append(
			m.Warnings,
			fmt.Sprintf("%s animates properties of its own objects, which are left out: %s.",
				filepath.Base(file.File), retarget.List(names)),
		)
	}
	// Mixamo gives every clip one name, so the file's says more. Unity's files are called MODEL@CLIP.
	stem := strings.TrimSuffix(filepath.Base(file.File), filepath.Ext(file.File))
	stem = cmp.Or(file.Name, stem[strings.LastIndexByte(stem, '@')+1:], stem)
	for i, clip := range f.clips {
		wanted := clip.Name
		switch {
		case f.picks[i].Name != "":
			wanted = f.picks[i].Name
		case len(f.clipMap.Clips) == 1 || clip.Name == "":
			wanted = stem
		case file.Name != "" || hasClip(m, wanted):
			wanted = stem + "|" + clip.Name
		}
		name := wanted
		for number := 2; hasClip(m, name); number++ {
			name = fmt.Sprintf("%s_%d", wanted, number)
		}
		added := &anim.Clip{
			Name: name, Tracks: clip.Tracks, StatedRate: clip.StatedRate, Baked: clip.Baked,
			Events: clip.Events, BakedEvents: clip.BakedEvents,
		}
		m.Clips = append(slices.Clip(m.Clips), added)
		c.origins = append(c.origins, ClipOrigin{index, f.recipes[i].clip, i})
	}
}

// OriginOf returns where one of a model's clips came from, if that is a clip file.
func OriginOf(m *assets.Model, clip int) (origin ClipOrigin, imported bool) {
	imports := importsOf(m)
	if imports.own == nil {
		return origin, false
	}
	at := clip - len(imports.own.Clips)
	if at < 0 || at >= len(imports.origins) {
		return origin, false
	}
	return imports.origins[at], true
}

// ClipSource returns which of the rig's clip files one of a model's clips came from, or -1.
func ClipSource(m *assets.Model, clip int) int {
	origin, imported := OriginOf(m, clip)
	if !imported {
		return -1
	}
	return origin.File
}

// ClipMapOf returns how one of the rig's clip files was fitted to a model, or nil if the model has no such file.
func ClipMapOf(m *assets.Model, file int) *ClipMap {
	files := importsOf(m).files
	if file < 0 || file >= len(files) {
		return nil
	}
	return files[file].clipMap
}
