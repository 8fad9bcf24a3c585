package iktools

import (
	"context"
	"fmt"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// AddSwitch makes a property drive an ik's influence, unless one does: 1 is IK and 0 is FK. It
// returns the property's name too.
func AddSwitch(p *solver.Program, ref Ref) (*rig.Rig, string, error) {
	d, err := newDraft(p, ref)
	if err != nil {
		return nil, "", err
	}
	name := d.addSwitch().Name
	r, err := d.finish()
	return r, name, err
}

func (d *draft) addSwitch() rig.Property {
	find := func(name string) int {
		return slices.IndexFunc(d.rig.Properties, func(p rig.Property) bool { return p.Name == name })
	}
	if d.ik.Influence.Property == "" {
		name := freeName(d.bone()+"_ik", func(name string) bool { return find(name) >= 0 })
		d.rig.Properties = append(d.rig.Properties, rig.Property{Name: name, Value: d.ik.Influence.At(d.place)})
		d.ik.Influence = rig.Number{Property: name}
	}
	return d.rig.Properties[find(d.ik.Influence.Property)]
}

// SwitchToFK snaps FK to IK at a time: it keys the switch to 0, and offsets on the chain's bones
// that hold them where the ik puts them. Earlier frames stay as they are.
func SwitchToFK(ctx context.Context, run *solver.Run, ref Ref, time float64) (*rig.Rig, error) {
	s, err := newSnap(ctx, run, ref, time)
	if err != nil {
		return nil, err
	}
	source := s.forced(1)
	if s.now.effect.Influence < 0.5 { // the offsets are then the FK pose, which is to be replaced
		source.unkey(s.motion, s.chain()...)
	}
	wanted, err := s.trace(ctx, source)
	if err != nil {
		return nil, err
	}
	return s.land(ctx, 0, wanted)
}

// SwitchToIK snaps IK to FK at a time: it keys the switch to 1, and the target and the pole where
// they hold the FK pose. What they cannot hold, such as a forearm's roll, stays as an offset.
func SwitchToIK(ctx context.Context, run *solver.Run, ref Ref, time float64) (*rig.Rig, error) {
	s, err := newSnap(ctx, run, ref, time)
	if err != nil {
		return nil, err
	}
	target, pole := s.ik.Target.At(s.place), s.ik.PoleTarget.At(s.place)
	if !s.keyable(target) {
		return nil, fmt.Errorf("the target %q cannot be keyed, since it is the model's or has a stack; build "+
			"controls for the limb first", target)
	}
	source := s.forced(0)
	source.unkey(s.motion, target, pole)
	wanted, err := s.trace(ctx, source)
	if err != nil {
		return nil, err
	}
	limb, world := wanted.step.Limb, wanted.World()
	targetAt, poleAt := s.handles(wanted, stance{world[limb.Nodes[0]], world[s.Node]})
	s.cut(target, wanted.controlKey(limb.Target, s.time, targetAt, s.ik.UseRotation, s.angles(target)))
	if s.keyable(pole) {
		s.cut(pole, wanted.controlKey(limb.Pole, s.time, poleAt, false, anim.Vec3{}))
	}
	return s.land(ctx, 1, wanted)
}

// snap is a draft that is being keyed at one time.
type snap struct {
	*draft
	motion *solver.Motion
	time   float64
	now    *probe
}

func newSnap(ctx context.Context, run *solver.Run, ref Ref, time float64) (*snap, error) {
	d, err := newDraft(run.Program(), ref)
	if err != nil {
		return nil, err
	}
	s := &snap{draft: d, motion: run.Motion()}
	if s.motion.Label == "" {
		return nil, errNoClip
	}
	s.time, _ = s.motion.Timing().Wrap(time)
	s.now, err = s.trace(ctx, d)
	return s, err
}

func (s *snap) trace(ctx context.Context, d *draft) (*probe, error) {
	p, err := d.probe(ctx, s.motion)
	if err == nil {
		p.Trace(s.time)
	}
	return p, err
}

// forced returns a variant in which the ik has one influence throughout.
func (s *snap) forced(influence float64) *draft {
	v := s.variant()
	v.ik.Influence, v.ik.Clips = rig.Constant(influence), nil
	return v
}

// chain names the bones that the ik moves.
func (s *snap) chain() []string {
	var names []string
	for _, node := range s.now.step.Writes {
		names = append(names, s.base.Skeleton().Label(node))
	}
	return names
}

// angles returns a node's keyed rotation just before the snap, whole turns included.
func (s *snap) angles(node string) anim.Vec3 {
	var angles anim.Vec3
	for _, key := range s.track(s.motion, node).Keys {
		if key.Time <= s.time {
			angles = key.Rotation
		}
	}
	return angles
}

// previous returns the time of the frame before the snap, and whether there is one.
func (s *snap) previous() (float64, bool) {
	time := s.time - 1/s.now.timing.Rate
	return time, time > s.now.timing.Start-1e-4
}

// cut adds a key, and one on the frame before that holds what was there until it.
func (s *snap) cut(node string, key rig.PoseKey) {
	track := s.track(s.motion, node)
	if len(track.Keys) == 0 && doesNothing(key) {
		return
	}
	if time, ok := s.previous(); ok {
		held := offsetKey(keyAt(time, "step"), anim.IdentityTransform(), track.At(time), s.angles(node), 1e-9)
		track.Keys = insert(track.Keys, held, poseTime)
	}
	track.Keys = insert(track.Keys, key, poseTime)
}

// land keys the switch, and the offsets that make the chain's finished pose the wanted one.
func (s *snap) land(ctx context.Context, influence float64, wanted *probe) (*rig.Rig, error) {
	bare := s.forced(influence)
	bare.unkey(s.motion, s.chain()...)
	got, err := s.trace(ctx, bare)
	if err != nil {
		return nil, err
	}
	for i, name := range s.chain() {
		node := s.now.step.Writes[i]
		from, to := got.Pose().Local[node], wanted.Pose().Local[node]
		if from.Rotation.Angle(to.Rotation) < 0.01*rig.Degree {
			to.Rotation = from.Rotation
		}
		s.cut(name, offsetKey(keyAt(s.time, "smooth"), from, to, s.angles(name), 1e-5*to.Translation.Len()))
	}
	s.keySwitch(s.ik.Influence.Switched(influence == 1))
	return s.finish()
}

func (s *snap) keySwitch(value float64) {
	property, settings := s.addSwitch(), s.base.SettingsFor(s.rig, s.motion.Label)
	at := slices.IndexFunc(settings.Properties, func(t rig.PropertyTrack) bool { return t.Property == property.Name })
	if at < 0 {
		at, settings.Properties = len(settings.Properties),
			append(settings.Properties, rig.PropertyTrack{Property: property.Name})
	}
	track := &settings.Properties[at]
	if time, ok := s.previous(); ok {
		held := rig.ValueKey{Key: keyAt(time, "step"), Value: property.Value}
		if len(track.Keys) > 0 {
			held.Value = rig.ValueAt(track.Keys, time)
		}
		track.Keys = insert(track.Keys, held, valueTime)
	}
	track.Keys = insert(track.Keys, rig.ValueKey{Key: keyAt(s.time, "step"), Value: value}, valueTime)
}
