package constraint

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

// aim works in the owner's rest axes, as its parent carries them, so it never makes shear.
type aim struct {
	pair
	// forward, nod and turn are at right angles. Pitch is about nod, and then yaw about turn.
	forward, nod, turn anim.Vec3
	pitch, yaw         angleRange
	fades              bool

	side anim.Vec3 // the axis that is rolled upward, or zero
	pole int       // or -1 for the world's up
}

func init() {
	register(func(b *binder, c *rig.Aim) eval.Evaluator {
		e := &aim{
			pair: pair{b.ownerInLocal(), b.pointOn(b.targetInWorld(c.Target), &c.HeadTail)}, forward: b.axis(c.AimAxis),
			pitch: b.angleRange(&c.MinPitch, &c.MaxPitch, &c.Softness),
			yaw:   b.angleRange(&c.MinYaw, &c.MaxYaw, &c.Softness),
			fades: c.FadeBehind, pole: -1,
		}
		b.Need(e.owner.parent)
		e.nod = across(0, e.forward)
		e.turn = anim.UnitAxis(3 - e.forward.LongAxis() - sideAxis(0, e.forward)).Reject(e.forward).Reject(e.nod).Unit()
		if c.UpAxis != "none" {
			e.side = across(axisOf(c.UpAxis), e.forward).Scale(b.axis(c.UpAxis).Dot(ones()))
			if c.PoleTarget.At(b.Op.Place) != "" {
				e.pole = b.ReadWorld(b.Target(c.PoleTarget))
			}
		}
		return e
	})
}

func (c *aim) Apply(f *eval.Frame, influence float64) {
	toRest, ok := c.owner.toWorld(f).Inverse()
	if !ok {
		return
	}
	own := c.owner.transform(f)
	toward := toRest.Point(c.target.inWorld(f)).Sub(own.Translation)
	if toward.Len() < 1e-9*c.owner.tail.Len() {
		return
	}
	up := toRest.Vector(anim.Vec3{Y: 1}) // glTF's, which is the rig's up whatever it calls it
	if c.pole >= 0 {
		up = toRest.Point(f.World[c.pole].T).Sub(own.Translation)
	}
	if c.fades {
		const starts, ends = 120 * rig.Degree, 175 * rig.Degree
		u := min(max((ends-toward.Angle(c.forward))/(ends-starts), 0), 1)
		influence *= u * u * (3 - 2*u)
	}
	m := own.Affine()
	own.Rotation = pointAndRoll(m.Vector(c.forward), c.clamp(f, toward), m.Vector(c.side), up).Mul(own.Rotation)
	if influence > 0 {
		c.owner.set(f, own, influence)
	}
}

func (c *aim) clamp(f *eval.Frame, toward anim.Vec3) anim.Vec3 {
	ahead, aside := toward.Dot(c.forward), toward.Dot(c.turn.Cross(c.forward))
	pitch := math.Atan2(toward.Dot(c.nod.Cross(c.forward)), math.Hypot(ahead, aside))
	return c.direction(c.pitch.hold(f, pitch), c.yaw.hold(f, math.Atan2(aside, ahead)))
}

func (c *aim) direction(pitch, yaw float64) anim.Vec3 {
	return anim.AxisAngle(c.turn, yaw).Rotate(anim.AxisAngle(c.nod, pitch).Rotate(c.forward))
}

func (c *aim) Guide(f *eval.Frame, s *eval.Sketch) {
	c.pair.Guide(f, s)
	s.Pointer(inspect.GuideAxis, c.forward)
	if c.side != (anim.Vec3{}) {
		s.Pointer(inspect.GuidePole, c.side)
	}
	if c.pole >= 0 {
		s.Dashed(inspect.GuidePole, s.After.T, f.World[c.pole].T)
		s.Point(inspect.GuidePole, f.World[c.pole].T)
	}
	c.guideWindow(f, s)
}

// guideWindow outlines, on a sphere about the head, the directions that the clamps allow.
func (c *aim) guideWindow(f *eval.Frame, s *eval.Sketch) {
	const chords = 16
	lowest, highest := c.pitch.ends(f)
	left, right := c.yaw.ends(f)
	if highest-lowest+right-left > 3*math.Pi-1e-6 {
		return
	}
	role, space := inspect.GuideLimit, c.owner.toWorld(f)
	if s.After.Vector(c.forward).Angle(c.target.inWorld(f).Sub(s.After.T)) > rig.Degree {
		role = inspect.GuideStopped
	}
	at := func(angles anim.Vec3) anim.Vec3 {
		return s.After.T.AddScaled(space.Vector(c.direction(angles.X, angles.Y)).Unit(), 1.2*s.Size)
	}
	corners := [4]anim.Vec3{{X: lowest, Y: left}, {X: lowest, Y: right}, {X: highest, Y: right}, {X: highest, Y: left}}
	for i, corner := range corners {
		from := at(corner)
		s.Dashed(role, s.After.T, from)
		for step := 1; step <= chords; step++ {
			to := at(corner.Lerp(corners[(i+1)%4], float64(step)/chords))
			s.Line(role, from, to)
			s.Triangle(role, s.After.T, from, to)
			from = to
		}
	}
}
