package gltf

import (
	"errors"
	"fmt"
	"slices"

	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// clipWriter writes animations into one pool of data.
type clipWriter struct {
	model          *neutral.Model
	root           jsontree.Value
	pool           *document.Pool
	int16Rotations bool
	sources        map[*anim.Clip]*animation
	times          map[timesKey]int // accessors of the arrays already checked and written
	animated       []bool
}

type timesKey struct {
	first *float32
	count int
}

func poolFor(doc *document.Document, clips []neutral.ExportClip) *document.Pool {
	arrays, numbers := 0, 0
	for _, clip := range clips {
		for i := range clip.Clip.Tracks {
			arrays, numbers = arrays+1, numbers+len(clip.Clip.Tracks[i].Values)
		}
	}
	pool := doc.NewPool()
	pool.Reserve(arrays, numbers)
	return pool
}

func newClipWriter(
	m *neutral.Model, doc *document.Document, clips []neutral.ExportClip, int16Rotations bool,
) *clipWriter {
	w := &clipWriter{
		model: m, root: doc.Root, pool: poolFor(doc, clips), int16Rotations: int16Rotations,
		sources: map[*anim.Clip]*animation{}, times: map[timesKey]int{}, animated: make([]bool, len(m.Skeleton.Nodes)),
	}
	source := sourceOf(m)
	for i, clip := range m.Clips {
		if source.doc == nil {
			w.sources[clip] = animationOf(doc.Root, m, i)
		} else if i < len(source.animations) {
			w.sources[clip] = &source.animations[i]
		}
	}
	return w
}

func (w *clipWriter) write(clip neutral.ExportClip) (jsontree.Value, error) {
	source := w.sources[clip.Source]
	if source == nil {
		source = &animation{}
	}
	channels, err := w.channels(clip, source)
	if err != nil {
		return jsontree.Value{}, err
	}
	samplers := newSamplerList(source.json, len(channels))
	list := make([]jsontree.Value, len(channels))
	for i := range channels {
		c := &channels[i]
		keys, err := w.writeKeys(c)
		if err != nil {
			return jsontree.Value{}, fmt.Errorf("%s: %w", w.describe(c), err)
		}
		list[i] = channelJSON(c, samplers.add(c, keys))
	}
	json, err := withEvents(source.json, clip.Clip)
	if err != nil {
		return jsontree.Value{}, fmt.Errorf("its events: %w", err)
	}
	if json.Get("name").Text() != clip.Clip.Name {
		json = json.With("name", jsontree.String(clip.Clip.Name).If(clip.Clip.Name != ""))
	}
	return json.With("channels", jsontree.Array(list...)).With("samplers", jsontree.Array(samplers.items...)), nil
}

func (w *clipWriter) describe(c *channel) string {
	if c.foreign {
		return "a channel carried from the source"
	}
	return fmt.Sprintf("the %s of %q", c.Path, w.model.Skeleton.Label(c.Node))
}

// channels pairs a clip's tracks with the source's channels, and puts the foreign ones back in their places.
func (w *clipWriter) channels(clip neutral.ExportClip, source *animation) ([]channel, error) {
	origins := make(map[int]*channel, len(source.channels))
	for i := range source.channels {
		if c := &source.channels[i]; !c.foreign {
			origins[propertyKey(c.Property())] = c
		}
	}
	channels := make([]channel, 0, len(clip.Clip.Tracks))
	seen := make(map[int]bool, len(clip.Clip.Tracks))
	for i, track := range clip.Clip.Tracks {
		to := propertyKey(track.Property())
		if err := w.check(&track, seen[to]); err != nil {
			return nil, fmt.Errorf("track %d: %w", i, err)
		}
		channels, seen[to] = append(channels, w.derive(track, origins[to])), true
	}
	for _, track := range clip.Properties {
		if c, ok := w.rekeyed(&track); ok {
			channels = append(channels, c)
		}
	}
	for i := range source.channels {
		if c := &source.channels[i]; c.foreign && clip.Properties == nil {
			channels = slices.Insert(channels, min(i, len(channels)), carry(*c, clip.Shift))
		}
	}
	if len(channels) == 0 { // glTF has no empty animation
		channels = append(channels, w.derive(stillTrack(0, w.model.Skeleton.Nodes[0].Rest, 0), nil))
	}
	return channels, nil
}

// stillTrack returns one key that leaves a node at rest.
func stillTrack(node int, rest anim.Transform, time float32) anim.Track {
	track := anim.Track{Node: node, Path: anim.Translation, Times: []float32{time}, Values: make([]float32, 3)}
	neutral.PutVec3(track.Values, rest.Translation)
	return track
}

func (w *clipWriter) check(t *anim.Track, repeated bool) error {
	nodes := w.model.Skeleton.Nodes
	switch {
	case t.Node < 0 || t.Node >= len(nodes):
		return fmt.Errorf("node %d is not one of the model's %d", t.Node, len(nodes))
	case repeated:
		return fmt.Errorf("the %s of %q has two tracks", t.Path, w.model.Skeleton.Label(t.Node))
	case len(t.Values) == 0 || len(t.Values) != t.Stored()*neutral.ValueWidth(t.Path, &nodes[t.Node]):
		return fmt.Errorf("the %s of %q has %d numbers for %d keys", t.Path, w.model.Skeleton.Label(t.Node),
			len(t.Values), len(t.Times))
	}
	return nil
}

// derive makes a track's channel, from the source's for the same property if there is one.
func (w *clipWriter) derive(track anim.Track, origin *channel) channel {
	w.animated[track.Node] = true
	c := channel{Track: track, format: floatFormat(pathShapes[track.Path])}
	unchanged := false
	if origin != nil {
		c.json, c.sampler, unchanged = origin.json, origin.sampler, slices.Equal(track.Values, origin.Values)
	}
	mayQuantize := track.Path == anim.Rotation || track.Path == anim.Weights
	if unchanged && mayQuantize && origin.format.Normalized {
		c.format = origin.format
		return c
	}
	unfit := func(x float32) bool {
		return max(x, -x) > 1+neutral.UnitSlack || unchanged && neutral.SnapInt16(x) != x
	}
	if w.int16Rotations && track.Path == anim.Rotation && !slices.ContainsFunc(track.Values, unfit) {
		c.format = document.Format{Shape: document.Vec4, Component: document.Int16, Normalized: true}
	}
	return c
}

// carry moves a foreign channel in time. Of the keys that land before 0, the last is held there.
func carry(c channel, shift float64) channel {
	if shift != 0 {
		times := neutral.Shifted(c.Times, shift)
		for i := range times {
			times[i] = max(times[i], 0)
		}
		c.Times, c.Values = neutral.OrderedKeys(times, c.Values)
	}
	return c
}

// rekeyed returns a property's channel with the track's keys. New values are floats, unless they are whole numbers.
func (w *clipWriter) rekeyed(track *neutral.PropertyTrack) (channel, bool) {
	origin, ok := track.Source.(*channel)
	if !ok || sourceOf(w.model).doc == nil {
		return propertyChannel(w.root, track)
	}
	c := *origin
	if c.format.Normalized && !slices.Equal(track.Keys.Values, c.Values) {
		c.format = floatFormat(c.format.Shape)
	}
	c.Track = track.Keys
	return c, true
}

// samplerKeys is all that a sampler means.
type samplerKeys struct {
	input, output int
	interpolation anim.Interpolation
}

func (w *clipWriter) writeKeys(c *channel) (samplerKeys, error) {
	key := timesKey{&c.Times[0], len(c.Times)}
	input, written := w.times[key]
	if !written {
		if c.Times[0] < 0 || !neutral.RisesStrictly(c.Times) || !neutral.AllFinite(c.Times) {
			return samplerKeys{}, errors.New("its times must rise, from 0 or later")
		}
		input = w.pool.Add(c.Times, floatFormat(document.Scalar), document.Times)
		w.times[key] = input
	}
	if !neutral.AllFinite(c.Values) {
		return samplerKeys{}, errors.New("a key is NaN or infinite")
	}
	return samplerKeys{input, w.pool.Add(c.Values, c.format, document.Data), c.Interpolation}, nil
}

func channelJSON(c *channel, sampler int) jsontree.Value {
	if c.json.Exists() {
		return c.json.WithInt("sampler", sampler)
	}
	to := jsontree.Object(jsontree.Int(c.Node).As("node"), jsontree.String(c.Path.String()).As("path"))
	return jsontree.Object(jsontree.Int(sampler).As("sampler"), to.As("target"))
}

var interpolationsJSON = jsontree.ArrayOf(interpolations[:], jsontree.String)

// samplerList is one animation's samplers. Channels with the same keys share one.
type samplerList struct {
	items  []jsontree.Value
	shared map[samplerKeys]int
	// reserved marks the source's slots that no channel has taken back. They are kept when the
	// animation has an extension, which may refer to them.
	reserved []bool
}

func newSamplerList(source jsontree.Value, channels int) *samplerList {
	s := &samplerList{items: make([]jsontree.Value, 0, channels), shared: make(map[samplerKeys]int, channels)}
	if source.Get("extensions").Exists() {
		s.items = slices.Clone(source.Get("samplers").Items())
		s.reserved = slices.Repeat([]bool{true}, len(s.items))
	}
	return s
}

func (s *samplerList) add(c *channel, keys samplerKeys) int {
	slot := c.json.Get("sampler").IntOr(-1)
	reclaimed := slot >= 0 && slot < len(s.reserved) && s.reserved[slot]
	plain := !slices.ContainsFunc(c.sampler.Members(), func(member jsontree.Value) bool {
		return member.Key() != "input" && member.Key() != "output" && member.Key() != "interpolation"
	})
	if index, ok := s.shared[keys]; ok && plain && !reclaimed {
		return index
	}
	json := jsontree.Object(
		jsontree.Int(keys.input).As("input"),
		interpolationsJSON.At(int(keys.interpolation)).As("interpolation").If(keys.interpolation != anim.Linear),
		jsontree.Int(keys.output).As("output"),
	)
	if !plain {
		others := c.sampler.Without("input", "output", "interpolation")
		json = jsontree.Object(slices.Concat(json.Members(), others.Members())...)
	}
	if reclaimed {
		s.items[slot], s.reserved[slot] = json, false
	} else {
		slot, s.items = len(s.items), append(s.items, json)
	}
	if plain {
		s.shared[keys] = slot
	}
	return slot
}
