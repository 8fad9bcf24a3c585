package cleanup

import (
	"math"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/internal/footing"
	"sinew/solver/rig"
)

// footPath is a foot over some frames.
type footPath struct {
	*limb
	prints []footing.Print
	// heights are those of the sole's lowest point, and floor is its height when it stands.
	heights []float64
	floor   float64
}

// contact is a foot standing on the floor.
type contact struct {
	foot   *footPath
	frames span
}

func level(v anim.Vec3) anim.Vec3 { return anim.Vec3{X: v.X, Z: v.Z} }

func (m *motion) pathOf(l *limb, frames span) *footPath {
	if l.sole == nil {
		l.sole = new(m.soleOf(l))
	}
	path := &footPath{limb: l, prints: make([]footing.Print, frames.count())}
	for i := range path.prints {
		sole := &path.prints[i]
		for k, point := range l.sole {
			world := m.world(point.Node, frames.first+i)
			sole[k] = world.Point(point.At)
		}
		path.heights = append(path.heights, sole[sole.Lowest()].Y)
	}
	return path
}

// slip returns how far the foot moves along the floor over a step. Rolling over heel or toe does not count.
func (p *footPath) slip(step int) anim.Vec3 {
	return level(p.prints[step+1].Slip(&p.prints[step], anim.Vec3{}))
}

// drift returns the furthest that a foot gets from where it landed, on ground that moves some way in each frame.
func (c contact) drift(ground anim.Vec3) (furthest float64) {
	var sum anim.Vec3
	for step := c.frames.first; step < c.frames.last; step++ {
		sum = sum.Add(c.foot.slip(step).Sub(ground))
		furthest = max(furthest, sum.Len())
	}
	return furthest
}

// contacts returns when the feet are flat on the floor for long enough to bear weight.
func (m *motion) contacts(frames span) (feet []*footPath, contacts []contact) {
	const shortest, clearance = 0.1, 0.02
	for _, l := range m.limbs {
		if !l.isLeg {
			continue
		}
		foot := m.pathOf(l, frames)
		foot.floor = standingHeight(foot.heights, clearance*l.length)
		feet = append(feet, foot)
		rest := l.sole.Print(m.Skeleton.RestWorld())
		if foot.floor > max(0, rest[rest.Lowest()].Y)+0.15*l.length { // it flies, or sits
			continue
		}
		down := func(i int) bool { return math.Abs(foot.heights[i]-foot.floor) < clearance*l.length }
		for _, run := range runsOf(span{0, frames.count() - 1}, down) {
			run = foot.settled(run)
			if run.count() > max(2, m.framesIn(shortest)) {
				contacts = append(contacts, contact{foot, run})
			}
		}
	}
	return feet, contacts
}

// standingHeight returns the height that a foot keeps for longest, give or take some slack.
func standingHeight(heights []float64, slack float64) float64 {
	sorted, best, low := slices.Sorted(slices.Values(heights)), span{}, 0
	for high, height := range sorted {
		for sorted[low] < height-slack {
			low++
		}
		if band := (span{low, high}); band.count() > best.count() {
			best = band
		}
	}
	return sorted[(best.first+best.last)/2]
}

// settled leaves out the ends of a contact in which the foot is still swinging, low over the floor.
func (p *footPath) settled(frames span) span {
	var slips []anim.Vec3
	for step := frames.first; step < frames.last; step++ {
		slips = append(slips, p.slip(step))
	}
	usual := medianVector(slips)
	swings := func(step int) bool { return p.slip(step).Dist(usual) > 0.5*usual.Len()+0.002*p.length }
	for frames.first < frames.last && swings(frames.first) {
		frames.first++
	}
	for frames.first < frames.last && swings(frames.last-1) {
		frames.last--
	}
	return frames
}

func medianVector(vectors []anim.Vec3) anim.Vec3 {
	var middle [3]float64
	values := make([]float64, len(vectors))
	for axis := range middle {
		for i, v := range vectors {
			values[i] = v.Array()[axis]
		}
		middle[axis] = median(values)
	}
	return anim.VecOf(middle)
}

// usualSlip returns how far a standing foot moves in most frames.
func usualSlip(contacts []contact) anim.Vec3 {
	var slips []anim.Vec3
	for _, c := range contacts {
		for step := c.frames.first; step < c.frames.last; step++ {
			slips = append(slips, c.foot.slip(step))
		}
	}
	return medianVector(slips)
}

func (f *finder) findFootFaults() {
	if f.Body.Hips == anatomy.None {
		return
	}
	feet, contacts := f.contacts(f.all())
	f.findSkating(contacts)
	for _, foot := range feet {
		if slices.ContainsFunc(contacts, func(c contact) bool { return c.foot == foot }) {
			f.findSinking(foot)
		}
	}
}

func (f *finder) travel(node int, frames span) anim.Vec3 {
	return level(f.world(node, frames.last).T.Sub(f.world(node, frames.first).T))
}

// stands reports whether the hips are held well above a foot, as they are not in a fall or a crawl.
func (f *finder) stands(foot *footPath, frames span) bool {
	upright := func(frame int) bool { return f.world(foot.Upper, frame).T.Y-foot.floor > 0.6*foot.length }
	return upright(frames.first) && upright(frames.last)
}

// findSkating finds feet that the body's travel drags along. A walk on the spot has no travel, and nor has a shuffle.
func (f *finder) findSkating(contacts []contact) {
	const least, fastest, visible = 0.08, 1.2, 0.004 // legs, legs a second, legs
	var worst contact
	var furthest float64
	whole := f.travel(f.Body.Hips, f.all()).Len()
	for _, c := range contacts {
		drift, seconds := c.drift(anim.Vec3{}), float64(c.frames.count()-1)/f.timing.Rate
		dragged := min(whole, f.travel(f.Body.Hips, c.frames).Len()) > 0.7*drift
		skids := drift > fastest*c.foot.length*seconds
		if drift > max(furthest, least*c.foot.length) && dragged && !skids && f.stands(c.foot, c.frames) &&
			!f.isExplained(f.Body.Hips, c.frames) && !f.isExplained(c.foot.Upper, c.frames) {
			worst, furthest = c, drift
		}
	}
	if worst.foot == nil {
		return
	}
	fault := f.footFault(Skate, worst.foot, worst.frames, furthest)
	// Feet that all slip alike are right, and the travel is wrong. No leg could reach far enough to hide that.
	ground := usualSlip(contacts)
	if worst.drift(ground) < furthest/2 {
		fault.Repairs = append(fault.Repairs, f.repair(rig.MatchTravel, f.all(), f.carriers()...))
	} else {
		ground = anim.Vec3{}
	}
	for _, c := range contacts {
		if c.drift(ground) > visible*c.foot.length && f.stands(c.foot, c.frames) {
			fault.Repairs = append(fault.Repairs, f.repair(rig.LockFoot, c.frames, c.foot.tipBone()))
		}
	}
	f.faults = append(f.faults, fault)
}

func (l *limb) tipBone() int {
	if l.End == anatomy.None {
		return l.Lower
	}
	return l.End
}

func (f *finder) footFault(cause Cause, foot *footPath, frames span, distance float64) Fault {
	return Fault{
		Cause: cause, Node: foot.tipBone(), Path: anim.Translation, Size: distance,
		Time: f.time(frames.last), Start: f.time(frames.first), End: f.time(frames.last),
	}
}

// carriers returns the highest node that holds the body's travel, and any limbs and ends that do not hang from it.
func (f *finder) carriers() []int {
	top, half := f.Body.Hips, f.travel(f.Body.Hips, f.all()).Len()/2
	for f.parent(top) >= 0 && f.travel(f.parent(top), f.all()).Len() > half {
		top = f.parent(top)
	}
	nodes := []int{top}
	for _, l := range f.limbs {
		if l.Detached && !f.Skeleton.Below(l.End, top) {
			nodes = append(nodes, l.End)
		}
	}
	return nodes
}

// findSinking finds a foot that dips well below both the floor and where it usually stands.
func (f *finder) findSinking(foot *footPath) {
	const least, shortest = 0.08, 0.1 // legs, seconds
	rest := foot.sole.Print(f.Skeleton.RestWorld())
	floor := min(foot.floor, max(0, rest[rest.Lowest()].Y))
	under := func(frame int) bool { return foot.heights[frame] < floor-0.01*foot.length }
	standing := 0
	for _, height := range foot.heights {
		if math.Abs(height-foot.floor) < 0.02*foot.length {
			standing++
		}
	}
	for _, frames := range runsOf(f.all(), under) {
		if frames.count() > standing { // then that is the floor
			continue
		}
		deepest := frames.first
		for frame := frames.first; frame <= frames.last; frame++ {
			if foot.heights[frame] < foot.heights[deepest] {
				deepest = frame
			}
		}
		depth, sole := floor-foot.heights[deepest], foot.prints[deepest]
		// Hand-keyed toes dip as a foot rolls, so the whole sole must be under.
		buried := max(sole[0].Y, sole[1].Y, sole[2].Y) < floor-least/2*foot.length
		if depth < least*foot.length || !buried || frames.count() < f.framesIn(shortest) ||
			frames.first == 0 || frames.last == f.lastFrame() || f.isExplained(foot.Upper, frames) ||
			!f.stands(foot, frames) {
			continue
		}
		fault := f.footFault(Sink, foot, frames, depth)
		fault.Time, fault.Repairs = f.time(deepest), []rig.Repair{f.repair(rig.LiftFoot, frames, foot.tipBone())}
		f.faults = append(f.faults, fault)
	}
}
