package loose

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/trimesh"
)

// allRound is the coverage at which a contour encloses a point.
const allRound = 0.9

// markFlesh cuts across each bone of the body, and marks what goes round it.
func (c *Character) markFlesh() {
	b := c.body
	for _, bone := range slices.Concat([]int{b.Hips}, b.Spine, b.Neck) {
		c.markRings(bone, 0.25, 0.75)
	}
	c.markRings(b.Head, 0.1, 0.25, 0.4) // its tail may be the tip of a hat
	for _, limb := range b.Limbs() {
		for _, bone := range append(limb.Segments(), limb.End) {
			c.markRings(bone, 0.3, 0.7)
		}
	}
}

// markRings does so at some shares of one bone's length.
func (c *Character) markRings(bone int, shares ...float64) {
	if bone == none || c.skeleton.Length(bone) == 0 {
		return
	}
	start, along := c.joint(bone), c.tail(bone).Sub(c.joint(bone))
	normal, values := along.Scale(1/along.Dot(along)), make([]float64, len(c.Points))
	for v, p := range c.Points {
		values[v] = p.Sub(start).Dot(normal)
	}
	for i, curve := range c.Slice(c.triangles, values, shares) {
		for _, contour := range curve.Contours() {
			outline := contour.OutlineFrom(start.AddScaled(along, shares[i]), along.Unit())
			if outline.Coverage() >= allRound {
				c.mark(c.flesh, contour, func(int32) bool { return true })
			}
		}
	}
}

// mark sets the corners of the triangles that a contour crosses, if they are wanted.
func (c *Character) mark(marks []bool, contour trimesh.Curve, wanted func(int32) bool) {
	for _, segment := range contour {
		for _, v := range c.Triangles[segment.Triangle] {
			marks[v] = marks[v] || wanted(v)
		}
	}
}

// stance is an upright body on two legs, with level cuts from its ankles to its waist.
type stance struct {
	// hip, shoulder and neck are heights, and leg a length from the ankle up to the hip.
	hip, shoulder, neck, leg float64
	legs                     [2][]anim.Vec3
	cuts                     []cut
}

// cut is what one level crosses.
type cut struct {
	height float64
	// legArea is what the outermost skin of each leg encloses, summed.
	legArea float64
	// girdles are the contours that reach round both legs.
	girdles []girdle
}

type girdle struct {
	curve   trimesh.Curve
	outline trimesh.Outline
}

// waistAboveHip is in lengths of leg.
const waistAboveHip = 0.2

func (c *Character) measureStance() *stance {
	b := c.body
	if len(b.Legs) != 2 || b.Head == none || b.Hips == none {
		return nil
	}
	s := &stance{neck: c.joint(b.Head).Y}
	for i, limb := range b.Legs {
		segments := limb.Segments()
		for _, bone := range segments {
			s.legs[i] = append(s.legs[i], c.joint(bone))
		}
		if len(segments) == 0 {
			return nil
		}
		s.legs[i] = append(s.legs[i], c.tail(segments[len(segments)-1]))
		s.hip += s.legs[i][0].Y / 2
		s.leg = max(s.leg, s.legs[i][0].Y-s.legs[i][len(segments)].Y)
	}
	rise := c.joint(b.Head).Sub(s.legs[0][0].Lerp(s.legs[1][0], 0.5))
	if s.leg < 0.05*c.size || rise.Unit().Y < 0.8 {
		return nil
	}
	s.shoulder = s.hip + 0.8*rise.Y
	if len(b.Arms) > 0 {
		s.shoulder = c.joint(b.Arms[0].Upper).Y
	}
	levels := evenly(s.hip-s.leg, s.hip+waistAboveHip*s.leg, 36)
	for i, curve := range c.Slice(c.triangles, c.heights, levels) {
		s.cuts = append(s.cuts, c.sortContours(s, levels[i], curve))
	}
	return s
}

// legAt returns where a leg's bones cross a level, or their nearest end at that height.
func (s *stance) legAt(side int, height float64) anim.Vec3 {
	joints := s.legs[side]
	p := joints[0]
	for i, next := range joints[1:] {
		if top := joints[i]; height < top.Y && next.Y < top.Y {
			p = top.Lerp(next, min((top.Y-height)/(top.Y-next.Y), 1))
		}
	}
	p.Y = height
	return p
}

// sortContours tells the skin of one leg from what goes round both, and marks the former.
func (c *Character) sortContours(s *stance, height float64, curve trimesh.Curve) cut {
	found := cut{height: height}
	axes := [2]anim.Vec3{s.legAt(0, height), s.legAt(1, height)}
	var sleeves [2][]girdle
	for _, contour := range curve.Contours() {
		outlines := [2]trimesh.Outline{contour.OutlineFrom(axes[0], up), contour.OutlineFrom(axes[1], up)}
		left, right := outlines[0].Coverage(), outlines[1].Coverage()
		switch {
		case left >= allRound && right < 0.5:
			sleeves[0] = append(sleeves[0], girdle{contour, outlines[0]})
		case right >= allRound && left < 0.5:
			sleeves[1] = append(sleeves[1], girdle{contour, outlines[1]})
		case min(left, right) >= 0.5:
			found.girdles = append(found.girdles, girdle{contour, contour.OutlineFrom(axes[0].Lerp(axes[1], 0.5), up)})
		}
	}
	for side, layers := range sleeves {
		widest := 0.0
		for _, layer := range layers {
			widest = max(widest, layer.outline.Area())
			// A triangle that closes a dress round a leg has its other corners on the hem.
			reach := 1.5 * math.Sqrt(layer.outline.Area()/math.Pi)
			c.mark(c.legFlesh, layer.curve, func(v int32) bool {
				return c.Points[v].Dist(s.legAt(side, c.heights[v])) < reach
			})
		}
		found.legArea += widest
	}
	return found
}
