package retarget

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"sinew/solver/anim"
)

const (
	// same is the relative difference, or the angle, that rounding in a file can explain.
	same = 1e-4
	// otherAxes is how far a bone may lie from its match, as its parent sees it, in radians.
	otherAxes = math.Pi / 4
)

type fit struct {
	from, to *anim.Skeleton
	matched  []int
	skinned  bool
	// ratio is how much larger than from's character to's is.
	ratio float64
}

// Clips returns the clips that move any node of to, and the names of the moved nodes that it lacks.
func Clips(clips []*anim.Clip, from, to *anim.Skeleton) (fitted []*anim.Clip, unmatched []string, err error) {
	f := &fit{from: from, to: to, matched: match(from, to), ratio: 1}
	f.skinned = slices.ContainsFunc(to.Nodes, func(n anim.Node) bool { return n.Joint })
	moved, found, bones := make([]bool, len(from.Nodes)), 0, 0
	for _, clip := range clips {
		for _, track := range clip.Tracks {
			moved[track.Node] = true
		}
	}
	for _, node := range from.Order() {
		if moved[node] && f.matched[node] < 0 {
			unmatched = append(unmatched, from.Label(node))
		} else if moved[node] {
			found++
		}
	}
	for node := range to.Nodes {
		if f.isBone(node) {
			bones++
		}
	}
	switch {
	case found+len(unmatched) == 0:
		return nil, nil, errors.New("it has no clips; export it again with its animation")
	case found == 0 || 2*found < min(found+len(unmatched), bones):
		return nil, nil, fmt.Errorf("it has another skeleton: the model has %d of the %d bones that it moves, and "+
			"lacks %s; export the clip on the model's skeleton",
			found, found+len(unmatched), List(unmatched))
	}
	if err := f.measure(); err != nil {
		return nil, nil, err
	}
	for _, clip := range clips {
		if c := f.clip(clip); len(c.Tracks) > 0 {
			fitted = append(fitted, c)
		}
	}
	return fitted, unmatched, nil
}

// List quotes the first few of some names.
func List(names []string) string {
	const most = 5
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%.60q", name))
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(names)-most)
	}
	return strings.Join(quoted, ", ")
}

// isBone tells a node of to from the objects that carry the bones, such as the armature.
func (f *fit) isBone(node int) bool { return node >= 0 && (f.to.Nodes[node].Joint || !f.skinned) }

// inner reports whether a node of from is a bone that hangs from the same bone in both skeletons.
func (f *fit) inner(node int) bool {
	parent, target := f.from.Nodes[node].Parent, f.matched[node]
	return parent >= 0 && f.isBone(target) && f.isBone(f.matched[parent]) &&
		f.matched[parent] == f.to.Nodes[target].Parent
}

// measure compares the bones' offsets from their parents, which no pose changes.
func (f *fit) measure() error {
	var ratios []float64
	var turned []string
	for node, target := range f.matched {
		if !f.inner(node) {
			continue
		}
		source, goal := f.from.Nodes[node].Rest.Translation, f.to.Nodes[target].Rest.Translation
		sourceParent, goalParent := parentWorld(f.from, node), parentWorld(f.to, target)
		sourceLength, goalLength := sourceParent.Vector(source).Len(), goalParent.Vector(goal).Len()
		if sourceLength < same*f.from.Size() || goalLength < same*f.to.Size() {
			continue
		}
		ratios = append(ratios, goalLength/sourceLength)
		if source.Unit().Dot(goal.Unit()) < math.Cos(otherAxes) {
			turned = append(turned, f.to.Label(target))
		}
	}
	if 3*len(turned) > len(ratios) {
		return fmt.Errorf("its bones have the model's names but other axes (%s), so its clips would twist the mesh; "+
			"export both files with the same bone orientation", List(turned))
	}
	slices.Sort(ratios)
	if len(ratios) > 0 && math.Abs(ratios[len(ratios)/2]-1) > same {
		f.ratio = ratios[len(ratios)/2]
	}
	return nil
}

func parentWorld(s *anim.Skeleton, node int) anim.Affine {
	if parent := s.Nodes[node].Parent; parent >= 0 {
		return s.RestWorld()[parent]
	}
	return anim.IdentityAffine()
}

func (f *fit) clip(source *anim.Clip) *anim.Clip {
	clip, turned := &anim.Clip{Name: source.Name, StatedRate: source.StatedRate}, make([]bool, len(f.matched))
	clip.Events, clip.BakedEvents = source.Events, source.BakedEvents
	clip.Baked = anim.RenumberBaked(source.Baked, func(node int) int { return f.matched[node] })
	for _, track := range source.Tracks {
		target := f.matched[track.Node]
		if target < 0 || track.Path == anim.Weights && track.Width() != len(f.to.Nodes[target].Morphs) {
			continue
		}
		turned[track.Node] = turned[track.Node] || track.Path == anim.Rotation
		clip.Tracks = append(clip.Tracks, f.track(track))
	}
	// A bone with no keys stands as its own file has it, which need not be as the model rests.
	start, _ := source.Span()
	for node, target := range f.matched {
		if q := f.from.Nodes[node].Rest.Rotation; len(clip.Tracks) > 0 && f.isBone(target) && !turned[node] {
			values := []float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)}
			still := f.track(anim.Track{Node: node, Path: anim.Rotation, Times: []float32{float32(start)},
				Values: values})
			if still.QuatAt(start).Angle(f.to.Nodes[target].Rest.Rotation) > 10*same {
				clip.Tracks = append(clip.Tracks, still)
			}
		}
	}
	return clip
}
