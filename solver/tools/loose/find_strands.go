package loose

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// strand is a slender stretch of surface with a free end.
type strand struct {
	candidate
	// sections run from the tip to the base, and beyond from there on.
	sections, beyond []section
	label            label
	carriage         carriage
	// welded is set if it grows out of a larger surface.
	welded bool
	// radius is the largest of its sections'.
	radius float64
}

func (t *strand) direction() anim.Vec3 { return t.tip.Sub(t.pin).Unit() }

func (t *strand) slenderness() float64 { return t.length / (2 * t.radius) }

// at returns the section that is some share of the way from the tip to the base.
func (t *strand) at(share float64) section {
	return t.sections[int(math.Round(share*float64(len(t.sections)-1)))]
}

// swells reports whether it is wider somewhere along than at its base, as an ear is and a horn is not.
func (t *strand) swells() bool {
	widest := most(t.sections, func(s section) float64 { return s.radius })
	base := t.sections[len(t.sections)*3/4:]
	neck := most(base, func(s section) float64 { return -s.radius })
	return widest.distance < base[0].distance && widest.radius > 1.1*neck.radius
}

// bend is the angle between its first third and its last.
func (t *strand) bend() float64 {
	return t.at(0.66).center.Sub(t.pin).Angle(t.tip.Sub(t.at(0.33).center))
}

// findStrands measures the surface round each point that is furthest from the flesh.
func (s *search) findStrands() {
	const mostTips = 48
	walker, tried := s.NewWalker(), 0
	covered := make([]bool, len(s.Points))
	var strands []strand
	for _, tip := range s.tips() {
		if covered[tip.vertex] || tried == mostTips {
			continue
		}
		tried++
		p := s.profileFrom(walker, tip.vertex, min(2.5*tip.distance, 1.5*tip.distance+0.25*s.size), nil)
		base := p.base()
		reach := tip.distance / 2
		if base > 0 {
			reach = max(reach, p.sections[base].distance/2)
			t := strand{sections: p.sections[:base+1], beyond: p.sections[base+1:]}
			t.welded = !p.whole || base < len(p.sections)*2/3
			t.vertices, t.tip = p.within(walker, p.sections[base].distance), s.Points[tip.vertex]
			if s.measureStrand(&t) {
				strands = append(strands, t)
			}
		}
		for _, v := range p.within(walker, reach) {
			covered[v] = true
		}
	}
	// An island has two ends, and hangs from the higher.
	slices.SortStableFunc(strands, func(a, b strand) int { return cmp.Compare(a.direction().Y, b.direction().Y) })
	for i := range strands {
		if t := &strands[i]; s.isFree(t.vertices) && s.judgeStrand(t, strands) {
			s.add(t.candidate)
		}
	}
}

// tip is a vertex that is further from the flesh than its neighbours are.
type tip struct {
	vertex   int32
	distance float64
}

// tips lists those of the head and the trunk, furthest first.
func (s *search) tips() (tips []tip) {
	var sources []int32
	for _, island := range s.Islands {
		before := len(sources)
		for _, v := range island {
			if s.flesh[v] || s.legFlesh[v] {
				sources = append(sources, v)
			}
		}
		if len(sources) == before {
			bone := s.boneAt(int(s.Influences[island[0]][0].Node))
			middle := s.joint(bone).Lerp(s.tail(bone), 0.5)
			sources = append(sources, most(island, func(v int32) float64 { return -s.Points[v].Dist(middle) }))
		}
	}
	w := s.NewWalker()
	for _, v := range slices.Backward(w.Walk(sources, math.Inf(1), nil)) {
		peak := w.Distance[v] > 0.04*s.size && s.roleOf(v) <= head && !s.taken[v]
		for other := range s.Neighbors(v) {
			peak = peak && w.Distance[other] <= w.Distance[v]
		}
		if peak {
			tips = append(tips, tip{v, w.Distance[v]})
		}
	}
	return tips
}

// measureStrand reports whether a strand is big enough to matter, and neither held, hard nor boned.
func (s *search) measureStrand(t *strand) bool {
	t.shape, t.pin = rig.Strand, t.at(1).center
	last := t.tip
	for _, section := range t.sections {
		t.length, t.radius, last = t.length+section.center.Dist(last), max(t.radius, section.radius), section.center
	}
	if len(t.vertices) < 4 || t.length < 0.04*s.size {
		return false
	}
	t.label, t.carriage = s.labelOf(s.touching(t.vertices)), s.carriageOf(t.vertices)
	t.parent = t.carriage.carrier
	fleshy := slices.ContainsFunc(t.vertices[:len(t.vertices)/2], func(v int32) bool { return s.flesh[v] })
	return !fleshy && !t.label.hard && t.carriage.own < 0.3 && t.carriage.byRole[arm] < 0.1
}

// judgeStrand names a strand by where it grows, or reports that it is nothing loose.
func (s *search) judgeStrand(t *strand, all []strand) bool {
	if s.body.Head != none && t.carriage.byRole[head] > 0.4 {
		t.parent = s.body.Head
		if t.label.word == "hat" {
			return s.judgeHat(t)
		}
		return s.judgeEar(t, all) || s.judgeHair(t) || s.judgeHat(t)
	}
	return s.judgeTail(t) || s.judgeRibbon(t)
}

// aside returns how far to the left of a bone a point is.
func (c *Character) aside(p anim.Vec3, bone int) float64 { return p.Sub(c.joint(bone)).Dot(c.left) }

func (s *search) judgeEar(t *strand, all []strand) bool {
	mirrored := t.tip.AddScaled(s.left, -2*s.aside(t.tip, t.parent))
	paired := slices.ContainsFunc(all, func(other strand) bool {
		return other.tip.Dist(mirrored) < min(0.4*t.length, other.tip.Dist(t.tip))
	})
	named := t.label.kindIs(anatomy.Ear, anatomy.Antenna)
	onCrown := t.pin.Y > s.joint(t.parent).Y && t.direction().Y > -0.5
	if t.slenderness() < 2 || t.length < 0.08*s.size || !named && (!paired || !onCrown || t.label.word != "") ||
		!s.isClear(t, t.tip, 0.45*t.length) {
		return false
	}
	t.name, t.why = cmp.Or(t.label.word, "ear"), t.label.because("it is one of a slender pair on the head")
	if paired {
		side := "_r"
		if s.aside(t.tip, t.parent) > 0 {
			side = "_l"
		}
		t.name += side
	}
	if !named && (!t.swells() || t.slenderness() < 3 || t.label.rigid) {
		t.doubt = "it could be a horn"
	}
	return true
}

func (s *search) judgeHair(t *strand) bool {
	named := t.label.kind == anatomy.Hair
	behind := -t.at(0.5).center.Sub(s.joint(t.parent)).Dot(s.forward)
	if t.direction().Y > -0.4 || t.length < 0.07*s.size || t.slenderness() < 0.9 || t.label.word != "" && !named ||
		!s.isClear(t, t.at(0.25).center, max(0.6*t.at(0.25).radius, 0.1*t.length)) {
		return false
	}
	t.name, t.why = t.label.nameOr(anatomy.Hair, "ponytail"), t.label.because("it hangs clear of the head")
	central := math.Abs(s.aside(t.tip, t.parent)) < t.radius
	if t.name == "hair" && central && behind > 0 {
		t.name = "ponytail"
	}
	if !t.welded && t.slenderness() < 2 {
		// A bunch has no one tip to measure from, so it hangs by height, as a fan of one chain.
		t.vertices = s.Islands[s.Island[t.vertices[0]]]
		box := s.Bounds(t.vertices)
		t.shape, t.pieces = rig.Fan, []int32{s.lowest(t.vertices)}
		t.pin, t.chains = s.above(t.vertices, box.Max.Y-0.2*(box.Max.Y-box.Min.Y)), 1
	}
	switch {
	case named:
	case behind < 0 && central:
		t.name, t.doubt = "beard", "it could be part of the face"
	case !central && t.slenderness() < 3:
		return false
	case !central:
		t.name, t.doubt = "pigtail", "it could be part of a helmet"
	case t.label.rigid:
		t.doubt = "it has no skin weights, and could be part of a helmet"
	}
	return true
}

// isClear reports whether a point of a strand keeps some distance from the rest of the head. An eyebrow does not,
// nor one lock among many.
func (s *search) isClear(t *strand, point anim.Vec3, distance float64) bool {
	own := make(map[int32]bool, len(t.vertices))
	for _, v := range t.vertices {
		own[v] = true
	}
	for v := range int32(len(s.Points)) {
		if own[v] || s.roleOf(v) != head || s.Points[v].Dist(point) > distance+0.25*s.size {
			continue
		}
		for _, triangle := range s.Around(v) {
			corners := s.Triangles[triangle]
			if corners[0] == v && !own[corners[1]] && !own[corners[2]] &&
				s.Closest(triangle, point).Distance < distance {
				return false
			}
		}
	}
	return true
}

func (s *search) judgeHat(t *strand) bool {
	named := t.label.word == "hat"
	central := math.Abs(s.aside(t.pin, t.parent)) < 1.5*t.at(1).radius
	onTop := s.Bounds(t.vertices).Max.Y > s.top-0.06*s.size
	if t.bend() < 35*rig.Degree || t.length < 0.06*s.size || t.slenderness() < 1 || !central || !onTop || !t.welded ||
		t.label.word != "" && !named {
		return false
	}
	t.name, t.why = "hat", t.label.because("a point droops on top of the head")
	if !named {
		t.doubt = "it could be a horn or a crest"
	}
	for _, section := range t.beyond { // the cone under the point bends too, as far as it is narrow
		if section.radius > 0.06*s.size || t.at(1).radius > 0.045*s.size {
			break
		}
		t.pin = section.center
	}
	return true
}

func (s *search) judgeTail(t *strand) bool {
	rump := s.joint(s.body.Hips)
	if legs := s.body.Legs; len(legs) >= 2 {
		rump = s.joint(legs[len(legs)-1].Upper).Lerp(s.joint(legs[len(legs)-2].Upper), 0.5)
	}
	offset, named := t.pin.Sub(rump), t.label.kind == anatomy.Tail
	if t.slenderness() < 1.8 || t.label.word != "" && !named {
		return false
	}
	atRump := offset.Len() < 0.25*s.size && offset.Dot(s.forward) < 0 && math.Abs(offset.Dot(s.left)) < 0.03*s.size
	if !named && (!atRump || t.tip.Sub(t.pin).Dot(s.forward) > 0 || s.stance != nil && offset.Y > 0.1*s.size) {
		return false
	}
	t.name, t.why = cmp.Or(t.label.word, "tail"), t.label.because("it is slender, and grows from the rump")
	if s.roles[t.parent] != trunk {
		t.parent = s.body.Hips
	}
	if !named && !t.welded && (t.label.rigid || s.stance != nil) {
		t.doubt = "it could be a scabbard or a tool"
	}
	return true
}

// judgeRibbon takes a scarf or a sash, which only its name tells from a strap.
func (s *search) judgeRibbon(t *strand) bool {
	if t.label.kind != anatomy.Hair || t.direction().Y > -0.4 || t.slenderness() < 2 || t.length < 0.07*s.size {
		return false
	}
	t.name, t.why = t.label.word, t.label.because("it is slender, and hangs from the trunk")
	return true
}
