package clipedit

import "sinew/solver/anim"

// AdditiveRule is how an engine adds a layer to a base pose. Under every rule a layer at the rest pose
// adds nothing, so the rest pose is the reference pose, and an unkeyed bone is left alone.
type AdditiveRule uint8

// The rules. Both add the layer's translation from rest.
const (
	// ChildSide turns by base · rest⁻¹ · layer and adds scale, as Godot, Unity and three.js do.
	ChildSide AdditiveRule = iota
	// ParentSide turns by layer · rest⁻¹ · base and multiplies scale, as Unreal does.
	ParentSide
)

// Add returns the local transform that a layer gives on top of a base.
func (r AdditiveRule) Add(rest, base, layer anim.Transform) anim.Transform {
	moved := base.Translation.Add(layer.Translation.Sub(rest.Translation))
	if r == ParentSide {
		return anim.Transform{
			Translation: moved, Rotation: layer.Rotation.Mul(rest.Rotation.Inverse()).Mul(base.Rotation),
			Scale: base.Scale.Mul(ratio(layer.Scale, rest.Scale)),
		}
	}
	return anim.Transform{
		Translation: moved, Rotation: base.Rotation.Mul(rest.Rotation.Inverse()).Mul(layer.Rotation),
		Scale: base.Scale.Add(layer.Scale.Sub(rest.Scale)),
	}
}

// subtract returns what [AdditiveRule.Add] needs to turn base into final. It is Add with rest and base exchanged.
func (r AdditiveRule) subtract(rest, base, final anim.Transform) anim.Transform {
	return r.Add(base, rest, final)
}

// ratio divides component by component, and gives 1 where no factor would do.
func ratio(over, under anim.Vec3) anim.Vec3 {
	a, b := over.Array(), under.Array()
	for i := range a {
		if b[i] == 0 {
			a[i] = 1
		} else {
			a[i] /= b[i]
		}
	}
	return anim.VecOf(a)
}

// MakeAdditive returns the additive clip that turns base into final under a rule, with a key at each of
// the times. It has a track only for the properties in which the two differ.
func MakeAdditive(s *anim.Skeleton, base, final *anim.Clip, rule AdditiveRule, times []float32) *anim.Clip {
	layer, own, only := &anim.Clip{Name: final.Name}, base.ByProperty(), make([]bool, len(s.Nodes))
	for i := range final.Tracks {
		t := &final.Tracks[i]
		if twin := own.Find(t.Property()); t.Path != anim.Weights && (twin == nil || !Equal(t, twin)) {
			layer.Tracks = append(layer.Tracks, anim.Track{Node: t.Node, Path: t.Path, Times: times})
			only[t.Node] = true
		}
	}
	under, over := s.RestPose(), s.RestPose()
	for _, time := range times {
		base.Sample(s, float64(time), under, only)
		final.Sample(s, float64(time), over, only)
		for i := range layer.Tracks {
			t := &layer.Tracks[i]
			value := rule.subtract(s.Nodes[t.Node].Rest, under.Local[t.Node], over.Local[t.Node])
			t.Append(value.Get(t.Path))
		}
	}
	return Extend(s, layer, times[0], times[len(times)-1])
}
