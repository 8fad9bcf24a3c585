package cleanup

import (
	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// seam is how a channel's end misses its start.
type seam struct {
	// gap takes the last frame to where it should be, and kink its last step to the first.
	gap, kink anim.Vec3
	// roughest is the largest change of speed anywhere else.
	roughest float64
}

func (m *motion) seamOf(c *channel) (s seam) {
	steps := c.steps(m.all())
	for i := 1; i < len(steps); i++ {
		s.roughest = max(s.roughest, steps[i].Dist(steps[i-1]))
	}
	leaving, arriving := steps[0], steps[len(steps)-1]
	s.gap, s.kink = c.between(c.at(m.lastFrame()), c.at(0)), leaving.Sub(arriving)
	if m.timing.Loop == anim.ShortLoop {
		s.gap, s.kink = s.gap.Sub(leaving.Lerp(arriving, 0.5)), s.kink.Scale(0.5)
	}
	return s
}

func (m *motion) hasSeam(c *channel) bool {
	// A spine that drifts round is no root motion.
	onHips := m.Body.Hips != anatomy.None && m.Skeleton.Below(c.Node, m.Body.Hips)
	travels := m.accumulates[c.Property] && (!onHips || c.Path != anim.Rotation)
	return m.timing.Loop != anim.OneShot && c.moves() && !c.stepped && !travels
}

// findSeams finds a loop's jumps in pose, and else in velocity.
func (f *finder) findSeams() {
	const leastGap, widestGap = 1.5 * degree, 90 * degree // more is a wheel's spoke, or a one-shot
	var gaps, kinks []Fault
	for _, c := range f.searched {
		ends := f.isExplained(c.Node, span{0, 0}) || f.isExplained(c.Node, span{f.lastFrame(), f.lastFrame()})
		if !f.hasSeam(c.channel) || ends {
			continue
		}
		s, least := f.seamOf(c.channel), leastGap
		if f.timing.Loop == anim.ShortLoop { // its missing step is only estimated
			least = max(2*leastGap, 2*s.roughest)
		}
		if gap := s.gap.Len(); gap > least && gap < widestGap {
			gaps = append(gaps, f.fault(PoseSeam, c.Property, f.all(), gap, rig.CloseSeam))
		} else if kink := s.kink.Len(); kink > max(f.perFrame(5), 3*s.roughest) {
			kinks = append(kinks, f.fault(VelocitySeam, c.Property, f.all(), kink, rig.CloseSeam))
		}
	}
	for _, faults := range [][]Fault{gaps, kinks} {
		for i := range faults {
			faults[i].Time = faults[i].End
		}
		f.addTogether(faults)
	}
}

// closeSeam spreads a loop's gap from the first of some frames to the clip's end, and bends the last few so that they
// arrive at the speed at which the loop leaves. A change of speed that the motion has elsewhere too is kept.
func (m *motion) closeSeam(c *channel, frames span) {
	const easing = 0.25 // seconds
	last := m.lastFrame()
	if !m.hasSeam(c) || frames.first >= last {
		return
	}
	s := m.seamOf(c)
	for frame := frames.first + 1; frame <= last; frame++ {
		share := float64(frame-frames.first) / float64(last-frames.first)
		if frames.first > 0 { // no corner where it starts
			share = anim.Smoothstep(share)
		}
		c.set(frame, c.moved(c.at(frame), s.gap.Scale(share)))
	}
	length := min(max(3, m.framesIn(easing)), last-frames.first)
	s = m.seamOf(c)
	if s.kink.Len() <= max(s.roughest, m.perFrame(1)) || length < 3 {
		return
	}
	for back := 1; back < length; back++ {
		fade := float64(length-back) / float64(length-1)
		c.set(last-back, c.moved(c.at(last-back), s.kink.Scale(-float64(back)*fade*fade)))
	}
}
