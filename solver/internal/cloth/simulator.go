package cloth

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
)

// particle is the state of a bone's tail.
type particle struct {
	position, velocity anim.Vec3
	// These are as the bone was last aimed. Gap is from its parent's tail to its head, and bend is
	// its direction less that in which its parent carries it.
	direction, gap, bend anim.Vec3
	length               float64
	// roll is the tangent of half its twist about itself.
	roll float64
	// overLimit is the angle by which contacts have it outside its limit.
	overLimit float64
	// nudge is how far contacts have it from where it was last steered to.
	nudge anim.Vec3
}

// scratch is a particle's working memory within a tick.
type scratch struct {
	goalVelocity, air anim.Vec3
	start             anim.Vec3 // its position before the step
	// pushed and load sum what its contacts did, and drift their motion, weighted by load.
	pushed, drift anim.Vec3
	load          float64
	// pinned goes from 0 to 1 as samples that it moves are left inside something.
	pinned float64
}

// state is what lasts from tick to tick, besides the slices.
type state struct {
	// travel is the velocity of what carries the part. It is not known straight after a jump.
	travel anim.Vec3
	known  bool
	cuts   physics.CutJudge
	// quiet counts the ticks for which nothing in or about it has moved.
	quiet int
	// easing is the speed at which samples that were left inside something are brought out.
	easing float64
	// held is how many seconds the body has been still for.
	held float64
}

// simulator steps a [Part].
type simulator struct {
	*Part
	clock physics.Clock

	state
	tuned       []tuned
	particles   []particle
	deflections []physics.Deflection // by slot
	last        scene
	tangled     []float64     // by shape, the seconds for which it still counts as tangled
	frames      []anim.Affine // the bones', then the anchors'

	// placed is set while the obstacles and the corners are those of the last scene.
	placed    bool
	next, now scene
	// before is how things lay at the start of the step.
	before struct {
		frames        []anim.Affine
		shapes        []physics.Shape
		obstacles     []physics.Obstacle
		placedCorners []anim.Vec3
	}
	joints     []joint
	tieLengths []float64
	aims       []aiming
	rows       []row
	work       []scratch
	obstacles  []physics.Obstacle
	// placedCorners are those of the layers under it.
	placedCorners []anim.Vec3
	search        search
	contacts      []contact
}

// NewSimulator returns a simulator for the part.
func (p *Part) NewSimulator(clock physics.Clock) physics.Simulator {
	n := len(p.bones)
	s := &simulator{
		Part: p, clock: clock, tuned: make([]tuned, n), particles: make([]particle, n),
		deflections: make([]physics.Deflection, len(p.nodes)), last: p.newScene(),
		tangled: make([]float64, len(p.Shapes)), frames: make([]anim.Affine, n+len(p.Anchors)),
	}
	s.undeflect()
	return s
}

// allocate makes the working memory, which a simulator that only keeps a checkpoint never needs.
func (s *simulator) allocate() {
	if s.joints != nil {
		return
	}
	n := len(s.bones)
	s.next.goals, s.now = make([]anim.Affine, n), s.newScene()
	s.joints, s.tieLengths = make([]joint, n), make([]float64, len(s.ties))
	s.aims = make([]aiming, n)
	s.rows, s.work, s.search = make([]row, n), make([]scratch, n), s.newSearch()
	s.obstacles, s.placedCorners = make([]physics.Obstacle, len(s.Shapes)), make([]anim.Vec3, len(s.corners))
	s.before.frames, s.before.shapes = slices.Clone(s.frames), slices.Clone(s.now.shapes)
	s.before.obstacles, s.before.placedCorners = slices.Clone(s.obstacles), slices.Clone(s.placedCorners)
	s.contacts = make([]contact, 0, 2*len(s.samples)+16)
}

func (s *simulator) undeflect() {
	for i := range s.deflections {
		s.deflections[i] = physics.Undeflected()
	}
}

func (s *simulator) Deflections() []physics.Deflection { return s.deflections }

func (s *simulator) Set(from physics.Simulator) {
	other := from.(*simulator)
	s.state = other.state
	copy(s.tuned, other.tuned)
	copy(s.particles, other.particles)
	copy(s.deflections, other.deflections)
	s.last.set(&other.last)
	copy(s.frames, other.frames)
	copy(s.tangled, other.tangled)
	s.placed = false
}

func (s *simulator) Gap(other physics.Simulator) (gap float64) {
	const seconds = 0.15 // about a radian of a swing
	for i, theirs := range other.(*simulator).particles {
		ours := &s.particles[i]
		gap = max(
			gap,
			ours.direction.Dist(theirs.direction),
			seconds*ours.velocity.Dist(theirs.velocity)/s.bones[i].chain,
		)
	}
	return gap
}

// begin loads an input, and tunes the bones for it.
func (s *simulator) begin(in *physics.Input) {
	s.allocate()
	s.tune(s.tuned, in.Properties, s.clock)
	s.load(in)
}

func (s *simulator) Settle(in *physics.Input) {
	s.begin(in)
	s.state = state{}
	clear(s.particles)
	clear(s.tangled)
	s.undeflect()
	s.last.set(&s.rest)
	s.drape()
	if s.clock.Period == 0 { // a loop has a run-up instead
		s.blow(in)
		s.calm()
	}
	s.recover(in)
}

func (s *simulator) ComeToRest(in *physics.Input) {
	s.begin(in)
	s.jump()
	s.travel = anim.Vec3{}
	s.blow(in)
	s.calm()
	s.recover(in)
}

func (s *simulator) Wrap(in *physics.Input) {
	s.load(in)
	s.jump()
}

func (s *simulator) Continue(from physics.Simulator, in *physics.Input) {
	s.Set(from)
	s.begin(in)
	s.jump()
	s.known = false
}

func (s *simulator) Step(in *physics.Input) {
	s.allocate()
	s.retune(in.Properties)
	s.load(in)
	rate := 1 / s.clock.Tick
	var travel anim.Vec3
	var roots float64
	popped := false
	for i := range s.bones {
		b, from, to := &s.bones[i], &s.last.goals[i], &s.next.goals[i]
		// The goal's motion is taken where the particle is, so that cloth that has swung out turns with the body.
		at := s.particles[i].position
		s.work[i].goalVelocity = to.Point(inFrame(from, at.Sub(from.T))).Sub(at).Scale(rate)
		if b.parent < 0 {
			travel, roots = travel.AddScaled(to.T.Sub(from.T), rate), roots+1
		}
		was, now := from.X.Dot(from.X), to.X.Dot(to.X)
		popped = popped || was > 2*now || now > 2*was
	}
	travel = travel.Scale(1 / max(roots, 1))
	const person = 2.3 // meters, from corner to corner
	if s.cuts.IsCut(in.Continuity, &s.last.anchors[0], &s.next.anchors[0], travel, person*s.Meter) || popped {
		s.jump()
		s.known = false
		return
	}
	for i := range s.particles {
		unfelt := 1.0
		if s.known {
			unfelt -= s.tuned[i].Inertia
		}
		s.particles[i].velocity = s.particles[i].velocity.AddScaled(travel.Sub(s.travel), unfelt)
	}
	s.travel, s.known = travel, true
	s.blow(in)
	if !s.sleeps() {
		s.advance(0)
		s.recover(in)
	}
}

// sleeps stops cloth that has all but stopped in a still scene, so that a held pose needs no keys.
func (s *simulator) sleeps() bool {
	const slow, patience = 0.004, 0.15 // meters a second, and seconds
	s.quiet++
	for i := range s.particles {
		velocity := s.particles[i].velocity
		if velocity.Dot(velocity) > slow*slow*s.Meter*s.Meter || s.work[i].air != (anim.Vec3{}) {
			s.quiet = 0
		}
	}
	if s.quiet > 0 && !s.last.equals(&s.next) {
		s.quiet = 0
	}
	return float64(s.quiet)*s.clock.Tick > patience
}

func (s *simulator) retune(properties []float64) {
	for i := range s.bones {
		if bone := &s.Bones[s.bones[i].slot]; bone.Driven && bone.Tune(properties) != s.tuned[i].given {
			s.tune(s.tuned, properties, s.clock)
			s.quiet = 0
			return
		}
	}
}

// recover puts the cloth back on its goals if an input that is not finite has spoilt it.
func (s *simulator) recover(in *physics.Input) {
	sum := 0.0
	for i := range s.particles {
		sum += s.particles[i].velocity.Dot(s.particles[i].position)
	}
	if !math.IsNaN(sum) && !math.IsInf(sum, 0) {
		return
	}
	s.state = state{}
	clear(s.particles)
	s.undeflect()
	s.load(in)
	s.last.set(&s.next)
	s.now.set(&s.next)
	s.placeBones(s.deflections)
}

func (s *simulator) StartAt(in *physics.Input, deflections []physics.Deflection) {
	s.begin(in)
	clear(s.particles)
	s.last.set(&s.next)
	s.now.set(&s.next)
	s.placeBones(deflections)
	s.placed = false
}

func (s *simulator) Steer(in *physics.Input, deflections []physics.Deflection) {
	// Most of the last tick's nudge is kept, so that it stays on its side and lets go smoothly.
	const kept = 0.85
	s.retune(in.Properties)
	s.load(in)
	s.remember()
	s.stir()
	s.now.set(&s.next)
	s.placeBones(deflections)
	for i := range s.particles {
		p := &s.particles[i]
		s.work[i].start, p.position = p.position, p.position.AddScaled(p.nudge, kept)
	}
	s.resolve(steering, s.clock.Tick)
	for i := range s.particles {
		s.particles[i].nudge = s.particles[i].position.Sub(s.work[i].start)
	}
	s.last.set(&s.next)
	s.recover(in)
}
