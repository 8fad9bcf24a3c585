package project

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"sinew/assets"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/retarget"
	"sinew/solver/retarget/figure"
	"sinew/solver/rig"
)

// ClipMap is how one clip file is fitted to the model. It is read-only.
type ClipMap struct {
	// Source is the file, and Clips those of its clips that can be played.
	Source *assets.Model
	Clips  []*anim.Clip
	// Bones pairs the two skeletons. It is nil if the clips are copied by the bones' names, or cannot be mapped.
	Bones *retarget.Map
	// From and To return the parts that were found in the file and in the model.
	From, To func() *figure.Figure

	// copied has the clips as the model's, if they go by names; itself then applies the options.
	copied []*anim.Clip
	itself func() *retarget.Map
	// wouldRetarget is set if it goes by names only because the rig does not ask for more.
	wouldRetarget bool
	warnings      []string
}

// UnmappedError is the error for a clip file that was read, and needs its bone map corrected.
type UnmappedError struct {
	Map *ClipMap
	Err error
}

// Error says what is wrong, and how to correct it.
func (e *UnmappedError) Error() string {
	missing, lacksParts := errors.AsType[*retarget.MissingPartsError](e.Err)
	switch {
	case !lacksParts:
		return e.Err.Error()
	case missing.OtherGait:
		return fmt.Sprintf("%s: %v; use clips made for the same number of legs", e.Map.Source.Path, e.Err)
	}
	return fmt.Sprintf("%s: %v; name those bones in the window's Retarget panel, or in the rig's clip_files[].bones",
		e.Map.Source.Path, e.Err)
}

// Unwrap returns what is wrong.
func (e *UnmappedError) Unwrap() error { return e.Err }

// errNoClips is the error for a file that has nothing to add.
var errNoClips = errors.New("it has no clips; export it again with its animation")

// newClipMap copies by name where that gives the right pose, as it does between exports of one skeleton, and
// otherwise retargets.
func newClipMap(source, model *assets.Model, file rig.ClipFile, body rig.Body) (*ClipMap, error) {
	if !slices.ContainsFunc(source.Clips, func(c *anim.Clip) bool { return len(c.Tracks) > 0 }) {
		return nil, fmt.Errorf("%s: %w", source.Path, errNoClips)
	}
	c := &ClipMap{Source: source, Clips: source.Clips, From: lazyFigure(source), To: lazyFigure(model)}
	copied, unmatched, misfit := retarget.Clips(source.Clips, source.Skeleton, model.Skeleton)
	namesFit := misfit == nil && len(file.Bones) == 0
	if namesFit && retarget.SameSkeleton(source.Clips, source.Skeleton, model.Skeleton) {
		return c.byName(copied, unmatched), nil
	}
	err := c.pairBones(model, file.Bones, body)
	switch {
	case namesFit && err != nil:
		return c.byName(copied, unmatched), nil //nolint:nilerr // a skeleton with no anatomy still plays by name
	case namesFit && c.Bones.SharesBones() && (!file.Retarget || c.Bones.SameBuild()):
		c.wouldRetarget = !c.Bones.SameBuild()
		return c.byName(copied, unmatched), nil
	case err != nil && len(file.Bones) == 0 && len(c.From().Legs()) == 0 && len(c.To().Legs()) == 0:
		return nil, fmt.Errorf("%s: %w", source.Path, misfit)
	case err != nil:
		return nil, &UnmappedError{c, err}
	}
	still := c.Bones.Unmatched()
	if len(still) > 0 {
		c.warn("has no match for these parts of the model, which keep still", still)
	}
	return c, nil
}

func lazyFigure(m *assets.Model) func() *figure.Figure {
	return sync.OnceValue(func() *figure.Figure {
		f, _ := figure.Find(Character(m)) // only corrections can fail
		return f
	})
}

func (c *ClipMap) byName(copied []*anim.Clip, unmatched []string) *ClipMap {
	c.Bones, c.copied, c.Clips = nil, copied, nil
	for _, clip := range c.Source.Clips {
		if len(c.Clips) < len(copied) && clip.Name == copied[len(c.Clips)].Name {
			c.Clips = append(c.Clips, clip)
		}
	}
	c.itself = sync.OnceValue(func() *retarget.Map { return retarget.OntoItself(c.To()) })
	if len(unmatched) > 0 {
		c.warn("moves bones that the model lacks, which are left out", unmatched)
	}
	return c
}

func (c *ClipMap) warn(what string, names []string) {
	c.warnings = append(c.warnings, fmt.Sprintf("%s %s: %s.", filepath.Base(c.Source.Path), what, retarget.List(names)))
}

// ByName reports whether the clips are copied as they are, bone for bone.
func (c *ClipMap) ByName() bool { return c.copied != nil }

// CouldRetarget reports whether the clips go by names although the proportions differ.
func (c *ClipMap) CouldRetarget() bool { return c.wouldRetarget }

// Follows returns the source's bone that one of the model's is retargeted from, or -1.
func (c *ClipMap) Follows(bone int) int {
	if c.Bones == nil {
		return figure.None
	}
	return c.Bones.Follows(bone)
}

// ClipNames lists the labels of [ClipMap.Clips], by which the rig picks them.
func (c *ClipMap) ClipNames() []string {
	names := make([]string, len(c.Clips))
	for i, clip := range c.Clips {
		names[i] = clip.Name
	}
	labels := make([]string, len(names))
	for i := range names {
		labels[i] = anim.ClipLabel(names, i)
	}
	return labels
}

// Picks returns the clips that a rig takes from the file, which are all of them unless it lists some.
func (c *ClipMap) Picks(file rig.ClipFile) []rig.ClipPick {
	picks := slices.Clone(file.Clips)
	if len(picks) == 0 {
		for _, name := range c.ClipNames() {
			picks = append(picks, rig.ClipPick{Clip: name})
		}
	}
	return picks
}

// clipRecipe is all that a fitted clip depends on, besides its map.
type clipRecipe struct {
	clip       int
	start, end float64
	options    retarget.Options
}

func recipeFor(clip int, file rig.ClipFile, pick rig.ClipPick) clipRecipe {
	return clipRecipe{clip, pick.Start, pick.End, retarget.Options{
		Mirror: pick.Mirror, InPlace: file.InPlace || pick.InPlace, ArmSpacing: file.ArmSpacing * rig.Degree,
		LooseFeet: 1 - file.HoldFeet, LooseArms: 1 - file.ClearArms, LooseHands: 1 - file.JoinHands,
	}}
}

// Fit returns one of [ClipMap.Clips] as the model's, whole.
func (c *ClipMap) Fit(clip int, file rig.ClipFile) *anim.Clip {
	return c.fit(recipeFor(clip, file, rig.ClipPick{}))
}

func (c *ClipMap) fit(r clipRecipe) *anim.Clip {
	if !c.ByName() {
		return c.Bones.Clip(trimmed(c.Clips[r.clip], r.start, r.end), r.options)
	}
	clip := trimmed(c.copied[r.clip], r.start, r.end)
	if r.options.Mirror || r.options.InPlace || r.options.ArmSpacing != 0 {
		return c.itself().Clip(clip, r.options)
	}
	return clip
}

// trimmed returns the frames of a clip between two times from its start, moved to start at 0. An end of 0 is its own.
func trimmed(clip *anim.Clip, start, end float64) *anim.Clip {
	if start == 0 && end == 0 {
		return clip
	}
	from, to := trimRange(clip, start, end)
	rate := clip.Rate()
	return clipedit.Retime(clipedit.Cut(clip, clipedit.FrameTimes(from, to, rate)), from, 1, rate)
}

func trimRange(clip *anim.Clip, start, end float64) (from, to float64) {
	first, last := clip.Span()
	grid := anim.FrameGrid{Start: first, Rate: clip.Rate()}
	onFrame := func(seconds float64) float64 { return min(grid.Time(float64(grid.Nearest(first+seconds))), last) }
	from, to = onFrame(start), last
	if end > 0 {
		to = max(onFrame(end), from)
	}
	return from, to
}

// TrimOrigin returns the time in one of [ClipMap.Clips] that is time 0 in a pick of it.
func (c *ClipMap) TrimOrigin(clip int, pick rig.ClipPick) float64 {
	if pick.Start == 0 && pick.End == 0 {
		return 0
	}
	from, _ := trimRange(c.Clips[clip], pick.Start, pick.End)
	return from
}
