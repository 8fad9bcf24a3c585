package figure

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anim"
)

// standOnFloor finds the soles, and moves the stance so that they are on y = 0 with the pelvis over the origin.
func (f *Figure) standOnFloor() {
	legs, origin := f.Legs(), f.Pelvis(f.StanceAt)
	origin.Y = 0
	for _, leg := range legs {
		origin.Y += f.findSole(leg) / float64(len(legs))
	}
	for node := range f.Stance {
		f.Stance[node].T = f.Stance[node].T.Sub(origin)
	}
}

// findSole fills in a foot's sole and lever, and returns the height of its lowest point.
func (f *Figure) findSole(l *Limb) float64 {
	ankle, points := l.Tip(f.Skeleton, f.Stance), f.footSkin(l)
	if len(points) == 0 {
		points = f.guessSole(l)
	}
	at := func(p SolePoint) anim.Vec3 { return f.StanceAt(p.Bone).Add(p.Offset) }
	box := anim.EmptyBox()
	for _, p := range points {
		box = box.With(at(p))
	}
	// The furthest point in each of many directions, most of them downward, makes a hull.
	for _, y := range []float64{-100, -10, -3, -1, 0, 1} {
		for i := range 8 {
			direction := anim.AxisAngle(up, float64(i)*math.Pi/4).Rotate(anim.Vec3{Y: y, Z: 1})
			p := slices.MaxFunc(points, func(a, b SolePoint) int {
				return cmp.Compare(at(a).Dot(direction), at(b).Dot(direction))
			})
			undo, _ := f.Stance[p.Bone].Inverse()
			p.Local, p.Along = undo.Point(at(p)), (at(p).Z-box.Min.Z)/max(box.Max.Z-box.Min.Z, 1e-9*l.Length)
			if !slices.Contains(l.Sole, p) {
				l.Sole = append(l.Sole, p)
			}
		}
	}
	l.Lever = box.Max.Z - ankle.Z
	if l.Toes != None {
		l.Lever = f.StanceAt(l.Toes).Z - ankle.Z
	}
	return box.Min.Y
}

// footSkin returns the skin of a foot, each point moving with the foot or with the toes.
func (f *Figure) footSkin(l *Limb) (points []SolePoint) {
	for node := range f.Stance {
		if !f.Carries(l.Last(), node) || !f.Skeleton.Nodes[node].Joint && f.skinned {
			continue
		}
		bone := l.Last()
		if l.Toes != None && f.Carries(l.Toes, node) {
			bone = l.Toes
		}
		for _, p := range f.Skin(node) {
			points = append(points, SolePoint{Bone: bone, Offset: p.Sub(f.StanceAt(bone))})
		}
	}
	return points
}

// guessSole gives a foot with no skin a heel and a ball, level with its lowest joint.
func (f *Figure) guessSole(l *Limb) []SolePoint {
	ankle := l.Tip(f.Skeleton, f.Stance)
	heel, ball := ankle.AddScaled(forward, -0.05*l.Length), ankle.AddScaled(forward, 0.16*l.Length)
	if l.Toes != None {
		ball.Z = f.StanceAt(l.Toes).Z
	}
	if l.End != None {
		heel.Y -= 0.07 * l.Length
	}
	var below []int
	for node := range f.Stance {
		if node != l.Last() && f.Carries(l.Last(), node) {
			heel.Y, below = min(heel.Y, f.StanceAt(node).Y), append(below, node)
		}
	}
	under := func(bone int, p anim.Vec3) SolePoint {
		p.Y = heel.Y
		return SolePoint{Bone: bone, Offset: p.Sub(f.StanceAt(bone))}
	}
	points := []SolePoint{under(l.Last(), heel), under(l.Last(), ball)}
	for _, node := range below {
		bone := l.Last()
		if l.Toes != None && f.Carries(l.Toes, node) {
			bone = l.Toes
		}
		points = append(points, under(bone, f.StanceAt(node)))
	}
	return points
}

// HasSkin is false for a bare skeleton, whose soles are a guess.
func (f *Figure) HasSkin() bool { return f.skinned }

// findHome finds where on its floor a character rests. The floor is y = 0 unless it plainly stands elsewhere.
func (f *Figure) findHome(pose reference) {
	s := f.Skeleton
	rest := make([]anim.Affine, len(s.Nodes))
	for node, world := range s.RestWorld() {
		rest[node] = turnedAbout(world, anim.Vec3{}, f.Facing.Inverse())
	}
	f.Home = f.Pelvis(func(node int) anim.Vec3 { return rest[node].T })
	f.Home.Y = 0
	if pose.turn.Rotate(f.Facing.Rotate(up)).Y < 0.99 {
		f.Home = anim.Vec3{} // it rests lying down
		return
	}
	if !pose.isRest || !f.neutral || len(f.Legs()) == 0 {
		return
	}
	lowest := math.Inf(1)
	for _, p := range f.Legs()[0].Sole {
		lowest = min(lowest, rest[p.Bone].Point(p.Local).Y)
	}
	if math.Abs(lowest) > 0.15*f.LegLength || f.skinned && math.Abs(lowest) > 0.05*f.LegLength {
		f.Home.Y = lowest
	}
}
