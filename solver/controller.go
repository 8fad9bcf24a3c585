package solver

import (
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/drive"
	"sinew/solver/rig"
)

// Controller steers a character live, with the whole rig running, as the rig's [rig.Drive] says.
// It belongs to one goroutine.
type Controller struct {
	result
	session  *drive.Session
	stepper  *Stepper
	incoming anim.Pose
	// owed is the time that has passed since the last tick, in ticks.
	owed float64
}

// NewController returns a controller whose character stands where it does at rest.
func (p *Program) NewController() *Controller {
	c := &Controller{result: result{program: p}}
	c.Reset()
	return c
}

// Reset puts the character back where it started, and drops any recording.
func (c *Controller) Reset() {
	c.session, c.owed = c.program.actor.NewSession(), 0
	c.catchUp(c.program)
}

// catchUp runs a program over the session's last ticks.
func (c *Controller) catchUp(p *Program) {
	first := c.session.CatchUpTick()
	c.incoming = p.graph.Layout.Rest.Clone()
	c.stepper = p.NewStepper(c.poseAt(float64(first)))
	c.result, c.stepper.ticks = c.stepper.result, first
	for tick := first + 1; tick <= c.session.LastTick(); tick++ {
		c.stepTo(tick)
	}
	c.stepper.Evaluate(c.poseAt(c.position()), c.owed)
}

func (c *Controller) stepTo(tick int) {
	c.stepper.stepDriven(c.poseAt(float64(tick)), c.session.PlaysAt(tick))
}

// position is that of the current pose, in ticks. It trails by one, so that it lies between two that are known.
func (c *Controller) position() float64 { return max(float64(c.session.LastTick()-1)+c.owed, 0) }

func (c *Controller) poseAt(position float64) anim.Pose {
	c.session.SampleTicks(position, c.incoming, nil)
	return c.incoming
}

// Update carries on under another program for the same model. A recording is driven again from its
// start, so that the current pose is still what the take will play.
func (c *Controller) Update(p *Program) {
	if p != c.program {
		c.session.Update(p.actor)
		c.catchUp(p)
	}
}

// Advance lets some seconds pass with the stick held. How they are split into calls changes nothing.
func (c *Controller) Advance(seconds float64, stick rig.Stick) {
	const slack = 1e-6 // frame times that add up to a tick reach it
	if !(seconds > 0) {
		return
	}
	for c.owed += seconds * TickRate; c.owed > 1-slack; c.owed-- {
		c.session.Step(stick.Rounded())
		c.stepTo(c.session.LastTick())
	}
	c.owed = max(c.owed, 0)
	c.stepper.Evaluate(c.poseAt(c.position()), c.owed)
}

// Time returns the time of the current pose, since the last reset. It is the same time in a take.
func (c *Controller) Time() float64 { return c.position() / TickRate }

// Steering says what the drive is doing.
func (c *Controller) Steering() inspect.Steering { return c.session.SteeringAt(c.position()) }

// Guides is [Stepper.Guides] for the current pose.
func (c *Controller) Guides(dst *inspect.Guides, chosen inspect.GuideFilter) {
	c.stepper.Guides(c.poseAt(c.position()), c.owed, dst, chosen)
}

// Record starts a recording. It resets the controller, since a take always starts from standing.
func (c *Controller) Record() {
	c.Reset()
	c.session.Recording = true
}

// Recording reports whether inputs are being kept.
func (c *Controller) Recording() bool { return c.session.Recording }

// Finish ends the recording, and returns it as a take with no name, a whole number of frames long.
func (c *Controller) Finish() rig.Take { return c.session.Finish() }
