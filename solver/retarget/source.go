package retarget

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/retarget/figure"
)

// reader samples a source's clips as poses. It is for one goroutine.
type reader struct {
	f      *figure.Figure
	origin anim.Vec3
	// unstand undoes each node's rotation in the stance.
	unstand []anim.Quat
	// aims is set if a segment is turned to where the next joint is, which keys for translation may have moved.
	aims bool

	rest, local    anim.Pose
	world          []anim.Affine
	pose, mirrored pose
	// soles has those of the last pose, by their limbs' places.
	soles []sole
}

func newReader(f *figure.Figure, origin anim.Vec3, aims bool) *reader {
	count := len(f.Skeleton.Nodes)
	r := &reader{
		f: f, origin: origin, aims: aims, rest: f.Skeleton.RestPose(), local: f.Skeleton.RestPose(),
		world: make([]anim.Affine, count), pose: make(pose, count+extrasPerLimb*len(f.Limbs)),
	}
	r.mirrored, r.soles = slices.Clone(r.pose), make([]sole, len(f.Limbs))
	for _, stance := range f.Stance {
		r.unstand = append(r.unstand, stance.Rotation().Inverse())
	}
	return r
}

// read returns the pose at a time. It lasts until the next call.
func (r *reader) read(clip *anim.Clip, time float64, mirror bool) pose {
	s, toStance := r.f.Skeleton, r.f.Facing.Inverse()
	r.local.Set(r.rest)
	clip.Sample(s, time, r.local, nil)
	s.ToWorld(r.world, r.local.Local)
	for node := range r.world {
		world := &r.world[node]
		r.pose[node] = joint{
			toStance.Mul(world.Rotation()).Mul(r.unstand[node]),
			toStance.Rotate(world.T).Sub(r.origin),
		}
	}
	if mirror {
		r.mirror()
	}
	for place := range r.f.Limbs {
		if r.aims && r.f.Limbs[place].Exists() {
			r.readLimb(place)
			r.readSole(place, mirror)
		}
	}
	return r.pose
}

// mirror swaps left and right. What has no counterpart, as a sword's bone has not, keeps its place in its hand.
func (r *reader) mirror() {
	f, from, to := r.f, r.pose, r.mirrored
	lopsided := make([]bool, len(r.world))
	for _, node := range f.Order {
		other, carrier := f.Counterpart[node], f.Carrier[node]
		lopsided[node] = other == node && carrier != None && (f.Counterpart[carrier] != carrier || lopsided[carrier])
		if lopsided[node] {
			change := to[carrier].turn.Mul(from[carrier].turn.Inverse())
			offset := change.Rotate(from[node].at.Sub(from[carrier].at))
			to[node] = joint{change.Mul(from[node].turn), to[carrier].at.Add(offset)}
			continue
		}
		q, at := from[other].turn, from[other].at
		to[node] = joint{anim.Quat{X: q.X, Y: -q.Y, Z: -q.Z, W: q.W}, anim.Vec3{X: -at.X, Y: at.Y, Z: at.Z}}
	}
	r.pose, r.mirrored = to, from
}

func (r *reader) readLimb(place int) {
	f, p, l := r.f, r.pose, &r.f.Limbs[place]
	aimed := func(turn anim.Quat, stance, now anim.Vec3) anim.Quat {
		return anim.Between(turn.Rotate(stance.Unit()), now.Unit()).Mul(turn)
	}
	tip := p.tip(f, l)
	for i, bone := range l.Segments {
		next := tip
		if i+1 < len(l.Segments) {
			next = p[l.Segments[i+1]].at
		}
		p[bone].turn = aimed(p[bone].turn, l.Reach(f.Skeleton, f.Stance, i), next.Sub(p[bone].at))
	}
	extras := p[len(r.world)+extrasPerLimb*place:]
	span := l.Tip(f.Skeleton, f.Stance).Sub(f.StanceAt(l.Upper))
	extras[spanOfLimb].turn = aimed(p[l.Upper].turn, span, tip.Sub(p[l.Upper].at))
	end := p[l.Last()].turn
	if l.Kind.Stands() && l.End == None {
		// A foot stays level under a leg that stands, and goes with one that is raised or lies down.
		tilted := end.Rotate(up)
		end = end.Slerp(anim.Between(tilted, up).Mul(end), ramp(tilted.Y, 0.3, 0.8))
	}
	extras[endOfLimb].turn = end
}

// readSole goes by the bones' whole matrices, since a cartoon's legs squash.
func (r *reader) readSole(place int, mirror bool) {
	l, toStance := &r.f.Limbs[place], r.f.Facing.Inverse()
	if mirror {
		l = &r.f.Limbs[place^1]
	}
	r.soles[place] = r.soles[place][:0]
	for _, point := range l.Sole {
		at := toStance.Rotate(r.world[point.Bone].Point(point.Local)).Sub(r.origin)
		if mirror {
			at.X = -at.X
		}
		r.soles[place] = append(r.soles[place], solePoint{at, point.Along})
	}
}

// footHeight returns the height of a sole. A cartoon's long foot can brush the floor, or swing through it, from
// an ankle far higher than a tiptoe of some reach would have it. That counts as in the air.
func (r *reader) footHeight(place int, tiptoe float64) float64 {
	f, l := r.f, &r.f.Limbs[place]
	height := r.soles[place].height()
	if l.End == None {
		return height
	}
	raised := r.pose.tip(f, l).Y - l.Tip(f.Skeleton, f.Stance).Y
	return max(height, raised-max(tiptoe, 0.25*f.LegLength))
}

// findFloor returns the height that a source's soles come down to. For a character with skin that is where it
// rests. Motion capture is seldom exactly there, so it is measured, unless the clip is plainly in the air.
func findFloor(f *figure.Figure) float64 {
	const samples = 128
	if len(f.Clips) == 0 {
		return f.Home.Y
	}
	r := newReader(f, anim.Vec3{}, true)
	var heights []float64
	for i := range samples {
		place := (float64(i) + 0.5) * float64(len(f.Clips)) / samples
		clip := f.Clips[int(place)]
		start, end := clip.Span()
		r.read(clip, start+(end-start)*(place-math.Floor(place)), false)
		heights = append(heights, slices.Concat(r.soles...).height())
	}
	slices.Sort(heights)
	lowest, usual, expected := heights[0], heights[samples/4], 0.0
	if math.Abs(usual-f.Home.Y) < math.Abs(usual) || math.Abs(f.Home.Y) < 0.15*f.LegLength {
		expected = f.Home.Y
	}
	switch {
	case f.HasSkin() || lowest-expected > 0.15*f.LegLength:
		return expected
	case usual-expected < 0.05*f.LegLength:
		return usual
	}
	return min(usual, lowest+0.02*f.LegLength)
}
