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
func (ks *Keys) HasLoosePose() bool { return slices.Contains(ks.loose.rigs, ks.doc.Rig()) }

// keepLoosePose makes the loose pose keys like any other.
func (ks *Keys) keepLoosePose() { ks.loose = loosePose{} }

// DropLoosePose takes the loose pose away, as a step that can be undone.
func (ks *Keys) DropLoosePose() {
	if before := ks.loose.before; ks.HasLoosePose() {
		ks.doc.Replace("Drop unkeyed pose", before)
	}
	ks.loose = loosePose{}
}

// LeftLoosePose reports whether playback has left the frame of a loose pose.
func (ks *Keys) LeftLoosePose() bool {
	return ks.HasLoosePose() && (ks.loose.frame != ks.doc.Playback.Frame() || ks.loose.clip != ks.in(nil).clip)
}

// editPose is Edit for a change that keys the current frame.
func (ks *Keys) editPose(name string, change func(*rig.Rig)) {
	if !ks.HasLoosePose() {
		ks.loose = loosePose{before: ks.doc.Rig(), clip: ks.in(nil).clip, frame: ks.doc.Playback.Frame()}
	}
	ks.doc.Edit(name, change)
	if ks.Auto {
		ks.keepLoosePose()
	} else if !ks.doc.Rig().Equal(ks.loose.before) {
		ks.loose.rigs = append(ks.loose.rigs, ks.doc.Rig())
	}
}

// SetValue gives a property or an influence a value on the current frame. One with a single key
// that is changed during playback, without auto-key, is being tuned: that key takes the value.
func (ks *Keys) SetValue(c Channel, value float64) {
	if keys := ks.Of(c); len(keys) == 1 && ks.doc.Playback.Playing() && !ks.Auto {
		ks.Change("Change key", []KeyID{{c, keys[0].Time}}, func(key *Key) { key.Value = value })
		return
	}
	ks.doc.Playback.StopOnFrame()
	key, _ := ks.Now(c)
	key.Value = value
	ks.editPose("Key value", func(r *rig.Rig) { ks.in(r).write(c, withKeys(ks.Of(c), key)) })
}

// PosesRest reports whether posing a node changes its rest, in every clip, instead of keying it.
func (ks *Keys) PosesRest(node int) bool {
	return ks.doc.IsControl(node) && (len(ks.doc.Playback.Clips()) == 0 ||
		!ks.Auto && len(ks.Of(Channel{Name: ks.doc.Skeleton().Label(node)})) == 0)
}

// CanPose reports whether a node can be posed. A bone needs a clip to hold its keys.
func (ks *Keys) CanPose(node int) bool {
	return ks.doc.problem == nil && (ks.doc.IsControl(node) || len(ks.doc.Playback.Clips()) > 0)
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
func (ks *Keys) BeginPosing(nodes []int) *Posing {
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(node int) bool { return !ks.CanPose(node) })
	p := &Posing{
		doc: ks.doc, before: ks.doc.Rig(),
		keyed: slices.ContainsFunc(nodes, func(node int) bool { return !ks.PosesRest(node) }),
	}
	if p.keyed {
		ks.doc.Playback.StopOnFrame()
	}
	for _, node := range nodes {
		p.nodes = append(p.nodes, ks.posed(node))
	}
	return p
}

// posed goes by the rig that is on show, which may trail the newest.
func (ks *Keys) posed(node int) posedNode {
	shown := ks.doc.Preview.Run().Program().Rig()
	n := posedNode{
		channel: Channel{Name: ks.doc.Skeleton().Label(node)}, rest: ks.PosesRest(node),
		local: ks.doc.Preview.Pose().Local[node], parent: anim.IdentityAffine(),
	}
	if parent := ks.doc.Skeleton().Nodes[node].Parent; parent >= 0 {
		n.parent = ks.doc.Preview.World()[parent]
	}
	n.key = ks.in(shown).at(n.channel, ks.doc.Playback.FrameTime(ks.doc.Playback.Frame()))
	if ks.doc.Preview.Run().Program().ActsAsControl(node) { // its offset comes before its stacks
		n.local = ks.doc.Preview.Run().Motion().NewSampler().At(ks.doc.Playback.Time()).Local[node]
		if inverse, ok := n.local.Affine().Inverse(); ok && isCarried(shown, n.channel.Name) {
			n.parent = ks.doc.Preview.World()[node].Mul(inverse)
		}
	}
	if n.rest {
		control := firstOf(shown.Controls, func(c rig.Control) bool { return c.Name == n.channel.Name })
		n.key.Translation, n.key.Rotation, n.key.Scale = control.Translation, control.Rotation, control.Scale
	}
	n.angles = n.key.Rotation
	return n
}

// isCarried reports whether a constraint takes the place of a node's parent.
func isCarried(r *rig.Rig, name string) bool {
	return slices.ContainsFunc(r.Stacks, func(stack rig.Stack) bool {
		return slices.Contains(stack.Bones, name) &&
			slices.ContainsFunc(stack.Constraints, func(c rig.Constraint) bool {
				switch c.(type) {
				case *rig.ChildOf, *rig.Armature, *rig.Inherit:
					return c.Base().Enabled
				}
				return false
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
		keys := p.doc.Keys.in(r)
		for i := range p.nodes {
			n := &p.nodes[i]
			key := n.keyFor(change(n.local, n.parent))
			if !n.rest {
				keys.write(n.channel, withKeys(keys.read(n.channel), key))
			} else if at := slices.IndexFunc(r.Controls,
				func(c rig.Control) bool { return c.Name == n.channel.Name }); at >= 0 {
				r.Controls[at].Translation, r.Controls[at].Rotation, r.Controls[at].Scale = key.Translation,
					key.Rotation, key.Scale
			}
		}
	})
}

// Cancel puts back the rig that the drag began with. With the name of its edits, it leaves no step.
func (p *Posing) Cancel(name string) { p.edit(name, func(r *rig.Rig) { *r = *p.before.Clone() }) }

func (p *Posing) edit(name string, change func(*rig.Rig)) {
	if p.keyed {
		p.doc.Keys.editPose(name, change)
	} else {
		p.doc.Edit(name, change)
	}
}
