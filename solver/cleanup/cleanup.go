// Package cleanup finds faults in a clip's own keys, with no rig, and mends them: flipped limbs, rolls, pops, jitter,
// sliding feet and seams. [Character.Find] proposes repairs and [Character.Apply] makes them. Both are pure, and
// linear in the clip's length.
package cleanup

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

const degree = math.Pi / 180

// Character is whose clips are cleaned.
type Character struct {
	Skeleton *anim.Skeleton
	Body     *anatomy.Body
}

// Cause is a kind of fault.
type Cause string

// The causes.
const (
	Swivel       Cause = "swivel"
	BackwardBend Cause = "backward-bend"
	Winding      Cause = "winding"
	TwistJump    Cause = "twist-jump"
	Spike        Cause = "spike"
	Step         Cause = "step"
	Jitter       Cause = "jitter"
	Skate        Cause = "skate"
	Sink         Cause = "sink"
	PoseSeam     Cause = "pose-seam"
	VelocitySeam Cause = "velocity-seam"
)

// Fault is one thing wrong with a clip.
type Fault struct {
	Cause Cause
	// Node is the bone that shows it most, and Others counts the rest.
	Node, Others int
	// Time is where it is worst, and Start and End bound it.
	Time, Start, End float64
	// Size is an angle, or a distance in the world if Path is a translation.
	Size float64
	Path anim.Path
	// Repairs together should mend it.
	Repairs []rig.Repair

	// severity is Size in a measure that compares turns with shifts.
	severity float64
}

// Find returns the faults of a clip, which plays as a playback says, in order of time.
func (c Character) Find(clip *anim.Clip, playback *anim.Playback) []Fault {
	const fewestFrames = 6
	m := c.sample(clip, playback)
	if len(m.times) < fewestFrames {
		return nil
	}
	f := &finder{motion: m, explained: map[int][]bool{}}
	f.chooseChannels()
	// Each explains motion that a later one would take for its own kind.
	f.findWindings()
	f.findFlips()
	f.findPops()
	f.findJitter()
	f.findFootFaults()
	f.findSeams()
	slices.SortStableFunc(f.faults, func(a, b Fault) int { return cmp.Compare(a.Start, b.Start) })
	return f.faults
}

// Change is the furthest that one repair moves a bone from where the repairs before it left it.
type Change struct {
	// Node is -1 if nothing moved.
	Node int
	Time float64
	// Distance is that of the bone's head or tail in the world. Angle is the most that any bone turns in its parent.
	Distance, Angle float64
}

// Apply returns a clip with some repairs made in order, and what each changed. Tracks that none changes are shared.
func (c Character) Apply(clip *anim.Clip, playback *anim.Playback, repairs []rig.Repair) (*anim.Clip, []Change) {
	m, changes := c.sample(clip, playback), make([]Change, len(repairs))
	for i, repair := range repairs {
		if len(m.times) > 2 && repair.Enabled {
			m.mend(repair)
		}
		changes[i] = m.commit()
	}
	return m.written(), changes
}

func (m *motion) mend(repair rig.Repair) {
	frames := span{max(0, m.frameAt(repair.Start)), min(m.lastFrame(), m.frameAt(repair.End))}
	if frames.first > frames.last {
		return
	}
	var nodes []int
	for _, name := range repair.Bones {
		if node, ok := m.Skeleton.Lookup(name); ok && !slices.Contains(nodes, node) {
			nodes = append(nodes, node)
		}
	}
	eachChannel := func(mend func(c *channel, frames span)) {
		for _, node := range nodes {
			mend(m.channel(node, anim.Rotation), frames)
			mend(m.channel(node, anim.Translation), frames)
		}
	}
	eachLimb := func(mend func(l *limb, frames span)) {
		for _, l := range m.limbs {
			if slices.ContainsFunc(nodes, l.has) {
				mend(l, frames)
			}
		}
	}
	switch repair.Type {
	case rig.Fill:
		eachChannel((*channel).fill)
	case rig.RemoveSteps:
		eachChannel((*channel).removeSteps)
	case rig.Smooth:
		eachChannel((*channel).smooth)
	case rig.CloseSeam:
		eachChannel(m.closeSeam)
	case rig.Unroll:
		for _, node := range nodes {
			m.unroll(node, frames)
		}
	case rig.Unflip:
		eachLimb(m.unflip)
	case rig.LockFoot:
		eachLimb(func(l *limb, frames span) { m.lockFoot(l, frames, m.framesIn(repair.Blend)) })
	case rig.LiftFoot:
		eachLimb(m.liftFoot)
	case rig.MatchTravel:
		m.matchTravel(nodes, frames)
	}
}
