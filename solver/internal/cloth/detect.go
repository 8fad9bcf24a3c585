package cloth

import (
	"math"

	"sinew/solver/anim"
)

// nearness is how close, in meters, a sample has to be for other pushes to take it into an obstacle.
const nearness = 0.01

// placeObstacles readies the shapes and the layers of the scene in hand.
func (s *simulator) placeObstacles() {
	for i := range s.obstacles {
		s.obstacles[i] = newObstacle(&s.now.shapes[i])
	}
	if s.Floor >= 0 {
		s.obstacles[s.Floor].sink = s.depthOfBody()
	}
	for i := range s.sheets {
		s.sheets[i] = s.facets[i].place(s.now.anchors)
	}
	copy(s.frames[len(s.bones):], s.now.anchors)
	s.placed = true
}

// remember notes how things lie before a step.
func (s *simulator) remember() {
	if !s.placed {
		s.now.set(&s.last)
		s.placeObstacles()
	}
	copy(s.before.frames, s.frames)
	copy(s.before.shapes, s.now.shapes)
	s.before.sheets, s.sheets = s.sheets, s.before.sheets
	for i, o := range s.obstacles {
		o.Shape = &s.before.shapes[i]
		s.before.obstacles[i] = o
	}
}

// depthOfBody returns how far the floor has to go down for a clip that takes the body below it.
func (s *simulator) depthOfBody() float64 {
	const dip = 0.25 // meters: a hand or a foot that goes a little way in does not count
	floor := &s.obstacles[s.Floor]
	below := func(p anim.Vec3) float64 {
		distance, _, _ := floor.distance(p)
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

// ball bounds some samples, with the distance at which they are near something.
type ball struct {
	center anim.Vec3
	radius float64
}

// findContacts skins the samples by the bones' frames, and returns how far the furthest has to move.
func (s *simulator) findContacts(pass pass) (deepest float64) {
	s.contacts = s.contacts[:0]
	s.nearPart = s.cull(s.nearPart, s.everything, s.partBall())
	for i := range s.bones {
		b := &s.bones[i]
		s.nearBone = s.cull(s.nearBone, s.nearPart, s.boneBall(i))
		if b.firstSample == b.endSample || len(s.nearBone.shapes)+len(s.nearBone.sheets) == 0 {
			continue
		}
		skinned := s.skin(b)
		skinned.radius += s.reach(i)
		s.nearBone = s.cull(s.nearBone, s.nearBone, skinned)
		for _, shape := range s.nearBone.shapes {
			deepest = max(deepest, s.touchShape(i, shape, pass))
		}
		for _, sheet := range s.nearBone.sheets {
			deepest = max(deepest, s.touchSheet(i, sheet, pass))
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
	b, o, was, reach := &s.bones[bone], &s.obstacles[shape], &s.before.obstacles[shape], s.reach(bone)
	for k := b.firstSample; k < b.endSample; k++ {
		if o.isFar(s.points[k], reach) {
			continue
		}
		distance, normal, along := o.distance(s.points[k])
		clearance := s.clearance(k, shape, pass)
		t := touch{normal: normal, depth: clearance - distance, yields: s.sides[shape] < 0}
		if t.depth <= -nearness*s.Meter {
			continue
		}
		if pass.seconds > 0 {
			t.drift = o.A.Sub(was.A).Lerp(o.B.Sub(was.B), along)
		}
		if pass.seconds > 0 && t.depth > 0 {
			distance, _, _ = was.distance(s.place(k, s.before.frames))
			t.stale = clearance - distance
		}
		if !s.letsThrough(shape, bone, &t, o.Radius+along*o.Taper) {
			deepest = max(deepest, s.addContact(k, &t, pass.easing))
		}
	}
	return deepest
}

func (s *simulator) touchSheet(bone, sheet int, pass pass) (deepest float64) {
	b, o, reach := &s.bones[bone], &s.sheets[sheet], s.reach(bone)
	for k := b.firstSample; k < b.endSample; k++ {
		if o.isFar(s.points[k], reach, layerDepth*s.Meter) {
			continue
		}
		distance, normal, faces := o.distance(s.points[k])
		t := touch{normal: normal, depth: s.clearance(k, len(s.obstacles), pass) - distance}
		if !faces || t.depth <= -nearness*s.Meter {
			continue
		}
		if pass.seconds > 0 {
			t.drift = o.center().Sub(s.before.sheets[sheet].center())
			t.stale = t.depth + s.points[k].Sub(s.place(k, s.before.frames)).Sub(t.drift).Dot(normal)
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

// boneBall bounds a bone's samples without skinning them.
func (s *simulator) boneBall(i int) ball {
	const bent = 1.3 // how far the neighbors that share a sample may draw it out, at the least
	b, p := &s.bones[i], &s.particles[i]
	girth := b.girth * p.length / b.length * max(bent, 1+s.tuned[i].Stretch)
	return ball{p.position.AddScaled(p.direction, -p.length/2), girth + s.reach(i)}
}

func (s *simulator) partBall() (all ball) {
	for i := range s.bones {
		all.center = all.center.AddScaled(s.middles[i], 1/float64(len(s.bones)))
	}
	for i := range s.bones {
		own := s.boneBall(i)
		all.radius = max(all.radius, own.center.Dist(all.center)+own.radius)
	}
	return all
}

// nearby lists some of the shapes and the sheets.
type nearby struct{ shapes, sheets []int }

// cull refills dst with those of a list, which may be dst itself, that touch a ball.
func (s *simulator) cull(dst, from nearby, b ball) nearby {
	dst = nearby{dst.shapes[:0], dst.sheets[:0]}
	for _, i := range from.shapes {
		if !s.obstacles[i].isFar(b.center, b.radius) {
			dst.shapes = append(dst.shapes, i)
		}
	}
	for _, i := range from.sheets {
		if !s.sheets[i].isFar(b.center, b.radius, b.radius+layerDepth*s.Meter) {
			dst.sheets = append(dst.sheets, i)
		}
	}
	return dst
}

func (p *Part) allObstacles() (all nearby) {
	for i := range p.Shapes {
		all.shapes = append(all.shapes, i)
	}
	for i := range p.facets {
		all.sheets = append(all.sheets, i)
	}
	return all
}

// skin places a bone's samples, and returns a ball about them.
func (s *simulator) skin(b *bone) ball {
	var center anim.Vec3
	var radius float64
	points := s.points[b.firstSample:b.endSample]
	for k := range points {
		points[k] = s.place(b.firstSample+k, s.frames)
		center = center.Add(points[k])
	}
	center = center.Scale(1 / float64(len(points)))
	for _, p := range points {
		if offset := p.Sub(center); offset.Dot(offset) > radius {
			radius = offset.Dot(offset)
		}
	}
	return ball{center, math.Sqrt(radius)}
}

func (m *Mesh) place(k int, frames []anim.Affine) (sum anim.Vec3) {
	sample := &m.samples[k]
	for j := sample.first; j < sample.end; j++ {
		in := &m.influences[j]
		f := &frames[in.frame]
		sum.X += f.X.X*in.local.X + f.Y.X*in.local.Y + f.Z.X*in.local.Z + f.T.X*in.weight
		sum.Y += f.X.Y*in.local.X + f.Y.Y*in.local.Y + f.Z.Y*in.local.Z + f.T.Y*in.weight
		sum.Z += f.X.Z*in.local.X + f.Y.Z*in.local.Y + f.Z.Z*in.local.Z + f.T.Z*in.weight
	}
	return sum
}
