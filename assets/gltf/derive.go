package gltf

import (
	"fmt"
	"slices"
	"strings"

	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/modelfile"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// fromFile returns the model with a source that holds all of it, as one that was edited, or is not
// from glTF, does not.
func fromFile(m *neutral.Model) (*neutral.Model, error) {
	if s := sourceOf(m); s.doc != nil && s.matches(m) {
		return m, nil
	}
	data, err := Encode(m, ownClips(m), neutral.EncodeOptions{Baked: m.Baked})
	if err != nil {
		return nil, err
	}
	return reload(m, data, neutral.SameNodes(m))
}

// WithClips returns the model with some clips in place of its own.
func WithClips(m *neutral.Model, clips ...*anim.Clip) (*neutral.Model, error) {
	exports := make([]neutral.ExportClip, len(clips))
	for i, clip := range clips {
		exports[i].Clip = clip
	}
	data, err := Encode(m, exports, neutral.EncodeOptions{})
	if err != nil {
		return nil, err
	}
	return reload(m, data, neutral.SameNodes(m))
}

// derived makes a model of an edited document. Going through its bytes leaves no removed data in it.
func derived(
	m *neutral.Model, doc *document.Document, numbers neutral.NodeMap,
) (*neutral.Model, neutral.NodeMap, error) {
	data, err := doc.GLB()
	if err != nil {
		return nil, nil, err
	}
	result, err := reload(m, data, numbers)
	if err != nil {
		return nil, nil, err
	}
	return result, numbers, nil
}

func reload(m *neutral.Model, data []byte, numbers neutral.NodeMap) (*neutral.Model, error) {
	result, err := Decode(modelfile.New(data, "", false))
	if err != nil {
		return nil, err
	}
	for i := range min(len(m.Images), len(result.Images)) {
		result.Images[i].Lost = m.Images[i].Lost
	}
	result.Path, result.Warnings, result.Inputs, result.Convention = m.Path, m.Warnings, m.Inputs, m.Convention
	for old, node := range numbers { // glTF forgets the bones that no skin lists
		if node >= 0 && m.Convention != nil && m.Skeleton.Nodes[old].Joint {
			result.Skeleton.Nodes[node].Joint = true
		}
	}
	return result, nil
}

// meshPaths lists what in the JSON serves only meshes and materials, or refers to them.
var meshPaths = []string{
	"meshes", "materials", "textures", "images", "samplers",
	"nodes/*/mesh", "nodes/*/skin", "nodes/*/weights", "nodes/*/extensions/EXT_mesh_gpu_instancing",
	"extensions/KHR_materials_variants",
	"extensions/VRM/blendShapeMaster", "extensions/VRM/materialProperties", "extensions/VRM/meta/texture",
	"extensions/VRM/firstPerson/meshAnnotations",
	"extensions/VRMC_vrm/expressions", "extensions/VRMC_vrm/firstPerson", "extensions/VRMC_vrm/meta/thumbnailImage",
}

// WithoutMeshes returns the model with no meshes, materials, images or morph tracks. Every node
// stays, and so do the skins, from which engines tell the joints.
func WithoutMeshes(m *neutral.Model) (*neutral.Model, neutral.NodeMap, error) {
	m, err := fromFile(m)
	if err != nil {
		return nil, nil, err
	}
	m = withoutChannels(m, func(c *channel) bool {
		pointer := pointerOf(c.json.Get("target"))
		return strings.HasPrefix(pointer, "/materials/") || strings.HasPrefix(pointer, "/meshes/") ||
			strings.Contains(pointer, "/weights")
	})
	clips := ownClips(m)
	for i := range clips {
		tracks := slices.DeleteFunc(slices.Clone(m.Clips[i].Tracks), func(t anim.Track) bool {
			return t.Path == anim.Weights
		})
		clips[i].Clip = keepingSpan(m.Clips[i], tracks, 0, m.Skeleton.Nodes[0].Rest)
	}
	doc, err := animatedDocument(m, clips, false)
	if err != nil {
		return nil, nil, err
	}
	doc.Root = withoutMeshJSON(doc.Root)
	document.EachExtension(doc.Root, func(extension jsontree.Value) {
		if !document.Known(extension.Key()) && strings.ContainsAny(extension.String(), "0123456789") {
			err = fmt.Errorf("the meshes cannot be removed, since the extension %.80q may refer to them; "+
				"export with them", extension.Key())
		}
	})
	if err != nil {
		return nil, nil, err
	}
	return derived(m, doc, neutral.SameNodes(m))
}

func withoutMeshJSON(root jsontree.Value) jsontree.Value {
	for _, path := range meshPaths {
		root = root.Rewrite(path, func(jsontree.Value) jsontree.Value { return jsontree.Value{} })
	}
	for _, list := range []string{"extensionsUsed", "extensionsRequired"} {
		root = root.Rewrite(list+"/*", func(name jsontree.Value) jsontree.Value {
			return name.If(name.Text() != "KHR_mesh_quantization")
		})
	}
	for _, path := range []string{"extensionsUsed", "extensionsRequired", "extensions", "nodes/*/extensions"} {
		root = root.Rewrite(path, jsontree.Value.OmitEmpty)
	}
	return root
}

// withoutChannels returns a copy that does not carry some of the source's foreign channels.
func withoutChannels(m *neutral.Model, drop func(*channel) bool) *neutral.Model {
	copied, source := *m, *sourceOf(m)
	source.animations = slices.Clone(source.animations)
	for i := range source.animations {
		a := &source.animations[i]
		a.channels = slices.DeleteFunc(slices.Clone(a.channels), func(c channel) bool { return c.foreign && drop(&c) })
	}
	copied.Source = &source
	return &copied
}

// keepingSpan makes a clip of the tracks that remain, and holds one of them for as long as the
// clip used to run. If none remains, a node is held at rest.
func keepingSpan(old *anim.Clip, tracks []anim.Track, node int, rest anim.Transform) *anim.Clip {
	start, end := old.Span()
	if len(tracks) == 0 {
		tracks = []anim.Track{stillTrack(node, rest, float32(start))}
	}
	clip := &anim.Clip{
		Name: old.Name, Tracks: tracks, StatedRate: old.StatedRate, Events: old.Events, BakedEvents: old.BakedEvents,
	}
	first, last := clip.Span()
	t := &tracks[0]
	if first > start {
		t.Times, t.Values = slices.Concat([]float32{float32(start)}, t.Times), held(t, true)
	}
	if last < end {
		t.Times, t.Values = slices.Concat(t.Times, []float32{float32(end)}), held(t, false)
	}
	return clip
}

// held returns a track's values with the first or the last key repeated, and no slope between the two.
func held(t *anim.Track, first bool) []float32 {
	size, width := len(t.Values)/len(t.Times), t.Width()
	values, pair := slices.Concat(t.Values, t.Values[len(t.Values)-size:]), len(t.Values)-size
	if first {
		values, pair = slices.Concat(t.Values[:size], t.Values), 0
	}
	if t.Interpolation == anim.CubicSpline {
		clear(values[pair+size-width : pair+size+width])
	}
	return values
}
