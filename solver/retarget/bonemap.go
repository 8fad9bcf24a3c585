package retarget

import (
	"slices"
	"strings"

	"sinew/solver/retarget/figure"
)

// None stands for no bone.
const None = figure.None

// Pair makes a bone of the model that is no part of a figure, such as an ear, follow one of the source's.
// With [None] for the source it follows nothing.
type Pair struct{ Source, Target int }

// Map carries the clips of one character over to another. It is read-only, so any goroutine may use it.
type Map struct {
	Source, Target *figure.Figure

	// links turn the target's bones, and driven lists every node that is posed, carriers first.
	links  []link
	driven []int
	// linked marks the nodes that are spoken for, and turned those that a link turns.
	linked, turned []bool
	twists         []twist
	// carried lists, for each limb's bone, the driven nodes that move with it.
	carried map[int][]int
	// twin is set if the target is the source's skeleton in another guise.
	twin  *twin
	trunk []bulk
	// scale is how much longer the target's legs are, and floor the height of the source's in its clips.
	scale, floor float64
	named        []int
}

// link turns a bone of the target as the source turns, part way between two of its joints.
type link struct {
	target, from, to int
	share            float64
}

// MissingPartsError is the error for two characters that have too little in common.
type MissingPartsError struct {
	// Source and Target name the parts that were found only in the other, or in neither.
	Source, Target []string
	// OtherGait is set if nothing is amiss, but that one goes on two legs and the other on four.
	OtherGait bool
}

// Error names the parts.
func (e *MissingPartsError) Error() string {
	var lacks []string
	if len(e.Source) > 0 {
		lacks = append(lacks, "no "+strings.Join(e.Source, ", ")+" in its skeleton")
	}
	if len(e.Target) > 0 {
		lacks = append(lacks, "no "+strings.Join(e.Target, ", ")+" in the model's skeleton")
	}
	why := ""
	if e.OtherGait {
		why = "one character goes on two legs and the other on four: "
	}
	return "its clips cannot be retargeted: " + why + "found " + strings.Join(lacks, ", and ")
}

// NewMap pairs the bones of two figures. Its error is a [*MissingPartsError].
func NewMap(source, target *figure.Figure, pairs ...Pair) (*Map, error) {
	m := &Map{Source: source, Target: target, scale: target.LegLength / source.LegLength}
	m.named = match(source.Skeleton, target.Skeleton)
	m.linked = make([]bool, len(target.Skeleton.Nodes))
	if len(pairs) == 0 {
		m.twin = findTwin(source, target)
	}
	if m.twin != nil {
		m.linkTwin()
		m.listDriven()
		return m, nil
	}
	missing := missingParts(source, target)
	if missing != nil {
		return nil, missing
	}
	m.linkPairs(pairs)
	m.linkTrunk()
	for place := range target.Limbs {
		m.linkLimb(place)
	}
	m.linkNamesakes()
	m.listDriven()
	m.trunk, m.floor = measureTrunk(target), findFloor(source)
	return m, nil
}

// missingParts wants hips and legs of both, and forelegs of both or neither. Without arms a figure only does less.
func missingParts(source, target *figure.Figure) *MissingPartsError {
	lacks := func(f, other *figure.Figure) (names []string) {
		if f.Hips == None {
			names = append(names, "hips")
		}
		for place := range f.Limbs {
			l := &f.Limbs[place]
			needed := l.Kind == figure.Leg || l.Kind == figure.Foreleg && other.Limbs[place].Exists()
			if needed && !l.Exists() {
				names = append(names, l.Name())
			}
		}
		return names
	}
	e := &MissingPartsError{Source: lacks(source, target), Target: lacks(target, source)}
	e.OtherGait = source.Has(figure.Leg) && target.Has(figure.Leg) &&
		source.Has(figure.Foreleg) != target.Has(figure.Foreleg) && (source.Upright || target.Upright)
	if len(e.Source)+len(e.Target) == 0 {
		return nil
	}
	return e
}

// Unmatched says which of the target's limbs the source gives no motion.
func (m *Map) Unmatched() (names []string) {
	for place := range m.Target.Limbs {
		l := &m.Target.Limbs[place]
		if l.Exists() && !m.linked[l.Upper] {
			names = append(names, l.Name())
		}
	}
	if m.Target.Head != None && m.Source.Head == None {
		names = append(names, "head")
	}
	return names
}

// Follows returns the bone of the source that has most say in one of the target's, or [None].
func (m *Map) Follows(target int) int {
	at := slices.IndexFunc(m.links, func(l link) bool { return l.target == target })
	if at < 0 {
		return None
	}
	source := m.links[at].from
	if m.links[at].share > 0.5 {
		source = m.links[at].to
	}
	if extra := source - len(m.Source.Skeleton.Nodes); extra >= 0 {
		return m.Source.Limbs[extra/extrasPerLimb].Upper
	}
	return source
}

// SourceFloor returns the height of the floor in the source's clips.
func (m *Map) SourceFloor() float64 {
	source, _ := m.origins()
	return source.Y
}

// listDriven lists the linked nodes, those that are hung on another carrier, and all that carry either.
func (m *Map) listDriven() {
	t := m.Target
	driven := make([]bool, len(m.linked))
	for _, l := range m.links {
		driven[l.target] = true
	}
	m.turned = slices.Clone(driven)
	for _, twist := range m.twists {
		driven[twist.bone] = true
	}
	for _, leg := range t.Legs() {
		for _, bone := range leg.Bones() {
			driven[bone] = driven[bone] || m.twin == nil
		}
	}
	for _, node := range slices.Backward(t.Order) {
		carrier := t.Carrier[node]
		if m.twin != nil || node == t.Hips || !t.Carries(t.Hips, node) {
			continue
		}
		driven[node] = driven[node] || carrier != t.Skeleton.Nodes[node].Parent
		driven[carrier] = driven[carrier] || driven[node]
	}
	for _, node := range t.Order {
		if driven[node] && (m.twin != nil || t.Carries(t.Hips, node)) {
			m.driven = append(m.driven, node)
		}
	}
	m.carried = map[int][]int{}
	for place := range t.Limbs {
		for _, bone := range t.Limbs[place].Bones() {
			m.carried[bone] = slices.DeleteFunc(
				slices.Clone(m.driven),
				func(node int) bool { return !t.Carries(bone, node) },
			)
		}
	}
}
