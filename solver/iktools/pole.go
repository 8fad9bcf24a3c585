package iktools

import (
	"context"
	"fmt"
	"math"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/internal/ik"
	"sinew/solver/rig"
)

// Intent is what a pole angle is chosen for. The two agree when the pole lies ahead of the knee.
type Intent int

// The intents.
const (
	// FacePole points the knee or elbow at the pole.
	FacePole Intent = iota
	// KeepPose rolls the limb least from the pose that comes in, wherever the pole is.
	KeepPose
)

// SetPoleAngle works out an ik's pole angle over some motions, or over every clip if there are none.
func SetPoleAngle(
	ctx context.Context, p *solver.Program, ref Ref, intent Intent, motions ...*solver.Motion,
) (*rig.Rig, error) {
	d, err := newDraft(p, ref)
	if err != nil {
		return nil, err
	}
	if d.ik.PoleTarget.At(d.place) == "" {
		return nil, fmt.Errorf("the IK on %q has no pole; give it one first", d.bone())
	}
	angle, err := d.poleAngle(ctx, intent, motions)
	if err != nil {
		return nil, err
	}
	d.setNumber(&d.ik.PoleAngle, angle)
	return d.finish()
}

// survey traces every frame of some motions: of every clip if there are none, or else of the rest pose.
func (d *draft) survey(ctx context.Context, motions []*solver.Motion, visit func(p *probe)) error {
	program, err := d.compile()
	if err != nil {
		return err
	}
	if len(motions) == 0 {
		motions = clipsOf(program)
		if len(motions) == 0 {
			motions = append(motions, program.Rest())
		}
	}
	for _, m := range motions {
		p, err := d.probeOn(ctx, program, m)
		if err != nil {
			return err
		}
		for _, time := range p.frames {
			p.Trace(time)
			visit(p)
		}
	}
	return nil
}

// poleAngle averages the angle that each frame asks for. A frame counts by how sure it is.
func (d *draft) poleAngle(ctx context.Context, intent Intent, motions []*solver.Motion) (float64, error) {
	var x, z float64
	err := d.survey(ctx, motions, func(p *probe) {
		l, limb := &p.effect.LimbBefore, p.step.Limb
		line := l.Tip.Sub(l.Root).Unit()
		toward, weight := l.Bend, 1e-3+l.Knee.Sub(l.Root).Reject(line).Len()/max(l.Length, 1e-30)
		if intent == KeepPose {
			toward = l.Pole.Sub(l.Root).Unit().Reject(l.Target.Sub(l.Root).Unit())
			toward, weight = anim.Between(l.Target.Sub(l.Root).Unit(), line).Rotate(toward), toward.Len()
		}
		// The side lies square to the first bone, in the plane of the line and toward.
		into, _ := l.First.Inverse()
		toward, line = into.Vector(toward), into.Vector(line)
		bone := limb.SideZ.Cross(limb.SideX)
		side := toward.Cross(line).Cross(bone).Unit()
		if ik.Facing(side, bone, line).Dot(toward) < 0 {
			weight = -weight
		}
		x, z = x+weight*side.Dot(limb.SideX), z+weight*side.Dot(limb.SideZ)
	})
	return rig.Round(math.Atan2(z, x)/rig.Degree, 1), err
}

// takePole gives the ik a pole control of its own, with no keys. A new one takes the place of a
// pole that is the model's, or that something else depends on.
func (d *draft) takePole() string {
	name := d.ik.PoleTarget.At(d.place)
	keyed := slices.ContainsFunc(d.rig.Clips, func(s rig.ClipSettings) bool {
		return slices.ContainsFunc(s.Tracks, func(t rig.NodeTrack) bool { return t.Node == name })
	})
	if keyed || !d.owns(name) { // keys are work, and are left where they can be had back
		return d.newControl(&d.ik.PoleTarget, "_pole")
	}
	control := rig.Default[rig.Control]()
	control.Name = name
	*d.control(name) = control
	return name
}

// PlacePole gives an ik a pole that rides on the chain's parent. It stands as near as it can to
// where the knee usually points, while keeping clear of the line from the root to the target on
// every frame of every clip.
func PlacePole(ctx context.Context, p *solver.Program, ref Ref) (*rig.Rig, error) {
	d, err := newDraft(p, ref)
	if err != nil {
		return nil, err
	}
	var aims []anim.Vec3
	var usual anim.Vec3
	err = d.survey(ctx, nil, func(p *probe) {
		l := &p.effect.LimbAfter
		if into, ok := l.Parent.Inverse(); ok && p.effect.Influence > 0 {
			aims, usual = append(aims, into.Vector(l.Target.Sub(l.Root)).Unit()), usual.Add(into.Vector(l.Bend).Unit())
		}
	})
	if err != nil {
		return nil, err
	}
	rest, name, err := d.newPole(ctx)
	if err != nil {
		return nil, err
	}
	l, pole := &rest.effect.LimbBefore, anim.IdentityAffine()
	pole.T = l.Root.AddScaled(l.Parent.Vector(clearest(aims, usual.Unit())).Unit(), l.Length)
	d.settle(name, rest, rest.parent(), pole, false)
	return d.finish()
}

// newPole takes a pole and sets the angle that makes the knee face it. It returns the rest pose, traced.
func (d *draft) newPole(ctx context.Context) (*probe, string, error) {
	name := d.takePole()
	angle, err := d.poleAngle(ctx, FacePole, nil)
	if err != nil {
		return nil, "", err
	}
	d.setNumber(&d.ik.PoleAngle, angle)
	rest, err := d.probe(ctx, d.base.Rest())
	if err != nil {
		return nil, "", err
	}
	rest.Trace(0)
	return rest, name, nil
}

func (p *probe) parent() int { return p.program.Skeleton().Nodes[p.step.Limb.Nodes[0]].Parent }

// clearest searches the sphere for the direction nearest to usual that no aim comes near.
func clearest(aims []anim.Vec3, usual anim.Vec3) anim.Vec3 {
	const candidates, ample, goldenAngle = 600, 45 * rig.Degree, 2.399963229728653
	best, bestScore := usual, math.Inf(-1)
	for i := range candidates {
		y := 1 - (2*float64(i)+1)/candidates
		sin, cos := math.Sincos(goldenAngle * float64(i))
		direction := anim.Vec3{X: cos, Z: sin}.Scale(math.Sqrt(1 - y*y)).Add(anim.Vec3{Y: y})
		nearest := 0.0
		for _, aim := range aims {
			nearest = max(nearest, math.Abs(aim.Dot(direction)))
		}
		if score := min(math.Acos(min(nearest, 1)), ample) + 0.1*direction.Dot(usual); score > bestScore {
			best, bestScore = direction, score
		}
	}
	return best
}

// SteerPole gives an ik a pole that is keyed on every clip to stay beside the limb, for a target
// that sweeps past every fixed place. The knee starts where it does now, and rolls no more than it must.
func SteerPole(ctx context.Context, p *solver.Program, ref Ref) (*rig.Rig, error) {
	was, err := newDraft(p, ref)
	if err != nil {
		return nil, err
	}
	d := was.variant()
	rest, name, err := d.newPole(ctx)
	if err != nil {
		return nil, err
	}
	_, pole := d.handles(rest, rest.incoming())
	d.settle(name, rest, rest.parent(), pole, false)
	home := d.control(name).Rest()
	for _, m := range clipsOf(p) {
		probe, err := was.probeOn(ctx, p, m)
		if err != nil {
			return nil, err
		}
		d.track(m, name).Keys = thin(steer(probe, home))
	}
	return d.finish()
}

// steer carries the first frame's bend along with the target, in the space of the chain's parent.
// On a loop the roll that is left at the end is spread over all of it.
func steer(p *probe, home anim.Transform) []rig.PoseKey {
	type sample struct {
		root, aim, side anim.Vec3
		length          float64
	}
	times := p.frames
	samples := make([]sample, len(times))
	for i, time := range times {
		p.Trace(time)
		l := &p.effect.LimbAfter
		into, _ := l.Parent.Inverse()
		s := sample{into.Point(l.Root), into.Vector(l.Target.Sub(l.Root)).Unit(), into.Vector(l.Bend),
			l.Length * into.Y.Len()}
		if i > 0 {
			s.side = anim.Between(samples[i-1].aim, s.aim).Rotate(samples[i-1].side)
		}
		s.side = s.side.Reject(s.aim).Unit()
		samples[i] = s
	}
	left := 0.0
	if last := samples[len(samples)-1]; p.timing.Loop != anim.OneShot {
		left = ik.Swivel(last.side, samples[0].side, last.aim)
	}
	keys := make([]rig.PoseKey, len(times))
	for i, s := range samples {
		to, side := home, anim.AxisAngle(s.aim, left*float64(i)/float64(max(len(times)-1, 1))).Rotate(s.side)
		to.Translation = s.root.AddScaled(s.aim, s.length/2).AddScaled(side, poleDistance*s.length)
		keys[i] = offsetKey(keyAt(times[i], "smooth"), home, to, anim.Vec3{}, 1e-3*s.length)
	}
	return keys
}

// SetSoftness sets the soft reach of one limb, and leaves any others in its stack as they are.
func SetSoftness(p *solver.Program, ref Ref, softness float64) (*rig.Rig, error) {
	d, err := newDraft(p, ref)
	if err != nil {
		return nil, err
	}
	d.setNumber(&d.ik.Softness, softness)
	return d.finish()
}
