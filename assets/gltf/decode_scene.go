package gltf

import (
	"maps"
	"math"
	"slices"
	"strings"

	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

const lightsExtension = "KHR_lights_punctual"

// readScene comes after the materials and the clips.
func (l *loader) readScene() neutral.Scene {
	root := l.doc.Root
	s := neutral.Scene{Extras: readExtras(root), Undrawn: l.undrawnTextures(), Unmodeled: unmodeled(root)}
	for _, json := range root.Get("cameras").Items() {
		s.Cameras = append(s.Cameras, readCamera(json))
	}
	for _, json := range root.Get("extensions").Get(lightsExtension).Get("lights").Items() {
		s.Lights = append(s.Lights, readLight(json))
	}
	for node, json := range root.Get("nodes").Items() {
		extensions := json.Get("extensions")
		if i := json.Get("camera").IntOr(-1); i >= 0 && i < len(s.Cameras) {
			s.Cameras[i].Nodes = append(s.Cameras[i].Nodes, node)
		}
		if i := extensions.Get(lightsExtension).Get("light").IntOr(-1); i >= 0 && i < len(s.Lights) {
			s.Lights[i].Nodes = append(s.Lights[i].Nodes, node)
		}
		if visible := extensions.Get("KHR_node_visibility").Get("visible"); visible.Exists() && !visible.Bool() {
			s.Invisible = append(s.Invisible, node)
		}
	}
	for i := range l.source.animations {
		s.Properties = append(s.Properties, propertyTracks(root, &l.source.animations[i]))
	}
	return s
}

// size reads a number that cannot be negative, which is fallback if it is absent or absurd.
func size(json jsontree.Value, fallback float64) float64 {
	if value, ok := json.Float(); ok && value >= 0 && value < 1e12 {
		return value
	}
	return fallback
}

func readCamera(json jsontree.Value) neutral.Camera {
	const usualView, narrowest = 0.8, 1e-6
	c, lens := neutral.Camera{Name: json.Get("name").Text()}, json.Get("perspective")
	if json.Get("type").Text() == "orthographic" {
		lens = json.Get("orthographic")
		c.HalfHeight = max(size(lens.Get("ymag"), 1), narrowest)
		c.Aspect = size(lens.Get("xmag"), 1) / c.HalfHeight
	} else {
		c.FieldOfView = min(max(size(lens.Get("yfov"), usualView), narrowest), math.Pi-narrowest)
		c.Aspect = size(lens.Get("aspectRatio"), 0)
	}
	c.Near, c.Far = size(lens.Get("znear"), 0), size(lens.Get("zfar"), 0)
	return c
}

var lightKinds = [...]string{
	neutral.PointLight: "point", neutral.DirectionalLight: "directional", neutral.SpotLight: "spot",
}

func readLight(json jsontree.Value) neutral.Light {
	color, spot := json.Get("color"), json.Get("spot")
	return neutral.Light{
		Name:      json.Get("name").Text(),
		Kind:      neutral.LightKind(max(0, slices.Index(lightKinds[:], json.Get("type").Text()))),
		Color:     anim.Vec3{X: size(color.At(0), 1), Y: size(color.At(1), 1), Z: size(color.At(2), 1)},
		Intensity: size(json.Get("intensity"), 1),
		Range:     size(json.Get("range"), 0),
		InnerCone: size(spot.Get("innerConeAngle"), 0),
		OuterCone: size(spot.Get("outerConeAngle"), math.Pi/4),
	}
}

// objectLists says where glTF keeps the objects of each kind, as JSON pointers.
var objectLists = map[neutral.ObjectKind]string{
	neutral.NodeObject: "/nodes/", neutral.MaterialObject: "/materials/", neutral.CameraObject: "/cameras/",
	neutral.ClipObject:  "/animations/",
	neutral.LightObject: "/extensions/" + lightsExtension + "/lights/",
}

func readExtras(root jsontree.Value) map[neutral.Object][]neutral.Extra {
	all := map[neutral.Object][]neutral.Extra{}
	add := func(to neutral.Object, extras jsontree.Value) {
		members := extras.Members()
		if extras.Exists() && !extras.IsObject() {
			members = []jsontree.Value{extras}
		}
		for _, member := range members {
			all[to] = append(all[to], readExtra(member))
		}
	}
	for kind, list := range objectLists {
		for i, json := range resolve(root, strings.TrimSuffix(list, "/")).Items() {
			extras := json.Get("extras")
			if kind == neutral.ClipObject {
				extras = withoutEvents(extras) // the clip has those
			}
			add(neutral.Object{Kind: kind, Index: i}, extras)
		}
	}
	for node, json := range root.Get("nodes").Items() {
		// The names of the morph targets are the mesh's own data.
		add(neutral.Object{Kind: neutral.MeshObject, Index: node},
			without(root.Get("meshes").At(json.Get("mesh").IntOr(-1)).Get("extras"), "targetNames"))
	}
	file := neutral.Object{Kind: neutral.FileObject}
	add(file, root.Get("extras"))
	add(file, without(root.Get("asset").Get("extras"), bakedKey))
	add(file, root.Get("scenes").At(root.Get("scene").IntOr(0)).Get("extras"))
	if copyright := root.Get("asset").Get("copyright"); copyright.Exists() {
		add(file, copyright)
	}
	return all
}

// without takes a member out of extras, which need not be an object.
func without(extras jsontree.Value, key string) jsontree.Value {
	if !extras.IsObject() {
		return extras
	}
	return extras.Without(key)
}

func readExtra(json jsontree.Value) neutral.Extra {
	extra, text, vector := neutral.Extra{Name: json.Key()}, json.String(), make([]float64, 3)
	number, isNumber := json.Float()
	switch {
	case text == "true":
		extra.Kind, extra.Numbers = neutral.BoolExtra, []float64{1}
	case text == "false":
		extra.Kind, extra.Numbers = neutral.BoolExtra, []float64{0}
	case isNumber && !strings.ContainsAny(text, ".eE") && math.Abs(number) <= math.MaxInt32:
		extra.Kind, extra.Numbers = neutral.IntegerExtra, []float64{number}
	case isNumber && (strings.ContainsAny(text, ".eE") || math.Abs(number) < 1<<53): // a longer one would be rounded
		extra.Kind, extra.Numbers = neutral.NumberExtra, []float64{number}
	case json.Floats(vector):
		extra.Kind, extra.Numbers = neutral.VectorExtra, vector
	case strings.HasPrefix(text, `"`):
		extra.Text = json.Text()
	default:
		extra.Text = text
	}
	return extra
}

// slotPaths says where a material may have each texture. The first that it has counts.
var slotPaths = map[neutral.TextureSlot][]string{
	neutral.BaseColorSlot: {
		"/pbrMetallicRoughness/baseColorTexture", "/extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture",
	},
	neutral.MetallicRoughnessSlot: {"/pbrMetallicRoughness/metallicRoughnessTexture"},
	neutral.NormalSlot:            {"/normalTexture"},
	neutral.OcclusionSlot:         {"/occlusionTexture"},
	neutral.EmissiveSlot:          {"/emissiveTexture"},
}

func (l *loader) undrawnTextures() map[neutral.TextureUse]*neutral.Texture {
	undrawn, root := map[neutral.TextureUse]*neutral.Texture{}, l.doc.Root
	for i, json := range root.Get("materials").Items() {
		for slot, drawn := range l.model.Materials[i].Textures() {
			for _, path := range slotPaths[neutral.TextureSlot(slot)] {
				info := resolve(json, path)
				image := l.storedImage(root.Get("textures").At(info.Get("index").IntOr(-1)))
				if drawn == nil && image >= 0 {
					undrawn[neutral.TextureUse{Material: i, Slot: neutral.TextureSlot(slot)}] = l.textureOn(info, image)
					break
				}
			}
		}
	}
	return undrawn
}

// storedImage picks the first of a texture's sources that has its data, or else the first, or else -1.
func (l *loader) storedImage(texture jsontree.Value) int {
	var images []int
	for _, path := range []string{"source", "extensions/*/source"} {
		texture.Each(path, func(source jsontree.Value) {
			if index := source.IntOr(-1); index >= 0 && index < len(l.model.Images) {
				images = append(images, index)
			}
		})
	}
	if len(images) == 0 {
		return -1
	}
	return images[max(0, slices.IndexFunc(images, func(i int) bool { return l.model.Images[i].Data != nil }))]
}

// modeledExtensions are those whose whole effect a [neutral.Model] has, or that only say how data is packed.
var modeledExtensions = []string{
	lightsExtension, "KHR_node_visibility", "KHR_animation_pointer", "KHR_materials_emissive_strength",
	"KHR_texture_transform", "KHR_texture_basisu", "EXT_texture_webp", "EXT_texture_avif",
	"KHR_mesh_quantization", "EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_draco_mesh_compression",
}

func unmodeled(root jsontree.Value) (found []string) {
	extensions := map[string]bool{}
	document.EachExtension(root, func(extension jsontree.Value) {
		if !slices.Contains(modeledExtensions, extension.Key()) {
			extensions["the extension "+extension.Key()] = true
		}
	})
	found = slices.Sorted(maps.Keys(extensions))
	for _, place := range [...]struct{ path, name string }{
		{"meshes/*/primitives/*/extras", "the extras of mesh primitives"},
		{"skins/*/extras", "the extras of skins"},
		{"textures/*/extras", "the extras of textures"},
		{"images/*/extras", "the extras of images"},
		{"samplers/*/extras", "the extras of samplers"},
		{"animations/*/channels/*/extras", "the extras of animation channels"},
		{"animations/*/samplers/*/extras", "the extras of animation samplers"},
	} {
		holdsData := func(extras jsontree.Value) bool { return without(extras, "targetNames").OmitEmpty().Exists() }
		if _, has := root.Find(place.path, holdsData); has {
			found = append(found, place.name)
		}
	}
	attributes := map[string]bool{}
	root.Each("meshes/*/primitives/*/attributes/*", func(attribute jsontree.Value) {
		// Importers work tangents out again, and the loader reads every set of joints and weights.
		name := attribute.Key()
		read := slices.Contains([]string{"POSITION", "NORMAL", "TANGENT", "TEXCOORD_0", "TEXCOORD_1", "COLOR_0"}, name)
		if !read && !strings.HasPrefix(name, "JOINTS_") && !strings.HasPrefix(name, "WEIGHTS_") {
			attributes["the vertex attribute "+name] = true
		}
	})
	return append(found, slices.Sorted(maps.Keys(attributes))...)
}
