package locomotion

import (
	"math"

	"sinew/solver/anim"
)

// MostFeet is how many feet a match looks at.
const MostFeet = 4

const (
	searchGap = 0.05 // seconds between searches
	leastPlay = 0.15 // seconds between cuts
	// patience is how long a transition may wait for a step to finish, in seconds.
	patience = 0.32
	// lastChance is how much of a one-shot must be left for a transition into it, in seconds.
	lastChance = 0.3
	// loyalty is how much better another frame must be than the one that is playing, and
	// oneShotCost how much better a one-shot must be than a loop.
	loyalty, oneShotCost = 0.05, 0.03
)

// horizons are the waypoints that are compared.
var horizons = [...]int{2, 5, 9}

// A row of features is: what is wanted, which is the way ahead and whether the clip ends; then the pose.
const (
	wantedWidth = 3*len(horizons) + 1
	widest      = wantedWidth + 6*(1+MostFeet)
)

// Weights is how much each kind of feature counts.
type Weights struct{ Trajectory, Turn, Pose, Velocity float64 }

// Matcher plays, of all the frames of some clips, that which best fits the pose and the way ahead.
// The clip moves the character, so that its feet hold; the stick turns it.
type Matcher struct {
	clips     []*Clip
	weights   Weights
	blendTime float64
	// reach, walk and sprint are what distances and speeds are judged by.
	reach, walk, sprint float64
	// slowest is the least rate of a gait.
	slowest float64
	// features has a row for each frame but each clip's last, and firsts says where each clip's begin.
	features *Index
	firsts   []int
	// Index holds the frames that may be cut to, and starts says which they are.
	Index  *Index
	starts []Play
}

// NewMatcher indexes a plan's clips, of which there is at least one.
func NewMatcher(p *Plan, weights Weights, blendTime float64) *Matcher {
	clips := p.Clips
	x := &Matcher{
		clips: clips, weights: weights, blendTime: blendTime, reach: p.Reach, walk: p.Walk,
		sprint: max(p.Sprint, 1.2*p.Walk),
	}
	for _, clip := range clips { // with no clip to stand in, a walk must slow to a halt
		if velocity, _ := clip.Mean(); velocity.Len() < p.Walk/10 {
			x.slowest = 0.7
		}
	}
	width := wantedWidth + 6*len(clips[0].Frames[0].Points)
	var all, open []float64
	for i, clip := range clips {
		x.firsts = append(x.firsts, len(all)/width)
		for frame := range len(clip.Frames) - 1 {
			time := float64(frame) * clip.Gap()
			way := clip.Ahead(time, 1)
			all = x.appendPose(x.appendWanted(all, &way, clip.Loop), clip, frame)
			if clip.Loop || frame == 0 || time <= clip.Length-lastChance {
				open, x.starts = append(open, all[len(all)-width:]...), append(x.starts, Play{i, time, 1})
			}
		}
	}
	x.features, x.Index = &Index{width: width, rows: all}, NewIndex(open, width)
	return x
}

// pace measures a velocity on a scale with standing at 0, the walk at 1 and the sprint at 2.
// One set of weights then suits a mouse and a horse.
func (x *Matcher) pace(velocity anim.Vec3) anim.Vec3 {
	speed := velocity.Len() / x.walk
	if speed > 1 {
		speed = 1 + math.Log(speed)/math.Log(x.sprint/x.walk)
	}
	return velocity.Unit().Scale(speed)
}

// effort measures a limb's velocity on a logarithmic scale, so that a foot in full swing does not outweigh all else.
func (x *Matcher) effort(velocity anim.Vec3) anim.Vec3 {
	return velocity.Unit().Scale(math.Log1p(velocity.Len() / x.walk))
}

// appendWanted compares travel and turning apart. Steering makes up for any turn that a clip lacks,
// so a bend in the way must not count against a straight walk's speed.
func (x *Matcher) appendWanted(row []float64, way *Trajectory, loop bool) []float64 {
	const turnScale = 0.1
	for _, i := range horizons {
		pace := x.pace(way[i].unrolled.Scale(1 / (waypointGap * float64(i+1)))).Scale(math.Sqrt(x.weights.Trajectory))
		row = append(row, pace.Z, pace.X, way[i].Yaw*math.Sqrt(turnScale*x.weights.Turn))
	}
	if loop {
		return append(row, 0)
	}
	return append(row, math.Sqrt(oneShotCost))
}

func (x *Matcher) appendPose(row []float64, clip *Clip, frame int) []float64 {
	const placeScale, velocityScale = 3, 0.3
	now, next := &clip.Frames[frame], &clip.Frames[frame+1]
	share := 1 / float64(len(now.Points))
	for i, point := range now.Points {
		place := point.Scale(math.Sqrt(placeScale*share*x.weights.Pose) / x.reach)
		velocity := x.effort(now.Velocity.AddScaled(next.Points[i].Sub(point), 1/clip.Gap()))
		velocity = velocity.Scale(math.Sqrt(velocityScale * share * x.weights.Velocity))
		row = append(row, place.X, place.Y, place.Z, velocity.X, velocity.Y, velocity.Z)
	}
	return row
}

func (x *Matcher) rowOf(play Play) []float64 {
	clip := x.clips[play.Clip]
	frame, _ := clip.Locate(play.Time + clip.Gap()/2)
	return x.features.Row(x.firsts[play.Clip] + frame)
}

// Query appends what a state searches for.
func (x *Matcher) Query(dst []float64, p *Plan, m *State) []float64 {
	way := p.Wanted(m.Body)
	return append(x.appendWanted(dst, &way, true), x.rowOf(m.Plays[0])[wantedWidth:]...)
}

// begin looks from the first clip's first pose.
func (x *Matcher) begin(p *Plan, m *State) {
	x.play(p, m, x.starts[max(x.Index.Nearest(x.Query(nil, p, m), math.Inf(1)), 0)])
}

func (x *Matcher) step(p *Plan, m *State) {
	now := m.Plays[0]
	clip := x.clips[now.Clip]
	now.Time = clip.Wrap(now.Time + now.Rate*p.Tick)
	x.play(p, m, now)
	if m.Tick%int(math.Round(searchGap/p.Tick)) != 0 ||
		m.Transition.Tick > 0 && float64(m.Tick-m.Transition.Tick)*p.Tick < leastPlay {
		return
	}
	var room [widest]float64
	query, limit := x.Query(room[:0], p, m), math.Inf(1)
	ending := !clip.Loop && now.Time > clip.Length-2*searchGap
	if ending { // on to a loop, if there is one, rather than back into the same ending
		query[wantedWidth-1] = -100
	} else {
		limit = distance(x.rowOf(now), query, limit) - loyalty
	}
	best := x.Index.Nearest(query, limit)
	if best < 0 || !ending && x.isNear(x.starts[best], now) {
		m.waited = 0
		return
	}
	m.waited += searchGap
	if !ending && m.waited < patience && x.drags(now, x.starts[best]) {
		return
	}
	m.waited = 0
	from, velocity := m.Plays[0], m.velocity
	m.Transition = Transition{Tick: m.Tick, From: from}
	x.play(p, m, x.starts[best])
	m.Transition.To, m.Transition.drift, m.velocity = m.Plays[0], velocity.Sub(m.velocity), velocity
}

// isNear reports whether a transition would only skip or repeat a few frames.
func (x *Matcher) isNear(a, b Play) bool {
	const near = 0.2 // seconds
	gap, clip := math.Abs(a.Time-b.Time), x.clips[a.Clip]
	return a.Clip == b.Clip && (gap < near || clip.Loop && clip.Length-gap < near)
}

// drags reports whether a transition would move a foot a long way without lifting it.
func (x *Matcher) drags(from, to Play) bool {
	const far = 0.35 // of a limb's length
	a, b := x.clips[from.Clip].at(from.Time), x.clips[to.Clip].at(to.Time)
	for i, point := range a.Points {
		if a.Down[i] && b.Down[i] && point.Dist(b.Points[i]) > far*x.reach {
			return true
		}
	}
	return false
}

// play plays a clip. A gait is sped up or slowed a little, to cover the speeds between those that there are clips for.
func (x *Matcher) play(p *Plan, m *State, play Play) {
	const fastest = 1.5
	clip := x.clips[play.Clip]
	velocity := clip.at(play.Time).Velocity
	play.Rate = 1
	if clip.Loop && velocity.Z > 0 {
		play.Rate = min(max(m.speed/velocity.Z, x.slowest), fastest)
	}
	left, _ := Fade(float64(m.Tick-m.Transition.Tick) * p.Tick / x.blendTime)
	m.Plays, m.velocity = [2]Play{play, play}, velocity.Scale(play.Rate).AddScaled(m.Transition.drift, left)
}
