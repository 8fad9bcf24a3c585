package retarget

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/retarget/figure"
)

const (
	// widestSwing is the most that an arm is turned to clear the trunk, and swingSeconds how long that takes.
	widestSwing, swingSeconds = 40 * math.Pi / 180, 0.1
	// Hands meet when their palms are nearer than meetGap, in lengths of an arm, and not at all beyond partGap.
	meetGap, partGap = 0.2, 0.4
)

// arm is one of the target's arms through a clip.
type arm struct {
	limb *figure.Limb
	// radius is how much of its thickness stays out of the trunk at the wrist. An elbow may press half way in.
	radius float64
	// swings are the turns at the shoulder that clear the trunk, as the hips see them.
	swings []anim.Vec3
}

func (m *Map) arms() (arms []*arm) {
	t := m.Target
	l, r := t.Pair(figure.Arm)
	for _, limb := range []*figure.Limb{l, r} {
		if !limb.Exists() || !m.turned[limb.Upper] {
			continue
		}
		forearm, thickness := limb.Segments[len(limb.Segments)-1], []float64{0}
		for _, p := range t.Skin(forearm) {
			thickness = append(thickness, p.Sub(t.StanceAt(forearm)).Reject(left).Len())
		}
		slices.Sort(thickness)
		arms = append(arms, &arm{limb: limb, radius: 0.3 * min(thickness[len(thickness)/2], 0.25*limb.Length)})
	}
	return arms
}

// spread turns an arm away from the body's middle, most when it hangs and not at all when it is out already.
func (m *Map) spread(p pose, l *figure.Limb, angle float64) {
	t := m.Target
	trunk := t.Trunk()[len(t.Spine)]
	out := p[trunk].turn.Rotate(left.Scale(float64(l.Side)))
	along := p[l.Upper].turn.Rotate(l.Reach(t.Skeleton, t.Stance, 0).Unit())
	p.swing(m.carried[l.Upper], p[l.Upper].at, anim.Exp(along.Cross(out).Scale(angle)))
}

// recordClearance finds the least swing that takes an arm out of the trunk in the next frame.
func (m *Map) recordClearance(p pose, a *arm) {
	const passes = 5
	l := a.limb
	shoulder, wrist := p[l.Upper].at, p.tip(m.Target, l)
	elbow := shoulder.Lerp(wrist, 0.6)
	if l.Lower != None {
		elbow = p[l.Lower].at
	}
	var swing anim.Vec3
	for range passes {
		turn, most := anim.Exp(swing), anim.Vec3{}
		for i, point := range [...]anim.Vec3{elbow, elbow.Lerp(wrist, 0.5), wrist} {
			lever := turn.Rotate(point.Sub(shoulder))
			needed := lever.Cross(m.wayOut(p, shoulder.Add(lever), a.radius*float64(i)/2))
			needed = needed.Scale(1 / (lever.Dot(lever) + 0.02*l.Length*l.Length))
			if needed.Len() > most.Len() {
				most = needed
			}
		}
		swing = swing.Add(most)
		swing = swing.Scale(min(1, widestSwing/max(swing.Len(), 1e-9)))
	}
	a.swings = append(a.swings, p[m.Target.Hips].turn.Inverse().Rotate(swing))
}

func (m *Map) clearTrunk(p pose, a *arm, frame int, share float64) {
	swing := p[m.Target.Hips].turn.Rotate(a.swings[frame].Scale(share))
	p.swing(m.carried[a.limb.Upper], p[a.limb.Upper].at, anim.Exp(swing))
}

// palm returns the middle of a hand.
func palm(p pose, f *figure.Figure, l *figure.Limb) anim.Vec3 {
	beyond := 0.12 * l.Length * float64(l.Side)
	if l.End == None {
		beyond = 0
	}
	return p.carry(f, l.Last(), l.Tip(f.Skeleton, f.Stance).AddScaled(left, beyond))
}

// joinHands brings the palms as near as the source's are, when those are close, at a place that both can reach.
func (m *Map) joinHands(p, source pose, arms []*arm, share float64) {
	s, t := m.Source, m.Target
	if len(arms) < 2 || arms[0].limb.Lower == None || arms[1].limb.Lower == None {
		return
	}
	sourceLeft, sourceRight := s.Pair(figure.Arm)
	gap := palm(source, s, sourceLeft).Sub(palm(source, s, sourceRight)).Scale(1 / sourceLeft.Length)
	share *= ramp(gap.Len(), partGap, meetGap)
	if !(share > 0) {
		return
	}
	palms := [2]anim.Vec3{palm(p, t, arms[0].limb), palm(p, t, arms[1].limb)}
	half := gap.Scale(arms[0].limb.Length / 2)
	middle := palms[0].Lerp(palms[1], 0.5)
	wrist := func(i int) anim.Vec3 {
		return middle.AddScaled(half, float64(1-2*i)).Add(p.tip(t, arms[i].limb).Sub(palms[i]))
	}
	// Each elbow stays as bent as it was, if the trunk allows.
	stretch := func(i int) float64 { return p.tip(t, arms[i].limb).Dist(p[arms[i].limb.Upper].at) }
	for range 3 {
		for i, a := range arms {
			reach := wrist(i).Sub(p[a.limb.Upper].at)
			middle = middle.AddScaled(
				reach.Unit(),
				(stretch(i)-reach.Len())*ramp(stretch(i), 0.6*a.limb.Length, a.limb.Length),
			)
		}
		middle = middle.Add(m.wayOut(p, middle, arms[0].radius))
	}
	for i, a := range arms {
		goal := p.tip(t, a.limb).Lerp(wrist(i), share)
		m.reach(p, a.limb, goal, easedDistance(stretch(i), goal.Dist(p[a.limb.Upper].at), a.limb.Length))
	}
}
