package iktools

import (
	"cmp"
	"context"
	"math"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/internal/ik"
	"sinew/solver/rig"
)

// poleDistance is how far a pole stands from its limb, in the limb's lengths.
const poleDistance = 0.75

// BuildControls gives an ik a target and a pole control, keyed so that it reproduces the motion
// that comes into it. Controls that it has already are keyed afresh. With no motions it keys every
// clip; on a clip that is left out, the controls stay where the rest pose has them.
func BuildControls(ctx context.Context, p *solver.Program, ref Ref, motions ...*solver.Motion) (*rig.Rig, error) {
	d, err := newDraft(p, ref)
	if err != nil {
		return nil, err
	}
	if len(motions) == 0 {
		motions = clipsOf(p)
	}
	motions = slices.DeleteFunc(slices.Clone(motions), func(m *solver.Motion) bool { return m.Label == "" })
	d.ik.Enabled = true
	if err := d.addControls(ctx, motions); err != nil {
		return nil, err
	}
	target, pole := d.ik.Target.At(d.place), d.ik.PoleTarget.At(d.place)
	for _, m := range motions {
		d.unkey(m, target, pole)
	}
	bare, err := d.withoutOffsets().compile()
	if err != nil {
		return nil, err
	}
	for _, m := range motions {
		if m.Clip < 0 { // a mix's keys go on top of its clips'
			if bare, err = d.withoutOffsets().compile(); err != nil {
				return nil, err
			}
		}
		probe, err := d.probeOn(ctx, bare, m)
		if err != nil {
			return nil, err
		}
		targetKeys, poleKeys := d.follow(probe)
		d.track(m, target).Keys = thin(targetKeys)
		d.track(m, pole).Keys = thin(poleKeys)
	}
	return d.finish()
}

// withoutOffsets returns a variant with no hand-keyed offsets, so that the finished pose shows
// each control where the ik found it.
func (d *draft) withoutOffsets() *draft {
	v := d.variant()
	for i := range v.rig.Clips {
		v.rig.Clips[i].Tracks = slices.DeleteFunc(v.rig.Clips[i].Tracks, func(t rig.NodeTrack) bool {
			return d.control(t.Node) == nil
		})
	}
	return v
}

func (d *draft) control(name string) *rig.Control {
	if at := slices.IndexFunc(d.rig.Controls, func(c rig.Control) bool { return c.Name == name }); at >= 0 {
		return &d.rig.Controls[at]
	}
	return nil
}

// keyable reports whether a name is a control that goes where its keys put it.
func (d *draft) keyable(name string) bool {
	return d.control(name) != nil &&
		!slices.ContainsFunc(d.rig.Stacks, func(s rig.Stack) bool { return slices.Contains(s.Bones, name) })
}

// owns reports whether a control can be moved without disturbing anything but this limb.
func (d *draft) owns(name string) bool {
	uses := 0
	for i := range d.rig.Stacks {
		for _, use := range d.rig.Stacks[i].Uses() {
			if use.Kind == rig.RefersToNode && *use.Name == name {
				uses++
			}
		}
	}
	carries := slices.ContainsFunc(d.rig.Controls, func(c rig.Control) bool { return c.Parent == name })
	return d.keyable(name) && uses <= len(d.peers) && !carries
}

func (d *draft) freeNodeName(name string) string {
	return freeName(name, func(name string) bool {
		_, taken := d.base.Skeleton().Lookup(name)
		return taken || d.control(name) != nil
	})
}

// newControl adds a control, in the world until it is placed, and makes a field name it.
func (d *draft) newControl(field *rig.Target, suffix string) string {
	control := rig.Default[rig.Control]()
	control.Name = d.freeNodeName(cmp.Or(d.base.Skeleton().Nodes[d.Node].Name, "limb") + suffix)
	d.rig.Controls = append(d.rig.Controls, control)
	d.setTarget(field, control.Name)
	return control.Name
}

// addControls makes the target and the pole that the ik lacks, where they keep the rest pose.
func (d *draft) addControls(ctx context.Context, motions []*solver.Motion) error {
	var target, pole string
	if !d.owns(d.ik.Target.At(d.place)) {
		target = d.newControl(&d.ik.Target, "_target")
	}
	if !d.owns(d.ik.PoleTarget.At(d.place)) {
		pole = d.newControl(&d.ik.PoleTarget, "_pole")
		angle, err := d.poleAngle(ctx, FacePole, motions)
		if err != nil {
			return err
		}
		d.setNumber(&d.ik.PoleAngle, angle)
	}
	rest, err := d.probe(ctx, d.base.Rest())
	if err != nil {
		return err
	}
	rest.Trace(0)
	parent := d.carrier(rest.step.Limb.Nodes[0])
	wantedTarget, wantedPole := d.handles(rest, rest.incoming())
	if target != "" {
		d.settle(target, rest, parent, wantedTarget, d.ik.UseRotation)
	}
	if pole != "" {
		d.settle(pole, rest, parent, wantedPole, false)
	}
	return nil
}

// carrier returns the node to hang a limb's controls from, or -1: the lowest one above it that
// has root motion in any clip, so that they travel with a loop; or else the highest.
func (d *draft) carrier(root int) int {
	var before, after []anim.Pose
	for _, m := range clipsOf(d.base) {
		if timing := m.Timing(); m.Playback().HasRootMotion() {
			sampler, middle := m.NewSampler(), timing.Start+timing.Period()/2
			before, after = append(before, sampler.At(middle).Clone()),
				append(after, sampler.At(middle+timing.Period()).Clone())
		}
	}
	nodes, carrier := d.base.Skeleton().Nodes, -1
	for node := nodes[root].Parent; node >= 0; node = nodes[node].Parent {
		carrier = node
		for i := range before {
			a, b := before[i].Local[node], after[i].Local[node]
			if a.Translation.Dist(b.Translation) > 1e-6*(1+a.Translation.Len()) || a.Rotation.Angle(b.Rotation) > 1e-4 {
				return node
			}
		}
	}
	return carrier
}

// settle hangs a control from a node, or from nothing, at a place in the pose last traced.
func (d *draft) settle(name string, p *probe, parent int, world anim.Affine, turned bool) {
	local, unit := p.under(parent, world)
	control := d.control(name)
	control.Parent, control.Translation = "", rig.RoundVector(local.Translation, rig.Decimals(1, unit))
	if parent >= 0 {
		control.Parent = p.program.Skeleton().Label(parent)
	}
	if turned {
		control.Rotation = rig.RoundVector(rig.EulerDegrees(local.Rotation, anim.Vec3{}), angleDecimals)
	}
}

// under returns a world matrix in a node's space, and the least distance that matters there. A
// straight limb bends by a degree when its target comes nearer by 40 millionths of its length.
func (p *probe) under(parent int, world anim.Affine) (local anim.Transform, unit float64) {
	into := anim.IdentityAffine()
	if parent >= 0 {
		into, _ = p.World()[parent].Inverse()
	}
	return into.Mul(world).Decompose(), 2e-6 * p.effect.LimbBefore.Length * into.Y.Len()
}

// stance is the world matrices of a chain's first bone and of the ik's own.
type stance struct{ first, own anim.Affine }

func (p *probe) incoming() stance { return stance{p.effect.LimbBefore.First, p.effect.Before} }

// handles returns the target and the pole with which the ik takes a stance.
func (d *draft) handles(p *probe, s stance) (target, pole anim.Affine) {
	limb, root, length := p.step.Limb, s.first.T, p.effect.LimbBefore.Length
	target, pole = s.own, anim.IdentityAffine()
	target.T = s.own.Point(limb.Tail)
	span := target.T.Sub(root)
	if d.ik.UseRotation {
		span = s.own.T.Sub(root)
	}
	if !limb.Stretches {
		target.T = target.T.AddScaled(span.Unit(),
			ik.Unsoften(span.Len(), length, p.Value(&d.ik.Softness, d.place))-span.Len())
	}
	sin, cos := math.Sincos(p.Value(&d.ik.PoleAngle, d.place) * rig.Degree)
	side := s.first.Vector(limb.SideX.Scale(cos).AddScaled(limb.SideZ, sin))
	side = ik.Facing(side, s.first.Vector(limb.SideZ.Cross(limb.SideX)), span).Unit()
	pole.T = root.AddScaled(span, 0.5).AddScaled(side, poleDistance*length)
	return target, pole
}

// controlKey returns the key that takes a control, unkeyed in the pose last traced, to a place.
func (p *probe) controlKey(node int, time float64, world anim.Affine, turned bool, near anim.Vec3) rig.PoseKey {
	from := p.Pose().Local[node]
	to, unit := p.under(p.program.Skeleton().Nodes[node].Parent, world)
	to.Scale = from.Scale
	if !turned {
		to.Rotation = from.Rotation
	}
	return offsetKey(keyAt(time, "smooth"), from, to, near, unit)
}

// follow returns a key for the target and for the pole on every frame.
func (d *draft) follow(p *probe) (targetKeys, poleKeys []rig.PoseKey) {
	var near anim.Vec3
	for _, time := range p.frames {
		p.Trace(time)
		target, pole := d.handles(p, p.incoming())
		key := p.controlKey(p.step.Limb.Target, time, target, d.ik.UseRotation, near)
		targetKeys, near = append(targetKeys, key), key.Rotation
		poleKeys = append(poleKeys, p.controlKey(p.step.Limb.Pole, time, pole, false, anim.Vec3{}))
	}
	return targetKeys, poleKeys
}
