package gltf

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// resolve follows a JSON pointer.
func resolve(json jsontree.Value, pointer string) jsontree.Value {
	for _, step := range strings.Split(pointer, "/")[1:] {
		if index, err := strconv.Atoi(step); err == nil && json.IsArray() {
			json = json.At(index)
		} else {
			json = json.Get(pointerEscapes.Replace(step))
		}
	}
	return json
}

// propertyKind is what glTF says of the properties whose pointers end in some way.
type propertyKind struct {
	ending      string
	owner       neutral.ObjectKind
	field       neutral.Field
	fallback    float64 // of each number
	least, most float64
}

const (
	unbounded        = math.MaxFloat32
	tiny             = 1e-6
	textureTransform = "/extensions/KHR_texture_transform"
)

// propertyKinds is searched in order. It has every default of the Khronos extensions that is not 0.
var propertyKinds = []propertyKind{
	{"/KHR_node_visibility/visible", neutral.NodeObject, neutral.Visible, 1, 0, 1},
	{"/baseColorFactor", neutral.MaterialObject, neutral.BaseColor, 1, 0, 1},
	{"/diffuseFactor", neutral.MaterialObject, neutral.BaseColor, 1, 0, 1},
	{"/emissiveFactor", neutral.MaterialObject, neutral.EmissiveColor, 0, 0, 1},
	{"/emissiveStrength", neutral.MaterialObject, neutral.EmissiveStrength, 1, 0, unbounded},
	{"/metallicFactor", neutral.MaterialObject, neutral.Metallic, 1, 0, 1},
	{"/roughnessFactor", neutral.MaterialObject, neutral.Roughness, 1, 0, 1},
	{"/normalTexture/scale", neutral.MaterialObject, neutral.NormalScale, 1, -unbounded, unbounded},
	{textureTransform + "/offset", neutral.MaterialObject, neutral.TextureOffset, 0, -unbounded, unbounded},
	{textureTransform + "/rotation", neutral.MaterialObject, neutral.TextureRotation, 0, -unbounded, unbounded},
	{"/perspective/yfov", neutral.CameraObject, neutral.FieldOfView, 1, tiny, math.Pi - tiny},
	{"/orthographic/ymag", neutral.CameraObject, neutral.HalfHeight, 1, tiny, unbounded},
	{"/znear", neutral.CameraObject, neutral.NearClip, tiny, tiny, unbounded},
	{"/zfar", neutral.CameraObject, neutral.FarClip, 1, tiny, unbounded},
	{"/color", neutral.LightObject, neutral.LightColor, 1, 0, 1},
	{"/intensity", neutral.LightObject, neutral.LightIntensity, 1, 0, unbounded},
	{"/range", neutral.LightObject, neutral.LightRange, 1, tiny, unbounded},
	{"/innerConeAngle", neutral.LightObject, neutral.InnerCone, 0, 0, math.Pi / 2},
	{"/outerConeAngle", neutral.LightObject, neutral.OuterCone, math.Pi / 4, tiny, math.Pi / 2},
	{"/scale", neutral.MaterialObject, neutral.OtherField, 1, -unbounded, unbounded},
	{"/strength", neutral.MaterialObject, neutral.OtherField, 1, 0, 1},
	{"/alphaCutoff", neutral.MaterialObject, neutral.OtherField, 0.5, 0, unbounded},
	{"/ior", neutral.MaterialObject, neutral.OtherField, 1.5, 1, unbounded},
	{"/iridescenceIor", neutral.MaterialObject, neutral.OtherField, 1.3, 1, unbounded},
	{"/iridescenceThicknessMinimum", neutral.MaterialObject, neutral.OtherField, 100, 0, unbounded},
	{"/iridescenceThicknessMaximum", neutral.MaterialObject, neutral.OtherField, 400, 0, unbounded},
	{"/specularFactor", neutral.MaterialObject, neutral.OtherField, 1, 0, 1},
	{"/specularColorFactor", neutral.MaterialObject, neutral.OtherField, 1, 0, unbounded},
	{"/glossinessFactor", neutral.MaterialObject, neutral.OtherField, 1, 0, 1},
	{"/attenuationColor", neutral.MaterialObject, neutral.OtherField, 1, 0, 1},
	{"/diffuseTransmissionColorFactor", neutral.MaterialObject, neutral.OtherField, 1, 0, 1},
	{"Factor", neutral.MaterialObject, neutral.OtherField, 0, 0, unbounded},
}

// fieldWidths has the fields that are not one number.
var fieldWidths = map[neutral.Field]int{
	neutral.BaseColor: 4, neutral.EmissiveColor: 3, neutral.LightColor: 3, neutral.TextureOffset: 2,
}

// propertyTracks returns a track for each of an animation's channels that is no part of the pose.
func propertyTracks(root jsontree.Value, a *animation) (tracks []neutral.PropertyTrack) {
	for i := range a.channels {
		if c := &a.channels[i]; c.foreign {
			tracks = append(tracks, propertyTrack(root, c))
		}
	}
	return tracks
}

func propertyTrack(root jsontree.Value, c *channel) neutral.PropertyTrack {
	target := c.json.Get("target")
	pointer := pointerOf(target)
	t := neutral.PropertyTrack{Keys: c.Track, Least: -unbounded, Most: unbounded, Source: c}
	t.Name, t.Object, t.Keys.Path = cmp.Or(pointer, target.String()), ownerOf(root, pointer), anim.Weights
	t.Discrete = c.format.Component != document.Float32 && !c.format.Normalized
	t.Rest = make([]float64, t.Keys.Width())
	if i := slices.IndexFunc(propertyKinds, func(k propertyKind) bool {
		return k.owner == t.Kind && strings.HasSuffix(pointer, k.ending) && !strings.Contains(pointer, "/extras/")
	}); i >= 0 {
		kind := &propertyKinds[i]
		t.Least, t.Most, t.Rest = kind.least, kind.most, slices.Repeat([]float64{kind.fallback}, len(t.Rest))
		if len(t.Rest) == cmp.Or(fieldWidths[kind.field], 1) {
			t.Field, t.Discrete = kind.field, kind.field == neutral.Visible
		}
	}
	if pointer != "" {
		readRestValue(resolve(root, pointer), t.Rest)
	}
	material := root.Get("materials").At(t.Index)
	switch t.Field {
	case neutral.EmissiveColor:
		t.Factor = []float64{1}
		readRestValue(resolve(material, "/extensions/KHR_materials_emissive_strength/emissiveStrength"), t.Factor)
	case neutral.EmissiveStrength:
		t.Factor = make([]float64, fieldWidths[neutral.EmissiveColor])
		readRestValue(material.Get("emissiveFactor"), t.Factor)
	case neutral.TextureOffset, neutral.TextureRotation:
		t.Slot = slotOf(pointer)
	}
	return t
}

func slotOf(pointer string) neutral.TextureSlot {
	for slot, paths := range slotPaths {
		if slices.ContainsFunc(paths, func(path string) bool {
			return strings.Contains(pointer,
				path+textureTransform)
		}) {
			return slot
		}
	}
	return neutral.OtherSlot
}

// readRestValue leaves the default where the file has no value.
func readRestValue(json jsontree.Value, rest []float64) {
	switch {
	case json.IsArray():
		for i := range rest {
			rest[i] = float64(factor(json.At(i), float32(rest[i])))
		}
	case json.Bool():
		rest[0] = 1
	case json.Exists():
		rest[0] = float64(factor(json, 0))
	}
}

// ownerOf returns the object that a pointer leads into, or the zero Object.
func ownerOf(root jsontree.Value, pointer string) neutral.Object {
	for kind, list := range objectLists {
		inside, found := strings.CutPrefix(pointer, list)
		digits, _, _ := strings.Cut(inside, "/")
		if index, err := strconv.Atoi(digits); found && err == nil && resolve(root, list+digits).Exists() {
			return neutral.Object{Kind: kind, Index: index}
		}
	}
	return neutral.Object{}
}
