package physics

import (
	"math"

	"sinew/solver/anim"
)

// Bone is a sprung bone. A group lists each chain's bones together, parents first.
type Bone struct {
	Parent int // -1 for the first of a chain
	// Root and End bound its chain: the first bone, and one past the last.
	Root, End int
	// Position is how far down its chain it is, from 0 to 1.
	Position float64
	// Chain and Body are the lengths of its chain and of the character, as multiples of its own.
	// They follow the bone's scale, and so make the feel independent of it.
	Chain, Body float64
	// Tune gives its numbers for some property values. Driven says whether they matter.
	Tune   func(properties []float64) Tuning
	Driven bool
}

// Group is sprung bones that step together. It is read-only.
type Group struct {
	Bones []Bone
	// Carriers has, for each shape, the bone of this group that carries it, or -1.
	Carriers []int
	Pairs    []Pair
	Links    []Link
	// Centered has the first bone of each chain that has a center.
	Centered []int
}

// mass is a sprung bone's state.
type mass struct {
	goal Goal // at the last tick
	// aim is the goal's direction with the inherited deflection.
	aim       anim.Vec3
	direction anim.Vec3
	velocity  anim.Vec3
	// turn takes the bone from its goal to where it is, in the world.
	turn         anim.Quat
	twist, slide scalar
	twistAim     float64
	roll         float64 // the twist, added up from the chain's first bone

	anchor // kept on a chain's first bone
}

// springs simulates a [Group].
type springs struct {
	group       *Group
	clock       Clock
	tuned       []tuned
	masses      []mass
	skews       []skew
	centers     []Center // at the last tick
	deflections []Deflection
	contacts    *contacts // nil if nothing touches or is linked
}

// NewSprings returns a simulator for a group.
func NewSprings(group *Group, clock Clock) Simulator {
	n := len(group.Bones)
	s := &springs{
		group: group, clock: clock, tuned: make([]tuned, n), masses: make([]mass, n), skews: make([]skew, n),
		centers: make([]Center, len(group.Centered)), deflections: make([]Deflection, n),
	}
	if len(group.Pairs)+len(group.Links) > 0 {
		s.contacts = newContacts(s)
	}
	return s
}

func (s *springs) Deflections() []Deflection { return s.deflections }

func (s *springs) Set(from Simulator) {
	other := from.(*springs)
	copy(s.tuned, other.tuned)
	copy(s.masses, other.masses)
	copy(s.centers, other.centers)
	copy(s.deflections, other.deflections)
	if s.contacts != nil {
		s.contacts.set(other.contacts)
	}
}

func (s *springs) Gap(other Simulator) float64 {
	gap := 0.0
	for i, theirs := range other.(*springs).masses {
		ours, seconds := &s.masses[i], math.Sqrt(s.tuned[i].give)
		gap = max(gap, ours.direction.Dist(theirs.direction), seconds*ours.velocity.Dist(theirs.velocity),
			math.Abs(ours.twist.offset-theirs.twist.offset), seconds*math.Abs(ours.twist.speed-theirs.twist.speed),
			math.Abs(ours.slide.offset-theirs.slide.offset), seconds*math.Abs(ours.slide.speed-theirs.slide.speed))
	}
	return gap
}

func (s *springs) tuneAll(properties []float64) {
	for i := range s.tuned {
		bone := &s.group.Bones[i]
		s.tuned[i] = bone.tuned(bone.Tune(properties), s.clock)
	}
}

func (s *springs) Settle(in *Input) {
	s.tuneAll(in.Properties)
	for i, goal := range in.Goals {
		s.masses[i] = mass{goal: goal, aim: goal.Along, direction: goal.Along, turn: anim.IdentityQuat()}
	}
	s.rest(in)
	const still = 1e-7
	s.dampUntil(in, still, 1)
}

// dampUntil steps on a still pose until every bone has been slower than some speed for some ticks.
func (s *springs) dampUntil(in *Input, slow float64, ticks int) {
	slowest := math.Inf(1)
	for i := range s.tuned {
		// Where it comes to rest does not depend on damping, and critical damping gets there soonest.
		s.tuned[i].oscillator = newOscillator(s.tuned[i].Frequency, 1, s.clock.Tick)
		slowest = min(slowest, s.tuned[i].Frequency)
	}
	for tick, calm := 0, 0; tick < int(min(4+12/slowest, 60)/s.clock.Tick) && calm < ticks; tick++ {
		s.advance(in)
		calm++
		for i := range s.masses {
			if max(s.masses[i].velocity.Len(), math.Abs(s.masses[i].slide.speed)) >= slow {
				calm = 0
			}
		}
	}
	s.tuneAll(in.Properties)
	s.forgetSpeeds()
}

func (s *springs) Wrap(in *Input) {
	for i := range s.masses {
		s.masses[i].carry(&in.Goals[i])
	}
	s.rest(in)
}

func (s *springs) Continue(from Simulator, in *Input) {
	s.Set(from)
	s.tuneAll(in.Properties)
	s.Wrap(in)
	s.forgetSpeeds()
}

func (s *springs) forgetSpeeds() {
	for i := range s.masses {
		s.masses[i].known = false
	}
}

// rest notes that no center or shape has moved to get to in.
func (s *springs) rest(in *Input) {
	copy(s.centers, in.Centers)
	if s.contacts != nil {
		s.contacts.rest(in)
	}
}

// carry moves a mass rigidly to a new goal.
func (m *mass) carry(to *Goal) {
	q := to.orientation().Mul(m.goal.orientation().Inverse())
	m.aim, m.direction, m.velocity = q.Rotate(m.aim), q.Rotate(m.direction), q.Rotate(m.velocity)
	m.rotate(q)
	m.turn = q.Mul(m.turn).Mul(q.Inverse())
	m.goal = *to
}

func (s *springs) Step(in *Input) {
	for i := range s.tuned {
		if bone := &s.group.Bones[i]; bone.Driven {
			if t := bone.Tune(in.Properties); t != s.tuned[i].Tuning {
				s.tuned[i] = bone.tuned(t, s.clock)
			}
		}
	}
	s.advance(in)
}

func (s *springs) advance(in *Input) {
	s.followCenters(in)
	// A scale that passes through zero turns a goal about, which is no motion either.
	reversal := 0.0
	if in.Continuity == Continuous {
		reversal = -0.99
	}
	for i := range s.masses {
		bone, m, goal := &s.group.Bones[i], &s.masses[i], &in.Goals[i]
		if bone.Parent < 0 {
			m.follow(&m.goal, goal, in.Continuity, bone.Body*goal.Length, s.clock.Tick)
		}
		if s.masses[bone.Root].cut || m.goal.Length*goal.Length == 0 || m.goal.Along.Dot(goal.Along) < reversal {
			m.carry(goal)
		}
		s.swing(i, goal, in)
		m.goal = *goal
	}
	if s.contacts != nil && s.contacts.resolve(in) {
		for i := range s.masses {
			s.publish(i, &in.Goals[i], s.carried(i, &in.Goals[i]))
		}
	}
}

func (s *springs) parentTurn(i int) anim.Quat {
	if parent := s.group.Bones[i].Parent; parent >= 0 {
		return s.masses[parent].turn
	}
	return anim.IdentityQuat()
}

// swing steps one bone, whose parent has been stepped.
func (s *springs) swing(i int, goal *Goal, in *Input) {
	bone, m, t, rate := &s.group.Bones[i], &s.masses[i], &s.tuned[i], 1/s.clock.Tick
	carried := s.carried(i, goal)
	aim := goal.Along.Lerp(carried, t.inherit).Unit()

	pull := anim.Vec3{Y: -t.Gravity * earth}
	if t.gusts.blows {
		pull = pull.Add(t.gusts.at(in.Time, in.WindYaw))
	}
	var kick anim.Vec3
	if goal.Length > 0 {
		// A chain shorter than this would be flung about by any step of the body.
		const shortest = 0.2
		lever := goal.Length * max(bone.Chain, shortest*bone.Body)
		kick = s.masses[bone.Root].jolt.Scale(-t.Inertia * t.Exaggeration / lever)
		if t.Drag > 0 {
			pull = pull.AddScaled(s.masses[bone.Root].airspeed, -t.Drag*earth/(bone.Body*goal.Length))
		}
	}

	// The exact step toward an aim that moves steadily through the tick. Exaggeration makes the
	// authored part of that movement seem larger.
	aimVelocity := aim.Sub(m.aim).AddScaled(goal.Along.Sub(m.goal.Along), t.Exaggeration-1).Scale(rate)
	balance := pull.Scale(t.give).AddScaled(aimVelocity, -t.lag)
	x, v := m.direction.Sub(m.aim).Sub(balance), m.velocity.Add(kick.Reject(m.direction)).Sub(aimVelocity)
	direction := aim.Add(balance).AddScaled(x, t.xx).AddScaled(v, t.xv).Unit()
	velocity := aimVelocity.AddScaled(x, t.vx).AddScaled(v, t.vv)

	if direction == (anim.Vec3{}) {
		direction = carried
	}
	if direction.Dot(carried) < t.limitCos {
		held := carried.Scale(t.limitCos).AddScaled(direction.Reject(carried).Unit(), t.limitSin).Unit()
		direction, velocity = held, velocity.AddScaled(held.Sub(direction), rate)
	}
	m.aim, m.direction, m.velocity = aim, direction, velocity.Reject(direction)
	switch {
	case t.TwistFollow < 1 || m.twist != (scalar{}):
		s.roll(i, goal)
	case bone.Parent >= 0:
		m.roll = s.masses[bone.Parent].roll
	default:
		m.roll = 0
	}
	if t.Stretch > 0 {
		m.slide.speed += kick.Dot(direction)
		m.slide = t.step(m.slide, 0, pull.Dot(direction))
	}
	s.publish(i, goal, carried)
}

// roll steps a bone's twist about its own length, in the manner of its swing.
func (s *springs) roll(i int, goal *Goal) {
	m, t := &s.masses[i], &s.tuned[i]
	inherited := 0.0
	if parent := s.group.Bones[i].Parent; parent >= 0 {
		inherited = s.masses[parent].roll
	}
	authored := math.Asin(min(max(m.goal.Side.Cross(goal.Side).Dot(goal.Along), -1), 1))
	aim := t.inherit * inherited
	m.twist = t.step(m.twist, (authored*t.Exaggeration+aim-m.twistAim)/s.clock.Tick, 0)
	m.twistAim = aim
	own := min(max(aim+m.twist.offset-inherited, -t.Limit), t.Limit)
	m.roll = inherited + own*(1-t.TwistFollow)
}

// ownTwist is how far a bone has rolled beyond its parent.
func (s *springs) ownTwist(i int) float64 {
	if p := s.group.Bones[i].Parent; p >= 0 {
		return s.masses[i].roll - s.masses[p].roll
	}
	return s.masses[i].roll
}

// publish works out a bone's turn and deflection from its direction.
func (s *springs) publish(i int, goal *Goal, carried anim.Vec3) {
	m, t, parent := &s.masses[i], &s.tuned[i], s.parentTurn(i)
	own := anim.Between(carried, m.direction)
	if twist := s.ownTwist(i); twist != 0 {
		own = anim.AxisAngle(m.direction, twist).Mul(own)
	}
	m.turn = own.Mul(parent)
	s.unskew(i, goal)
	out := &s.deflections[i]
	if s.skews[i].active {
		*out = Deflection{Rotation: s.skews[i].turn}
	} else {
		axis := parent.Inverse().Rotate(anim.Vec3{X: own.X, Y: own.Y, Z: own.Z})
		*out = Deflection{Rotation: goal.toBone(anim.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: own.W})}
	}
	if t.Stretch > 0 {
		// Scaled so that a small stretch is visible, and eased into its bound.
		const gain = 4
		out.AxialOffset = t.Stretch * math.Tanh(gain*m.slide.offset)
	}
}
