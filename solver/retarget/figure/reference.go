package figure

import (
	"math"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
)

// reference is a pose in which a character might be recognised.
type reference struct {
	figure *Figure
	// turn is what was done to the file's pose to stand it up.
	turn   anim.Quat
	isRest bool
	score  float64
}

// standingTurns stand up a character whose up is each axis in turn, and then square one that faces askew.
var standingTurns = []anim.Quat{
	anim.IdentityQuat(),
	anim.AxisAngle(left, -math.Pi/2), anim.AxisAngle(left, math.Pi/2), anim.AxisAngle(left, math.Pi),
	anim.AxisAngle(forward, math.Pi/2), anim.AxisAngle(forward, -math.Pi/2),
	anim.AxisAngle(up, math.Pi/8), anim.AxisAngle(up, math.Pi/4), anim.AxisAngle(up, 3*math.Pi/8),
}

// chooseReference looks for the pose and the up axis in which a character is most plainly a body on its legs.
func chooseReference(c Character, roles []anatomy.Role) (best reference) {
	const (
		convincing = 5.8  // out of 6.25: see plausibility
		credible   = 3.5  // what any guess but the first needs
		margin     = 0.45 // by which a later guess must beat an earlier
	)
	s := c.Skeleton
	poses := [][]anim.Transform{s.RestPose().Local}
	if len(c.Skins) > 0 {
		poses = append(poses, bindPose(s, c.Skins))
	}
	if len(c.Clips) > 0 {
		first := s.RestPose()
		start, _ := c.Clips[0].Span()
		c.Clips[0].Sample(s, start, first, nil)
		poses = append(poses, first.Local)
	}
	for _, turn := range standingTurns {
		for i, pose := range poses {
			f := newFigure(posed(s, pose, turn), roles)
			f.neutral = f.isNeutral()
			if f.neutral && f.facesBackward() {
				f.swapSides()
			}
			score := f.plausibility()
			if best.figure == nil || score > max(best.score+margin, credible) {
				best = reference{f, turn, i == 0, score}
			}
			if best.score > convincing {
				return best
			}
		}
	}
	return best
}

// posed returns a skeleton that rests in another pose, turned about the origin.
func posed(s *anim.Skeleton, pose []anim.Transform, turn anim.Quat) *anim.Skeleton {
	nodes := slices.Clone(s.Nodes)
	for i := range nodes {
		rest := pose[i]
		rest.Scale = nodes[i].Rest.Scale
		if nodes[i].Parent == None {
			rest.Translation, rest.Rotation = turn.Rotate(rest.Translation), turn.Mul(rest.Rotation)
		}
		nodes[i].Rest = rest
	}
	moved, _ := anim.NewSkeleton(nodes) // the hierarchy is that of a sound skeleton
	return moved
}

// plausibility gives 3 for legs that point down, 2.5 for four limbs and a head, and 0.75 for a neutral pose.
func (f *Figure) plausibility() (score float64) {
	if !f.Has(Leg) || f.Hips == None {
		return 0
	}
	legs := f.Legs()
	for _, leg := range legs {
		down := f.Reference[leg.Upper].T.Sub(leg.Tip(f.Skeleton, f.Reference)).Unit()
		score += 3 * down.Y / float64(len(legs))
	}
	return score + 1 + worth(1, f.Has(Arm) || f.Has(Foreleg)) + worth(0.5, f.Head != None) + worth(0.75, f.neutral)
}

func worth(points float64, earned bool) float64 {
	if earned {
		return points
	}
	return 0
}

// across returns the direction from the right limbs to the left ones, in a pose.
func (f *Figure) across(world []anim.Affine, kinds ...LimbKind) (sum anim.Vec3) {
	for _, kind := range kinds {
		if f.Has(kind) {
			l, r := f.Pair(kind)
			sum = sum.Add(world[l.Upper].T.Sub(world[r.Upper].T))
		}
	}
	return sum.Unit()
}

// isNeutral reports whether the trunk and legs are level and symmetrical, as they are modelled and not as they act.
func (f *Figure) isNeutral() bool {
	across := f.across(f.Reference, Leg, Arm, Foreleg)
	if across == (anim.Vec3{}) || math.Abs(across.Y) > 0.05 {
		return false
	}
	at := func(node int) anim.Vec3 { return f.Reference[node].T }
	middle := f.Pelvis(at)
	mirrors := func(a, b int) bool {
		if a == None || b == None {
			return true
		}
		return at(a).AddScaled(across, -2*at(a).Sub(middle).Dot(across)).Dist(at(b)) < 0.07*f.LegLength
	}
	for _, kind := range []LimbKind{Leg, Arm, Foreleg} {
		l, r := f.Pair(kind)
		if !mirrors(l.Upper, r.Upper) || kind.Stands() && (!mirrors(l.Lower, r.Lower) || !mirrors(l.End, r.End)) {
			return false
		}
	}
	return mirrors(f.Head, f.Head)
}

// samplePoses returns a few dozen poses, spread over a character's clips.
func samplePoses(c Character) (samples [][]anim.Affine) {
	const wanted = 96
	for i := range wanted * min(len(c.Clips), 1) {
		place := (float64(i) + 0.5) * float64(len(c.Clips)) / wanted
		clip, pose := c.Clips[int(place)], c.Skeleton.RestPose()
		start, end := clip.Span()
		clip.Sample(c.Skeleton, start+(end-start)*(place-math.Floor(place)), pose, nil)
		world := make([]anim.Affine, len(pose.Local))
		c.Skeleton.ToWorld(world, pose.Local)
		samples = append(samples, world)
	}
	return samples
}

// orient turns the reference pose to face +Z, and works out which way the clips face.
func (f *Figure) orient(stood anim.Quat, samples [][]anim.Affine) {
	across := f.across(f.Reference, Leg, Arm, Foreleg)
	yaw := heading(across, f.neutral)
	if stood.Rotate(up).Y > 0.99 {
		yaw = stood.Mul(heading(stood.Inverse().Rotate(across), f.neutral)) // square to the file's own axes
	}
	f.Reference = slices.Clone(f.Reference)
	for i := range f.Reference {
		f.Reference[i] = turnedAbout(f.Reference[i], anim.Vec3{}, yaw.Inverse())
	}
	f.Upright = f.isUpright()
	f.Facing = stood.Inverse().Mul(yaw)
	fileUp := f.Facing.Rotate(up)
	if fileUp.Y > 0.99 || f.meanUp(samples).Dot(fileUp) > 0.85 {
		return
	}
	// It rests lying down, and its clips stand it up.
	across = f.Facing.Rotate(left)
	if len(samples) > 0 {
		across = f.across(samples[0], Leg, Arm, Foreleg)
	}
	f.Facing = heading(across, false)
}

// heading returns the turn about the vertical that takes +X to a direction. Unless that is exact it
// goes to the nearest axis, since a character that is posed stands a little askew.
func heading(across anim.Vec3, exact bool) anim.Quat {
	angle := math.Atan2(-across.Z, across.X)
	square := math.Round(angle/(math.Pi/2)) * math.Pi / 2
	if !exact || math.Abs(angle-square) < 0.1 {
		angle = square
	}
	return anim.AxisAngle(up, angle)
}

func (f *Figure) isUpright() bool {
	if !f.Has(Leg) || f.Has(Foreleg) {
		return false
	}
	if f.Head == None {
		return f.Has(Arm)
	}
	rise := f.Reference[f.Head].T.Sub(f.Pelvis(func(node int) anim.Vec3 { return f.Reference[node].T }))
	return rise.Unit().Y > 0.75 || !f.neutral && f.tailBase == None
}

// meanUp is the mean direction from the feet to the tops of the legs.
func (f *Figure) meanUp(samples [][]anim.Affine) (sum anim.Vec3) {
	for _, world := range samples {
		for _, leg := range f.Legs() {
			sum = sum.Add(world[leg.Upper].T.Sub(leg.Tip(f.Skeleton, world)))
		}
	}
	return sum.Unit()
}

func turnedAbout(m anim.Affine, pivot anim.Vec3, q anim.Quat) anim.Affine {
	m = m.Turned(q)
	m.T = pivot.Add(q.Rotate(m.T.Sub(pivot)))
	return m
}
