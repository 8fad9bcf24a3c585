package rootmotion

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

// Lengths are shares of the character's size.
const (
	// What ends within leastShift and leastTurn of how it began has stayed in place.
	leastShift, leastTurn = 0.01, 2 * degree
	// A one-shot that ends in another stance must go further than these, or it has only changed its stance.
	stanceShift, stanceTurn, stanceRise = 0.15, 30 * degree, 0.08
	// What goes wanderShift out of its way travels, wherever it ends. If it turns by wanderTurn on the way, it steers.
	wanderShift, wanderTurn = 0.25, 45 * degree
	// What starts within homeShift of its root stands on it.
	homeShift = 0.1
	// The root stays within these of the hips.
	shiftLeeway, turnLeeway = 0.04, 12 * degree
	// A loop's hips may sway over these ranges about a steady root.
	loopSway, loopTwist = 0.15, 45 * degree
	// strideSeconds is the blur that takes a gait's sway out, and stepSeconds that for what stays on the spot.
	strideSeconds, stepSeconds = 0.5, 0.1
)

// keyedCourse returns the course of a root or an armature as it was keyed, or nil if it stays in place.
func keyedCourse(t trace, size float64, o Options) *course {
	wanders, heights := t.detour() > wanderShift*size, t.heights()
	least := leastTurn
	if !o.Loop && t.shift().Len() < stanceShift*size {
		least = stanceTurn // an animator may key the root to take aim
	}
	turns := math.Abs(t.turn()) > least && !t.endsTipped || wanders && spread(t.yaw) > wanderTurn
	travels := turns || wanders || t.shift().Len() > leastShift*size
	rises := o.Height != Level && !t.endsTipped && math.Abs(net(heights)) > leastRise(o)*size ||
		o.Height == Jumps && spread(heights) > leastShift*size
	if !travels && !rises {
		return nil
	}
	c := stillCourse(t.at[0], len(t.at))
	for i := 0; travels && i < len(t.at); i++ {
		c.setLevel(i, t.at[i])
	}
	if turns {
		c.yaw = t.yaw
	}
	if rises {
		c.y = heights
	}
	return c
}

func leastRise(o Options) float64 {
	if o.Loop {
		return leastShift
	}
	return stanceRise
}

// walker is a body's motion, less what its root already carries. The hips say where it goes, and the feet whether it
// goes at all: sitting down is no travel, and twisting at the waist no turn.
type walker struct {
	Options
	size float64
	hips trace
	feet []trace
	// time is the clip's, and pace a clock that stops while the feet do.
	time, pace clock
	// home is where the body's middle is when it stands on its root, lever leads from there to the hips, and facing
	// is the hips' turn from rest on the first frame.
	home, lever anim.Vec3
	facing      float64
}

// course returns nil if the body stays in place.
func (w *walker) course() *course {
	w.pace = w.footClock()
	turns, heights := w.turns(), w.heights()
	level := turns || w.travels()
	if !level && heights == nil {
		return nil
	}
	c := stillCourse(w.middle(0, 0), len(w.hips.at))
	for i := range heights {
		c.y[i] += heights[i]
	}
	if turns {
		c.yaw = w.smooth(w.hips.yaw, turnLeeway, loopTwist)
	}
	if level {
		w.followPath(c)
	}
	// A take that starts out on the stage gets its root under it, and from far out facing its way.
	away := c.pivot.Sub(w.home).Reject(up).Len() / w.size
	if level && away > homeShift {
		c.pivot.X, c.pivot.Z = w.home.X, w.home.Z
	}
	if level && away > wanderShift {
		c.yaw = signal(len(c.yaw), func(i int) float64 { return c.yaw[i] + w.facing })
	}
	return c
}

// middle returns the point that the body turns about, which for an animal is well ahead of its hips.
func (w *walker) middle(i int, yaw float64) anim.Vec3 {
	return w.hips.at[i].Sub(turned(w.lever, w.facing+yaw))
}

func (w *walker) wanders() bool {
	detour := w.hips.detour()
	return detour > wanderShift*w.size && w.meanOfFeet(trace.detour) > detour/2
}

func (w *walker) goesFar() bool { return w.wanders() || w.hips.shift().Len() > wanderShift*w.size }

// keepsStance reports whether the feet end under the hips as they began.
func (w *walker) keepsStance() bool {
	last, turn := len(w.hips.at)-1, w.hips.turn()
	return w.Loop || !slices.ContainsFunc(w.feet, func(foot trace) bool {
		before, after := foot.at[0].Sub(w.hips.at[0]), foot.at[last].Sub(w.hips.at[last])
		return turned(before, turn).Dist(after) > leastShift*w.size/2 ||
			math.Abs(math.Remainder(foot.turn()-turn, 2*math.Pi)) > leastTurn
	})
}

func (w *walker) travels() bool {
	shift, least := w.hips.shift(), leastShift
	if !w.keepsStance() {
		least = stanceShift
	}
	feet := w.meanOfFeet(func(foot trace) float64 { return foot.shift().Dot(shift.Unit()) })
	return w.wanders() || shift.Len() > least*w.size && feet > shift.Len()/2
}

func (w *walker) turns() bool {
	turn, least := w.hips.turn(), stanceTurn
	switch {
	case w.keepsStance():
		least = leastTurn
	case w.goesFar():
		least /= 2
	}
	behind := w.meanOfFeet(func(foot trace) float64 { return math.Remainder(turn-foot.turn(), 2*math.Pi) })
	return w.wanders() && spread(w.hips.yaw) > wanderTurn ||
		math.Abs(turn) > least && math.Abs(behind) < math.Abs(turn)/2 && !w.hips.endsTipped
}

func (w *walker) meanOfFeet(of func(foot trace) float64) (mean float64) {
	for _, foot := range w.feet {
		mean += of(foot) / float64(len(w.feet))
	}
	return mean
}

// heights returns how far the floor under the body has risen, or nil if the root is to stay level.
func (w *walker) heights() []float64 {
	lowest := func(i int) float64 {
		height := math.Inf(1)
		for _, foot := range w.feet {
			height = min(height, foot.at[i].Y)
		}
		return height
	}
	hips := w.hips.heights()
	floor := signal(len(hips), func(i int) float64 { return lowest(i) - lowest(0) })
	climbs := net(hips)*net(floor) > 0 && min(math.Abs(net(hips)), math.Abs(net(floor))) > leastRise(w.Options)*w.size
	switch {
	case w.Height != Level && climbs && !w.hips.endsTipped:
		// The hips rise more evenly than the feet, but may end in a crouch.
		crouch, least, most := net(floor)-net(hips), slices.Min(floor), slices.Max(floor)
		rise := signal(len(hips), func(i int) float64 { return hips[i] - hips[0] + crouch*w.pace.share(i) })
		rise = w.smooth(rise, shiftLeeway*w.size, loopSway*w.size)
		return signal(len(rise), func(i int) float64 { return min(max(rise[i], least), most) })
	case w.Height == Jumps && slices.Max(floor) > stanceRise*w.size:
		// Tucking the legs in lifts nothing.
		return signal(len(hips), func(i int) float64 { return max(0, min(floor[i], hips[i]-hips[0])) })
	}
	return nil
}

// followPath puts a course that has its heading under the body.
func (w *walker) followPath(c *course) {
	last := len(c.x) - 1
	start, end := w.middle(0, 0), w.middle(last, c.yaw[last])
	// What is smoothed is the body's offset from a base, in a frame in which a loop's repeats.
	base := func(int) (at anim.Vec3, yaw float64) { return start, 0 }
	if w.Loop {
		base = func(i int) (anim.Vec3, float64) {
			return onArc(start, end, c.yaw[last], w.time.share(i)), c.yaw[last] * w.time.share(i)
		}
	}
	offsets := stillCourse(anim.Vec3{}, len(c.x))
	straight := !w.Loop && spread(c.yaw) == 0 && w.hips.detour() < 2*shiftLeeway*w.size
	way := anim.Vec3{X: 1}
	if chord := end.Sub(start).Reject(up); chord.Len() > 0 {
		way = chord.Unit()
	}
	side := way.Cross(up)
	for i := range c.x {
		at, yaw := base(i)
		offset := turned(w.middle(i, c.yaw[i]).Sub(at), -yaw)
		offsets.x[i] = offset.Dot(way)
		if !straight {
			offsets.z[i] = offset.Dot(side)
		}
	}
	along := w.smooth(offsets.x, shiftLeeway*w.size, loopSway*w.size)
	if straight { // a step's surge is twice as quick as a stride's sway, and a dash needs its timing
		along = w.pace.smooth(offsets.x, min(w.pace.length()/8, strideSeconds), shiftLeeway*w.size)
	}
	across := w.smooth(offsets.z, shiftLeeway*w.size, loopSway*w.size)
	for i := range c.x {
		at, yaw := base(i)
		c.setLevel(i, at.Add(turned(way.Scale(along[i]).AddScaled(side, across[i]), yaw)))
	}
}

// onArc returns the point some share of the way between two others, for what turns at a steady rate on the way.
func onArc(start, end anim.Vec3, turn, share float64) anim.Vec3 {
	if math.Abs(turn) < 1e-9 || math.Abs(turn) > 1.5*math.Pi { // the ends of a full circle do not give its size
		return start.Lerp(end, share)
	}
	return start.AddScaled(turned(end.Sub(start), (share-1)*turn/2), math.Sin(share*turn/2)/math.Sin(turn/2))
}

// smooth takes the gait out of a signal. A loop's is steady if it keeps within some sway of that.
func (w *walker) smooth(values []float64, leeway, sway float64) []float64 {
	if steady := w.time.steady(values); w.Loop && spread(difference(values, steady)) < sway {
		return steady
	}
	if w.goesFar() {
		return w.pace.smooth(values, strideSeconds, leeway)
	}
	return w.pace.smooth(values, stepSeconds, leeway)
}

// footClock returns a clock that runs while any foot moves. A root that goes by it stands when the character does.
func (w *walker) footClock() clock {
	const (
		stepSpeed = 0.1  // sizes a second, or radians a second over toeReach
		toeReach  = 0.1  // sizes
		window    = 0.15 // seconds on each side, which spans the moment when both feet of a walk are down
		slowest   = 1e-4
	)
	gone := make([]float64, len(w.time.times))
	for i := 1; i < len(gone); i++ {
		for _, foot := range w.feet {
			step := foot.at[i].Dist(foot.at[i-1])/w.size + toeReach*math.Abs(foot.yaw[i]-foot.yaw[i-1])
			gone[i] = max(gone[i], gone[i-1]+step)
		}
	}
	pace := clock{times: make([]float64, len(gone)), loop: w.Loop}
	for i := 1; i < len(gone); i++ {
		before, now := w.time.times[i-1], w.time.times[i]
		from, to := max(before-window, 0), min(now+window, w.time.length())
		speed := (w.time.at(gone, to) - w.time.at(gone, from)) / (to - from)
		pace.times[i] = pace.times[i-1] + (now-before)*min(max(speed/stepSpeed, slowest), 1)
	}
	return pace
}
