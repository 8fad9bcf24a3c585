package cleanup

import (
	"math"
	"math/rand/v2"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// planting is a kind of fault that can be put into a sound clip.
type planting struct {
	name   string
	causes []Cause
	// within is how near the mended clip must come to the sound one. It is 0 where the truth cannot be known.
	within float64
	// plant damages a clip from a frame on, and reports whether the clip suits it.
	plant func(m *motion, at int, random *rand.Rand) bool
}

var plantings = []planting{
	{"flip", []Cause{Swivel}, 15 * degree, plantFlip},
	{"backward", []Cause{BackwardBend}, 15 * degree, plantBackwardBend},
	{"roll", []Cause{Winding}, 15 * degree, plantRoll},
	{"spike", []Cause{Spike}, 5 * degree, plantSpike},
	{"step", []Cause{Step}, 0, plantStep},
	{"jitter", []Cause{Jitter}, 5 * degree, plantJitter},
	{"skate", []Cause{Skate}, 0, plantSkate},
	{"sink", []Cause{Sink}, 0, plantSink},
	{"seam", []Cause{PoseSeam}, 5 * degree, plantSeam},
}

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

func anyDirection(random *rand.Rand) anim.Vec3 {
	return anim.Vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Unit()
}

func between(random *rand.Rand, least, most float64) float64 {
	return least + (most-least)*random.Float64()
}

func anyBone(m *motion, random *rand.Rand) *channel {
	l := pick(random, m.limbs)
	return m.channel(pick(random, slices.Concat(l.Segments(), m.Body.Spine)), anim.Rotation)
}

func plantFlip(m *motion, at int, random *rand.Rand) bool {
	l, angle := pick(random, m.limbs), between(random, 120, 180)*degree
	for i := range 1 + random.IntN(6) {
		m.keepingEnd(l, at+i, func() { m.turn(l, l.Upper, at+i, anim.AxisAngle(m.poseOf(l, at+i).line(), angle)) })
	}
	return true
}

func plantBackwardBend(m *motion, at int, random *rand.Rand) bool {
	l := pick(random, m.limbs)
	for frame := at; frame < at+4; frame++ {
		p := m.poseOf(l, frame)
		if bend := m.bendOf(l, frame, p); bend.Dot(m.hingeOf(l)) < 25*degree {
			return false // a straight limb has no side to leave
		}
		m.place(l, frame, p.knee.AddScaled(p.knee.Sub(p.root).Reject(p.line()), -2), p.tip)
	}
	return true
}

func plantRoll(m *motion, at int, random *rand.Rand) bool {
	node, frames := pick(random, m.limbs).tipBone(), 4+random.IntN(3)
	c := m.channel(node, anim.Rotation)
	for i := 1; i < frames; i++ {
		roll := anim.AxisAngle(m.Skeleton.Nodes[node].Tail.Unit(), 2*math.Pi*float64(i)/float64(frames))
		c.set(at+i, c.at(at+i).Mul(roll))
	}
	return true
}

func plantSpike(m *motion, at int, random *rand.Rand) bool {
	c, by := anyBone(m, random), anyDirection(random).Scale(between(random, 25, 60)*degree)
	for i := range 1 + random.IntN(2) {
		c.set(at+i, c.moved(c.at(at+i), by))
	}
	return true
}

func plantStep(m *motion, at int, random *rand.Rand) bool {
	c, by := anyBone(m, random), anim.Exp(anyDirection(random).Scale(between(random, 25, 60)*degree))
	for frame := at; frame < c.frames; frame++ {
		c.set(frame, c.at(frame).Mul(by))
	}
	return true
}

func plantJitter(m *motion, _ int, random *rand.Rand) bool {
	c := anyBone(m, random)
	for frame := 1; frame < m.lastFrame(); frame++ {
		noise := anim.Vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}
		c.set(frame, c.moved(c.at(frame), noise.Scale(1.2*degree)))
	}
	return len(m.times) > jitterWindow+1
}

// standsFirm reports whether the character is upright, with a foot still on the floor for half a second.
func standsFirm(m *motion) bool {
	_, contacts := m.contacts(m.all())
	return slices.ContainsFunc(contacts, func(c contact) bool {
		return c.frames.count() > m.framesIn(0.5) && c.drift(anim.Vec3{}) < 0.01*c.foot.length &&
			(&finder{motion: m}).stands(c.foot, c.frames)
	})
}

// plantSkate carries the whole character along.
func plantSkate(m *motion, _ int, random *rand.Rand) bool {
	suits, top := standsFirm(m), m.Body.Hips
	for m.parent(top) >= 0 && m.Skeleton.Nodes[m.parent(top)].Joint {
		top = m.parent(top)
	}
	velocity := level(anyDirection(random)).Unit().Scale(between(random, 0.2, 0.5) * m.limbs[0].length)
	for frame := range m.times {
		by := velocity.Scale(m.time(frame) - m.time(0))
		m.shift(top, frame, by)
		for _, l := range m.limbs {
			if l.Detached && !m.Skeleton.Below(l.End, top) {
				m.shift(l.End, frame, by)
			}
		}
	}
	return suits
}

func plantSink(m *motion, at int, _ *rand.Rand) bool {
	l, frames := m.limbs[0], m.framesIn(0.3)
	_, contacts := m.contacts(m.all())
	suits := standsFirm(m) && !l.Detached && slices.ContainsFunc(contacts, func(c contact) bool {
		return c.frames.first <= at && c.frames.last > at+frames && c.frames.count() > 3*frames
	})
	for i := 0; i < frames && suits; i++ {
		m.shift(m.Body.Hips, at+i, anim.Vec3{Y: -0.2 * l.length * math.Sin(math.Pi*float64(i)/float64(frames))})
	}
	return suits
}

func plantSeam(m *motion, _ int, random *rand.Rand) bool {
	c, by := anyBone(m, random), anyDirection(random).Scale(between(random, 3, 20)*degree)
	for frame := range m.times {
		c.set(frame, c.moved(c.at(frame), by.Scale(float64(frame)/float64(m.lastFrame()))))
	}
	return m.timing.Loop != anim.OneShot
}

// outcome is what became of a planted fault.
type outcome struct {
	found, gone bool
	// miss is the largest angle between the mended clip and the sound one, and slide the largest slide that is left.
	miss, slide float64
}

func (c Character) play(clip *anim.Clip, mode anim.LoopMode) *anim.Playback {
	return anim.NewPlayback(c.Skeleton, clip, mode)
}

// try plants a fault, finds it and mends it. It reports whether the clip suits the fault.
func (p planting) try(c Character, sound *anim.Clip, random *rand.Rand) (result outcome, suits bool) {
	const room = 7
	m := c.sample(sound, c.play(sound, anim.GuessLoop))
	if len(m.times) < room+7 || len(m.limbs) == 0 || !p.plant(m, 3+random.IntN(len(m.times)-room-5), random) {
		return result, false
	}
	mode := anim.ForbidLoop
	if m.timing.Loop != anim.OneShot {
		mode = anim.ForceLoop
	}
	known := c.Find(sound, c.play(sound, mode))
	planted := func(clip *anim.Clip) []Fault {
		return slices.DeleteFunc(c.Find(clip, c.play(clip, mode)), func(f Fault) bool {
			return !slices.Contains(p.causes, f.Cause)
		})
	}
	if slices.ContainsFunc(known, func(f Fault) bool { return slices.Contains(p.causes, f.Cause) }) {
		return result, false
	}
	damaged := m.written()
	faults := planted(damaged)
	mended, _ := c.Apply(damaged, c.play(damaged, mode), repairsOf(faults))
	result = outcome{found: len(faults) > 0, gone: len(planted(mended)) == 0, miss: largestAngle(c, sound, mended)}
	if slices.Contains(p.causes, Skate) {
		result.slide = largestSlide(c, mended)
	}
	return result, true
}

func repairsOf(faults []Fault) (repairs []rig.Repair) {
	for _, f := range faults {
		repairs = append(repairs, f.Repairs...)
	}
	return repairs
}

// largestAngle compares two clips as a player would sample them.
func largestAngle(c Character, a, b *anim.Clip) (largest float64) {
	start, end := a.Span()
	poseA, poseB, rate := c.Skeleton.RestPose(), c.Skeleton.RestPose(), a.Rate()
	for time := start; time < end+0.5/rate; time += 1 / rate {
		a.Sample(c.Skeleton, time, poseA, nil)
		b.Sample(c.Skeleton, time, poseB, nil)
		for node := range poseA.Local {
			largest = max(largest, poseA.Local[node].Rotation.Angle(poseB.Local[node].Rotation))
		}
	}
	return largest
}

func largestSlide(c Character, clip *anim.Clip) (largest float64) {
	m := c.sample(clip, c.play(clip, anim.GuessLoop))
	_, contacts := m.contacts(m.all())
	for _, contact := range contacts {
		largest = max(largest, contact.drift(anim.Vec3{}))
	}
	return largest
}
