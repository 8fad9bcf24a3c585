package project

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"sinew/assets"
	"sinew/assets/spec"
	"sinew/solver/anim"
	"sinew/solver/retarget"
	"sinew/solver/rig"
)

// clipImports is what a model has from other files.
type clipImports struct {
	own   *assets.Model
	files []rig.ClipFile // with absolute paths
	// sources gives the number of the file that each clip after the model's own came from.
	sources []int
	// read holds every file that was read, by absolute path, so that an undo need not read it again.
	read map[string]*importedClips
}

// Owner marks the type as the model's opaque recipe.
func (*clipImports) Owner() string { return "project" }

func importsOf(m *assets.Model) *clipImports {
	if imports, ok := m.Recipe.(*clipImports); ok {
		return imports
	}
	return &clipImports{}
}

// importedClips is one file's clips, fitted to the model.
type importedClips struct {
	clips            []*anim.Clip
	inputs, warnings []string
	meshes           bool
}

// ImportClips returns a model with its own clips and then those of the rig's clip files. RigPath is
// where the rig is kept. No file that m has clips from is read again, and the result is m
// itself if it has just these. Errors are [*rig.Error].
func (o Options) ImportClips(m *assets.Model, r *rig.Rig, rigPath string) (*assets.Model, error) {
	files := slices.Clone(r.ClipFiles)
	for i := range files {
		files[i].File = absolute(files[i].Path(rigPath))
	}
	if slices.Equal(files, importsOf(m).files) {
		return m, nil
	}
	if spec.Of(m) != nil {
		return nil, r.ErrorAt("clip_files", spec.ErrOneClip)
	}
	own := cmp.Or(importsOf(m).own, m)
	result, imports := *own, &clipImports{own: own, files: files, read: map[string]*importedClips{}}
	result.Recipe, result.Terrain = imports, m.Terrain
	maps.Copy(imports.read, importsOf(m).read)
	for i, file := range files {
		if imports.read[file.File] == nil {
			clips, err := o.readClips(file.File, own.Skeleton)
			if err != nil {
				return nil, r.ErrorAt(fmt.Sprintf("clip_files[%d].file", i), err)
			}
			imports.read[file.File] = clips
		}
		imports.add(&result, i)
	}
	return &result, nil
}

func (o Options) readClips(path string, skeleton *anim.Skeleton) (*importedClips, error) {
	source, err := o.Load(path)
	if err != nil {
		return nil, err
	}
	clips, unmatched, err := retarget.Clips(source.Clips, source.Skeleton, skeleton)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	imported := &importedClips{clips: clips, inputs: source.Inputs, meshes: len(source.Parts) > 0}
	if len(unmatched) > 0 {
		imported.warnings = []string{
			fmt.Sprintf("%s moves bones that the model lacks, which are left out: %s.",
				filepath.Base(path), retarget.List(unmatched)),
		}
	}
	if names := animatedProperties(source); len(names) > 0 {
		imported.warnings = append(imported.warnings,
			fmt.Sprintf("%s animates properties of its own objects, which are left out: %s.",
				filepath.Base(path), retarget.List(names)))
	}
	return imported, nil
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

// add gives a model the clips of one of the files.
func (c *clipImports) add(m *assets.Model, index int) {
	file := c.files[index]
	imported := c.read[file.File]
	m.Inputs, m.Warnings = slices.Concat(m.Inputs, imported.inputs), slices.Concat(m.Warnings, imported.warnings)
	taken := func(name string) bool {
		return slices.ContainsFunc(m.Clips, func(c *anim.Clip) bool { return c.Name == name })
	}
	// Mixamo gives every clip one name, so the file's says more. Unity's files are called MODEL@CLIP.
	stem := strings.TrimSuffix(filepath.Base(file.File), filepath.Ext(file.File))
	stem = cmp.Or(file.Name, stem[strings.LastIndexByte(stem, '@')+1:], stem)
	for _, clip := range imported.clips {
		wanted := clip.Name
		if len(imported.clips) == 1 || clip.Name == "" {
			wanted = stem
		} else if file.Name != "" || taken(wanted) {
			wanted = stem + "|" + clip.Name
		}
		name := wanted
		for number := 2; taken(name); number++ {
			name = fmt.Sprintf("%s_%d", wanted, number)
		}
		m.Clips = append(slices.Clip(m.Clips), &anim.Clip{Name: name, Tracks: clip.Tracks, Baked: clip.Baked})
		c.sources = append(c.sources, index)
	}
}

// ClipSource returns which of the rig's clip files one of a model's clips came from, or -1.
func ClipSource(m *assets.Model, clip int) int {
	sources := importsOf(m).sources
	if at := clip - len(m.Clips) + len(sources); at >= 0 && at < len(sources) {
		return sources[at]
	}
	return -1
}

// ClipFileHasMeshes reports whether one of the rig's clip files is a character in its own right.
func ClipFileHasMeshes(m *assets.Model, file int) bool {
	imports := importsOf(m)
	return imports.read[imports.files[file].File].meshes
}
