package retarget

import (
	"sinew/solver/anim"
	"sinew/solver/retarget/figure"
)

// The axes of the stance, in which all poses here are.
var (
	left = anim.Vec3{X: 1}
	up   = anim.Vec3{Y: 1}
)

// joint is where a bone is, and how it has turned from the stance. The turn means the same on any skeleton.
type joint struct {
	turn anim.Quat
	at   anim.Vec3
}

// pose has a joint for each node of a figure.
type pose []joint

func (p pose) position(node int) anim.Vec3 { return p[node].at }

// carry returns where a bone has taken a point of the stance.
func (p pose) carry(f *figure.Figure, bone int, point anim.Vec3) anim.Vec3 {
	return p[bone].at.Add(p[bone].turn.Rotate(point.Sub(f.StanceAt(bone))))
}

// tip returns a limb's wrist or ankle.
func (p pose) tip(f *figure.Figure, l *figure.Limb) anim.Vec3 {
	return p.carry(f, l.Last(), l.Tip(f.Skeleton, f.Stance))
}

// sole appends the points of a foot's sole to dst.
func (p pose) sole(dst sole, l *figure.Limb) sole {
	for _, point := range l.Sole {
		dst = append(dst, solePoint{p[point.Bone].at.Add(p[point.Bone].turn.Rotate(point.Offset)), point.Along})
	}
	return dst
}

// swing turns some nodes about a point.
func (p pose) swing(nodes []int, pivot anim.Vec3, q anim.Quat) {
	for _, node := range nodes {
		p[node] = joint{q.Mul(p[node].turn), pivot.Add(q.Rotate(p[node].at.Sub(pivot)))}
	}
}

func (p pose) shift(nodes []int, by anim.Vec3) {
	for _, node := range nodes {
		p[node].at = p[node].at.Add(by)
	}
}

// follow poses the target as the source is posed, with its pelvis as far from its stance as the legs are longer.
func (m *Map) follow(dst pose, r *reader) {
	s, t, source := m.Source, m.Target, r.pose
	for _, l := range m.links {
		dst[l.target].turn = source[l.from].turn
		if l.share > 0 {
			dst[l.target].turn = source[l.from].turn.Slerp(source[l.to].turn, l.share)
		}
	}
	if m.twin != nil {
		for _, l := range m.links {
			dst[l.target].at = source[l.from].at.Scale(m.scale)
		}
		return
	}
	for _, node := range m.driven {
		if !m.turned[node] {
			dst[node].turn = dst[t.Carrier[node]].turn
		}
	}
	for place := range t.Limbs {
		if t.Upright && t.Limbs[place].Kind == figure.Leg {
			m.fitFoot(dst, place, m.footHeight(r, place)/t.LegLength)
		}
	}
	for i := range m.twists {
		dst[m.twists[i].bone].turn = m.twists[i].turn(dst)
	}
	moved := s.Pelvis(source.position).Sub(s.Pelvis(s.StanceAt))
	m.place(dst, t.Pelvis(t.StanceAt).AddScaled(moved, m.scale))
}

// place puts the target's joints where their turns take them from the pelvis.
func (m *Map) place(p pose, pelvis anim.Vec3) {
	t := m.Target
	p[t.Hips].at = anim.Vec3{}
	for _, node := range m.driven[1:] {
		p[node].at = p.carry(t, t.Carrier[node], t.StanceAt(node))
	}
	p.shift(m.driven, pelvis.Sub(t.Pelvis(p.position)))
}
