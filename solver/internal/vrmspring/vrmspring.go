// Package vrmspring runs VRM's spring runtime as a [physics.Simulator].
//
// The runtime's motion depends on its frame rate, so it takes one step for every two ticks, and the tick between
// gets a look halfway through the next.
package vrmspring

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
	"sinew/solver/vrm/springbone"
)

// Group is joints that step together.
type Group struct {
	// Joints leaves their settings to Tune, which has a function of the rig's properties for each.
	Joints  []springbone.Joint
	Tune    []func(properties []float64) springbone.Settings
	Springs []Spring
	// Body is the character's size, against which a teleport is judged.
	Body float64
}

// Spring is what some of a group's joints share.
type Spring struct {
	// First is its first joint. Center and Colliders index an input's centers and shapes; Center may be -1.
	First, Center int
	Colliders     []int
}

type simulator struct {
	*Group
	tick        float64
	runtime     *springbone.Runtime
	frame       springbone.Frame
	deflections []physics.Deflection
	// bases and centers have, by spring, where its first goal and its center were at the last tick.
	bases, centers []anim.Affine
	cuts           physics.CutJudge
	// midway is set if the last tick fell between two frames.
	midway bool
}

// NewSimulator returns a simulator of the group.
func (g *Group) NewSimulator(clock physics.Clock) physics.Simulator {
	s := &simulator{
		Group: g, tick: clock.Tick, runtime: springbone.New(slices.Clone(g.Joints)),
		frame:       springbone.Frame{Bones: make([]springbone.Bone, len(g.Joints))},
		deflections: make([]physics.Deflection, len(g.Joints)),
		bases:       make([]anim.Affine, len(g.Springs)), centers: make([]anim.Affine, len(g.Springs)),
	}
	shapes := 0
	for _, spring := range g.Springs {
		s.frame.Colliders = append(s.frame.Colliders, spring.Colliders)
		for _, shape := range spring.Colliders {
			shapes = max(shapes, shape+1)
		}
	}
	s.frame.Shapes = make([]springbone.Shape, shapes)
	return s
}

func (s *simulator) Settle(in *physics.Input) {
	s.read(in)
	s.runtime.Settle(&s.frame, 2*s.tick)
	s.midway, s.cuts = false, physics.CutJudge{}
	s.publish(in)
}

func (s *simulator) Step(in *physics.Input) {
	from, to := &s.bases[0], baseOf(&in.Goals[0])
	cut := s.cuts.IsCut(in.Continuity, from, &to, to.T.Sub(from.T).Scale(1/s.tick), s.Body)
	for i, spring := range s.Springs {
		if cut {
			s.carry(i, s.bases[i], baseOf(&in.Goals[spring.First]))
		} else if spring.Center >= 0 {
			s.carry(i, s.centers[i], centerOf(&in.Centers[spring.Center]))
		}
	}
	s.read(in)
	s.midway = !s.midway
	if s.midway {
		s.runtime.Peek(&s.frame, 2*s.tick, 0.5)
	} else {
		s.runtime.Step(&s.frame, 2*s.tick)
	}
	s.publish(in)
}

func (s *simulator) Wrap(in *physics.Input) {
	if s.midway {
		s.runtime.Keep(0.5)
	}
	s.midway = false
	for i, spring := range s.Springs {
		s.carry(i, s.bases[i], baseOf(&in.Goals[spring.First]))
	}
	s.read(in)
}

func (s *simulator) Continue(from physics.Simulator, in *physics.Input) {
	s.Set(from)
	s.Wrap(in)
}

func (s *simulator) ComeToRest(in *physics.Input) {
	s.Wrap(in)
	s.runtime.ComeToRest(&s.frame, 2*s.tick)
	s.publish(in)
}

func (s *simulator) StartAt(in *physics.Input, deflections []physics.Deflection) {
	s.Steer(in, deflections)
}

func (s *simulator) Steer(in *physics.Input, deflections []physics.Deflection) {
	s.read(in)
	s.runtime.Place(&s.frame, func(joint int) anim.Vec3 {
		base := baseOf(&in.Goals[joint])
		return base.Vector(deflections[joint].Rotation.Rotate(anim.Vec3{X: 1}))
	})
	s.runtime.Peek(&s.frame, 2*s.tick, 0) // only the colliders act
	s.midway = false
	s.publish(in)
}

func (s *simulator) Deflections() []physics.Deflection { return s.deflections }

func (s *simulator) Set(from physics.Simulator) {
	other := from.(*simulator)
	s.runtime.Set(other.runtime)
	copy(s.frame.Bones, other.frame.Bones)
	copy(s.deflections, other.deflections)
	copy(s.bases, other.bases)
	copy(s.centers, other.centers)
	s.cuts, s.midway = other.cuts, other.midway
}

func (s *simulator) Gap(other physics.Simulator) float64 {
	if s.midway != other.(*simulator).midway {
		return math.Pi
	}
	return s.runtime.Gap(other.(*simulator).runtime, &s.frame)
}

// read takes in a tick's pose and numbers.
func (s *simulator) read(in *physics.Input) {
	for i := range in.Goals {
		goal := &in.Goals[i]
		s.frame.Bones[i] = springbone.Bone{Head: goal.Head, Axis: goal.Along, Length: goal.Length}
		s.runtime.Joints[i].Settings = s.Tune[i](in.Properties)
	}
	for i := range s.frame.Shapes {
		shape := &in.Shapes[i]
		s.frame.Shapes[i] = springbone.Shape{
			A: shape.A, B: shape.B, Radius: shape.Radius + shape.Taper/2, Plane: shape.Plane, Inside: shape.Inside,
		}
	}
	for i, spring := range s.Springs {
		s.bases[i] = baseOf(&in.Goals[spring.First])
		if spring.Center >= 0 {
			s.centers[i] = centerOf(&in.Centers[spring.Center])
		}
	}
}

func (s *simulator) publish(in *physics.Input) {
	for i := range s.deflections {
		base := baseOf(&in.Goals[i])
		bent := s.runtime.Bend(i).Rotate(base.X)
		local := anim.Vec3{X: bent.Dot(base.X), Y: bent.Dot(base.Y), Z: bent.Dot(base.Z)}
		s.deflections[i].Rotation = anim.Between(anim.Vec3{X: 1}, local)
	}
}

// carry takes a spring along with a frame that has moved.
func (s *simulator) carry(spring int, from, to anim.Affine) {
	back, _ := from.Inverse()
	s.runtime.Carry(spring, new(to.Mul(back)))
}

// baseOf returns the frame that a goal's deflection is in.
func baseOf(goal *physics.Goal) anim.Affine {
	return anim.Affine{X: goal.Along, Y: goal.Side, Z: goal.Along.Cross(goal.Side).Scale(goal.Handedness), T: goal.Head}
}

func centerOf(center *physics.Center) anim.Affine {
	frame := anim.IdentityAffine().Turned(center.Rotation)
	frame.T = center.Position
	return frame
}
