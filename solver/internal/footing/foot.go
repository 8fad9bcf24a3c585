package footing

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/terrain"
)

const (
	// steepest is the least height of the normal of ground that can be stood on: a little over 60°.
	steepest = 0.49
	// A locked foot is dragged once it is this far from where the clip has it: in limb lengths, and radians.
	longestHold, widestHold = 0.5, math.Pi / 3
	// lookAhead is how far a swinging foot looks for a step, in limb lengths.
	lookAhead = 0.8
	// letGo is how much of the body's shift a limb with no hold keeps. It is under 1 so that a
	// body with no hold at all goes back to the clip.
	letGo = 0.95
)

type footState struct {
	// Correction takes the foot from its authored place to its planted one, turning about the ankle.
	Correction
	started bool
	// height.at.Y is that of the ground that the foot goes by, and gradient how that ground rises.
	height   eased
	gradient anim.Vec3
	// climb is how fast the gradient is lifting it, and dip how far it is about to step down, below 0.
	climb, dip float64
	tilt       eased
	// held and yaw are what locking adds.
	held, yaw eased
	// These are the last tick's: the ankle and the print as planted, and the authored rotation.
	ankle    anim.Vec3
	print    Print
	rotation anim.Quat
	locked   bool
}

// stand advances a foot on the floor. Travel is the body's, in this tick.
func (f *footState) stand(ground *terrain.Placed, in *Input, l *Limb, travel anim.Vec3, dt float64) {
	if dt == 0 || !f.started {
		*f, dt = footState{started: true, ankle: l.Ankle}, 0
		f.height.at.Y = ground.Under(anim.Vec3{X: l.Ankle.X, Y: max(l.Hip.Y, l.Ankle.Y), Z: l.Ankle.Z}).Point.Y
	}
	f.lean(ground, l, dt)
	arms := f.lock(l, in.Belt, dt)
	ankle := l.Ankle.Add(f.held.at)
	moved := level(ankle.Sub(f.ankle))

	goal, found := f.support(ground, l, ankle, &arms)
	if !found { // it is inside a wall
		goal = f.height.at.Y
	}
	seconds := l.BlendTime
	f.dip = 0
	if l.Down {
		seconds /= 2
	} else if dt > 0 {
		way := ahead(l, travel, moved, in.Belt, dt)
		goal = max(goal, f.clearance(ground, l, ankle, &arms, way))
		if landing, found := f.support(ground, l, ankle.Add(way), &arms); found {
			f.dip = min(landing-min(f.gradient.Dot(way), 0)-f.height.at.Y-f.gradient.Dot(moved), 0)
		}
	}
	// The gradient foretells the change, so that only steps are eased, and a slope is met exactly.
	if dt > 0 {
		f.climb = f.gradient.Dot(moved) / dt
	}
	f.height.at.Y += f.climb * dt
	f.height.toward(anim.Vec3{Y: goal}, seconds, dt)

	f.Translation = f.held.at.AddScaled(up, f.height.at.Y-in.Floor)
	f.ankle, f.rotation = ankle, l.Rotation
	for i, arm := range arms {
		f.print[i] = ankle.Add(arm)
	}
}

// probe finds the ground at a place, unless it is higher than the foot may be lifted.
func (f *footState) probe(ground *terrain.Placed, l *Limb, at anim.Vec3) (terrain.Hit, bool) {
	at.Y = f.height.at.Y + max(l.MaxCorrection, 0.5)*l.Length
	hit := ground.Under(at)
	return hit, hit.Point.Y <= at.Y && hit.Normal.Y >= steepest
}

// lean tilts the foot toward the ground under its middle.
func (f *footState) lean(ground *terrain.Placed, l *Limb, dt float64) {
	normal := up
	if hit, ok := f.probe(ground, l, l.Print[0].Lerp(l.Print[2], 0.5).Add(f.held.at)); ok {
		normal = hit.Normal
	}
	f.gradient = level(normal).Scale(-1 / normal.Y)
	f.tilt.toward(atMost(anim.Between(up, normal).Log().Scale(l.Tilt), l.MaxTilt), l.BlendTime/2, dt)
}

// lock keeps the point that bears the weight where it was, or else lets go. It returns the way
// from the ankle to each point of the sole, as they are now turned.
func (f *footState) lock(l *Limb, belt anim.Vec3, dt float64) (arms Print) {
	holds := f.locked && l.Lock && l.Down
	f.locked = l.Lock && l.Down
	if holds {
		turned := l.Rotation.Mul(f.rotation.Inverse()).Log().Y
		f.yaw.jump(atMost(f.yaw.at.AddScaled(up, -turned), widestHold), dt)
	} else {
		f.yaw.toward(anim.Vec3{}, l.BlendTime, dt)
	}
	turn := anim.Exp(f.tilt.at).Mul(anim.Exp(f.yaw.at))
	f.Rotation = turn.Log()
	for i, point := range l.Print {
		arms[i] = turn.Rotate(point.Sub(l.Ankle))
	}
	if pivot := l.Print.Lowest(); holds {
		back := f.print[pivot].AddScaled(belt, dt).Sub(l.Ankle.Add(arms[pivot]))
		f.held.jump(atMost(level(back), min(l.MaxCorrection, longestHold)*l.Length), dt)
	} else {
		f.held.toward(anim.Vec3{}, l.BlendTime, dt)
	}
	return arms
}

// jump sets the value, and keeps its speed for when it is let go.
func (e *eased) jump(to anim.Vec3, dt float64) { *e = eased{to, to.Sub(e.at).Scale(1 / dt)} }

// support returns the height at the ankle of the plane that the sole can rest on. A raised toe is
// about to come down, so it counts as lying flat.
func (f *footState) support(ground *terrain.Placed, l *Limb, ankle anim.Vec3, arms *Print) (float64, bool) {
	height, found := math.Inf(-1), false
	for i, arm := range arms {
		if l.Print[i].Y > l.Print[0].Y {
			arm = arms[0].AddScaled(level(arm.Sub(arms[0])).Unit(), arm.Dist(arms[0]))
		}
		if hit, ok := f.probe(ground, l, ankle.Add(arm)); ok {
			height, found = max(height, hit.Point.Y-f.gradient.Dot(arm)), true
		}
	}
	return height, found
}

// ahead returns the way that a swinging foot is about to go: to where it will land, if the body
// travels, and otherwise as far as it gets while it eases up.
func ahead(l *Limb, travel, moved, belt anim.Vec3, dt float64) anim.Vec3 {
	travels := 0.0
	if whole := travel.Len() + belt.Len()*dt; whole > 0 {
		travels = travel.Len() / whole
	}
	way := travel.Add(moved).Unit().Scale(min(l.Remaining, lookAhead*l.Length) * travels)
	return way.Add(atMost(moved.Scale(l.BlendTime/dt*(1-travels)), l.Remaining/2))
}

// clearance returns the height of the highest step on a way, less what the slope accounts for.
func (f *footState) clearance(ground *terrain.Placed, l *Limb, ankle anim.Vec3, arms *Print, way anim.Vec3) float64 {
	const probes = 3
	leading := arms[0]
	if arms[2].Dot(way) > leading.Dot(way) {
		leading = arms[2]
	}
	height := math.Inf(-1)
	for i := range probes {
		further := way.Scale(float64(i+1) / probes)
		if hit, ok := f.probe(ground, l, ankle.Add(leading).Add(further)); ok {
			height = max(height, hit.Point.Y-f.gradient.Dot(leading)-max(f.gradient.Dot(further), 0))
		}
	}
	return height
}

// hold advances a hand or a foot on a wall. In contact it makes for the nearest surface; between
// holds it keeps its correction, and so its authored distance from the wall. Body is how far the
// holds have drawn the body so far.
func (f *footState) hold(ground *terrain.Placed, floor float64, l *Limb, body anim.Vec3, dt float64) {
	if dt == 0 || !f.started {
		*f, dt = footState{started: true}, 0
	}
	goal := f.held.at
	if l.Down || dt == 0 {
		gap, normal := l.nearest(ground, floor, anim.Vec3{})
		goal = normal.Scale(-gap)
		if gap+body.Dot(normal) > l.MaxCorrection*l.Length {
			goal = body.Scale(letGo)
		}
	}
	if gap, normal := l.nearest(ground, floor, goal); gap < 0 {
		goal = goal.AddScaled(normal, -gap)
	}
	f.held.at = body.Add(atMost(goal.Sub(body), l.MaxCorrection*l.Length))
	if dt == 0 {
		f.Translation = f.held.at
	}
	f.Translation = f.Translation.Add(atMost(f.held.at.Sub(f.Translation), l.Speed*l.Length*dt))
}

// nearest returns the least distance from a wall or a ledge to the limb's shifted grip, and the
// way out of it there. The floor is no hold.
func (l *Limb) nearest(ground *terrain.Placed, floor float64, shift anim.Vec3) (gap float64, normal anim.Vec3) {
	gap = math.Inf(1)
	for _, point := range l.Grip {
		point = point.Add(shift)
		hit := ground.Nearest(point)
		if isFloor := hit.Normal.Y >= steepest && hit.Point.Y < floor+l.Length; !isFloor && hit.Clearance(point) < gap {
			gap, normal = hit.Clearance(point), hit.Normal
		}
	}
	return gap, normal
}
