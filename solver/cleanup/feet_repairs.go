package cleanup

import "sinew/solver/anim"

// lockFoot holds a foot where it is in the middle of some frames, and eases it back over more on each side. At an end
// of the clip it is held where it is there, so that a loop or the next clip still fits.
func (m *motion) lockFoot(l *limb, frames span, blend int) {
	path, drifts := m.pathOf(l, frames), make([]anim.Vec3, frames.count())
	last := len(drifts) - 1
	for step := range last {
		drifts[step+1] = drifts[step].Add(path.slip(step))
	}
	anchor := drifts[last].Scale(0.5)
	if frames.first == 0 {
		anchor = drifts[0]
	} else if frames.last == m.lastFrame() {
		anchor = drifts[last]
	}
	for i, drift := range drifts {
		m.moveTip(l, frames.first+i, anchor.Sub(drift))
	}
	ease := func(from, direction, room int, by anim.Vec3) {
		for i := 1; i < room; i++ {
			m.moveTip(l, from+direction*i, by.Scale(1-anim.Smoothstep(float64(i)/float64(room))))
		}
	}
	ease(frames.first, -1, min(blend+1, frames.first), anchor)
	ease(frames.last, 1, min(blend+1, m.lastFrame()-frames.last), anchor.Sub(drifts[last]))
}

// liftFoot keeps a foot from going lower than it is on the frames on each side, or than the floor if there are none.
func (m *motion) liftFoot(l *limb, frames span) {
	around := m.channel(l.Upper, anim.Rotation).widened(frames, 1)
	heights := m.pathOf(l, around).heights
	rest := l.sole.Print(m.Skeleton.RestWorld())
	floor := max(0, rest[rest.Lowest()].Y)
	if around.first < frames.first && around.last > frames.last {
		floor = min(heights[0], heights[len(heights)-1])
	}
	for frame := frames.first; frame <= frames.last; frame++ {
		m.moveTip(l, frame, anim.Vec3{Y: max(0, floor-heights[frame-around.first])})
	}
}

// matchTravel changes the speed of some nodes until the standing feet stop slipping. Later frames keep their distance.
func (m *motion) matchTravel(nodes []int, frames span) {
	_, contacts := m.contacts(frames)
	slip := usualSlip(contacts)
	for _, node := range nodes {
		for frame := frames.first + 1; frame <= m.lastFrame(); frame++ {
			m.shift(node, frame, slip.Scale(-float64(min(frame, frames.last)-frames.first)))
		}
	}
}
