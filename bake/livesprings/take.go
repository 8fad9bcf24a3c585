package livesprings

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/vrm/springbone"
)

// moment is one frame of a clip: what the runtime is fed, and what Sinew made of it.
type moment struct {
	springbone.Frame
	// centers has, by chain, the world matrix of its center. It is nil if no chain has one.
	centers []anim.Affine
	// tails has where Sinew puts each joint's tail.
	tails []anim.Vec3
}

// take is a clip at the runtime's frame rate.
type take struct {
	// It has a moment at each of 0 to frames, which are some seconds apart.
	frames  int
	seconds float64
	at      func(frame int) *moment
	// wrap has, by chain, what takes it from the end of a loop to the start. It is nil for a one-shot.
	wrap []anim.Affine
	// pace is the [Clip]'s. Chains that have a headwind are moved at it, and all are if the take is travelling.
	pace       anim.Vec3
	travelling bool
}

// sampler makes moments of a clip.
type sampler struct {
	*layout
	clip *Clip
	// pose and rest are the exported skeleton's, and so are the world matrices of the plain and the sprung motion.
	pose, rest    anim.Pose
	plain, sprung []anim.Affine
	// source is the sprung motion on the program's skeleton.
	source struct {
		pose, rest anim.Pose
		world      []anim.Affine
	}
	// rebased has, by the program's nodes, the exported node in the space of that one. A game skeleton moves scale.
	rebased []anim.Affine
	moment  moment
}

func (l *layout) newSampler(clip *Clip) *sampler {
	s := &sampler{layout: l, clip: clip, pose: l.skeleton.RestPose(), rest: l.skeleton.RestPose()}
	s.plain, s.sprung = make([]anim.Affine, len(l.skeleton.Nodes)), make([]anim.Affine, len(l.skeleton.Nodes))
	rigged := l.program.Skeleton()
	s.source.pose, s.source.rest = rigged.RestPose(), rigged.RestPose()
	s.source.world = slices.Clone(rigged.RestWorld())
	s.rebased = make([]anim.Affine, len(l.numbers))
	for source, node := range l.numbers {
		s.rebased[source] = anim.IdentityAffine()
		if toLocal, solid := rigged.RestWorld()[source].Inverse(); solid && node >= 0 {
			s.rebased[source] = toLocal.Mul(l.skeleton.RestWorld()[node])
		}
	}
	s.moment.Bones, s.moment.tails = make([]springbone.Bone, len(l.joints)), make([]anim.Vec3, len(l.joints))
	s.moment.Shapes = make([]springbone.Shape, len(l.colliders))
	for _, c := range l.chains {
		s.moment.Colliders = append(s.moment.Colliders, c.colliders)
		if c.center >= 0 {
			s.moment.centers = make([]anim.Affine, len(l.chains))
		}
	}
	return s
}

// sample returns the moment at a time, which the next call overwrites. It leaves the sampler in the pose that the
// runtime starts from.
func (s *sampler) sample(time float64) *moment {
	s.pose.Set(s.rest)
	s.clip.Plain.Sample(s.skeleton, time, s.pose, nil)
	for _, j := range s.joints {
		if !j.keyed {
			s.pose.Local[j.node].Rotation = s.rest.Local[j.node].Rotation
		}
	}
	s.skeleton.ToWorld(s.plain, s.pose.Local)
	s.sampleSprung(time)
	m := &s.moment
	for i, j := range s.joints {
		reach := s.plain[j.node].Vector(j.tail)
		m.Bones[i] = springbone.Bone{Head: s.plain[j.node].T, Axis: reach.Unit(), Length: reach.Len()}
		m.tails[i] = s.sprung[j.node].Point(j.tail)
	}
	for i := range s.colliders {
		m.Shapes[i] = placed(&s.colliders[i], s.sprung) // one may ride on another chain
	}
	for i, c := range s.chains {
		if c.center >= 0 {
			m.centers[i] = s.plain[c.center]
		}
	}
	return m
}

// sampleSprung follows the plain pose, which a node that the source lacks keeps.
func (s *sampler) sampleSprung(time float64) {
	rigged, source := s.program.Skeleton(), &s.source
	source.pose.Set(source.rest)
	s.clip.Sprung.Sample(rigged, time, source.pose, nil)
	rigged.ToWorld(source.world, source.pose.Local)
	copy(s.sprung, s.plain)
	for from, node := range s.numbers {
		if node >= 0 {
			s.sprung[node] = source.world[from].Mul(s.rebased[from])
		}
	}
}

// sprungRotation returns a node's own rotation in the sprung pose that was sampled last.
func (s *sampler) sprungRotation(node int) anim.Quat {
	local := s.sprung[node]
	if parent := s.skeleton.Nodes[node].Parent; parent >= 0 {
		toParent, _ := s.sprung[parent].Inverse()
		local = toParent.Mul(local)
	}
	return local.DecomposeLike(s.pose.Local[node].Scale).Rotation
}

// take returns the clip, to be sampled as it is played.
func (s *sampler) take() take {
	clip := s.clip
	frames := int(math.Round((clip.End - clip.Start) * springbone.FrameRate))
	t := take{frames: frames, seconds: 1.0 / springbone.FrameRate}
	t.pace = clip.Pace
	t.at = func(frame int) *moment { return s.sample(clip.Start + float64(frame)*t.seconds) }
	if t.frames == 0 {
		return t
	}
	t.seconds = (clip.End - clip.Start) / float64(t.frames)
	if clip.Loop {
		s.sample(clip.End)
		end := slices.Clone(s.plain)
		s.sample(clip.Start)
		for _, c := range s.chains {
			node := s.joints[c.joints[0]].node
			t.wrap = append(t.wrap, motionBetween(end[node], s.plain[node]))
		}
	}
	return t
}

func motionBetween(from, to anim.Affine) anim.Affine {
	back, solid := from.Inverse()
	if !solid {
		return anim.IdentityAffine()
	}
	return to.Mul(back)
}

// play steps some chains through the take, and calls back at each frame until that returns false. A loop gets a
// run-up of some frames through its own end; a one-shot starts at rest in its first pose.
func (t *take) play(r *springbone.Runtime, l *layout, chains []int, runUp int, visit func(frame int, m *moment) bool) {
	if t.wrap == nil {
		runUp = 0
	}
	frame := 0
	if runUp > 0 {
		frame = t.frames - 1 - (runUp-1)%t.frames
	}
	m := t.at(frame)
	r.Settle(&m.Frame, t.seconds)
	centers, behind := slices.Clone(m.centers), anim.IdentityAffine()
	behind.T = t.pace.Scale(-t.seconds)
	for ; runUp > 0 || visit(frame, m) && frame < t.frames; runUp-- {
		frame++
		m = t.at(frame)
		for _, c := range chains {
			if l.chains[c].center >= 0 {
				r.Carry(c, new(motionBetween(centers[c], m.centers[c])))
			} else if t.pace != (anim.Vec3{}) && (t.travelling || l.chains[c].headwind) {
				r.Carry(c, &behind)
			}
		}
		r.Step(&m.Frame, t.seconds)
		if runUp > 0 && frame == t.frames {
			frame, m = 0, t.at(0)
			for _, c := range chains {
				r.Carry(c, &t.wrap[c])
			}
		}
		copy(centers, m.centers)
	}
}
