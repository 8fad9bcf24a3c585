package kernel

import "math"

// Box bounds the X, Y, Z and radii of some balls. Those that are NaN are left out.
type Box struct{ Low, High [4]float64 }

// Clusters is lists of balls, by their places. The zero value has none.
type Clusters struct {
	members []int32
	// ends has where each list stops.
	ends []int
	// balls is how many are needed. The vector code checks no index.
	balls uint64
}

// Add appends a list.
func (c *Clusters) Add(members []int32) {
	for _, member := range members {
		c.balls = max(c.balls, uint64(uint32(member))+1)
	}
	c.members = append(c.members, members...)
	c.ends = append(c.ends, len(c.members))
}

// Bound fills dst with the box of each list.
func (c *Clusters) Bound(dst []Box, balls []Ball) {
	inf := math.Inf(1)
	empty := Box{[4]float64{inf, inf, inf, inf}, [4]float64{-inf, -inf, -inf, -inf}}
	if vectorized {
		boundVector(dst[:len(c.ends)], c.ends, c.members, balls[:c.balls:len(balls)], &empty)
		return
	}
	start := 0
	for i, end := range c.ends {
		dst[i] = empty
		for _, member := range c.members[start:end] {
			b := &balls[member]
			at := [4]float64{b.Center.X, b.Center.Y, b.Center.Z, b.Radius}
			dst[i].Grow(&Box{at, at})
		}
		start = end
	}
}

// Grow makes it hold another box too.
func (b *Box) Grow(other *Box) {
	for axis := range b.Low {
		if other.Low[axis] < b.Low[axis] {
			b.Low[axis] = other.Low[axis]
		}
		if other.High[axis] > b.High[axis] {
			b.High[axis] = other.High[axis]
		}
	}
}
