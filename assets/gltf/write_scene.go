package gltf

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"slices"
	"strconv"
	"strings"
)

const (
	visiblePointer  = "/extensions/KHR_node_visibility/visible"
	strengthPointer = "/extensions/KHR_materials_emissive_strength/emissiveStrength"
)

// writeScene writes the [neutral.Scene] of a model that has no glTF source.
func (w *writer) writeScene() {
	s := &w.model.Scene
	w.set("cameras", jsontree.ArrayOf(s.Cameras, cameraJSON))
	for i, camera := range s.Cameras {
		for _, node := range camera.Nodes {
			w.putNode(node, "/camera", jsontree.Int(i))
		}
	}
	if len(s.Lights) > 0 {
		w.put("/extensions/"+lightsExtension+"/lights", jsontree.ArrayOf(s.Lights, lightJSON))
	}
	for i, light := range s.Lights {
		for _, node := range light.Nodes {
			w.putNode(node, "/extensions/"+lightsExtension+"/light", jsontree.Int(i))
		}
	}
	for _, node := range s.Invisible {
		w.putNode(node, visiblePointer, jsontree.Bool(false))
	}
	for _, part := range w.model.Parts {
		skeleton := w.model.Skeleton // a hidden root is outside the scene, and hiding a parent would hide more
		if part.Hidden && skeleton.Nodes[part.Node].Parent >= 0 && len(skeleton.Children(part.Node)) == 0 {
			w.putNode(part.Node, visiblePointer, jsontree.Bool(false))
		}
	}
	w.writeExtras()
	for _, tracks := range s.Properties {
		for i := range tracks {
			w.writeRestValue(&tracks[i])
		}
	}
}

func (w *writer) putNode(node int, pointer string, value jsontree.Value) {
	w.put(fmt.Sprint("/nodes/", node, pointer), value)
}

// put sets the value at a JSON pointer, and declares the extensions on the way there.
func (w *writer) put(pointer string, value jsontree.Value) {
	keys := strings.Split(pointer, "/")[1:]
	for i, key := range keys[1:] {
		if keys[i] == "extensions" {
			w.extension(key)
		}
	}
	w.doc.Root = withValue(w.doc.Root, keys, value)
}

// withValue makes the objects that are missing on the way to a value. It adds to no array.
func withValue(json jsontree.Value, keys []string, value jsontree.Value) jsontree.Value {
	if len(keys) == 0 {
		return value
	}
	index, err := strconv.Atoi(keys[0])
	if err != nil {
		return json.With(keys[0], withValue(json.Get(keys[0]), keys[1:], value))
	}
	if index < 0 || index >= json.Len() {
		return json
	}
	items := json.Items() // in place, since this writer made them all
	items[index] = withValue(items[index], keys[1:], value)
	return json
}

func cameraJSON(c neutral.Camera) jsontree.Value {
	const nearest, farthest = 1e-6, 1e9 // glTF has no perspective from 0, and no endless orthographic view
	kind, lens := "perspective", jsontree.Object(
		jsontree.Float(c.FieldOfView).As("yfov"),
		jsontree.Float(c.Aspect).As("aspectRatio").If(c.Aspect > 0),
		jsontree.Float(max(c.Near, nearest)).As("znear"),
		jsontree.Float(c.Far).As("zfar").If(c.Far > 0),
	)
	if c.FieldOfView == 0 {
		kind, lens = "orthographic", jsontree.Object(
			jsontree.Float(c.HalfHeight*cmp.Or(c.Aspect, 1)).As("xmag"),
			jsontree.Float(c.HalfHeight).As("ymag"),
			jsontree.Float(c.Near).As("znear"),
			jsontree.Float(cmp.Or(c.Far, farthest)).As("zfar"),
		)
	}
	return jsontree.Object(named(c.Name), jsontree.String(kind).As("type"), lens.As(kind))
}

func lightJSON(l neutral.Light) jsontree.Value {
	cone := jsontree.Object(
		jsontree.Float(l.InnerCone).As("innerConeAngle"), jsontree.Float(l.OuterCone).As("outerConeAngle"),
	)
	return jsontree.Object(
		named(l.Name),
		jsontree.String(lightKinds[l.Kind]).As("type"),
		vecJSON(l.Color).As("color"),
		jsontree.Float(l.Intensity).As("intensity"),
		jsontree.Float(l.Range).As("range").If(l.Range > 0),
		cone.As("spot").If(l.Kind == neutral.SpotLight),
	)
}

// writeExtras leaves out the clips', which go with their animations.
func (w *writer) writeExtras() {
	all := w.model.Scene.Extras
	order := func(a, b neutral.Object) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), a.Index-b.Index) }
	for _, object := range slices.SortedFunc(maps.Keys(all), order) {
		pointer := "/extras"
		switch object.Kind {
		case neutral.FileObject:
		case neutral.ClipObject, neutral.OtherObject:
			continue
		case neutral.MeshObject:
			pointer = fmt.Sprint("/meshes/", w.doc.Root.Get("nodes").At(object.Index).Get("mesh").IntOr(-1), pointer)
		default:
			pointer = fmt.Sprint(objectLists[object.Kind], object.Index, pointer)
		}
		w.put(pointer, withExtras(resolve(w.doc.Root, pointer), all[object]))
	}
}

func withExtras(json jsontree.Value, extras []neutral.Extra) jsontree.Value {
	for _, extra := range extras {
		quoted := jsontree.String(extra.Name).String()
		json = json.With(quoted[1:len(quoted)-1], extraJSON(extra))
	}
	return json
}

func extraJSON(extra neutral.Extra) jsontree.Value {
	switch extra.Kind {
	case neutral.BoolExtra:
		return jsontree.Bool(extra.Numbers[0] != 0)
	case neutral.IntegerExtra:
		return jsontree.Int(int(extra.Numbers[0]))
	case neutral.NumberExtra:
		json, _ := jsontree.Parse(strconv.FormatFloat(extra.Numbers[0], 'e', -1, 64)) // never read as an integer
		return json
	case neutral.VectorExtra:
		return jsontree.Floats(extra.Numbers...)
	default:
		return jsontree.String(extra.Text)
	}
}

// fieldPointers says where glTF keeps each field, within its object.
var fieldPointers = map[neutral.Field]string{
	neutral.Visible:          visiblePointer,
	neutral.BaseColor:        "/pbrMetallicRoughness/baseColorFactor",
	neutral.EmissiveColor:    "/emissiveFactor",
	neutral.EmissiveStrength: strengthPointer,
	neutral.Metallic:         "/pbrMetallicRoughness/metallicFactor",
	neutral.Roughness:        "/pbrMetallicRoughness/roughnessFactor",
	neutral.NormalScale:      "/normalTexture/scale",
	neutral.TextureOffset:    textureTransform + "/offset",
	neutral.TextureRotation:  textureTransform + "/rotation",
	neutral.FieldOfView:      "/perspective/yfov",
	neutral.HalfHeight:       "/orthographic/ymag",
	neutral.NearClip:         "/znear",
	neutral.FarClip:          "/zfar",
	neutral.LightColor:       "/color",
	neutral.LightIntensity:   "/intensity",
	neutral.LightRange:       "/range",
	neutral.InnerCone:        "/spot/innerConeAngle",
	neutral.OuterCone:        "/spot/outerConeAngle",
}

// pointerTo returns the JSON pointer of a property, or "" if the document has nothing for it to move.
func pointerTo(root jsontree.Value, p neutral.Property) string {
	owner, field := fmt.Sprint(objectLists[p.Kind], p.Index), fieldPointers[p.Field]
	switch p.Field {
	case neutral.TextureOffset, neutral.TextureRotation:
		if p.Slot == neutral.OtherSlot {
			return ""
		}
		owner += slotPaths[p.Slot][0]
	case neutral.NearClip, neutral.FarClip:
		owner += "/" + resolve(root, owner+"/type").Text()
	case neutral.NormalScale, neutral.FieldOfView, neutral.HalfHeight, neutral.InnerCone, neutral.OuterCone:
		owner, field = owner+path.Dir(field), "/"+path.Base(field)
	}
	if field == "" || !resolve(root, owner).Exists() {
		return ""
	}
	return owner + field
}

// writeRestValue makes what a track points at exist.
func (w *writer) writeRestValue(t *neutral.PropertyTrack) {
	pointer := pointerTo(w.doc.Root, t.Property)
	if pointer == "" {
		return
	}
	w.extension("KHR_animation_pointer")
	material := fmt.Sprint(objectLists[neutral.MaterialObject], t.Index)
	switch t.Field {
	case neutral.Visible:
		w.put(pointer, jsontree.Bool(t.Rest[0] != 0))
		return
	case neutral.EmissiveColor:
		w.put(material+strengthPointer, numbersJSON(t.Factor))
	case neutral.EmissiveStrength:
		w.put(material+fieldPointers[neutral.EmissiveColor], numbersJSON(t.Factor))
	}
	w.put(pointer, numbersJSON(t.Rest))
}

func numbersJSON(numbers []float64) jsontree.Value {
	if len(numbers) == 1 {
		return jsontree.Float(numbers[0])
	}
	return jsontree.Floats(numbers...).OmitEmpty()
}

// propertyChannel returns the channel of a track that has no glTF source, unless it moves nothing.
func propertyChannel(root jsontree.Value, t *neutral.PropertyTrack) (channel, bool) {
	pointer := pointerTo(root, t.Property)
	if pointer == "" {
		return channel{}, false
	}
	c := channel{Track: t.Keys, foreign: true, format: floatFormat(document.Scalar + document.Shape(t.Keys.Width()-1))}
	if t.Field == neutral.Visible {
		c.format.Component = document.Uint8
	}
	c.json = withValue(
		jsontree.Object(jsontree.Object(jsontree.String("pointer").As("path")).As("target")),
		[]string{"target", "extensions", "KHR_animation_pointer", "pointer"}, jsontree.String(pointer),
	)
	return c, true
}

// animationOf stands for the source of one of the clips of a model that has no glTF source.
func animationOf(root jsontree.Value, m *neutral.Model, clip int) *animation {
	extras := m.Scene.Extras[neutral.Object{Kind: neutral.ClipObject, Index: clip}]
	a := &animation{json: jsontree.Object(withExtras(jsontree.Value{}, extras).As("extras"))}
	for _, track := range m.Clips[clip].Tracks {
		a.channels = append(a.channels, channel{Track: track})
	}
	for _, track := range m.Scene.Tracks(clip) {
		if c, ok := propertyChannel(root, &track); ok {
			a.channels = append(a.channels, c)
		}
	}
	return a
}
