package assets

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"sinew/assets/internal/retarget"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// borrowing is what a model has from other files.
type borrowing struct {
	own   *Model
	files []rig.ClipFile // with absolute paths
	// lenders gives the number of the file that each clip after the model's own came from.
	lenders []int
	// loans holds every file that was read, by absolute path, so that an undo need not read it again.
	loans map[string]*loan
}

// loan is one file's clips, fitted to the model.
type loan struct {
	clips            []*anim.Clip
	inputs, warnings []string
	meshes           bool
}

// Borrow returns a model with its own clips and then those of the rig's clip files. RigPath is
// where the rig is kept. No file that m has borrowed from is read again, and the result is m
// itself if it has just these. Errors are [*rig.Error].
func (o LoadOptions) Borrow(m *Model, r *rig.Rig, rigPath string) (*Model, error) {
	files := slices.Clone(r.ClipFiles)
	for i := range files {
		files[i].File = files[i].Path(rigPath)
		if absolute, err := filepath.Abs(files[i].File); err == nil {
			files[i].File = absolute
		}
	}
	if slices.Equal(files, m.borrowed.files) {
		return m, nil
	}
	own, err := cmp.Or(m.borrowed.own, m).fromFile()
	if err != nil {
		return nil, r.ErrorAt("clip_files", err)
	}
	result, source := *own, *own.file
	result.file, result.borrowed = &source, borrowing{own: own, files: files, loans: map[string]*loan{}}
	maps.Copy(result.borrowed.loans, m.borrowed.loans)
	for i, file := range files {
		if result.borrowed.loans[file.File] == nil {
			if result.borrowed.loans[file.File], err = o.readLoan(file.File, own.Skeleton); err != nil {
				return nil, r.ErrorAt(fmt.Sprintf("clip_files[%d].file", i), err)
			}
		}
		result.addLoan(i, file)
	}
	return &result, nil
}

func (o LoadOptions) readLoan(path string, skeleton *anim.Skeleton) (*loan, error) {
	lender, err := o.Load(path)
	if err != nil {
		return nil, err
	}
	clips, unmatched, err := retarget.Clips(lender.Clips, lender.Skeleton, skeleton)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	l := &loan{clips: clips, inputs: lender.Inputs(), meshes: len(lender.Parts) > 0}
	if len(unmatched) > 0 {
		l.warnings = []string{fmt.Sprintf("%s moves bones that the model lacks, which are left out: %s.", filepath.Base(path), retarget.List(unmatched))}
	}
	if names := animatedProperties(lender); len(names) > 0 {
		l.warnings = append(l.warnings, fmt.Sprintf("%s animates properties of its own objects, which are left out: %s.",
			filepath.Base(path), retarget.List(names)))
	}
	return l, nil
}

// animatedProperties names what a model's clips key besides the pose.
func animatedProperties(m *Model) (names []string) {
	for clip := range m.Clips {
		for _, track := range m.Scene.Tracks(clip) {
			names = append(names, track.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (m *Model) addLoan(index int, file rig.ClipFile) {
	l := m.borrowed.loans[file.File]
	m.file.inputs, m.Warnings = slices.Concat(m.file.inputs, l.inputs), slices.Concat(m.Warnings, l.warnings)
	taken := func(name string) bool {
		return slices.ContainsFunc(m.Clips, func(c *anim.Clip) bool { return c.Name == name })
	}
	// Mixamo gives every clip one name, so the file's says more. Unity's files are called MODEL@CLIP.
	stem := strings.TrimSuffix(filepath.Base(file.File), filepath.Ext(file.File))
	stem = cmp.Or(file.Name, stem[strings.LastIndexByte(stem, '@')+1:], stem)
	for _, clip := range l.clips {
		wanted := clip.Name
		if len(l.clips) == 1 || clip.Name == "" {
			wanted = stem
		} else if file.Name != "" || taken(wanted) {
			wanted = stem + "|" + clip.Name
		}
		name := wanted
		for number := 2; taken(name); number++ {
			name = fmt.Sprintf("%s_%d", wanted, number)
		}
		m.Clips = append(slices.Clip(m.Clips), &anim.Clip{Name: name, Tracks: clip.Tracks, Baked: clip.Baked})
		m.borrowed.lenders = append(m.borrowed.lenders, index)
	}
}

// Lender returns which of the rig's clip files one of the clips came from, or -1.
func (m *Model) Lender(clip int) int {
	if at := clip - len(m.Clips) + len(m.borrowed.lenders); at >= 0 && at < len(m.borrowed.lenders) {
		return m.borrowed.lenders[at]
	}
	return -1
}

// LenderHasMeshes reports whether one of the rig's clip files is a character in its own right.
func (m *Model) LenderHasMeshes(file int) bool {
	return m.borrowed.loans[m.borrowed.files[file].File].meshes
}
