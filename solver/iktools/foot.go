package iktools

import (
	"fmt"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// CarryFoot makes a foot that does not hang from its leg go with the target of the leg's ik. It
// follows a control under the target, which is keyed in any clip that parts the foot from the leg.
func CarryFoot(p *solver.Program, ref Ref, foot int) (*rig.Rig, error) {
	d, err := newDraft(p, ref)
	if err != nil {
		return nil, err
	}
	s, target := p.Skeleton(), d.ik.Target.At(d.place)
	carrier, found := s.Lookup(target)
	if !found {
		return nil, fmt.Errorf("the IK on %q has no target; build controls for the limb first", d.bone())
	}
	place := func(world []anim.Affine) anim.Vec3 {
		into, _ := world[carrier].Inverse()
		return into.Point(world[foot].T)
	}
	size := s.Size() / s.RestWorld()[carrier].Y.Len() // the model's, in the target's units
	decimals, control := rig.Decimals(7, size), rig.Default[rig.Control]()
	control.Name, control.Parent = d.freeNodeName(target+"_foot"), target
	control.Translation = rig.RoundVector(place(s.RestWorld()), decimals)
	world := make([]anim.Affine, len(s.Nodes))
	for _, m := range clipsOf(p) {
		frames, err := m.Frames(m.Timing().Rate)
		if err != nil {
			return nil, err
		}
		keys, sampler := make([]rig.PoseKey, len(frames)), m.NewSampler()
		for i, time := range frames {
			s.ToWorld(world, sampler.At(time).Local)
			keys[i] = rig.Default[rig.PoseKey]()
			keys[i].Key, keys[i].Translation = keyAt(time, "smooth"),
				rig.RoundVector(place(world).Sub(control.Translation), decimals)
		}
		if slices.ContainsFunc(keys, func(key rig.PoseKey) bool { return key.Translation.Len() > size/5000 }) {
			d.track(m, control.Name).Keys = keys
		}
	}
	name := freeName(s.Label(foot), func(name string) bool {
		return slices.ContainsFunc(d.rig.Stacks, func(s rig.Stack) bool { return s.Name == name })
	})
	follow, stack := rig.Default[rig.CopyLocation](), rig.NewStack(name, s, []int{foot})
	follow.Target, stack.Constraints = rig.Target{control.Name}, []rig.Constraint{&follow}
	d.rig.Controls, d.rig.Stacks = append(d.rig.Controls, control), append(d.rig.Stacks, stack)
	return d.finish()
}
