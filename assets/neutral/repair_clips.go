package neutral

import (
	"math"
	"sinew/solver/anim"
	"slices"
	"strconv"
)

// UnitSlack is how far a quaternion's length may be from 1 by rounding alone.
const UnitSlack = 1e-3

func isUnit(q anim.Quat) bool { return math.Abs(q.Dot(q)-1) <= 2*UnitSlack }

// repairClips makes times rise from 0 or later, rotations unit length, and names unique.
func (m *Model) repairClips() {
	for i, clip := range m.Clips {
		place, tracks, start := describe("clip", clip.Name, i), m.allTracks(i), float32(0)
		for _, t := range tracks {
			m.orderKeys(t, place)
			m.normalizeKeys(t, place)
			start = min(start, t.Times[0])
		}
		if start < 0 {
			m.Warn("The keys of %s start at %.4g s, which glTF does not allow, so the clip was moved to start at 0.",
				place, start)
			m.delayKeys(tracks, -start, place)
			clip.Events = anim.MovedEvents(clip.Events, float64(start), 1)
		}
	}
	m.renameRepeatedClips()
}

func (m *Model) delayKeys(tracks []*anim.Track, seconds float32, place string) {
	for _, t := range tracks {
		t.Times = Shifted(t.Times, float64(seconds))
		m.orderKeys(t, place) // rounding can bring neighbours together
	}
}

func (m *Model) orderKeys(t *anim.Track, place string) {
	if !RisesStrictly(t.Times) {
		m.Warn("Key times of %s were repeated or out of order, and were put in order.", place)
		t.Times, t.Values = OrderedKeys(t.Times, t.Values)
	}
}

func (m *Model) normalizeKeys(t *anim.Track, place string) {
	if t.Path != anim.Rotation {
		return
	}
	first, stride, copied := 0, 4, false
	if t.Interpolation == anim.CubicSpline {
		first, stride = 4, 12
	}
	for at := first; at < len(t.Values); at += stride {
		q := QuatAt(t.Values[at:])
		if isUnit(q) {
			continue
		}
		if !copied {
			t.Values, copied = slices.Clone(t.Values), true
			m.Warn("Rotation keys of %s were not of length 1, and were normalised.", place)
		}
		PutQuat(t.Values[at:], q.Unit())
	}
}

// renameRepeatedClips makes names unique, since engines keep only one clip of a name.
func (m *Model) renameRepeatedClips() {
	taken, uses := map[string]bool{}, map[string]int{}
	for _, clip := range m.Clips {
		taken[clip.Name] = true
	}
	for i, clip := range m.Clips {
		name := clip.Name
		if name == "" || uses[name] == 0 {
			uses[name] = 1
			continue
		}
		for taken[clip.Name] {
			uses[name]++
			clip.Name = name + "_" + strconv.Itoa(uses[name])
		}
		taken[clip.Name] = true
		m.Warn("Two clips are named %.80q, so clip #%d was renamed %.90q.", name, i, clip.Name)
	}
}
