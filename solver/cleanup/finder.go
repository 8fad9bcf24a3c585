package cleanup

import (
	"cmp"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// finder is one clip being searched.
type finder struct {
	*motion
	// searched has the channels that move something visible, and do not jump by design.
	searched []searchedChannel
	// anatomical marks the trunk and the limbs. Props, eyelids and wheels may snap and spin.
	anatomical []bool
	// explained marks, for some nodes, the frames of faults that have been found.
	explained map[int][]bool
	faults    []Fault
}

type searchedChannel struct {
	*channel
	velocity []anim.Vec3
}

func (f *finder) chooseChannels() {
	s := f.Skeleton
	skinned := slices.ContainsFunc(s.Nodes, func(n anim.Node) bool { return n.Skin.Weight > 0 })
	visible := make([]bool, len(s.Nodes))
	for _, node := range slices.Backward(s.Order()) {
		n := &s.Nodes[node]
		visible[node] = visible[node] || !n.Scenery && (n.Skin.Weight > 0 || !skinned)
		if visible[node] && n.Parent >= 0 {
			visible[n.Parent] = true
		}
	}
	for _, node := range s.Order() {
		for _, path := range []anim.Path{anim.Rotation, anim.Translation} {
			if c := f.channel(node, path); visible[node] && c.moves() && !c.stepped {
				f.searched = append(f.searched, searchedChannel{c, c.steps(f.all())})
			}
		}
	}
	bones := slices.Concat([]int{f.Body.Hips, f.Body.Head}, f.Body.Spine, f.Body.Neck)
	for _, l := range f.Body.Limbs() {
		bones = slices.Concat(bones, l.Chain(s), l.Twists, []int{l.End, l.Girdle(s)})
	}
	f.anatomical = make([]bool, len(s.Nodes))
	for _, node := range bones {
		if node != anatomy.None {
			f.anatomical[node] = true
		}
	}
}

func (f *finder) explain(frames span, nodes ...int) {
	for _, node := range nodes {
		if f.explained[node] == nil {
			f.explained[node] = make([]bool, len(f.times))
		}
		for frame := max(0, frames.first-1); frame <= min(f.lastFrame(), frames.last+1); frame++ {
			f.explained[node][frame] = true
		}
	}
}

func (f *finder) isExplained(node int, frames span) bool {
	marks := f.explained[node]
	return marks != nil && slices.Contains(marks[frames.first:frames.last+1], true)
}

// fault describes some frames of a property, which one repair of its node mends. Size is as a channel measures it.
func (f *finder) fault(cause Cause, p anim.Property, frames span, size float64, repair rig.RepairType) Fault {
	fault := Fault{
		Cause: cause, Node: p.Node, Path: p.Path, Size: size, severity: size,
		Time: f.time(frames.first), Start: f.time(frames.first), End: f.time(frames.last),
		Repairs: []rig.Repair{f.repair(repair, frames, p.Node)},
	}
	if p.Path == anim.Translation {
		fault.Size *= f.Skeleton.Size() / limbsPerBody
	}
	return fault
}

func (f *finder) repair(kind rig.RepairType, frames span, nodes ...int) rig.Repair {
	repair := rig.NewRepair(kind, f.time(frames.first), f.time(frames.last))
	for _, node := range nodes {
		repair.Bones = append(repair.Bones, f.Skeleton.Label(node))
	}
	return repair
}

// addTogether adds faults of one repair each. Those of one cause whose frames overlap become one.
func (f *finder) addTogether(faults []Fault) {
	slices.SortStableFunc(faults, func(a, b Fault) int {
		return cmp.Or(cmp.Compare(a.Cause, b.Cause), cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	for len(faults) > 0 {
		count, end := 1, faults[0].End
		for ; count < len(faults) && faults[count].Cause == faults[0].Cause && faults[count].Start <= end; count++ {
			end = max(end, faults[count].End)
		}
		group := faults[:count]
		whole := slices.MaxFunc(group, func(a, b Fault) int { return cmp.Compare(a.severity, b.severity) })
		whole.Start, whole.End, whole.Repairs = group[0].Start, end, nil
		nodes := map[int]bool{}
		for _, part := range group {
			nodes[part.Node] = true
			whole.Repairs = withRepair(whole.Repairs, part.Repairs[0])
		}
		whole.Others = len(nodes) - 1
		f.faults, faults = append(f.faults, whole), faults[count:]
	}
}

// withRepair appends a repair of one bone, or adds its bone to the last if that is otherwise the same.
func withRepair(repairs []rig.Repair, r rig.Repair) []rig.Repair {
	last := len(repairs) - 1
	if last < 0 || repairs[last].Type != r.Type || repairs[last].Start != r.Start || repairs[last].End != r.End {
		return append(repairs, r)
	}
	if !slices.Contains(repairs[last].Bones, r.Bones[0]) {
		repairs[last].Bones = append(repairs[last].Bones, r.Bones[0])
	}
	return repairs
}
