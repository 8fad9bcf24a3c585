package rig

import (
	"sort"

	"sinew/solver/anim"
	"sinew/solver/internal/spline"
)

// ClipSettings is the settings and keys of one clip or mix.
type ClipSettings struct {
	Clip       string          `rig:"clip" refers:"clip" required:"" help:"The clip or mix."`
	Loop       string          `rig:"loop" default:"auto" choices:"auto,on,off" help:"Whether it loops. Springs on a loop are solved until they repeat."`
	Start      string          `rig:"start" default:"auto" choices:"auto,rest" help:"How secondary motion starts in a clip that does not loop. Auto takes it up from a loop whose first pose the clip starts in, such as Idle, and is otherwise at rest."`
	StartFrom  string          `rig:"start_from" refers:"clip" help:"Secondary motion starts as this clip leaves it, whatever start says."`
	End        string          `rig:"end" default:"auto" choices:"auto,rest,free" help:"How secondary motion ends in a clip that does not loop. Auto joins a loop whose first pose the clip ends in, and otherwise comes to rest. Free leaves it swinging."`
	EndIn      string          `rig:"end_in" refers:"clip" help:"Secondary motion ends as this clip starts, whatever end says."`
	Lengthen   bool            `rig:"lengthen" label:"Lengthen to settle" help:"Hold the last pose until secondary motion has settled by itself, for up to 8 seconds."`
	Cleanup    []Repair        `rig:"cleanup" help:"Repairs to the clip's own keys, made in order and before the stacks."`
	Footsteps  string          `rig:"footsteps" default:"auto" choices:"auto,on,off" help:"Whether it gets an event wherever a foot lands. Auto leaves that to the export."`
	Events     []Event         `rig:"events" help:"Named moments, which join those that its file has, its footsteps, and those of the clips that it plays."`
	OmitEvents []Event         `rig:"omit_events" help:"Those other events that are left out, each by its name and its time."`
	Properties []PropertyTrack `rig:"properties" help:"Keys for properties."`
	Tracks     []NodeTrack     `rig:"tracks" help:"Keys for controls and bones."`
}

// NewClipSettings returns settings that leave a clip as it is.
func NewClipSettings(clip string) ClipSettings {
	settings := Default[ClipSettings]()
	settings.Clip = clip
	return settings
}

// IsForOneShot reports whether the settings say how the clip starts or ends, and so that it does not loop.
func (s *ClipSettings) IsForOneShot() bool {
	return s.StartFrom != "" || s.EndIn != "" || s.Start == "rest" || s.End == "rest" || s.End == "free" || s.Lengthen
}

// PropertyTrack keys a property over a clip.
type PropertyTrack struct {
	Property string     `rig:"property" refers:"property" required:"" help:"The property."`
	Keys     []ValueKey `rig:"keys" help:"Its keys, in order of time."`
}

// NodeTrack keys an offset in a node's own space. A control's is from its rest transform and
// comes before the stacks; a bone's comes after them, and springs do not feel it.
type NodeTrack struct {
	Node string    `rig:"node" refers:"node" required:"" help:"A control, moved from its rest before the stacks; or a bone, moved on top of their result."`
	Keys []PoseKey `rig:"keys" help:"Its keys, in order of time."`
}

// Key is what every kind of key has.
type Key struct {
	Time float64 `rig:"time" required:"" unit:"s" help:"When, on the clip's own clock."`
	Ease string  `rig:"ease" default:"smooth" choices:"smooth,linear,step" help:"How it moves on to the next key."`
}

func (k Key) key() Key { return k }

// ValueKey is a number at a time.
type ValueKey struct {
	Key
	Value float64 `rig:"value" required:"" help:"The value."`
}

// PoseKey is an offset at a time.
type PoseKey struct {
	Key
	Translation anim.Vec3 `rig:"translation" unit:"units" help:"How far it moves, along its own axes."`
	Rotation    anim.Vec3 `rig:"rotation" unit:"°" help:"How far it turns, as XYZ Euler angles."`
	Scale       anim.Vec3 `rig:"scale" default:"[1,1,1]" help:"How much it grows."`
}

// ValueAt evaluates keys, of which there is at least one. Outside them the nearest holds.
func ValueAt(keys []ValueKey, time float64) float64 {
	around := keysAround(keys, time)
	return around.value(func(i int) float64 { return keys[i].Value })
}

// At returns the offset at a time. Outside the keys the nearest holds.
func (t *NodeTrack) At(time float64) anim.Transform {
	if len(t.Keys) == 0 {
		return anim.IdentityTransform()
	}
	around := keysAround(t.Keys, time)
	return anim.Transform{
		Translation: around.vector(func(i int) anim.Vec3 { return t.Keys[i].Translation }),
		Rotation:    EulerQuat(around.vector(func(i int) anim.Vec3 { return t.Keys[i].Rotation })),
		Scale:       around.vector(func(i int) anim.Vec3 { return t.Keys[i].Scale }),
	}
}

// neighbors is the two keys on each side of a time. The end keys repeat where there are no more.
type neighbors struct {
	index [4]int
	times [4]float64
	time  float64
	ease  string
}

func keysAround[K interface{ key() Key }](keys []K, time float64) neighbors {
	const slack = 1e-6 // a frame time reaches a key that was rounded to just after it
	next := sort.Search(len(keys), func(i int) bool { return keys[i].key().Time > time+slack })
	n := neighbors{time: time}
	for i := range n.index {
		n.index[i] = min(max(next-2+i, 0), len(keys)-1)
		n.times[i] = keys[n.index[i]].key().Time
	}
	n.ease = keys[n.index[1]].key().Ease
	return n
}

func (n *neighbors) value(of func(key int) float64) float64 {
	var p [4]spline.Point
	for i := range p {
		p[i] = spline.Point{At: n.times[i], Value: of(n.index[i])}
	}
	switch {
	case n.ease == "step" || p[2].At <= p[1].At:
		return p[1].Value
	case n.ease == "linear":
		return p[1].Value + (p[2].Value-p[1].Value)*(n.time-p[1].At)/(p[2].At-p[1].At)
	}
	return spline.Hermite(p[1], p[2], spline.Slope(p[0], p[1], p[2]), spline.Slope(p[1], p[2], p[3]), n.time)
}

func (n *neighbors) vector(of func(key int) anim.Vec3) anim.Vec3 {
	return anim.Vec3{
		X: n.value(func(i int) float64 { return of(i).X }),
		Y: n.value(func(i int) float64 { return of(i).Y }),
		Z: n.value(func(i int) float64 { return of(i).Z }),
	}
}
