package loose

import (
	"fmt"
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/trimesh"
)

// canHang reports whether a vertex may be taken into a sheet without being asked for. A skirt goes round the body,
// so only a leg's own skin stops it.
func (c *Character) canHang(v int32, shape string) bool {
	if shape == rig.Ring {
		return !c.legFlesh[v] && c.roleOf(v) != arm && c.roleOf(v) != boned
	}
	return !c.legFlesh[v] && !c.flesh[v]
}

// sheetRegion lists the vertices of a fan or a ring.
func (p *placed) sheetRegion() (region []int32) {
	below := func(v int32) bool { return p.heights[v] < p.pin.Y && p.eligible(v) }
	hangs := func(v int32) bool { return below(v) && p.canHang(v, p.recipe.Shape) }
	seen, world := make([]bool, len(p.Points)), &p.skeleton.RestWorld()[p.parent]
	for _, piece := range p.recipe.Pieces {
		// The nearest must itself hang, or a part that is gone would be taken from whatever it covered.
		if v, ok := p.nearestVertex(world.Point(piece), 0.35*p.pin.Dist(p.tip), below); ok {
			region = append(region, p.Flood(v, seen, hangs)...)
		}
	}
	whole := len(p.recipe.Pieces) == 0 && !p.isBrushed()
	for v := range int32(len(seen)) {
		if !seen[v] && (whole && !p.legFlesh[v] || p.brushed != nil && p.brushed[v] > 0) && below(v) {
			region = append(region, v)
		}
	}
	return region
}

// sheet is a fan or a ring, cut at even heights and seen from an upright axis.
type sheet struct {
	*placed
	axis anim.Vec3
	// zero and quarter are the level directions at an angle of 0 and of a quarter turn.
	zero, quarter anim.Vec3
	levels        []float64 // rising to the pin
	cuts          []trimesh.Curve
	// spans has, for a fan, the least and the greatest angle at each level or above it, so that its chains do not
	// gather at a pointed hem.
	spans [][2]float64
}

func (p *placed) planSheet(plan *Plan) error {
	const cuts = 24
	region := p.sheetRegion()
	box := p.Bounds(region)
	if len(region) == 0 || min(box.Max.Y+box.Diagonal(), p.pin.Y)-box.Min.Y < 0.3*(p.pin.Y-p.tip.Y) {
		return fmt.Errorf("%w: nothing hangs below its pin", ErrGone)
	}
	member := make([]bool, len(p.Points))
	for _, v := range region {
		member[v] = true
	}
	triangles := p.Touching(region, func(v int32) bool { return member[v] })
	top := box.Max.Y
	for _, t := range triangles {
		a, b, c := p.Corners(t)
		top = max(top, a.Y, b.Y, c.Y)
	}
	top = min(top, p.pin.Y)
	inset := 1e-3 * (top - box.Min.Y)
	if inset < 1e-6*p.size {
		return fmt.Errorf("%w: what is below its pin is level, and does not hang", ErrGone)
	}
	s := &sheet{placed: p, levels: make([]float64, cuts)}
	for i := range s.levels {
		s.levels[i] = box.Min.Y + inset + (top-box.Min.Y-2*inset)*float64(i)/(cuts-1)
	}
	s.cuts = p.Slice(triangles, p.heights, s.levels)
	s.orient(region, box)
	plan.Center = s.axis
	for chain := range p.recipe.Chains {
		plan.Chains = append(plan.Chains, s.chain(chain))
	}
	for _, segment := range s.cuts[cuts-1] {
		plan.PinLine = append(plan.PinLine, [2]anim.Vec3{segment.From, segment.To})
	}
	s.weigh(plan, region, member)
	return nil
}

// orient chooses the axis, and for a fan measures its spans.
func (s *sheet) orient(region []int32, box anim.Box) {
	s.axis, s.zero = box.Center(), s.forward
	if s.recipe.Shape == rig.Ring {
		waist, _ := s.cuts[len(s.cuts)-1].Spread()
		s.axis, s.quarter = s.axis.Lerp(waist, 0.5), up.Cross(s.zero)
		return
	}
	s.axis = s.joint(s.parent)
	if s.faceMiddle(region) < 50*rig.Degree { // it is narrow, or seen edge on
		across := s.widestDirection(region, box.Center())
		out := across.Cross(up)
		if out.Dot(box.Center().Sub(s.axis)) < 0 {
			out = out.Scale(-1)
		}
		s.axis = box.Center().AddScaled(out, -box.Diagonal())
		s.faceMiddle(region)
	}
	s.spans = make([][2]float64, len(s.cuts))
	span := [2]float64{math.Inf(1), math.Inf(-1)}
	for i, cut := range slices.Backward(s.cuts) {
		for _, segment := range cut {
			from, to := s.angle(segment.From), s.angle(segment.To)
			span = [2]float64{min(span[0], from, to), max(span[1], from, to)}
		}
		s.spans[i] = span
	}
	for i := 1; i < len(s.spans); i++ {
		if s.spans[i][1] <= s.spans[i][0] { // no cut yet has met the surface
			s.spans[i] = s.spans[i-1]
		}
	}
}

// faceMiddle turns the angle of 0 away from the widest gap round the axis, and returns the angle that is filled.
func (s *sheet) faceMiddle(region []int32) float64 {
	s.zero, s.quarter = s.forward, up.Cross(s.forward)
	angles := make([]float64, len(region))
	for i, v := range region {
		angles[i] = s.angle(s.Points[v])
	}
	slices.Sort(angles)
	before, widest, middle := angles[len(angles)-1]-2*math.Pi, 0.0, 0.0
	for _, angle := range angles {
		if angle-before > widest {
			widest, middle = angle-before, (angle+before)/2+math.Pi
		}
		before = angle
	}
	s.zero = s.direction(middle)
	s.quarter = up.Cross(s.zero)
	return 2*math.Pi - widest
}

// widestDirection returns the level principal axis of some vertices.
func (s *sheet) widestDirection(region []int32, center anim.Vec3) anim.Vec3 {
	var xx, xz, zz float64
	for _, v := range region {
		d := s.Points[v].Sub(center)
		xx, xz, zz = xx+d.X*d.X, xz+d.X*d.Z, zz+d.Z*d.Z
	}
	sin, cos := math.Sincos(math.Atan2(2*xz, xx-zz) / 2)
	return anim.Vec3{X: cos, Z: sin}
}

func (s *sheet) angle(p anim.Vec3) float64 {
	return math.Atan2(p.Sub(s.axis).Dot(s.quarter), p.Sub(s.axis).Dot(s.zero))
}

func (s *sheet) direction(angle float64) anim.Vec3 {
	sin, cos := math.Sincos(angle)
	return s.zero.Scale(cos).AddScaled(s.quarter, sin)
}

// spacing returns the angle of the first chain at some height, and that between chains.
func (s *sheet) spacing(height float64) (first, step float64) {
	chains, last := float64(s.recipe.Chains), float64(len(s.levels)-1)
	if s.recipe.Shape == rig.Ring {
		return math.Pi / chains, 2 * math.Pi / chains
	}
	at := min(max((height-s.levels[0])/(s.levels[int(last)]-s.levels[0]), 0), 1) * last
	lower, upper := s.spans[int(at)], s.spans[int(math.Ceil(at))]
	share := at - math.Floor(at)
	from, to := lower[0]+(upper[0]-lower[0])*share, lower[1]+(upper[1]-lower[1])*share
	step = max(to-from, 1e-9) / (chains - 0.5) // the outer chains are a quarter step in from the edges
	if chains == 1 {
		return (from + to) / 2, step
	}
	return from + step/4, step
}

// chain follows the surface down from the pin, as far as there is any near its angle.
func (s *sheet) chain(number int) []anim.Vec3 {
	var path []anim.Vec3
	for i, cut := range slices.Backward(s.cuts) {
		first, step := s.spacing(s.levels[i])
		angle := first + float64(number)*step
		point, ok := s.surfaceAt(cut, angle, step/2)
		if s.recipe.Chains == 1 {
			point, _ = cut.Spread()
			ok = len(cut) > 0
		}
		if !ok {
			continue
		}
		if len(path) > len(s.cuts)/2 && veers(point.Sub(path[len(path)-1]), s.direction(angle)) {
			break
		}
		path = append(path, point)
	}
	if len(path) < 2 { // it is in a gap, such as the front of a coat
		path = nil
		for _, level := range []int{len(s.levels) - 1, 0} {
			first, step := s.spacing(s.levels[level])
			_, radius := s.cuts[len(s.cuts)/2].Spread()
			point := s.axis.AddScaled(s.direction(first+float64(number)*step), radius)
			point.Y = s.levels[level]
			path = append(path, point)
		}
	}
	smooth(path, 2)
	return resample(path, s.recipe.Bones)
}

// veers reports whether a step runs along a hem, or in under it, rather than down the cloth or out over the floor.
func veers(step, out anim.Vec3) bool {
	return step.Reject(up).AddScaled(out, -max(step.Dot(out), 0)).Len() > -1.2*step.Y
}

// surfaceAt returns where a cut is in some direction from the axis: between the faces of thick cloth, and on the
// outermost of several layers. Failing that it is the nearest point within some angle.
func (s *sheet) surfaceAt(cut trimesh.Curve, angle, slack float64) (anim.Vec3, bool) {
	out := s.direction(angle)
	across := up.Cross(out)
	var reaches []float64
	var nearest anim.Vec3
	found := false
	for _, segment := range cut {
		from, to := segment.From.Sub(s.axis), segment.To.Sub(s.axis)
		a, b := from.Dot(across), to.Dot(across)
		if reach := from.Lerp(to, a/(a-b)).Dot(out); (a <= 0) != (b <= 0) && reach > 0 {
			reaches = append(reaches, reach)
		}
		for _, end := range []anim.Vec3{from, to} {
			if off := math.Abs(math.Atan2(end.Dot(across), end.Dot(out))); off < slack {
				nearest, slack, found = end.Add(s.axis), off, true
			}
		}
	}
	if len(reaches) == 0 {
		return nearest, found
	}
	outer := slices.Max(reaches)
	inner := slices.Min(slices.DeleteFunc(reaches, func(reach float64) bool { return reach < outer-0.025*s.size }))
	point := s.axis.AddScaled(out, (inner+outer)/2)
	point.Y = cut[0].From.Y
	return point, true
}

// weigh shares each vertex between the chains on either side of it, by angle, and down each by height. So the two
// faces of a thick cloth move alike.
func (s *sheet) weigh(plan *Plan, region []int32, member []bool) {
	chains, bones := s.recipe.Chains, s.recipe.Bones
	top := s.levels[len(s.levels)-1]
	boneHeight := (top - s.levels[0]) / float64(bones)
	freedom := s.freedom(region, member, boneHeight/2, func(v int32) bool { return s.heights[v] >= s.pin.Y })
	var mix mixture
	for _, v := range region {
		point := s.Points[v]
		first, step := s.spacing(point.Y)
		across := (s.angle(point) - first) / step
		if s.recipe.Shape == rig.Ring {
			across = math.Mod(across+float64(2*chains), float64(chains))
		} else {
			across = min(max(across, 0), float64(chains-1))
		}
		left, share := int(across), across-math.Floor(across)
		right := (left + 1) % chains
		free := anim.Smoothstep(min(2*(top-point.Y)/boneHeight, freedom(v)))
		mix = mix[:0].withChain(left, bones, downChain(plan.Chains[left], point.Y), free*(1-share)).
			withChain(right, bones, downChain(plan.Chains[right], point.Y), free*share)
		if len(mix) > 0 {
			plan.Weights = append(plan.Weights, Weights{v, mix.largest()})
		}
	}
}

// downChain counts the bones of a chain that are above some height.
func downChain(joints []anim.Vec3, height float64) (down float64) {
	for i, next := range joints[1:] {
		if height <= next.Y {
			down++
		} else if height < joints[i].Y {
			down += (joints[i].Y - height) / (joints[i].Y - next.Y)
		}
	}
	return down
}
