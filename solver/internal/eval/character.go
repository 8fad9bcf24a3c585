package eval

import (
	"math"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/internal/footing"
)

// Character is a model's skeleton and clips, and its anatomy. It outlives edits to the rig.
type Character struct {
	Skeleton *anim.Skeleton
	Clips    []*anim.Clip
	Body     func() *anatomy.Body
}

// Stature measures the character at rest: the height of its hips, or else a guess at a leg's
// length, and how far it reaches along +Z and +Y.
func (c *Character) Stature() (leg, front, top float64) {
	s, legs := c.Skeleton, c.Body().Legs
	for i, world := range s.RestWorld() {
		for _, point := range s.BodyPoints(i) {
			at := world.Point(point)
			front, top = max(front, at.Z), max(top, at.Y)
		}
	}
	for _, limb := range legs {
		leg += s.RestWorld()[limb.Upper].T.Y / float64(len(legs))
	}
	if leg < s.Size()/20 || leg > s.Size() {
		leg = s.Size() / 4
	}
	return leg, front, top
}

// FootLength returns the length of the longest sole.
func (c *Character) FootLength() (longest float64) {
	for _, limb := range c.Body().Legs {
		if limb.End >= 0 {
			sole := footing.FindSole(c.Skeleton, limb.End, c.Body().Forward)
			points := sole.Print(c.Skeleton.RestWorld())
			longest = max(longest, points[0].Dist(points[2]))
		}
	}
	return longest
}

// Meter returns a meter in the model's units, which files do not keep to. It is the power of ten that
// gives the character a likely size. One that stands on two legs and is still no person's height is given that.
func (c *Character) Meter() float64 {
	const likelySize, personHeight, shortest, tallest = 2.2, 1.75, 1.3, 2.2
	skeleton := c.Skeleton
	meter := math.Pow(10, math.Round(math.Log10(skeleton.Size()/likelySize)))
	box := anim.EmptyBox()
	for node := range skeleton.Nodes {
		for _, point := range skeleton.BodyPoints(node) {
			box = box.With(skeleton.RestWorld()[node].Point(point))
		}
	}
	height, body := box.Max.Y-box.Min.Y, c.Body()
	upright := len(body.Legs) == 2 && height > skeleton.Size()/3
	if upright && (height < shortest*meter || height > tallest*meter) {
		return height / personHeight
	}
	return meter
}
