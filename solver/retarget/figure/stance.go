package figure

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anim"
)

const degree = math.Pi / 180

// stand poses the reference into the stance.
func (f *Figure) stand(samples [][]anim.Affine) {
	f.Stance = slices.Clone(f.Reference)
	if f.Hips == None {
		return
	}
	if f.Upright && !f.neutral {
		f.straightenTrunk()
	}
	for i := range f.Limbs {
		l := &f.Limbs[i]
		switch {
		case !l.Exists():
		case l.Kind == Arm:
			f.spreadArm(l, samples)
		case l.Kind == Leg && f.Upright:
			f.straightenLimb(l, up.Scale(-1), left, samples)
			f.levelFoot(l, samples)
		}
	}
	for _, bone := range f.Tail {
		f.aim(bone, f.toOnlyChild(bone), forward.Scale(-1))
	}
	f.standOnFloor()
}

// turn rotates a bone, and all that it carries, about its head.
func (f *Figure) turn(bone int, q anim.Quat) {
	pivot := f.Stance[bone].T
	for node := range f.Stance {
		if f.Carries(bone, node) {
			f.Stance[node] = turnedAbout(f.Stance[node], pivot, q)
		}
	}
}

// aim turns a bone by the least that takes one direction to another.
func (f *Figure) aim(bone int, from, to anim.Vec3) {
	if from.Len() > 1e-4*f.LegLength {
		f.turn(bone, anim.Between(from.Unit(), to.Unit()))
	}
}

// RollBetween returns the angle about a unit axis from one direction to another.
func RollBetween(axis, from, to anim.Vec3) float64 {
	from, to = from.Reject(axis), to.Reject(axis)
	return math.Atan2(from.Cross(to).Dot(axis), from.Dot(to))
}

// ownAxis returns the one of a bone's axes that is nearest to a direction.
func (f *Figure) ownAxis(bone int, direction anim.Vec3) anim.Vec3 {
	q := f.Stance[bone].Rotation()
	return q.Rotate(nearestAxis(q.Inverse().Rotate(direction)))
}

// straightenTrunk undoes the lean and twist of a pose. Most riggers lay the trunk's axes square to the
// body; where the hips show that this one did, those axes say what the joints' places cannot.
func (f *Figure) straightenTrunk() {
	trunk, hipLine := f.Trunk(), f.across(f.Stance, Leg)
	square := f.ownAxis(f.Hips, hipLine).Angle(hipLine) < 3*degree
	for i, bone := range trunk {
		rise, across := up, left
		next := slices.IndexFunc(trunk[i:], func(above int) bool {
			return f.StanceAt(above).Dist(f.StanceAt(bone)) > 0.05*f.LegLength
		})
		if next > 0 {
			rise = f.StanceAt(trunk[i+next]).Sub(f.StanceAt(bone)).Unit()
		}
		if bone == f.Hips {
			across = hipLine
		} else if bone == f.Chest && f.Has(Arm) {
			across = f.across(f.Stance, Arm)
		}
		if square {
			across = f.ownAxis(bone, across)
			if next < 0 || f.ownAxis(bone, rise).Angle(rise) < 20*degree {
				rise = f.ownAxis(bone, rise.Reject(across))
			}
		}
		rise = rise.Reject(across).Unit()
		if rise != (anim.Vec3{}) && across != (anim.Vec3{}) {
			f.turn(bone, anim.FromAxes(across, rise, across.Cross(rise)).Inverse())
		}
	}
}

// straightenLimb lays a limb along a direction, with its knee or elbow turning about a hinge.
func (f *Figure) straightenLimb(l *Limb, along, hinge anim.Vec3, samples [][]anim.Affine) {
	own := f.hinge(l, samples)
	for i, bone := range l.Segments {
		f.aim(bone, l.Reach(f.Skeleton, f.Stance, i), along)
	}
	if own == (anim.Vec3{}) {
		return
	}
	roll := RollBetween(along, f.Stance[l.Upper].Rotation().Rotate(own), hinge)
	f.turn(l.Upper, anim.AxisAngle(along, roll))
	if f.neutral && math.Abs(roll) < 50*degree {
		f.turn(l.Segments[1], anim.AxisAngle(along, -roll)) // the hand was modelled palm down, or facing the thigh
	}
}

// hinge returns the axis that a limb bends about, in its upper bone's space, or zero if nothing shows it.
func (f *Figure) hinge(l *Limb, samples [][]anim.Affine) (sum anim.Vec3) {
	if len(l.Segments) < 2 {
		return sum
	}
	poses := [][]anim.Affine{f.Reference}
	if !f.skinned || !f.neutral {
		poses = append(poses, samples...)
	}
	for _, world := range poses {
		bend := l.Reach(f.Skeleton, world, 0).Unit().Cross(l.Reach(f.Skeleton, world, 1).Unit())
		sum = sum.Add(world[l.Upper].Rotation().Inverse().Rotate(bend))
	}
	if sum.Len() < math.Sin(20*degree)*float64(len(poses)) {
		return anim.Vec3{}
	}
	return sum.Unit()
}

func (f *Figure) spreadArm(l *Limb, samples [][]anim.Affine) {
	out := left.Scale(float64(l.Side))
	if l.Girdle != None {
		// Some skeletons have every bone along one axis until a clip poses them.
		collar := f.StanceAt(l.Upper).Sub(f.StanceAt(l.Girdle))
		if collar.Angle(out) > 70*degree && collar.Len() > 0.08*f.LegLength && !f.skinned {
			f.aim(l.Girdle, collar, out)
		}
	}
	f.straightenLimb(l, out, out.Cross(forward), samples)
	f.flattenHand(l, out)
	for finger, bones := range l.Fingers {
		along := out
		if finger == Thumb {
			along = out.AddScaled(forward, 0.8).AddScaled(up, -0.3)
		}
		for _, bone := range bones {
			f.aim(bone, f.toOnlyChild(bone), along)
		}
	}
}

// toOnlyChild returns the step to a bone's child, or zero if it has not just one.
func (f *Figure) toOnlyChild(bone int) anim.Vec3 {
	children := f.Skeleton.Children(bone)
	if len(children) != 1 || f.Skeleton.Nodes[children[0]].Mesh {
		return anim.Vec3{}
	}
	return f.StanceAt(children[0]).Sub(f.StanceAt(bone))
}

// flattenHand points a hand along the arm, and turns the forearm until the palm faces down.
func (f *Figure) flattenHand(l *Limb, out anim.Vec3) {
	knuckles := present(slices.Clone(l.fingerBases[Index:])...)
	if l.End == None || len(knuckles) == 0 {
		return
	}
	var reach anim.Vec3
	for _, knuckle := range knuckles {
		reach = reach.Add(f.StanceAt(knuckle).Sub(f.StanceAt(l.End)))
	}
	// A lone index finger is off the hand's line, and so says little unless the wrist is well bent.
	if len(knuckles) > 1 || knuckles[0] != l.fingerBases[Index] || reach.Angle(out) > 25*degree {
		f.aim(l.End, reach, out)
	}
	roll, doubt := 0.0, 0.0
	if len(knuckles) > 1 {
		roll = RollBetween(out, f.StanceAt(knuckles[0]).Sub(f.StanceAt(knuckles[len(knuckles)-1])), forward)
	} else if thumb := l.Fingers[Thumb]; len(thumb) > 0 {
		toThumb := f.StanceAt(thumb[len(thumb)-1]).Sub(f.StanceAt(l.End))
		roll, doubt = RollBetween(out, toThumb, forward.AddScaled(up, -0.4)), 50*degree
	}
	if math.Abs(roll) > doubt {
		f.turn(l.Segments[len(l.Segments)-1], anim.AxisAngle(out, roll))
	}
}

// levelFoot sets a foot flat and pointing forward. It keeps the slope it was modelled with, such as a high heel's.
func (f *Figure) levelFoot(l *Limb, samples [][]anim.Affine) {
	if l.End == None {
		return
	}
	now := f.Stance[l.End].Rotation()
	if f.neutral {
		f.turn(l.End, f.Reference[l.End].Rotation().Mul(now.Inverse()))
	} else if len(samples) > 0 {
		f.turn(l.End, anim.Between(now.Rotate(f.upWhenLowest(l.End, samples)), up))
	}
	if l.Toes == None {
		return
	}
	toes := f.StanceAt(l.Toes).Sub(f.StanceAt(l.End))
	if toes.Reject(up).Len() > 0.3*toes.Len() {
		f.turn(l.End, anim.AxisAngle(up, RollBetween(up, toes, forward)))
	}
	if !f.neutral {
		f.aim(l.Toes, f.toOnlyChild(l.Toes), forward)
	}
}

// upWhenLowest returns which way is up in a foot's space when its ankle is lowest, as it is on a flat foot.
func (f *Figure) upWhenLowest(foot int, samples [][]anim.Affine) (sum anim.Vec3) {
	worldUp := f.Facing.Rotate(up)
	sorted := slices.SortedStableFunc(slices.Values(samples), func(a, b []anim.Affine) int {
		return cmp.Compare(a[foot].T.Dot(worldUp), b[foot].T.Dot(worldUp))
	})
	for _, world := range sorted[:1+len(sorted)/12] {
		sum = sum.Add(world[foot].Rotation().Inverse().Rotate(worldUp))
	}
	return sum.Unit()
}
