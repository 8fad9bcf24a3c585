package spec

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"

	"sinew/assets/spec/internal/curve"
	"sinew/assets/spec/internal/format"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// boneKeys is what poses and layers do to one node.
type boneKeys struct {
	angles, location curve.Triple
	layers           []layer
	// current is the location that it was last given.
	current      format.Triple
	turns, moves bool
}

// layer is radians that are added to one angle on each frame.
type layer struct {
	axis int
	at   func(frame float64) float64
}

func (c *compiler) keysOf(node int) *boneKeys {
	if c.bones[node] == nil {
		c.bones[node] = &boneKeys{}
	}
	return c.bones[node]
}

func (c *compiler) keyPoses() {
	poses, names := map[string][]format.BonePose{}, []string{}
	for _, pose := range c.Poses {
		poses[pose.Name.Text], names = pose.Bones, append(names, pose.Name.Text)
		for _, bone := range pose.Bones {
			c.keysOf(c.node(bone.Bone))
		}
	}
	for i, phase := range c.Phases {
		pose, known := poses[phase.Pose.Text]
		if !known && phase.Pose.Text != "" {
			c.unknown.Add(phase.Pose.Place, "pose", phase.Pose.Text, names)
		}
		c.keyPose(phase.Start, pose, i == 0)
	}
	posed := slices.ContainsFunc(c.Phases, func(phase format.Phase) bool { return phase.Pose.Text != "" })
	if len(c.Poses) > 0 && !posed {
		c.warn(c.Poses[0].Name.Place, `no phase has a "pose", so the poses move nothing`)
	}
	if c.Loop && len(c.Phases) > 0 {
		c.keyPose(float64(c.Frames), poses[c.Phases[0].Pose.Text], true)
	}
}

// keyPose keys the bones that a pose lists. A whole pose keys the others too, at rest.
func (c *compiler) keyPose(frame float64, pose []format.BonePose, whole bool) {
	ease, rest := c.easeAt(frame), format.Triple{}
	for _, keys := range c.bones {
		if keys != nil && whole {
			keys.current = rest
			keys.angles.Set(frame, rest, ease)
			keys.location.Set(frame, rest, ease)
		}
	}
	for _, bone := range pose {
		keys := c.bones[c.node(bone.Bone)]
		if bone.Location != nil {
			keys.current = *bone.Location
		}
		keys.angles.Set(frame, bone.Angles, ease)
		keys.location.Set(frame, keys.current, ease)
		keys.turns, keys.moves = keys.turns || bone.Angles != rest, keys.moves || keys.current != rest
	}
}

func (c *compiler) addLayers() {
	for _, l := range c.Layers {
		node, known := c.skeleton.Lookup(l.Target.Text)
		if !known {
			c.unknown.Add(l.Target.Place, "bone", l.Target.Text, c.availableBones())
			continue
		}
		keys := c.keysOf(node)
		at := func(frame float64) float64 { return l.Amplitude * math.Sin(2*math.Pi*frame/l.Period+l.Phase) }
		if l.Noise {
			at = c.noise(l, len(keys.layers)).At
		}
		keys.layers, keys.turns = append(keys.layers, layer{l.Axis, at}), keys.turns || l.Amplitude != 0
	}
}

// noise is seeded by the bone and the layer's place on it, so that edits elsewhere leave it as it was.
func (c *compiler) noise(l format.Layer, place int) *curve.Curve {
	const fewestFrames = 15
	seed := fnv.New64a()
	fmt.Fprint(seed, l.Target.Text)
	random := rand.NewPCG(seed.Sum64(), uint64(3*place+l.Axis))
	var noise curve.Curve
	for frame := 0.0; frame < float64(c.Frames); frame += max(fewestFrames, math.Floor(10/l.Frequency)) {
		// A value just before the end would leave no time to get back to the first.
		if frame == 0 || float64(c.Frames)-frame > fewestFrames/3 {
			noise.Set(frame, l.Amplitude*(float64(random.Uint64()>>11)/(1<<52)-1), curve.Smooth)
		}
	}
	noise.Set(float64(c.Frames), noise.At(0), curve.Smooth)
	return &noise
}

// clip samples the poses and layers on every frame.
func (c *compiler) clip() (*anim.Clip, error) {
	if c.GroundOffset != 0 {
		for _, node := range c.skeleton.Order() {
			if c.lifted(node) {
				c.keysOf(node)
			}
		}
	}
	moving := slices.DeleteFunc(slices.Clone(c.bones), func(keys *boneKeys) bool { return keys == nil })
	if err := c.checkSize(len(moving) + len(c.controls)); err != nil {
		return nil, err
	}
	times := make([]float32, c.Frames+1)
	for frame := range times {
		times[frame] = float32(c.time(frame))
	}
	clip := &anim.Clip{Name: c.Name}
	for node, keys := range c.bones {
		if keys != nil && (keys.moves || c.lifted(node)) {
			clip.Tracks = append(clip.Tracks, c.translations(node, times))
		}
		if keys != nil && keys.turns {
			clip.Tracks = append(clip.Tracks, c.rotations(node, times))
		}
	}
	if len(clip.Tracks) == 0 { // a clip is as long as its tracks
		clip.Tracks = append(clip.Tracks, c.rotations(c.firstBone(), times))
	}
	return clip, nil
}

func (c *compiler) firstBone() int {
	order := c.skeleton.Order()
	return order[max(0, slices.IndexFunc(order, func(node int) bool { return c.skeleton.Nodes[node].Joint }))]
}

// lifted reports whether the ground offset moves a node: the armature, or without one every root.
func (c *compiler) lifted(node int) bool {
	n := &c.skeleton.Nodes[node]
	root := c.space.armature < 0 && n.Parent < 0 && (!n.Mesh || !c.skeleton.Nodes[c.firstBone()].Joint)
	return c.GroundOffset != 0 && (node == c.space.armature || root)
}

func (c *compiler) translations(node int, times []float32) anim.Track {
	track := anim.Track{Node: node, Path: anim.Translation, Times: times}
	toParent := c.into(c.skeleton.Nodes[node].Parent).Mul(c.space.Affine)
	rest := c.skeleton.Nodes[node].Rest.Translation
	if c.lifted(node) {
		rest = rest.AddScaled(toParent.Z, c.GroundOffset)
	}
	for frame := range times {
		at := rest.Add(toParent.Vector(anim.VecOf(c.bones[node].location.At(float64(frame)))))
		track.Values = append(track.Values, float32(at.X), float32(at.Y), float32(at.Z))
	}
	return track
}

func (c *compiler) rotations(node int, times []float32) anim.Track {
	track := anim.Track{Node: node, Path: anim.Rotation, Times: times}
	keys, rest := c.keysOf(node), c.skeleton.Nodes[node].Rest.Rotation
	q := rest
	for frame := range times {
		degrees := keys.angles.At(float64(frame))
		for _, layer := range keys.layers {
			degrees[layer.axis] += layer.at(float64(frame)) / rig.Degree
		}
		q = rest.Mul(rig.EulerQuat(anim.VecOf(degrees))).Unit().Near(q)
		track.Values = append(track.Values, float32(q.X), float32(q.Y), float32(q.Z), float32(q.W))
	}
	return track
}
