package livesprings

import (
	"context"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/vrm/springbone"
)

// trialName is what the report calls the motion that stands in for a player's, which no clip has.
const trialName = "trial of turns and steps"

const trialSeconds = 5

// trialMotion returns where the trial has the whole character: it turns, steps aside, dashes forward, hops and leans.
func trialMotion(time, size float64, pivot anim.Vec3) anim.Transform {
	ease := func(start, seconds float64) float64 {
		u := min(max((time-start)/seconds, 0), 1)
		return u * u * u * (10 - 15*u + 6*u*u)
	}
	turn := anim.AxisAngle(anim.Vec3{Y: 1}, 90*rig.Degree*ease(0.1, 0.5)).
		Mul(anim.AxisAngle(anim.Vec3{X: 1}, 20*rig.Degree*(ease(3.5, 0.4)-ease(4.2, 0.4))))
	travel := anim.Vec3{X: 0.4 * ease(1.8, 0.9), Y: 0.06 * (ease(2.8, 0.3) - ease(3.1, 0.3)), Z: 0.15 * ease(1, 0.6)}
	moved := anim.IdentityTransform()
	moved.Rotation, moved.Translation = turn, pivot.Sub(turn.Rotate(pivot)).AddScaled(travel, size)
	return moved
}

func applied(motion, to anim.Transform) anim.Transform {
	to.Translation = motion.Rotation.Rotate(to.Translation).Add(motion.Translation)
	to.Rotation = motion.Rotation.Mul(to.Rotation)
	return to
}

// trial solves the rig over the trial. With it a chain that the clips hardly stir still gets numbers that answer a
// player as the rig would.
func (l *layout) trial(ctx context.Context) (*Clip, error) {
	rigged, box := l.program.Skeleton(), anim.EmptyBox()
	for _, world := range l.skeleton.RestWorld() {
		box = box.With(world.T)
	}
	rest := l.program.Rest().NewSampler().At(0)
	pose, stepper := rest.Clone(), l.program.NewStepper(rest)
	var plain, sprung keyer
	for tick := 0; tick <= trialSeconds*solver.TickRate; tick++ {
		time := float64(tick) / solver.TickRate
		motion := trialMotion(time, l.skeleton.Size(), box.Center())
		for _, root := range rootsOf(rigged) {
			pose.Local[root] = applied(motion, rest.Local[root])
		}
		stepper.Step(pose)
		if tick%(solver.TickRate/springbone.FrameRate) != 0 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		plain.keyRoots(l.skeleton, time, motion)
		sprung.keyRoots(rigged, time, motion)
		stepper.Evaluate(pose, 1)
		for _, j := range l.joints {
			if j.op != nil && rigged.Nodes[j.op.Node].Parent >= 0 {
				sprung.key(j.op.Node, anim.Rotation, time, stepper.Pose().Local[j.op.Node].Rotation)
			}
		}
	}
	return &Clip{
		Name: trialName, End: trialSeconds,
		Plain: &anim.Clip{Tracks: plain.tracks}, Sprung: &anim.Clip{Tracks: sprung.tracks},
	}, nil
}

// keyRoots keys a whole skeleton as moved from rest.
func (k *keyer) keyRoots(s *anim.Skeleton, time float64, motion anim.Transform) {
	for _, root := range rootsOf(s) {
		moved := applied(motion, s.Nodes[root].Rest)
		k.key(root, anim.Translation, time, moved.Translation.Value())
		k.key(root, anim.Rotation, time, moved.Rotation)
	}
}

func rootsOf(s *anim.Skeleton) (roots []int) {
	for node := range s.Nodes {
		if s.Nodes[node].Parent < 0 {
			roots = append(roots, node)
		}
	}
	return roots
}
