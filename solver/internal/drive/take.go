package drive

import (
	"math"
	"slices"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/locomotion"
	"sinew/solver/rig"
	"sinew/solver/terrain"
)

// takeRate is a take's frames in a second.
const takeRate = 30

// Take is a recorded drive. It is not driven until it is played.
type Take struct {
	actor    *Actor
	settings rig.Drive
	ticks    int
	// Trajectory returns the state at every tick.
	Trajectory func() (*drivePlan, []locomotion.State)
}

// NewTake binds one of the rig's takes.
func (a *Actor) NewTake(take *rig.Take) *Take {
	t := &Take{actor: a, settings: take.Drive, ticks: max(1, tickAt(take.Seconds()))}
	t.Trajectory = sync.OnceValues(func() (*drivePlan, []locomotion.State) {
		plan := a.planFor(take.Drive)
		return plan, plan.trajectory(plan.script(take), t.ticks, a.Ground)
	})
	return t
}

// Timing is that of a one-shot.
func (t *Take) Timing() anim.Timing {
	return anim.Timing{End: float64(t.ticks) / eval.TickRate, Rate: takeRate}
}

// NewSampler returns a sampler of the take.
func (t *Take) NewSampler() eval.Sampler { return t.actor.newPoser(t.Trajectory()) }

// NewLevelSampler is NewSampler with the character kept at height 0, whatever the ground.
func (t *Take) NewLevelSampler() eval.Sampler {
	s := t.actor.newPoser(t.Trajectory())
	s.level = true
	return s
}

// Setup works out what the take's settings leave open.
func (t *Take) Setup() inspect.DriveSetup { return t.actor.Setup(t.settings) }

// Steering says what the take is doing at a time.
func (t *Take) Steering(time float64) inspect.Steering {
	plan, states := t.Trajectory()
	return (&poser{actor: t.actor, plan: plan, states: states}).SteeringAt(time * eval.TickRate)
}

// Plays says what the take plays in the tick that ends at a time.
func (t *Take) Plays(time float64) eval.Plays {
	plan, states := t.Trajectory()
	return (&poser{actor: t.actor, plan: plan, states: states}).PlaysAt(tickAt(time))
}

func tickAt(time float64) int { return int(math.Round(time * eval.TickRate)) }

// script returns a take's inputs. The courses that cross the stairs set off toward them, whichever
// way the character faces.
func (plan *drivePlan) script(take *rig.Take) []rig.Input {
	inputs := take.Script()
	if take.Course == "stairs" || take.Course == "all" {
		for i := range inputs {
			inputs[i].Heading -= plan.Facing / rig.Degree
		}
	}
	return inputs
}

// trajectoryKey is all that a drive depends on besides its plan.
type trajectoryKey struct {
	inputs []rig.Input
	ticks  int
	ground *terrain.Placed
}

func (k trajectoryKey) same(other trajectoryKey) bool {
	return k.ticks == other.ticks && k.ground == other.ground && slices.Equal(k.inputs, other.inputs)
}

// trajectory returns the states of a drive, from tick 0 to a last. They must not be changed.
func (plan *drivePlan) trajectory(inputs []rig.Input, ticks int, ground *terrain.Placed) []locomotion.State {
	return plan.trajectories.get(trajectoryKey{inputs, ticks, ground}, trajectoryKey.same, func() []locomotion.State {
		states := append(make([]locomotion.State, 0, ticks+1), plan.Start(ground))
		var stick rig.Stick
		for tick := range ticks {
			for ; len(inputs) > 0 && tickAt(inputs[0].Time) <= tick; inputs = inputs[1:] {
				stick = inputs[0].Stick
			}
			states = append(states, plan.step(states[tick], stick, ground))
		}
		return states
	})
}

func (plan *drivePlan) step(m locomotion.State, stick rig.Stick, ground *terrain.Placed) locomotion.State {
	return plan.Step(m, plan.GoalOf(stick.Heading*rig.Degree, stick.Pace), ground)
}
