package constraint

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type maintainVolume struct {
	owner     view
	free      int
	mode      string
	volume    eval.Number
	restScale anim.Vec3
}

func init() {
	register(func(b *binder, c *rig.MaintainVolume) eval.Evaluator {
		owner := b.ownerIn(c.InSpace)
		free := owner.tail.LongAxis()
		if c.FreeAxis != "bone" {
			free = axisOf(c.FreeAxis)
		}
		return &maintainVolume{owner, free, c.Mode, b.Number(&c.Volume), owner.read(b.RestFrame()).Scale()}
	})
}

func (c *maintainVolume) Apply(f *eval.Frame, influence float64) {
	scale := ratio(c.owner.read(f).Scale(), c.restScale)
	volume := scale.Array()[c.free]
	switch c.mode {
	case "strict":
		volume = scale.X * scale.Y * scale.Z
	case "uniform":
		volume *= volume * volume
	}
	if volume < 1e-12 { // scaled to nothing, to hide it
		return
	}
	by := ones().Scale(math.Sqrt(f.Number(c.volume) / volume)).Array()
	by[c.free] = 1
	c.owner.rescale(f, anim.VecOf(by), influence)
}

// Guide shows the bone's girth before and after.
func (c *maintainVolume) Guide(_ *eval.Frame, s *eval.Sketch) {
	s.Pointer(inspect.GuideAxis, anim.UnitAxis(c.free))
	middle, along := s.After.Point(s.Tail.Scale(0.5)), s.After.Vector(anim.UnitAxis(c.free)).Unit()
	s.Circle(inspect.GuideBefore, middle, along, s.Size/3)
	s.Circle(inspect.GuideLimit, middle, along, s.Size/3*ratio(s.After.Scale(), s.Before.Scale()).Array()[(c.free+1)%3])
}
