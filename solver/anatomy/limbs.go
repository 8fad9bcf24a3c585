package anatomy

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

// segment is a stretch of a branch that does not bend: a bone, and the twist bones after it.
type segment struct {
	bone     int
	from, to anim.Vec3
}

func (s segment) length() float64 { return s.from.Dist(s.to) }

func (s segment) direction() anim.Vec3 { return s.to.Sub(s.from).Unit() }

func (f *finder) segments(b *branch) []segment {
	all := make([]segment, len(b.bones))
	for i, bone := range b.bones {
		all[i] = segment{bone, f.head(bone), f.tail(bone)}
		if i > 0 {
			all[i-1].to = all[i].from
		}
	}
	// Two bones in line might be an outstretched arm; two such pairs running are halved segments.
	halved := func(i int) bool {
		return i >= 0 && i+1 < len(all) && all[i].direction().Dot(all[i+1].direction()) > 0.999 &&
			math.Abs(all[i].length()-all[i+1].length()) < 0.02*all[i].length()
	}
	merged := []segment{all[0]}
	for i := 1; i < len(all); i++ {
		name, above := f.names[all[i].bone], f.names[all[i-1].bone]
		named := name.Has(twistWords...) || name.Has(segmentWords...) && name.Stem() == above.Stem()
		last := &merged[len(merged)-1]
		if named || last.bone == all[i-1].bone && halved(i-1) && (halved(i+1) || halved(i-3)) {
			last.to = all[i].to
		} else {
			merged = append(merged, all[i])
		}
	}
	return merged
}

func (f *finder) segmentNamed(segments []segment, vocabulary []string) int {
	return slices.IndexFunc(segments, func(s segment) bool { return f.names[s.bone].Has(vocabulary...) })
}

func (f *finder) leg(b *branch) Limb {
	segments := f.segments(b)
	longest, _ := best(segments, -1, segment.length)
	first := 0
	for len(segments)-first > 2 && f.isGirdle(segments[first], longest.length()) {
		first++
	}
	end := len(segments)
	if b.foot == None {
		end = first + f.findFoot(segments[first:], longest.length())
	}
	first = max(first, end-3)
	if end-first == 3 && f.isGirdle(segments[first], longest.length()) {
		first++
	}
	return f.limb(b, segments, first, end)
}

// isGirdle reports whether a leg's first segment only reaches out from the trunk.
func (f *finder) isGirdle(s segment, longest float64) bool {
	if f.names[s.bone].Has(upperWords...) {
		return false
	}
	sideways := math.Abs(s.direction().Dot(f.Left)) > 0.6
	fromMiddle := f.offCenter(s.from) < 0.02*f.s.Size() && f.offCenter(s.from) < 0.6*f.offCenter(s.to)
	return s.length() < 0.35*longest || sideways && s.length() < 0.8*longest ||
		fromMiddle && (sideways || s.direction().Y > -0.5)
}

// findFoot returns the first segment that is named as a foot, or is low and either flat or short.
func (f *finder) findFoot(segments []segment, longest float64) int {
	top, _ := best(segments, math.Inf(-1), func(s segment) float64 { return s.from.Y })
	named := func(i int) bool {
		return i < len(segments) && !f.names[segments[i].bone].Has(digitWords...) &&
			(f.names[segments[i].bone].Has(footWords...) || f.names[segments[i].bone].Has(handWords...))
	}
	for i := 1; i < len(segments); i++ {
		s := segments[i]
		low := s.from.Y-f.ground < 0.36*(top.from.Y-f.ground)
		footLike := s.direction().Y > -0.8 || s.length() < 0.5*longest || i == len(segments)-1
		if named(i) && !named(i+1) || i >= 2 && low && footLike {
			return i
		}
	}
	return len(segments)
}

// arm takes the two longest skinned segments running for the arm proper, unless names say otherwise.
func (f *finder) arm(b *branch) Limb {
	segments := f.segments(b)
	first, most := 0, 0.0
	for i := 0; i+1 < len(segments); i++ {
		product := segments[i].length() * segments[i+1].length() * (0.1 + oneIf(f.own[segments[i].bone] > 0))
		if product > most {
			first, most = i, product
		}
	}
	hand := f.segmentNamed(segments, handWords)
	if upper := f.segmentNamed(segments, upperWords); upper >= 0 {
		first = upper
	} else if hand > 0 {
		first = max(hand-2, 0)
	}
	if f.anyNamed(b.bones, wingWords) {
		first = max(f.segmentNamed(segments, wingWords), 0)
	}
	end := min(first+2, len(segments))
	if hand > first && hand <= first+3 {
		if hand == first+3 && f.names[segments[first+2].bone].Has("palm") {
			hand--
		}
		end = hand
	} else if len(f.fleshy(f.children[segments[end-1].bone])) > 2 {
		segments = segments[:end] // the fingers grow from the forearm
	}
	return f.limb(b, segments, first, end)
}

// limb makes a limb that bends at segments[first:end].
func (f *finder) limb(b *branch, segments []segment, first, end int) Limb {
	l := Limb{Upper: segments[first].bone, Middle: None, Lower: None, End: b.foot, Detached: b.foot != None, Pole: None}
	l.girdle = slices.Clip(b.bones[:slices.Index(b.bones, l.Upper)])
	if end-first > 1 {
		l.Lower = segments[end-1].bone
	}
	if end-first > 2 {
		l.Middle = segments[first+1].bone
	}
	if end < len(segments) && !l.Detached {
		l.End = segments[end].bone
	}
	return f.withSmallBones(l)
}

// withSmallBones fills in a limb's twist bones and digits.
func (f *finder) withSmallBones(l Limb) Limb {
	chain := l.Chain(f.s)
	for _, bone := range chain {
		if !slices.Contains(l.Segments(), bone) {
			l.Twists = append(l.Twists, bone)
		}
		for _, child := range f.children[bone] {
			if f.names[child].Has(twistWords...) && !slices.Contains(chain, child) {
				l.Twists = append(l.Twists, child)
			}
		}
	}
	palm := l.End
	if palm == None {
		palm = chain[len(chain)-1]
	}
	if onward := f.onward(palm); len(onward) == 1 && f.names[onward[0]].Has("hand") && f.names[palm].Has("wrist") {
		palm = onward[0]
	}
	for _, base := range f.onward(palm) {
		for _, digit := range f.follow([]int{base}, 0) {
			l.digits = append(l.digits, digit.bones)
		}
	}
	return l
}

// castRoles puts the limbs that roles spell out in place of those found.
func (f *finder) castRoles(limbs []Limb, upper, lower, end string) []Limb {
	for _, side := range []Side{Left, Right} {
		l := Limb{Upper: f.role(side.String() + upper), Middle: None, Lower: f.role(side.String() + lower),
			End: f.role(side.String() + end), Pole: None}
		if len(between(f.s, l.Upper, l.Lower)) == 0 {
			continue
		}
		l.Detached = l.End != None && !f.s.Below(l.End, l.Lower)
		for above := f.parent[l.Upper]; above != None && f.lateral(above); above = f.parent[above] {
			l.girdle = slices.Insert(l.girdle, 0, above)
		}
		limbs = slices.DeleteFunc(limbs, func(found Limb) bool {
			return found.Upper == l.Upper || f.s.Below(found.Upper, l.Upper) || f.s.Below(l.Upper, found.Upper)
		})
		limbs = append(limbs, f.withSmallBones(l))
	}
	return limbs
}
