package solver

import (
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
)

// Player reads finished poses from a run, at any times and in any order.
type Player struct {
	result
	timeline *eval.Timeline
	sampler  eval.Sampler
	readers  []eval.Reader // by stage
}

// result is a finished frame.
type result struct {
	program *Program
	frame   *eval.Frame
}

// Pose returns the local transforms of [Program.Skeleton]'s nodes, and the morph weights.
// The next pose overwrites it.
func (r *result) Pose() anim.Pose {
	return anim.Pose{Local: r.frame.Local, Weights: r.frame.Pose.Weights}
}

// World returns each node's world matrix. The next pose overwrites it.
func (r *result) World() []anim.Affine { return r.frame.World }

// Properties returns the value of each of the rig's properties.
func (r *result) Properties() []float64 {
	return r.frame.Properties[:len(r.program.graph.Rig.Properties)]
}

// NewPlayer returns a player that stands at the run's start.
func (r *Run) NewPlayer() *Player {
	p := &Player{
		result{r.program, r.program.graph.NewFrame()}, r.timeline, r.timeline.Source.NewSampler(),
		eval.NewReaders(r.recordings),
	}
	p.Seek(r.timeline.Timing.Start)
	return p
}

// Seek works out the pose at a time on the motion's own clock, and allocates nothing. A loop
// goes on for ever, with its root motion adding up; anything else holds its ends.
func (p *Player) Seek(time float64) {
	p.load(time)
	p.program.graph.Evaluate(p.frame)
}

// load fills the frame with the incoming pose and the stages' results at a time.
func (p *Player) load(time float64) {
	t := p.timeline
	wrapped, pass := t.Timing.Wrap(time)
	if t.Timing.Loop == anim.OneShot {
		time = wrapped
	}
	position := (wrapped - t.Timing.Start) / t.Clock.Tick
	for _, stage := range p.readers {
		stage.Load(p.frame, pass, position)
	}
	p.sampler.Sample(time, p.frame.Pose, nil)
}

// Guides is [Player.Seek] that also replaces dst with the guides of the chosen constraints, each
// drawn on the pose as that constraint leaves it. A nil filter chooses all.
func (p *Player) Guides(time float64, dst *inspect.Guides, chosen inspect.GuideFilter) {
	p.load(time)
	p.program.graph.EvaluateGuides(p.frame, dst, chosen)
}

// SeekThrough is [Player.Seek] with one stack stopped after its first few constraints. A count of
// 0 shows the pose that the stack starts from. Springs keep the motion of the whole rig.
func (p *Player) SeekThrough(time float64, stack, count int) {
	p.load(time)
	whole := &p.program.graph.Whole
	for i := range whole.Steps {
		s := &whole.Steps[i]
		whole.Prepare(p.frame, s)
		if s.Op.Stack != stack || s.Op.Index < count {
			s.Op.Run(p.frame)
		}
	}
	p.program.graph.Finish(p.frame)
}
