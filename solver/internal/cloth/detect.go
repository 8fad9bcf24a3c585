package cloth

import (
	"sinew/solver/anim"
	"sinew/solver/internal/kernel"
)

// nearness is how close, in meters, a sample has to be for other pushes to take it into an obstacle.
const nearness = 0.01

// placeObstacles readies the shapes and the layers of the scene in hand.
func (s *simulator) placeObstacles() {
	for i := range s.obstacles {
		s.obstacles[i].Shape = &s.now.shapes[i]
		s.obstacles[i].Refresh()
	}
	if s.Floor >= 0 {
		s.obstacles[s.Floor].Sink = s.depthOfBody()
	}
	s.placedCorners = placeCorners(s.placedCorners, s.corners, s.now.anchors)
	copy(s.frames[len(s.bones):], s.now.anchors)
	s.search.reset(s.obstacles)
	s.placed = true
}

// remember notes how things lie before a step. The scene in hand is then to be set and placed anew.
func (s *simulator) remember() {
	if !s.placed {
		s.now.set(&s.last)
		s.placeObstacles()
	}
	was := &s.before
	copy(was.frames, s.frames)
	was.shapes, s.now.shapes = s.now.shapes, was.shapes
	was.obstacles, s.obstacles = s.obstacles, was.obstacles
	was.placedCorners, s.placedCorners = s.placedCorners, was.placedCorners
}

// depthOfBody returns how far the floor has to go down for a clip that takes the body below it.
func (s *simulator) depthOfBody() float64 {
	const dip = 0.25 // meters: a hand or a foot that goes a little way in does not count
	floor := &s.obstacles[s.Floor]
	below := func(p anim.Vec3) float64 {
		distance, _, _ := floor.Distance(p)
		return -distance
	}
	depth := max(below(s.now.anchors[0].T), 0)
	for i := range s.now.shapes {
		if shape := &s.now.shapes[i]; !shape.Plane && !shape.Inside {
			depth = max(depth, below(shape.A)-dip*s.Meter, below(shape.B)-dip*s.Meter)
		}
	}
	return 4 * depth // so that it soon overtakes the body
}

// pass says how one search for contacts treats them.
type pass struct {
	// slack is the share of their thickness that samples may use up.
	slack float64
	// seconds is the length of the step, or 0 outside of time.
	seconds float64
	// easing is how far a sample that was left inside something is brought out.
	easing float64
}

// findContacts skins the samples by the bones' frames, and returns how far the furthest has to move.
func (s *simulator) findContacts(pass pass) (deepest float64) {
	s.contacts = s.contacts[:0]
	s.pairBones()
	for bone := range s.bones {
		for other := range s.search.pairedWith(bone) {
			if sheet := other - len(s.obstacles); sheet >= 0 {
				deepest = max(deepest, s.touchSheet(bone, sheet, pass))
			} else {
				deepest = max(deepest, s.touchShape(bone, other, pass))
			}
		}
	}
	return deepest
}

// reach returns the distance at which a bone's samples are near something.
func (s *simulator) reach(bone int) float64 { return s.tuned[bone].Thickness + nearness*s.Meter }

// clearance returns how far a sample has to keep from a shape or, past those, from the layers under it.
func (s *simulator) clearance(sample, obstacle int, pass pass) float64 {
	thickness := s.tuned[s.samples[sample].bone].Thickness
	return min(thickness, s.restClearance[sample*(len(s.obstacles)+1)+obstacle]) - pass.slack*thickness
}

func (s *simulator) touchShape(bone, shape int, pass pass) (deepest float64) {
	o, was, points := &s.obstacles[shape], &s.before.obstacles[shape], s.skinned(bone)
	near := s.search.nearShape(shape, points)
	if len(near) == 0 {
		return 0
	}
	o.Measure(s.search.clearances, points, near)
	t := touch{yields: s.sides[shape] < 0}
	for n, i := range near {
		k, found := s.bones[bone].firstSample+int(i), &s.search.clearances[n]
		clearance, along := s.clearance(k, shape, pass), found.Along
		t.normal, t.depth, t.stale = found.Normal, clearance-found.Distance, 0
		if t.depth <= -nearness*s.Meter {
			continue
		}
		if pass.seconds > 0 {
			t.drift = o.A.Sub(was.A).Lerp(o.B.Sub(was.B), along)
		}
		if pass.seconds > 0 && t.depth > 0 {
			distance, _, _ := was.Distance(s.placeBefore(k))
			t.stale = clearance - distance
		}
		if !s.letsThrough(shape, bone, &t, o.Radius+along*o.Taper) {
			deepest = max(deepest, s.addContact(k, &t, pass.easing))
		}
	}
	return deepest
}

func (s *simulator) touchSheet(bone, sheet int, pass pass) (deepest float64) {
	f, o, points := &s.facets[sheet], &s.search.sheets[sheet], s.skinned(bone)
	var t touch
	for _, i := range o.bound.Near(s.search.found, points) {
		k, point := s.bones[bone].firstSample+int(i), points[i].Center
		if o.height(point) < -layerDepth*s.Meter {
			continue
		}
		distance, normal, faces := o.distance(point)
		t.normal, t.depth = normal, s.clearance(k, len(s.obstacles), pass)-distance
		if !faces || t.depth <= -nearness*s.Meter {
			continue
		}
		if pass.seconds > 0 {
			t.drift = f.center(s.placedCorners).Sub(f.center(s.before.placedCorners))
			t.stale = t.depth + point.Sub(s.placeBefore(k)).Sub(t.drift).Dot(normal)
		}
		deepest = max(deepest, s.addContact(k, &t, pass.easing))
	}
	return deepest
}

// touch is a sample's place beside one obstacle.
type touch struct {
	normal, drift anim.Vec3
	// depth is how far in it is, and stale how far in it was before the step.
	depth, stale float64
	// yields is set for a shape outside the sheet, which gives way to one inside that pinches it.
	yields bool
}

// placeBefore returns where a sample was at the start of the step.
func (s *simulator) placeBefore(sample int) anim.Vec3 {
	var placed [1]kernel.Ball
	s.skin.Place(placed[:], sample, s.before.frames, 0)
	return placed[0].Center
}
