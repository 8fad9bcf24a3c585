package solver

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/internal/drive"
	"sinew/solver/rig"
)

// takeRate is a take's frames in a second.
const takeRate = 30

// firstTake returns the number of the motion that follows the clips and the mixes.
func (p *Program) firstTake() int { return len(p.library.clips) + len(p.rig.Mixes) }

// IsTake reports whether the motion is one of the rig's takes.
func (m *Motion) IsTake() bool { return m.journey != nil }

// Steering says what a take is doing at a time. It returns false for any other motion.
func (m *Motion) Steering(time float64) (Steering, bool) {
	if !m.IsTake() {
		return Steering{}, false
	}
	plan, moments := m.journey()
	return m.program.steeringAt(&poser{plan: plan, moments: moments}, time*TickRate), true
}

func (p *Program) steeringAt(s *poser, position float64) Steering {
	now, next, fraction := s.around(position)
	between := *now
	between.Place, between.Yaw = now.Place.Lerp(next.Place, fraction), now.Yaw+(next.Yaw-now.Yaw)*fraction
	return p.steering(s.plan, &between)
}

// playTakes binds the rig's takes. None is driven until it is played.
func (p *Program) playTakes(names []string) error {
	if err := p.checkDrive(&p.rig.Drive, "drive"); err != nil {
		return err
	}
	for i := range p.rig.Takes {
		take, index, path := &p.rig.Takes[i], p.firstTake()+i, fmt.Sprintf("takes[%d]", i)
		if slices.Index(names, take.Name) < index && !p.motions[index].Superseded() {
			return p.rig.ErrorAt(path+".name", fmt.Errorf("there is a clip or a mix %q already; rename the take", take.Name))
		}
		if err := p.checkDrive(&take.Drive, path); err != nil {
			return err
		}
		m, ticks := p.motions[index], max(1, tickAt(take.Seconds()))
		m.timing = func() anim.Timing { return anim.Timing{End: float64(ticks) / TickRate, Rate: takeRate} }
		m.journey = sync.OnceValues(func() (*drivePlan, []drive.Moment) {
			plan := p.drivePlan(take.Drive)
			return plan, plan.journey(plan.script(take), ticks, p.ground)
		})
		m.newSampler = func() sampler { return p.newPoser(m.journey()) }
		p.addKeys(m, index)
	}
	return nil
}

func tickAt(time float64) int { return int(math.Round(time * TickRate)) }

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

// journeyKey is all that a drive depends on besides its plan.
type journeyKey struct {
	inputs []rig.Input
	ticks  int
	ground *Ground
}

func (k journeyKey) same(other journeyKey) bool {
	return k.ticks == other.ticks && k.ground == other.ground && slices.Equal(k.inputs, other.inputs)
}

// journey returns the moments of a drive, from tick 0 to a last. They must not be changed.
func (plan *drivePlan) journey(inputs []rig.Input, ticks int, ground *Ground) []drive.Moment {
	return plan.journeys.get(journeyKey{inputs, ticks, ground}, journeyKey.same, func() []drive.Moment {
		moments := append(make([]drive.Moment, 0, ticks+1), plan.Start(&ground.placed))
		var stick rig.Stick
		for tick := range ticks {
			for ; len(inputs) > 0 && tickAt(inputs[0].Time) <= tick; inputs = inputs[1:] {
				stick = inputs[0].Stick
			}
			moments = append(moments, plan.step(moments[tick], stick, ground))
		}
		return moments
	})
}

func (plan *drivePlan) step(m drive.Moment, stick rig.Stick, ground *Ground) drive.Moment {
	return plan.Step(m, plan.GoalOf(stick.Heading*rig.Degree, stick.Pace), &ground.placed)
}
