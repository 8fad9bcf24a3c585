package solver

import "sinew/solver/anim"

// Player reads finished poses from a run, at any times and in any order.
type Player struct {
	result
	reader *reader
	later  *laterPasses
}

// result is a finished frame.
type result struct {
	program *Program
	frame   *frame
}

// Pose returns the local transforms of [Program.Skeleton]'s nodes, and the morph weights.
// The next pose overwrites it.
func (r *result) Pose() anim.Pose {
	return anim.Pose{Local: r.frame.local, Weights: r.frame.pose.Weights[:r.program.layout.firstProperty]}
}

// World returns each node's world matrix. The next pose overwrites it.
func (r *result) World() []anim.Affine { return r.frame.world }

// Properties returns the value of each of the rig's properties.
func (r *result) Properties() []float64 { return r.frame.properties }

// NewPlayer returns a player that stands at the run's start.
func (r *Run) NewPlayer() *Player {
	p := &Player{result{r.program, r.program.newFrame()}, newReader(r), r.newLaterPasses()}
	p.Seek(r.timing.Start)
	return p
}

// Seek works out the pose at a time on the motion's own clock, and allocates nothing. A loop
// goes on for ever, with its root motion adding up; anything else holds its ends.
func (p *Player) Seek(time float64) {
	p.load(time)
	p.program.evaluate(p.frame)
}

// load fills the frame with the incoming pose and the deflections at a time.
func (p *Player) load(time float64) {
	run := p.reader.run
	wrapped, pass := run.timing.Wrap(time)
	if run.timing.Loop == anim.OneShot {
		time = wrapped
	}
	position := (wrapped - run.timing.Start) / run.clock.Tick
	for i, g := range p.program.groups {
		p.reader.between(i, position, g.deflections(p.frame))
	}
	p.loadPlanting(pass, position)
	p.reader.sampler.sample(time, p.frame.pose, nil)
}
