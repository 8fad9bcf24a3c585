package physics

import "sinew/solver/anim"

// handle is a point on a bone, which is moved by turning that bone and its ancestors below fixed.
type handle struct {
	bone  int
	along float64
	fixed int
}

// mobility is how far a unit of effort moves a handle in a direction. It has a floor, so that a
// push straight down a chain does not call for endless effort.
func (c *contacts) mobility(h handle, direction anim.Vec3) float64 {
	length := c.in.Goals[h.bone].Length
	sum, share := 0.01*length*length, h.along
	for i := h.bone; i != h.fixed; i, share = c.group.Bones[i].Parent, 1 {
		lever, sideways := share*c.in.Goals[i].Length, c.sideways(i, direction)
		sum += lever * lever * sideways.Dot(sideways)
	}
	return sum
}

// sideways returns the part of a push that turns a bone: in the world, or in its own axes if they are skewed.
func (c *contacts) sideways(bone int, direction anim.Vec3) anim.Vec3 {
	if k := &c.skews[bone]; k.active {
		return transposed(&k.axes, direction).Reject(k.pointing)
	}
	return direction.Reject(c.masses[bone].direction)
}

// shift moves a handle by a distance, as nearly as one linear step can, and returns the effort.
func (c *contacts) shift(h handle, direction anim.Vec3, distance float64) float64 {
	if side := c.sideways(h.bone, direction); side.Dot(side) < 2e-5 && direction.Dot(c.masses[h.bone].direction) < 0 {
		// Met end on, a chain has no reason to buckle one way rather than another.
		direction = direction.AddScaled(c.in.Goals[h.bone].Side, 0.02).Unit()
	}
	effort := distance / c.mobility(h, direction)
	c.push(h, direction, effort)
	return effort
}

// push turns each bone above a handle in proportion to its leverage.
func (c *contacts) push(h handle, direction anim.Vec3, effort float64) {
	const largestTurn = 0.3 // radians; the linear step is wrong beyond it
	top, share := h.bone, h.along
	for i := h.bone; i != h.fixed; i, share = c.group.Bones[i].Parent, 1 {
		m := &c.masses[i]
		turn := c.sideways(i, direction).Scale(effort * share * c.in.Goals[i].Length)
		if square := turn.Dot(turn); square > largestTurn*largestTurn {
			turn = turn.Unit().Scale(largestTurn)
		}
		if k := &c.skews[i]; k.active {
			m.direction = k.axes.Vector(k.pointing.Add(turn)).Unit()
		} else {
			m.direction = m.direction.Add(turn).Unit()
		}
		top = i
	}
	end := c.group.Bones[h.bone].End
	c.placeBones(top, end)
	for i, carrier := range c.group.Carriers {
		if carrier >= top && carrier < end {
			c.placeShape(i)
		}
	}
}
