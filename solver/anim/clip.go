package anim

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"sinew/solver/suggest"
)

// Path is the property of a node that a track animates.
type Path uint8

// The animated properties.
const (
	Translation Path = iota
	Rotation
	Scale
	Weights
)

// String returns glTF's name for the path.
func (p Path) String() string { return [...]string{"translation", "rotation", "scale", "weights"}[p] }

// Interpolation is how a track moves between its keys.
type Interpolation uint8

// The interpolations of glTF.
const (
	Linear Interpolation = iota
	Step
	CubicSpline
)

// Track is the keys of one property of one node. Tracks may share their slices, which are read-only.
type Track struct {
	Node          int
	Path          Path
	Interpolation Interpolation
	// Times rises strictly, and has at least one key.
	Times []float32
	// Values has [Track.Width] numbers for each key. A cubic key has three times as many:
	// its in-tangent, value and out-tangent.
	Values []float32
}

// Stored counts the values that the track stores, so a cubic key counts three.
func (t *Track) Stored() int {
	if t.Interpolation == CubicSpline {
		return 3 * len(t.Times)
	}
	return len(t.Times)
}

// Width is how many numbers make one value.
func (t *Track) Width() int { return len(t.Values) / t.Stored() }

// Clip is a named animation. What it has no track for stays at rest.
type Clip struct {
	Name string
	// FormerName, if a bake renamed the clip, is what it was called before. Rigs may still call it that.
	FormerName string
	Tracks     []Track
	// StatedRate is the frame rate that its file gives, or 0. Keys between those frames only refine its curves.
	StatedRate float64
	// Baked lists the rig's work that the tracks already hold, sorted by node.
	Baked []Baked
	// Events has its named moments. In an export, nil keeps those of its source, and an empty list does not.
	Events []Event
	// BakedEvents lists, as a rig had them, the events that a bake moved to other times or cut off.
	BakedEvents []Event
	// PreviewOnly is set for a clip that is baked and checked only when it is asked for by name.
	PreviewOnly bool
}

// BakedAny is the [Baked.Type] that stands for every type, where a file does not say which were baked.
const BakedAny = "any"

// Baked says that a node's tracks hold the result of one constraint.
type Baked struct {
	Node int
	// Type is the constraint's, or one of the names that solver/baked.go adds.
	Type string
}

// Span returns the times of the first and the last key.
func (c *Clip) Span() (start, end float64) {
	if len(c.Tracks) == 0 {
		return 0, 0
	}
	start, end = math.Inf(1), math.Inf(-1)
	for i := range c.Tracks {
		times := c.Tracks[i].Times
		start, end = min(start, float64(times[0])), max(end, float64(times[len(times)-1]))
	}
	return start, end
}

// Keys counts the values stored in all tracks.
func (c *Clip) Keys() int {
	count := 0
	for i := range c.Tracks {
		count += c.Tracks[i].Stored()
	}
	return count
}

// ClipLabel returns the text that [FindClip] takes to names[index]: the name, or "#3" if it is
// empty or an earlier clip has it too.
func ClipLabel(names []string, index int) string {
	for _, earlier := range names[:index] {
		if earlier == names[index] {
			return "#" + strconv.Itoa(index)
		}
	}
	if names[index] == "" {
		return "#" + strconv.Itoa(index)
	}
	return names[index]
}

// FindClip picks one of names: by full name, as "#3" counting from 0, or by a unique name after "|".
func FindClip(names []string, name string) (int, error) {
	var matches []int
	for i, full := range names {
		if full == name && name != "" {
			return i, nil
		}
		if strings.HasSuffix(full, "|"+name) {
			matches = append(matches, i)
		}
	}
	if index, ok := numbered(name, len(names)); ok {
		return index, nil
	}
	if len(matches) == 1 {
		return matches[0], nil
	}
	if len(matches) > 1 {
		return -1, fmt.Errorf("clip %q could be %q or %q; give the full name",
			name, ClipLabel(names, matches[0]), ClipLabel(names, matches[1]))
	}
	short := make([]string, len(names))
	for i := range names {
		label := ClipLabel(names, i)
		short[i] = label[strings.LastIndexByte(label, '|')+1:]
	}
	return -1, fmt.Errorf("no clip %q; %s", name, suggest.Hint(name, short))
}
