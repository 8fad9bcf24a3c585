package spec

import (
	"slices"

	"sinew/assets/spec/internal/curve"
	"sinew/assets/spec/internal/format"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// control is a target, a pole or a look target.
type control struct {
	// name is the spec's, and label the rig's, which differs if the model has a node of that name.
	name, label string
	// rest is in the world, and location in the spec's space.
	rest     anim.Vec3
	location curve.Triple
	// idle is set for a foot system's, which may be keyed and moves nothing.
	idle bool
}

func (c *compiler) findControl(name string) *control {
	at := slices.IndexFunc(c.controls, func(k *control) bool { return k.name == name })
	if at >= 0 {
		return c.controls[at]
	}
	return nil
}

// control returns the control with a name. A new one rests at a place in the world.
func (c *compiler) control(name string, rest anim.Vec3) *control {
	if found := c.findControl(name); found != nil {
		return found
	}
	k := &control{name: name, label: c.addControl(name, c.space.armature, c.fromWorld(rest)), rest: rest}
	c.controls = append(c.controls, k)
	return k
}

// fromWorld returns a place in the world at rest as a control under the armature holds it.
func (c *compiler) fromWorld(p anim.Vec3) anim.Vec3 {
	if c.space.armature < 0 {
		return p.AddScaled(c.space.Z, c.GroundOffset)
	}
	return c.into(c.space.armature).Point(p)
}

// addControl adds one to the rig, and returns the name that it got.
func (c *compiler) addControl(name string, parent int, translation anim.Vec3) string {
	k := rig.Default[rig.Control]()
	k.Name, k.Translation = name, translation
	for c.has(k.Name) || slices.ContainsFunc(c.rig.Controls,
		func(other rig.Control) bool { return other.Name == k.Name }) {
		k.Name += "_control"
	}
	if parent >= 0 {
		k.Parent = c.skeleton.Label(parent)
	}
	c.rig.Controls = append(c.rig.Controls, k)
	return k.Name
}

// keyControls reads the phases' keys for controls and IK weights.
func (c *compiler) keyControls() {
	for _, foot := range c.Feet {
		for _, name := range foot.Controls {
			c.controls = append(c.controls, &control{name: name, idle: true})
		}
	}
	c.weights = make([]curve.Curve, len(c.Chains))
	for _, phase := range c.Phases {
		for _, keys := range phase.Targets {
			c.keyTarget(keys)
		}
		for _, keys := range phase.Blends {
			c.keyBlend(keys)
		}
	}
	if !c.Loop || len(c.Phases) == 0 {
		return
	}
	for _, keys := range c.Phases[0].Targets {
		first := slices.IndexFunc(keys.Keys, func(key format.Key) bool { return key.Location != nil })
		if k := c.findControl(keys.Of.Text); k != nil && first >= 0 {
			k.location.Set(float64(c.Frames), *keys.Keys[first].Location, c.easeAt(float64(c.Frames)))
		}
	}
}

func (c *compiler) keyTarget(keys format.Keys) {
	k := c.findControl(keys.Of.Text)
	if k == nil {
		var names []string
		for _, known := range c.controls {
			if !known.idle {
				names = append(names, known.name)
			}
		}
		c.unknown.Add(keys.Of.Place, "control", keys.Of.Text, names)
		return
	}
	for _, key := range keys.Keys {
		if key.Location != nil {
			k.location.Set(key.Frame, *key.Location, c.easeAt(key.Frame))
		}
	}
	for i, chain := range c.Chains {
		if chain.Target == k.name || chain.Pole != nil && chain.Pole.Name == k.name {
			c.keyWeight(i, keys)
		}
	}
}

func (c *compiler) keyBlend(keys format.Keys) {
	var names []string
	for i, chain := range c.Chains {
		names = append(names, chain.Name.Text)
		if chain.Name.Text == keys.Of.Text {
			c.keyWeight(i, keys)
		}
	}
	if !slices.Contains(names, keys.Of.Text) {
		c.unknown.Add(keys.Of.Place, "chain", keys.Of.Text, names)
	}
}

func (c *compiler) keyWeight(chain int, keys format.Keys) {
	for _, key := range keys.Keys {
		if key.Weight != nil {
			c.weights[chain].Set(key.Frame, *key.Weight, c.easeAt(key.Frame))
		}
	}
}

// sampled returns a key for each frame but those inside a hold.
func sampled[V comparable, K any](c *compiler, at func(frame float64) V, key func(rig.Key, V) K) (keys []K) {
	before, now := at(0), at(0)
	for frame := range c.Frames + 1 {
		next := at(float64(min(frame+1, c.Frames)))
		if frame == 0 || now != before || now != next {
			keys = append(keys, key(rig.Key{Time: c.time(frame), Ease: "linear"}, now))
		}
		before, now = now, next
	}
	return keys
}

func (c *compiler) controlTracks() (tracks []rig.NodeTrack) {
	for _, k := range c.controls {
		if k.idle || !k.location[0].Keyed() {
			continue
		}
		rest := c.fromWorld(k.rest)
		tracks = append(tracks, rig.NodeTrack{Node: k.label,
			Keys: sampled(c, k.location.At, func(key rig.Key, at format.Triple) rig.PoseKey {
				offset := c.fromWorld(c.space.Point(anim.VecOf(at))).Sub(rest)
				return rig.PoseKey{Key: key, Translation: offset, Scale: anim.Vec3{X: 1, Y: 1, Z: 1}}
			})})
	}
	return tracks
}
