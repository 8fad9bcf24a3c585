package figure

import (
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
)

// LimbKind tells a body's pairs of limbs apart.
type LimbKind int

// The kinds of limb. Leg is the hindmost pair; a spider's middle pairs are SecondLeg and ThirdLeg.
const (
	Leg LimbKind = iota
	Arm
	Foreleg
	Wing
	SecondLeg
	ThirdLeg
	limbKinds
)

// Stands reports whether the limb bears weight.
func (k LimbKind) Stands() bool { return k != Arm && k != Wing }

// Limb is a leg, an arm or a wing.
type Limb struct {
	Kind LimbKind
	Side anatomy.Side
	// Girdle is the clavicle, or the like. Only a leg of three segments has a Middle, and a limb of one has no Lower.
	Girdle, Upper, Middle, Lower, End, Toes int
	// Segments lists those of Upper, Middle and Lower that it has.
	Segments []int
	// Twists lists the bones that only share out a segment's roll.
	Twists []int
	// Fingers has the thumb, then the index to the little finger, each from its base. Any may be empty.
	Fingers [fingerCount][]int
	// Sole is the points of a foot that can be its lowest. Lever is how far it rocks up on them, from ankle to toes.
	Sole  []SolePoint
	Lever float64
	// Length is the distance along it from Upper to its tip.
	Length float64

	fingerBases [fingerCount]int
}

// SolePoint is a point on the outside of a foot.
type SolePoint struct {
	Bone int
	// Local is in the bone's space, and Offset from the bone's head in the stance.
	Local, Offset anim.Vec3
	// Along goes from 0 at the heel to 1 at the toes.
	Along float64
}

func noLimb(place int) Limb {
	return Limb{
		Kind: LimbKind(place / 2), Side: anatomy.Side(1 - 2*(place%2)),
		Girdle: None, Upper: None, Middle: None, Lower: None, End: None, Toes: None,
		fingerBases: [fingerCount]int{None, None, None, None, None},
	}
}

// Exists reports whether the character has the limb.
func (l *Limb) Exists() bool { return l.Upper != None }

// Last is the hand or foot, or else the last segment.
func (l *Limb) Last() int {
	switch {
	case l.End != None:
		return l.End
	case l.Lower != None:
		return l.Lower
	}
	return l.Upper
}

// Tip returns the wrist or ankle in a pose. A limb without one ends at its last bone's tail.
func (l *Limb) Tip(s *anim.Skeleton, world []anim.Affine) anim.Vec3 {
	if l.End != None {
		return world[l.End].T
	}
	return world[l.Last()].Point(s.Nodes[l.Last()].Tail)
}

// Reach returns the step from the head of one of the segments to that of the next, or to the tip.
func (l *Limb) Reach(s *anim.Skeleton, world []anim.Affine, segment int) anim.Vec3 {
	from := world[l.Segments[segment]].T
	if segment+1 < len(l.Segments) {
		return world[l.Segments[segment+1]].T.Sub(from)
	}
	return l.Tip(s, world).Sub(from)
}

// Bones lists the girdle, the segments, the end and the toes.
func (l *Limb) Bones() []int { return present(l.Girdle, l.Upper, l.Middle, l.Lower, l.End, l.Toes) }

// castLimbs gives the limbs that anatomy found their places. One without a twin, such as a third arm, has none.
func (f *Figure) castLimbs(body *anatomy.Body) {
	for place := range f.Limbs {
		f.Limbs[place] = noLimb(place)
	}
	for _, side := range []anatomy.Side{anatomy.Left, anatomy.Right} {
		legs := onSide(body, body.Legs, side)
		for i, leg := range legs {
			switch {
			case i == len(legs)-1:
				f.cast(Leg, leg)
			case i < 3:
				f.cast([]LimbKind{Foreleg, SecondLeg, ThirdLeg}[i], leg)
			}
		}
		for kind, limbs := range map[LimbKind][]anatomy.Limb{Arm: body.Arms, Wing: body.Wings()} {
			found := onSide(body, limbs, side)
			if len(found) > 0 {
				f.cast(kind, found[0])
			}
		}
	}
	l, r := f.Pair(Leg)
	f.evenOut(l, r)
	f.evenOut(r, l)
}

// evenOut divides a leg as its twin is divided, if a raised foot was taken for a third segment.
func (f *Figure) evenOut(l, twin *Limb) {
	if l.Middle != None && twin.Middle == None && twin.End != None && f.Counterpart[twin.End] == l.Lower {
		l.Middle, l.Lower, l.End = None, l.Middle, l.Lower
		l.Segments = l.Segments[:2]
	}
}

// facesBackward reports whether the head of an animal, or both feet of a person, point away from the front
// that the sides imply. They do if the model is mirrored, or its sides are named as a viewer sees them.
func (f *Figure) facesBackward() bool {
	front := f.across(f.Reference, Leg, Arm, Foreleg).Cross(up)
	if f.Has(Foreleg) {
		return f.Reference[f.Limbs[2*Foreleg].Upper].T.Sub(f.Reference[f.Limbs[2*Leg].Upper].T).Dot(front) < 0
	}
	for _, leg := range f.Legs() {
		if leg.End == None || !f.skinned && len(f.Skeleton.Children(leg.End)) == 0 {
			return false
		}
		if f.Reference[leg.End].Vector(f.Skeleton.Nodes[leg.End].Tail).Unit().Dot(front) > -0.5 {
			return false
		}
	}
	return f.Has(Leg)
}

func (f *Figure) swapSides() {
	for kind := range limbKinds {
		l, r := f.Pair(kind)
		*l, *r = *r, *l
		l.Side, r.Side = anatomy.Left, anatomy.Right
	}
}

func onSide(body *anatomy.Body, limbs []anatomy.Limb, side anatomy.Side) []anatomy.Limb {
	found := slices.DeleteFunc(slices.Clone(limbs), func(l anatomy.Limb) bool { return l.Side != side })
	paired := slices.DeleteFunc(slices.Clone(found), func(l anatomy.Limb) bool {
		return body.Counterpart[l.Upper] == l.Upper
	})
	if len(paired) > 0 {
		return paired
	}
	return found
}

func (f *Figure) cast(kind LimbKind, found anatomy.Limb) {
	l, right := f.Pair(kind)
	if found.Side == anatomy.Right {
		l = right
	}
	l.Upper, l.Middle, l.Lower, l.End, l.Twists = found.Upper, found.Middle, found.Lower, found.End, found.Twists
	l.Segments, l.Girdle = found.Segments(), found.Girdle(f.Skeleton)
}

// measure takes the lengths of the limbs.
func (f *Figure) measure() {
	for i := range f.Limbs {
		l := &f.Limbs[i]
		l.Length = 0
		for segment := range l.Segments {
			l.Length += l.Reach(f.Skeleton, f.Reference, segment).Len()
		}
	}
	legs := f.Legs()
	f.LegLength = 0
	for _, leg := range legs {
		f.LegLength += leg.Length / float64(len(legs))
	}
	if !(f.LegLength > 1e-3*f.Skeleton.Size()) {
		f.LegLength = f.Skeleton.Size() / 3
	}
}
