package dynamics

import (
	"context"
	"math"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/physics"
	"sinew/solver/rig"
)

// The trials that Responses runs.
const (
	trialAngle    = 5 * rig.Degree
	swaySeconds   = 4 // the last of them is measured
	settleSeconds = 6
)

// Responses measures each bone by swaying and then jerking the base of its chain. The rig is [WithoutDisturbance].
func (d *Stage) Responses(ctx context.Context) ([]inspect.Response, error) {
	// Groups of one level do not move each other, so their trials run together.
	var trials []*trial
	levels, measured := make([][]*trial, len(d.levels)), make([]bool, len(d.graph.Skeleton.Nodes))
	rest := d.graph.NewFrame()
	copy(rest.World, d.graph.Skeleton.RestWorld())
	for _, g := range d.groups {
		if measured[g.members[0].node] {
			continue
		}
		for _, m := range g.members {
			measured[m.node] = true
		}
		t := newTrial(g, rest)
		trials, levels[g.level] = append(trials, t), append(levels[g.level], t)
	}
	for _, together := range levels {
		if err := d.runTrials(ctx, together); err != nil {
			return nil, err
		}
	}
	var responses []inspect.Response
	for _, t := range trials {
		responses = append(responses, t.finish()...)
	}
	return responses, nil
}

// WithoutDisturbance keeps only a rig's springs and delays, in still air and empty space.
func WithoutDisturbance(r *rig.Rig) *rig.Rig {
	calm := r.Clone()
	calm.Links = nil
	for _, stack := range calm.Stacks {
		for _, c := range stack.Constraints {
			switch c := c.(type) {
			case *rig.Spring:
				c.Collide, c.CollideGround, c.Wind, c.Gravity = false, false, rig.Constant(0), rig.Constant(0)
			case *rig.Delay:
			default:
				c.Base().Enabled = false
			}
		}
	}
	return calm
}

// trial turns a chain's first bone back and forth, and watches the bones below.
type trial struct {
	members []member
	// axis is across the chain, in the first bone's parent's space; worldAxis is the same in the world.
	axis, worldAxis anim.Vec3
	// These are by member. inPhase and behind are the two parts of its sway.
	responses       []inspect.Response
	inPhase, behind []float64
}

// newTrial takes a frame at rest.
func newTrial(g *group, f *eval.Frame) *trial {
	bones, first := len(g.members), g.members[0]
	t := &trial{
		members: g.members, responses: make([]inspect.Response, bones), inPhase: make([]float64, bones),
		behind: make([]float64, bones),
	}
	var goal physics.Goal
	first.capture(f, &goal)
	// Square to the chain's plane, if it bends, so that every bone swings by the whole angle.
	last := g.members[len(g.members)-1]
	t.worldAxis = goal.Side
	if normal := goal.Along.Cross(f.World[last.node].Vector(last.tail).Unit()); normal.Len() > 0.1 {
		t.worldAxis = normal.Unit()
	}
	toParent, _ := f.ParentWorld(first.parent).Inverse()
	t.axis = toParent.Vector(t.worldAxis).Unit().Scale(goal.Handedness)
	return t
}

func (d *Stage) runTrials(ctx context.Context, trials []*trial) error {
	if len(trials) == 0 {
		return nil
	}
	sway := func(time float64) float64 { return trialAngle * math.Sin(2*math.Pi*time) }
	if err := d.playTrials(ctx, trials, swaySeconds, sway, (*trial).watchSway); err != nil {
		return err
	}
	return d.playTrials(ctx, trials, settleSeconds, func(float64) float64 { return trialAngle }, (*trial).watchSettling)
}

// playTrials turns the chains by angle(time) for some seconds, and calls back with how far each bone has turned.
func (d *Stage) playTrials(ctx context.Context, trials []*trial, seconds int, angle func(time float64) float64,
	watch func(t *trial, time float64, bone int, turned float64)) error {
	s, pose := d.graph.Skeleton, d.graph.Layout.Rest.Clone()
	live, f := d.NewLive(nil), d.graph.NewFrame()
	live.Reset(eval.Tick{Pose: pose})
	for tick := 1; tick <= seconds*eval.TickRate && ctx.Err() == nil; tick++ {
		time := float64(tick) / eval.TickRate
		for _, t := range trials {
			first := t.members[0].node
			pose.Local[first].Rotation = anim.AxisAngle(t.axis, angle(time)).Mul(s.Nodes[first].Rest.Rotation)
		}
		live.Step(eval.Tick{Pose: pose, Time: float64(tick) * eval.TickSeconds})
		f.Pose.Set(pose)
		live.Load(f, 1)
		d.graph.Evaluate(f)
		for _, t := range trials {
			for i, m := range t.members {
				rest := s.RestWorld()[m.node].Vector(m.tail).Reject(t.worldAxis)
				now := f.World[m.node].Vector(m.tail).Reject(t.worldAxis)
				watch(t, time, i, math.Atan2(rest.Cross(now).Dot(t.worldAxis), rest.Dot(now)))
			}
		}
	}
	return ctx.Err()
}

func (t *trial) watchSway(time float64, bone int, turned float64) {
	if time > swaySeconds-1 {
		sin, cos := math.Sincos(2 * math.Pi * time)
		t.inPhase[bone] += turned * sin
		t.behind[bone] -= turned * cos
	}
}

func (t *trial) watchSettling(time float64, bone int, turned float64) {
	r := &t.responses[bone]
	r.Overshoot = max(r.Overshoot, turned/trialAngle-1)
	if math.Abs(turned/trialAngle-1) > 0.02 {
		r.Settle = time
	}
}

func (t *trial) finish() []inspect.Response {
	for i, m := range t.members {
		r := &t.responses[i]
		r.Node, r.Lag = m.node, math.Atan2(t.behind[i], t.inPhase[i])/(2*math.Pi)
		if i > 0 { // a long chain trails by more than half a cycle
			r.Lag += math.Round(t.responses[i-1].Lag - r.Lag)
		}
	}
	return t.responses
}
