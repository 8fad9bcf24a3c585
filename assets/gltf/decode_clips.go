package gltf

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// animation is a clip with all that the file says about it.
type animation struct {
	json     jsontree.Value
	channels []channel
}

// channel is a track with the JSON that it came from.
type channel struct {
	anim.Track
	// foreign is set when it animates something other than a node's pose, so Node and Path mean nothing.
	foreign       bool
	json, sampler jsontree.Value
	format        document.Format // of its values in the file
}

// propertyKey is a number, since maps are several times as quick with one.
func propertyKey(p anim.Property) int { return p.Node*len(pathShapes) + int(p.Path) }

var (
	pathShapes = [...]document.Shape{
		anim.Translation: document.Vec3, anim.Rotation: document.Vec4, anim.Scale: document.Vec3,
		anim.Weights: document.Scalar,
	}
	interpolations = [...]string{anim.Linear: "LINEAR", anim.Step: "STEP", anim.CubicSpline: "CUBICSPLINE"}
)

func (l *loader) readClips(nodes []anim.Node) error {
	for i, json := range l.doc.Root.Get("animations").Items() {
		place := describe(l.doc.Root, "animations", i)
		source, err := l.readAnimation(json, place, nodes)
		if err != nil {
			return fmt.Errorf("%s: %w", place, err)
		}
		clip := &anim.Clip{Name: json.Get("name").Text(), Tracks: make([]anim.Track, 0, len(source.channels))}
		clip.Events = eventsIn(json.Get("extras"), neutral.EventsExtra)
		clip.BakedEvents = eventsIn(json.Get("extras"), neutral.BakedEventsExtra)
		for c := range source.channels {
			if !source.channels[c].foreign {
				clip.Tracks = append(clip.Tracks, source.channels[c].Track)
			}
		}
		l.model.Clips = append(l.model.Clips, clip)
		l.source.animations = append(l.source.animations, source)
	}
	return nil
}

// finishClips gives the channels the keys that the model was left with.
func (l *loader) finishClips() {
	for i, clip := range l.model.Clips {
		channels, tracks, properties := l.source.animations[i].channels, clip.Tracks, l.model.Scene.Tracks(i)
		for j := range channels {
			c := &channels[j]
			if c.foreign {
				c.Times, c.Values, properties = properties[0].Keys.Times, properties[0].Keys.Values, properties[1:]
				continue
			}
			if c.Path == anim.Rotation && !sameValues(c.Values, tracks[0].Values) {
				c.format = floatFormat(c.format.Shape)
			}
			c.Track, tracks = tracks[0], tracks[1:]
		}
		l.model.Clips[i] = spanningAll(clip, channels, l.model.Skeleton.Nodes[0].Rest)
	}
}

// spanningAll makes a clip last as long as its foreign channels too, as it does in a player.
func spanningAll(clip *anim.Clip, channels []channel, firstRest anim.Transform) *anim.Clip {
	if len(channels) == len(clip.Tracks) {
		return clip
	}
	whole := &anim.Clip{Name: clip.Name, Events: clip.Events, BakedEvents: clip.BakedEvents}
	for i := range channels {
		whole.Tracks = append(whole.Tracks, channels[i].Track)
	}
	return keepingSpan(whole, clip.Tracks, 0, firstRest)
}

func (l *loader) readAnimation(json jsontree.Value, place string, nodes []anim.Node) (animation, error) {
	list := json.Get("channels").Items()
	a := animation{json, make([]channel, 0, len(list))}
	found := make(map[int]int, len(list))
	for i := range list {
		c, keys, err := l.readChannel(list[i], json.Get("samplers"), nodes)
		if err == nil && keys > 0 {
			err = l.readKeys(&c)
		}
		if err != nil {
			return a, fmt.Errorf("channel %d: %w", i, err)
		}
		if to := list[i].Get("target"); c.foreign && !to.Get("extensions").Exists() {
			l.model.Warn("A channel of %s has the target %.80s, which is no node's translation, rotation, scale or "+
				"weights, so it is not played.", place, to)
		}
		earlier, repeated := found[propertyKey(c.Property())]
		switch {
		case len(c.Times) == 0:
			l.model.Warn("Channels of %s that have no keys, or no morph targets to move, were dropped.", place)
		case repeated && !c.foreign:
			l.model.Warn("Where %s animates the same thing twice, the last channel was kept.", place)
			a.channels[earlier] = c
		default:
			if !c.foreign {
				found[propertyKey(c.Property())] = len(a.channels)
			}
			a.channels = append(a.channels, c)
		}
	}
	return a, nil
}

// readChannel reads all of a channel but its keys, and counts those. One that can have no effect has none.
func (l *loader) readChannel(json, samplers jsontree.Value, nodes []anim.Node) (c channel, keys int, err error) {
	c.json, c.sampler = json, samplers.At(json.Get("sampler").IntOr(-1))
	if !c.sampler.IsObject() {
		return c, 0, fmt.Errorf("its sampler is not one of the animation's %d; export it again", samplers.Len())
	}
	if name := c.sampler.Get("interpolation"); name.Exists() {
		index := slices.Index(interpolations[:], name.Text())
		if index < 0 {
			return c, 0, fmt.Errorf("the interpolation %.30s is not LINEAR, STEP or CUBICSPLINE; export it again", name)
		}
		c.Interpolation = anim.Interpolation(index)
	}
	to, known := readTarget(json.Get("target"), len(nodes))
	c.Node, c.Path, c.foreign = to.Node, to.Path, !known
	if len(nodes) == 0 || known && neutral.ValueWidth(c.Path, &nodes[c.Node]) == 0 {
		return c, 0, nil
	}
	keys, err = l.countKeys(&c, nodes)
	return c, keys, err
}

// countKeys checks that a channel has a value for each of its times, and sets its format.
func (l *loader) countKeys(c *channel, nodes []anim.Node) (int, error) {
	input, err := l.accessor(c.sampler.Get("input"), document.Scalar)
	if err != nil || l.doc.Accessor(input).Count == 0 {
		return 0, err
	}
	var shapes []document.Shape
	if !c.foreign {
		shapes = pathShapes[c.Path : c.Path+1]
	}
	output, err := l.accessor(c.sampler.Get("output"), shapes...)
	if err != nil {
		return 0, err
	}
	values, keys := l.doc.Accessor(output), l.doc.Accessor(input).Count
	stored, numbers := keys, values.Count*values.Shape.Width()
	c.format = values.Format
	if c.Interpolation == anim.CubicSpline {
		stored *= 3
	}
	if need := stored * neutral.ValueWidth(c.Path, &nodes[c.Node]); !c.foreign && numbers != need {
		return 0, fmt.Errorf("its %d keys need %d numbers and have %d; export it again", keys, need, numbers)
	}
	if numbers == 0 || values.Count%stored != 0 {
		return 0, errors.New("it does not have the same number of values for each key; export it again")
	}
	return keys, nil
}

func (l *loader) readKeys(c *channel) (err error) {
	// Keys count for each channel that shares them, since repairing or playing it can copy them.
	input, output := c.sampler.Get("input"), c.sampler.Get("output")
	if err := l.file.Spend(l.numbers(input)+l.numbers(output), 4); err != nil {
		return err
	}
	if c.Times, err = l.read(input); err == nil {
		c.Values, err = l.read(output)
	}
	return err
}

// pointerOf returns the KHR_animation_pointer of a channel's target, or "".
func pointerOf(target jsontree.Value) string {
	return target.Get("extensions").Get("KHR_animation_pointer").Get("pointer").Text()
}

func readTarget(json jsontree.Value, nodeCount int) (anim.Property, bool) {
	node, name := json.Get("node").IntOr(-1), json.Get("path").Text()
	if name == "pointer" {
		node, name = splitNodePointer(pointerOf(json))
	}
	for path := range anim.Path(len(pathShapes)) {
		if name == path.String() && node >= 0 && node < nodeCount {
			return anim.Property{Node: node, Path: path}, true
		}
	}
	return anim.Property{}, false
}

// splitNodePointer splits "/nodes/3/rotation" into 3 and "rotation". The index is -1 if it points elsewhere.
func splitNodePointer(pointer string) (index int, rest string) {
	inside, ok := strings.CutPrefix(pointer, "/nodes/")
	digits, rest, _ := strings.Cut(inside, "/")
	index, err := strconv.Atoi(digits)
	if !ok || err != nil {
		return -1, ""
	}
	return index, rest
}
