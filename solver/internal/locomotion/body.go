package locomotion

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/terrain"
)

// Body is the character as a point that faces some way. It goes where it faces, so that a forward
// gait never has to slip sideways.
type Body struct {
	Place anim.Vec3
	Yaw   float64
	Goal  Goal

	yawRate             float64
	speed, acceleration float64
	climb               float64   // the rate of Place.Y
	wall                anim.Vec3 // the level normal of a wall that it touches, or zero
}

// settle moves a critically damped spring toward a target, exactly.
func settle(value, rate *float64, target, frequency, dt float64) {
	gap, decay := *value-target, math.Exp(-frequency*dt)
	drift := *rate + frequency*gap
	*value, *rate = target+(gap+drift*dt)*decay, (*rate-frequency*drift*dt)*decay
}

// steer turns the body and changes its speed.
func (p *Plan) steer(b *Body, dt float64) {
	const (
		eagerness  = 7    // radians a second for each radian left to turn
		nineTenths = 3.89 // a critically damped spring's frequency times the time that it takes
		cornering  = 0.6  // of the walk's speed in a hard turn, and of the turn rate in a sprint
	)
	var off, target float64
	if b.Goal.Speed > 0 {
		off = math.Remainder(b.Goal.Yaw-b.Yaw, 2*math.Pi)
		slowest := min(b.Goal.Speed, cornering*p.Walk)
		target = slowest + (b.Goal.Speed-slowest)*max(math.Cos(off), 0)
		target *= 1 - max(-Turn(anim.Vec3{Z: 1}, b.Goal.Yaw).Dot(b.wall), 0)
	}
	most := p.TurnRate * (1 - (1-cornering)*min(b.speed/p.Sprint, 1))
	b.yawRate += (min(max(eagerness*off, -most), most) - b.yawRate) * (1 - math.Exp(-4*eagerness*dt))
	b.Yaw += b.yawRate * dt
	settle(&b.speed, &b.acceleration, target, nineTenths/p.Response, dt)
	if b.speed < 0 || target == 0 && b.speed < p.Walk/500 {
		b.speed, b.acceleration = 0, 0
	}
}

// floorAt asks from the knees, so that a bridge overhead is not taken for the floor.
func (p *Plan) floorAt(ground *terrain.Placed, at anim.Vec3) float64 {
	return ground.Under(at.Add(anim.Vec3{Y: p.Leg / 2})).Point.Y
}

// meetGround keeps the body out of walls, and lets its height follow the floor with steps smoothed out.
func (p *Plan) meetGround(b *Body, velocity anim.Vec3, ground *terrain.Placed) {
	const (
		steep     = 0.45 // the most that a wall's normal points up
		stiffness = 22   // radians a second
		tallest   = 0.8  // step, in legs
	)
	ahead, radius := Turn(anim.Vec3{Z: 1}, b.Yaw), 0.6*p.Leg
	probe := b.Place.AddScaled(ahead, p.Front)
	if front := p.floorAt(ground, probe); front < b.Place.Y+tallest*p.Leg {
		probe.Y = max(probe.Y, front)
	}
	probe.Y += p.Leg
	hit := ground.Nearest(probe)
	b.wall = (anim.Vec3{})
	if math.Abs(hit.Normal.Y) < steep && hit.Clearance(probe) < 1.2*radius {
		b.wall = anim.Vec3{X: hit.Normal.X, Z: hit.Normal.Z}.Unit()
		b.Place = b.Place.AddScaled(b.wall, max(radius-hit.Clearance(probe), 0))
	}

	// Looking ahead by as much as the spring lags keeps the body on a slope.
	center, height, count := b.Place.AddScaled(velocity, 2.0/stiffness), 0.0, 0.0
	under := p.floorAt(ground, b.Place)
	for _, along := range [...]float64{-0.3, -0.15, 0, 0.15, 0.3} {
		at := center.AddScaled(ahead, along*p.Leg)
		if floor := p.floorAt(ground, at); math.Abs(floor-under) < tallest*p.Leg {
			height, count = height+floor, count+1
		}
	}
	if count > 0 {
		under = height / count
	}
	settle(&b.Place.Y, &b.climb, under, stiffness, p.Tick)
}

// The way ahead is foreseen at Waypoints times, waypointGap seconds apart.
const (
	Waypoints   = 10
	waypointGap = 0.1
)

// Waypoint is a place on the way ahead, in the character's own space now.
type Waypoint struct {
	Place anim.Vec3
	Yaw   float64
	// unrolled is the place that it would reach if it did not turn.
	unrolled anim.Vec3
}

func (w *Waypoint) advance(velocity anim.Vec3, turn, dt float64) {
	w.Place = w.Place.AddScaled(Turn(velocity, w.Yaw+turn/2), dt)
	w.Yaw, w.unrolled = w.Yaw+turn, w.unrolled.AddScaled(velocity, dt)
}

// Trajectory is the next second of travel.
type Trajectory [Waypoints]Waypoint

// foresee makes a way from a function that moves a waypoint on by some seconds.
func foresee(advance func(at *Waypoint, dt float64)) (way Trajectory) {
	const steps = 3
	var at Waypoint
	for i := range way {
		for range steps {
			advance(&at, waypointGap/steps)
		}
		way[i] = at
	}
	return way
}

// Wanted returns the way that a body will take if its goal holds.
func (p *Plan) Wanted(b Body) Trajectory {
	return foresee(func(at *Waypoint, dt float64) {
		before := b
		p.steer(&b, dt)
		at.advance(anim.Vec3{Z: (before.speed + b.speed) / 2}, b.Yaw-before.Yaw, dt)
	})
}
