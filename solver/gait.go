package solver

import (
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

func (p *Program) groundVelocity(source eval.Source) anim.Vec3 {
	for _, m := range p.motions {
		if m.source == source {
			return m.groundVelocity()
		}
	}
	return anim.Vec3{}
}

func (m *Motion) footfalls() *plant.Footfalls {
	gaits := m.program.gaits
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
