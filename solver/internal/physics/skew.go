package physics

import "sinew/solver/anim"

// skew is a bone's state under an uneven scale. There a turn in the bone's own space is not the same
// turn in the world, and changes how long the bone and its children are.
type skew struct {
	// active is false under an even scale, where the rest is not kept.
	active bool
	// axes are the bone's own, in the world, once its parent's deflection has carried them.
	axes anim.Affine
	// pointing is the bone's direction in those, and turn what takes it there.
	pointing anim.Vec3
	turn     anim.Quat
	// stretch is its length, as a share of its goal's.
	stretch float64
	// warp is what the deflections down to this bone do to a vector of the unsprung pose.
	warp anim.Affine
}

func (g *Goal) isSkewed() bool { return g.SkewedSide != (anim.Vec3{}) }

// Axes returns the bone's own axes in the world, scaled so that the first is Along.
func (g *Goal) Axes() anim.Affine {
	side, third := g.Across()
	return anim.Affine{X: g.Along, Y: side, Z: third}
}

// Across returns the second and third of its axes.
func (g *Goal) Across() (side, third anim.Vec3) {
	if g.isSkewed() {
		return g.SkewedSide, g.SkewedThird
	}
	return g.Side, g.Along.Cross(g.Side).Scale(g.Handedness)
}

// carried returns where a bone points with its parent's deflection, and none of its own.
func (s *springs) carried(i int, goal *Goal) anim.Vec3 {
	p := s.group.Bones[i].Parent
	switch {
	case p < 0:
		return goal.Along
	case s.skews[p].active:
		return s.skews[p].warp.Vector(goal.Along).Unit()
	}
	return s.masses[p].turn.Rotate(goal.Along)
}

// unskew finds the turn in a bone's own space that points it in its direction, if a scale makes that
// differ from the turn in the world. Its parent is up to date.
func (s *springs) unskew(i int, goal *Goal) {
	k, p := &s.skews[i], s.group.Bones[i].Parent
	inherits := p >= 0 && s.skews[p].active
	k.active = inherits || goal.isSkewed()
	if !k.active {
		return
	}
	unsprung := goal.Axes()
	if inherits {
		k.axes = s.skews[p].warp.Mul(unsprung)
	} else {
		k.axes = unsprung.Turned(s.parentTurn(i))
	}
	toBone, solid := k.axes.Inverse()
	if !solid {
		k.active = false
		return
	}
	k.pointing = toBone.Vector(s.masses[i].direction).Unit()
	k.turn = anim.Between(anim.Vec3{X: 1}, k.pointing)
	if twist := s.ownTwist(i); twist != 0 {
		k.turn = anim.AxisAngle(k.pointing, twist*goal.Handedness).Mul(k.turn)
	}
	k.stretch = k.axes.Vector(k.pointing).Len()
	fromUnsprung, _ := unsprung.Inverse()
	k.warp = k.axes.Mul(fromUnsprung.Turned(k.turn))
}
