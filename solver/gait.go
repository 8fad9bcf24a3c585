package solver

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/drive"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/motion"
	"sinew/solver/internal/plant"
)

// Gait finds the motion's contacts and its pace. A clip's are worked out once, and outlive edits
// to the rig; any other motion's take a pass over it at each call.
func (m *Motion) Gait() *inspect.Gait { return m.program.gaits.Gait(m.source, m.footfalls()) }

// GroundVelocity returns the pace of a loop that walks or runs in place, and is zero for any other motion.
func (m *Motion) GroundVelocity() anim.Vec3 {
	if m.groundVelocity == nil {
		return m.findGroundVelocity()
	}
	return m.groundVelocity()
}

// findGroundVelocity returns the pace of a loop that walks or runs in place. A shuffle counts as none.
func (m *Motion) findGroundVelocity() anim.Vec3 {
	if m.Timing().Loop == anim.OneShot {
		return anim.Vec3{}
	}
	if velocity := m.Gait().Velocity; velocity.Len() > m.program.graph.Skeleton.Size()/20 {
		return velocity
	}
	return anim.Vec3{}
}

// groundVelocity returns a motion's pace at any time. A mix that plays once has that of the loops in it.
func (p *Program) groundVelocity(source eval.Source) func(time float64) anim.Vec3 {
	i := slices.IndexFunc(p.motions, func(m *Motion) bool { return m.source == source })
	if i < 0 {
		return func(float64) anim.Vec3 { return anim.Vec3{} }
	}
	m := p.motions[i]
	if m.Clip >= 0 || m.IsTake() || m.Timing().Loop != anim.OneShot {
		return func(float64) anim.Vec3 { return m.groundVelocity() }
	}
	var legs []int
	for _, leg := range p.library.character.Body().Legs {
		legs = append(legs, leg.Upper)
	}
	weights := m.ClipWeights(legs)
	return func(time float64) (sum anim.Vec3) {
		for _, w := range weights(time) {
			sum = sum.AddScaled(p.motions[w.Clip].groundVelocity(), w.Weight)
		}
		return sum
	}
}

func (m *Motion) footfalls() *plant.Footfalls { return m.footfallsBy(m.program.gaits) }

func (m *Motion) footfallsBy(gaits *plant.GaitAnalyzer) *plant.Footfalls {
	switch origin := m.origin.(type) {
	case *motion.Clip:
		return gaits.OfClip(origin)
	case *drive.Take:
		return gaits.Analyze(origin.NewLevelSampler(), m.Timing())
	}
	return gaits.Analyze(m.source.NewSampler(), m.Timing())
}

// Slides measures each contact of each foot in the finished motion. Rolling over heel or toe is
// no slide, and under an in-place motion the ground moves at the pace of its [Motion.Gait]. The contacts
// are those that planting goes by, where the rig plants.
func (r *Run) Slides() []inspect.Slide {
	player := r.NewPlayer()
	return r.program.gaits.Slides(r.motion.footfalls(), func(time float64) *eval.Frame {
		player.Seek(time)
		return player.frame
	})
}
