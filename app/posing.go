package app

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// loosePose is keys that were made without auto-key. They are in the rig, so that they are seen
// and cannot be lost, but they stay only if the user asks before leaving the frame.
type loosePose struct {
	// before is the rig without them, and rigs are those that differ from it only by them.
	before *rig.Rig
	rigs   []*rig.Rig
	clip   string
	frame  int
}

// HasLoosePose reports whether there is a pose that has yet to be keyed.
// Any other kind of edit keeps it.
func (d *Document) HasLoosePose() bool { return slices.Contains(d.loose.rigs, d.Rig()) }

// keepLoosePose makes the loose pose keys like any other.
func (d *Document) keepLoosePose() { d.loose = loosePose{} }

// DropLoosePose takes the loose pose away, as a step that can be undone.
func (d *Document) DropLoosePose() {
	if before := d.loose.before; d.HasLoosePose() {
		d.Replace("Drop unkeyed pose", before)
	}
	d.loose = loosePose{}
}

// LeftLoosePose reports whether playback has left the frame of a loose pose.
func (d *Document) LeftLoosePose() bool {
	return d.HasLoosePose() && (d.loose.frame != d.Frame() || d.loose.clip != d.keysIn(nil).clip)
}

// editPose is Edit for a change that keys the current frame.
func (d *Document) editPose(name string, change func(*rig.Rig)) {
	if !d.HasLoosePose() {
		d.loose = loosePose{before: d.Rig(), clip: d.keysIn(nil).clip, frame: d.Frame()}
	}
	if d.Edit(name, change); d.AutoKey {
		d.keepLoosePose()
	} else if !d.Rig().Equal(d.loose.before) {
		d.loose.rigs = append(d.loose.rigs, d.Rig())
	}
}

// stopOnFrame pauses on a whole frame of the chosen clip alone, where a key shows just as it is.
func (d *Document) stopOnFrame() {
	if other, _ := d.Blend(); other >= 0 {
		d.SetBlend(-1, 0)
	}
	d.SetPlaying(false)
	start, _ := d.Span()
	d.Seek(start + float64(d.Frame())/d.Rate())
}

// SetKeyedValue gives a property or an influence a value on the current frame. One with a single key
// that is changed during playback, without auto-key, is being tuned: that key takes the value.
func (d *Document) SetKeyedValue(c Channel, value float64) {
	if keys := d.Keys(c); len(keys) == 1 && d.Playing() && !d.AutoKey {
		d.ChangeKeys("Change key", []KeyID{{c, keys[0].Time}}, func(key *Key) { key.Value = value })
		return
	}
	d.stopOnFrame()
	key, _ := d.KeyNow(c)
	key.Value = value
	d.editPose("Key value", func(r *rig.Rig) { d.keysIn(r).write(c, withKeys(d.Keys(c), key)) })
}

// PosesRest reports whether posing a node changes its rest, in every clip, instead of keying it.
func (d *Document) PosesRest(node int) bool {
	return d.IsControl(node) && (len(d.Clips()) == 0 || !d.AutoKey && len(d.Keys(Channel{Name: d.Skeleton().Label(node)})) == 0)
}

// CanPose reports whether a node can be posed. A bone needs a clip to hold its keys.
func (d *Document) CanPose(node int) bool {
	return d.problem == nil && (d.IsControl(node) || len(d.Clips()) > 0)
}

// Posing is a drag of some bones and controls.
type Posing struct {
	doc    *Document
	before *rig.Rig
	nodes  []posedNode
	keyed  bool
}

type posedNode struct {
	channel Channel
	rest    bool
	// local is the transform that its offset leads to, and parent takes that to the world.
	local  anim.Transform
	parent anim.Affine
	// key is its offset as the drag begins. A control's rest is held as an offset from nothing.
	key Key
	// angles are the last that it was given, which the next must stay near.
	angles vec3
}

// BeginPosing starts a drag of some nodes. Playback stops on a frame if any of them will be keyed.
func (d *Document) BeginPosing(nodes []int) *Posing {
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(node int) bool { return !d.CanPose(node) })
	p := &Posing{doc: d, before: d.Rig(), keyed: slices.ContainsFunc(nodes, func(node int) bool { return !d.PosesRest(node) })}
	if p.keyed {
		d.stopOnFrame()
	}
	for _, node := range nodes {
		p.nodes = append(p.nodes, d.posed(node))
	}
	return p
}

// posed goes by the rig that is on show, which may trail the newest.
func (d *Document) posed(node int) posedNode {
	shown := d.Run().Program().Rig()
	n := posedNode{channel: Channel{Name: d.Skeleton().Label(node)}, rest: d.PosesRest(node), local: d.Pose().Local[node], parent: anim.IdentityAffine()}
	if parent := d.Skeleton().Nodes[node].Parent; parent >= 0 {
		n.parent = d.World()[parent]
	}
	n.key = d.keysIn(shown).at(n.channel, d.FrameTime(d.Frame()))
	if d.IsControl(node) { // its offset comes before its stacks
		n.local = d.Run().Motion().NewSampler().At(d.Time()).Local[node]
		if inverse, ok := n.local.Affine().Inverse(); ok && hasChildOf(shown, n.channel.Name) {
			n.parent = d.World()[node].Mul(inverse)
		}
	}
	if n.rest {
		control := firstOf(shown.Controls, func(c rig.Control) bool { return c.Name == n.channel.Name })
		n.key.Translation, n.key.Rotation, n.key.Scale = control.Translation, control.Rotation, control.Scale
	}
	n.angles = n.key.Rotation
	return n
}

func hasChildOf(r *rig.Rig, name string) bool {
	return slices.ContainsFunc(r.Stacks, func(stack rig.Stack) bool {
		return slices.Contains(stack.Bones, name) && slices.ContainsFunc(stack.Constraints, func(c rig.Constraint) bool {
			_, carried := c.(*rig.ChildOf)
			return carried && c.Base().Enabled
		})
	})
}

// keyFor returns the offset that leads to another local transform, on top of whatever the clip
// and the stacks do. What has not changed keeps its exact numbers.
func (n *posedNode) keyFor(local anim.Transform) Key {
	key, was, turn := n.key, n.local, rig.EulerQuat(n.key.Rotation)
	if local.Translation != was.Translation {
		under := anim.Transform{Rotation: was.Rotation.Mul(turn.Inverse()), Scale: ratio(was.Scale, key.Scale)}
		move := ratio(under.Rotation.Inverse().Rotate(local.Translation.Sub(was.Translation)), under.Scale)
		key.Translation = tidyVector(key.Translation.Add(move))
	}
	if local.Rotation != was.Rotation {
		key.Rotation = tidyVector(rig.EulerDegrees(turn.Mul(was.Rotation.Inverse()).Mul(local.Rotation), n.angles))
	}
	if local.Scale != was.Scale {
		key.Scale = tidyVector(key.Scale.Mul(ratio(local.Scale, was.Scale)))
	}
	n.angles = key.Rotation
	return key
}

// ratio divides number by number, and leaves alone what would be divided by 0.
func ratio(a, b vec3) vec3 {
	quotient := a.Array()
	for i, divisor := range b.Array() {
		if divisor != 0 {
			quotient[i] /= divisor
		}
	}
	return anim.VecOf(quotient)
}

// Set poses each node as a change says, given the transform that it had when the drag began and
// the world matrix of the space that this lies in.
func (p *Posing) Set(name string, change func(local anim.Transform, parent anim.Affine) anim.Transform) {
	p.edit(name, func(r *rig.Rig) {
		keys := p.doc.keysIn(r)
		for i := range p.nodes {
			n := &p.nodes[i]
			key := n.keyFor(change(n.local, n.parent))
			if !n.rest {
				keys.write(n.channel, withKeys(keys.read(n.channel), key))
			} else if at := slices.IndexFunc(r.Controls, func(c rig.Control) bool { return c.Name == n.channel.Name }); at >= 0 {
				r.Controls[at].Translation, r.Controls[at].Rotation, r.Controls[at].Scale = key.Translation, key.Rotation, key.Scale
			}
		}
	})
}

// Cancel puts back the rig that the drag began with. With the name of its edits, it leaves no step.
func (p *Posing) Cancel(name string) { p.edit(name, func(r *rig.Rig) { *r = *p.before.Clone() }) }

func (p *Posing) edit(name string, change func(*rig.Rig)) {
	if p.keyed {
		p.doc.editPose(name, change)
	} else {
		p.doc.Edit(name, change)
	}
}
