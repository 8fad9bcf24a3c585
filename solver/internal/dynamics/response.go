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
	trialAngle = 5 * rig.Degree
	// Cloth is moved trialStep meters in stepSeconds: a step of one tick would crack it like a whip.
	trialStep, stepSeconds = 0.1, 0.25
	swaySeconds            = 4 // the last of them is measured
	settleSeconds          = 6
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

// WithoutDisturbance keeps only a rig's springs, delays and cloth, in still air and empty space.
func WithoutDisturbance(r *rig.Rig) *rig.Rig {
	calm := r.Clone()
	calm.Links = nil
	for _, stack := range calm.Stacks {
		for _, c := range stack.Constraints {
			if simulation := rig.SimulationOf(c); simulation != nil {
				simulation.IgnoreKeys = false // a trial moves the chain as keys do
			}
			switch c := c.(type) {
			case *rig.Spring:
				c.Collide, c.CollideGround, c.Wind, c.Gravity = false, false, rig.Constant(0), rig.Constant(0)
			case *rig.Cloth: // its weight is what swings it back
				c.Collide, c.CollideCloth, c.CollideGround, c.Wind = false, false, false, rig.Constant(0)
			case *rig.VRMSpring:
				c.Collide, c.GravityPower = false, rig.Constant(0)
			case *rig.Delay:
			default:
				c.Base().Enabled = false
			}
		}
	}
	return calm
}

// trial turns a chain's first bone back and forth, and watches the bones below. Cloth hangs down however its
// roots are turned, so those are moved instead.
type trial struct {
	*group
	// step is how far cloth is moved, in the world.
	step anim.Vec3
	// axis is across the chain, in the first bone's parent's space; worldAxis is the same in the world.
	axis, worldAxis anim.Vec3
	// These are by member. inPhase and behind are the two parts of its sway.
	responses       []inspect.Response
	inPhase, behind []float64
	// settling has, for each, how much of the jerk it had followed at each tick.
	settling [][]float64
}

// newTrial takes a frame at rest.
func newTrial(g *group, f *eval.Frame) *trial {
	bones, first := len(g.members), g.members[0]
	t := &trial{
		group: g, responses: make([]inspect.Response, bones), inPhase: make([]float64, bones),
		behind: make([]float64, bones), settling: make([][]float64, bones),
	}
	if g.cloth != nil {
		t.step = anim.Vec3{Z: trialStep * g.cloth.Meter}
		return t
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
	sway := func(_ *trial, time float64) float64 { return trialAngle * math.Sin(2*math.Pi*time) }
	if err := d.playTrials(ctx, trials, swaySeconds, sway, (*trial).watchSway); err != nil {
		return err
	}
	return d.playTrials(ctx, trials, settleSeconds, (*trial).jerk, (*trial).watchSettling)
}

func (t *trial) jerk(time float64) float64 {
	if t.cloth == nil {
		return trialAngle
	}
	return trialAngle * anim.Smoothstep(time/stepSeconds)
}

// playTrials turns the chains by angle(time) for some seconds, and calls back with how far each bone has turned.
func (d *Stage) playTrials(ctx context.Context, trials []*trial, seconds int,
	angle func(t *trial, time float64) float64, watch func(t *trial, time float64, bone int, turned float64)) error {
	s, pose := d.graph.Skeleton, d.graph.Layout.Rest.Clone()
	live, f := d.NewLive(nil), d.graph.NewFrame()
	live.Reset(eval.Tick{Pose: pose})
	for tick := 1; tick <= seconds*eval.TickRate && ctx.Err() == nil; tick++ {
		time := float64(tick) / eval.TickRate
		for _, t := range trials {
			t.disturb(s, pose, angle(t, time))
		}
		live.Step(eval.Tick{Pose: pose, Time: float64(tick) * eval.TickSeconds})
		f.Pose.Set(pose)
		live.Load(f, 1)
		d.graph.Evaluate(f)
		for _, t := range trials {
			for i, m := range t.members {
				watch(t, time, i, t.followed(&s.RestWorld()[m.node], &f.World[m.node], m.tail))
			}
		}
	}
	return ctx.Err()
}

// disturb turns the chain by an angle, or moves the cloth by as much of its step as that is of trialAngle.
func (t *trial) disturb(s *anim.Skeleton, pose anim.Pose, angle float64) {
	if t.cloth == nil {
		first := t.members[0].node
		pose.Local[first].Rotation = anim.AxisAngle(t.axis, angle).Mul(s.Nodes[first].Rest.Rotation)
		return
	}
	for i, m := range t.members {
		if t.parents[i] >= 0 {
			continue
		}
		step := t.step
		if m.parent >= 0 {
			toParent, _ := s.RestWorld()[m.parent].Inverse()
			step = toParent.Vector(step)
		}
		pose.Local[m.node].Translation = s.Nodes[m.node].Rest.Translation.AddScaled(step, angle/trialAngle)
	}
}

// followed returns the angle whose disturbance a bone has followed so far.
func (t *trial) followed(rest, now *anim.Affine, tail anim.Vec3) float64 {
	if t.cloth != nil {
		return trialAngle * now.Point(tail).Sub(rest.Point(tail)).Dot(t.step) / t.step.Dot(t.step)
	}
	from, to := rest.Vector(tail).Reject(t.worldAxis), now.Vector(tail).Reject(t.worldAxis)
	return math.Atan2(from.Cross(to).Dot(t.worldAxis), from.Dot(to))
}

func (t *trial) watchSway(time float64, bone int, turned float64) {
	if time > swaySeconds-1 {
		sin, cos := math.Sincos(2 * math.Pi * time)
		t.inPhase[bone] += turned * sin
		t.behind[bone] -= turned * cos
	}
}

func (t *trial) watchSettling(_ float64, bone int, turned float64) {
	t.settling[bone] = append(t.settling[bone], turned/trialAngle)
}

func (t *trial) measureSettling(bone int) (overshoot, seconds float64) {
	path, end := t.settling[bone], 1.0
	if t.cloth != nil { // friction stops it a little off where it hung
		end = path[len(path)-1]
	}
	for tick, share := range path {
		overshoot = max(overshoot, share-1)
		if math.Abs(share-end) > 0.02 {
			seconds = float64(tick+1) / eval.TickRate
		}
	}
	return overshoot, seconds
}

func (t *trial) finish() []inspect.Response {
	for i, m := range t.members {
		r := &t.responses[i]
		r.Node, r.Lag = m.node, math.Atan2(t.behind[i], t.inPhase[i])/(2*math.Pi)
		r.Overshoot, r.Settle = t.measureSettling(i)
		if parent := t.parents[i]; parent >= 0 { // a long chain trails by more than half a cycle
			r.Lag += math.Round(t.responses[parent].Lag - r.Lag)
		}
	}
	return t.responses
}
