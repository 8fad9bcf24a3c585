package bodyfit

import (
	"math"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
)

// station is a short stretch of a leg's bone.
type station struct {
	bone     int
	from, to anim.Vec3
	// radius is that of the skin round it, or 0 where there is none.
	radius float64
}

// addMissingLegs makes up skin where an artist left it out because a skirt hides it.
func (c *character) addMissingLegs() {
	if len(c.body.Legs) != 2 {
		return
	}
	left, right := c.head(c.body.Legs[0].Upper), c.head(c.body.Legs[1].Upper)
	hipRadius := 0.0
	for _, leg := range c.body.Legs {
		hipRadius = max(hipRadius, c.fillLeg(c.stations(leg), left.Dist(right)/2))
	}
	if hipRadius == 0 {
		return
	}
	pelvis := c.skeleton.Nodes[c.body.Legs[0].Upper].Parent
	for pelvis >= 0 && c.opposite[pelvis] != pelvis {
		pelvis = c.skeleton.Nodes[pelvis].Parent
	}
	if pelvis < 0 {
		return
	}
	if c.owner[pelvis] == none || c.regions[c.owner[pelvis]].bone != pelvis {
		c.addRegion(region{name: "hips"}, pelvis)
	}
	rise := anim.Vec3{Y: hipRadius / 2}
	c.addTube(station{pelvis, left.Add(rise), right.Add(rise), 1.1 * hipRadius})
}

// stations divides a leg, from the hip down, and measures the skin round each piece.
func (c *character) stations(leg anatomy.Limb) (all []station) {
	const perSegment = 5
	segments := leg.Segments()
	joints := c.joints(leg)
	var near []anim.Vec3
	reach := max(0.3*joints[0].Dist(joints[len(segments)]), 0.1)
	for _, s := range c.samples {
		owner := c.owner[s.node]
		own := int(s.node) == leg.End ||
			slices.ContainsFunc(segments, func(bone int) bool { return c.owner[bone] == owner })
		if own || owner != none && !c.regions[owner].limb {
			near = append(near, s.at)
		}
	}
	for i, bone := range segments {
		for k := range perSegment {
			s := station{bone: bone}
			s.from = joints[i].Lerp(joints[i+1], float64(k)/perSegment)
			s.to = joints[i].Lerp(joints[i+1], float64(k+1)/perSegment)
			s.radius = s.girth(near, reach)
			all = append(all, s)
		}
	}
	return all
}

// girth returns the median distance of the points beside a station, or 0 if there are too few to be a leg.
func (s station) girth(points []anim.Vec3, reach float64) float64 {
	const fewest = 4
	axis, length := s.to.Sub(s.from).Unit(), s.to.Dist(s.from)
	var distances []float64
	for _, p := range points {
		offset := p.Sub(s.from)
		if along := offset.Dot(axis); along >= 0 && along < length {
			if distance := offset.Reject(axis).Len(); distance < reach {
				distances = append(distances, distance)
			}
		}
	}
	if len(distances) < fewest {
		return 0
	}
	slices.Sort(distances)
	return distances[len(distances)/2]
}

// fillLeg adds skin to the bare stations, thickening toward the hip as a leg does. It returns the radius that it
// took for the top of the thigh, or 0 if the upper leg has skin of its own.
func (c *character) fillLeg(stations []station, halfWidth float64) (hipRadius float64) {
	lowestBare, bare, length := 0, 0, 0.0
	for i, s := range stations {
		length += s.from.Dist(s.to)
		if s.radius == 0 {
			lowestBare = i
			bare++
		}
	}
	if bare < 2 && stations[0].radius > 0 { // one is the gap at a robot's knee
		return 0
	}
	// The first station with skin may hold only the cap that closes the leg.
	end, slim := min(lowestBare+2, len(stations)), 0.055*length
	if end < len(stations) {
		slim = stations[end].radius
	}
	stout := min(max(0.9*halfWidth, slim), max(0.1*length, slim))
	for i, s := range stations[:end] {
		if s.radius == 0 || i > lowestBare {
			s.radius = stout + (slim-stout)*float64(i)/float64(end)
			c.addTube(s)
		}
	}
	if stations[0].radius > 0 {
		return 0
	}
	return stout
}

func (c *character) addTube(s station) {
	const goldenAngle = 2.399963229728653
	axis := s.to.Sub(s.from).Unit()
	u := axis.Perpendicular()
	v := axis.Cross(u)
	count := int(min(2*math.Pi*s.radius*s.from.Dist(s.to)/c.sampleArea, sampleCount/20))
	for i := range count {
		sin, cos := math.Sincos(goldenAngle * float64(i))
		at := s.from.Lerp(s.to, (float64(i)+0.5)/float64(count)).AddScaled(u, s.radius*cos).AddScaled(v, s.radius*sin)
		c.samples = append(c.samples, sample{at: at, node: int32(s.bone), island: none})
	}
}
