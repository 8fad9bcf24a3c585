package fbx_test

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/assets"
	"sinew/assets/fbx/internal/record"
	"sinew/assets/neutral"
	"sinew/bake"
	"sinew/solver/anim"
	"sinew/solver/testenv"
)

const ktx2 = "\xabKTX 20\xbb\r\n\x1a\n and the rest"

// studioJSON has a lit and filmed triangle, and a clip of 1 s that animates a property of everything.
const studioJSON = `{"asset": {"version": "2.0", "copyright": "Ann"},
"extensionsUsed": ["KHR_lights_punctual", "KHR_animation_pointer", "KHR_node_visibility", "KHR_texture_basisu",
	"KHR_materials_sheen", "KHR_materials_emissive_strength", "KHR_texture_transform"],
"extensions": {"KHR_lights_punctual": {"lights": [
	{"name": "Torch", "type": "spot", "color": [1, 0.5, 0], "intensity": 3, "spot": {"outerConeAngle": 0.5}}]}},
"scenes": [{"nodes": [0]}],
"nodes": [
	{"name": "Stage", "children": [1, 2, 3, 4]},
	{"name": "Prop", "mesh": 0, "extras": {"health": 7, "mass": 1.5, "boss": true, "tag": "crate", "socket": [1, 2, 3],
		"loot": {"gold": 5}, "Lcl Scaling": "mine"}},
	{"name": "Eye", "camera": 0, "translation": [0, 1, 5]},
	{"name": "Hand", "translation": [2, 0, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}},
	{"name": "Secret", "mesh": 0, "extensions": {"KHR_node_visibility": {"visible": false}}}],
"cameras": [{"name": "Lens", "type": "perspective",
	"perspective": {"yfov": 0.6, "aspectRatio": 1.5, "znear": 0.5, "zfar": 80}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 6}, "material": 0}]}],
"materials": [{"name": "Paint", "extras": {"surface": "wood"}, "normalTexture": {"index": 1},
	"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
	"extensions": {"KHR_materials_sheen": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4}}}],
"textures": [{"extensions": {"KHR_texture_basisu": {"source": 0}}}, {"source": 1}],
"images": [{"name": "paint", "uri": "data:image/ktx2;base64,KTX"}, {"uri": "maps/old%20bumps.png"}],
"animations": [{"name": "Show", "extras": {"speed": 2}, "channels": [CHANNELS], "samplers": [
	{"input": 1, "output": 2}, {"input": 1, "output": 3}, {"input": 1, "output": 4, "interpolation": "STEP"},
	{"input": 1, "output": 5}]}],
"accessors": [
	{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
	{"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR"},
	{"bufferView": 0, "componentType": 5126, "count": 2, "type": "VEC3"},
	{"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 2, "type": "SCALAR"},
	{"bufferView": 0, "byteOffset": 52, "componentType": 5121, "count": 2, "type": "SCALAR"},
	{"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "VEC2"},
	{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}],
"bufferViews": [{"buffer": 0, "byteLength": 56}],
"buffers": [{"byteLength": 56, "uri": "data:application/octet-stream;base64,DATA"}]}`

func studio(t *testing.T, replacements ...string) *neutral.Model {
	t.Helper()
	var channels []string
	for sampler, pointers := range [][]string{
		{"/materials/0/emissiveFactor", "/materials/0/extensions/KHR_materials_sheen/sheenColorFactor"},
		{"/cameras/0/perspective/yfov", "/extensions/KHR_lights_punctual/lights/0/intensity"},
		{"/nodes/0/extensions/KHR_node_visibility/visible"},
		{"/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset"},
	} {
		for _, pointer := range pointers {
			channels = append(channels, fmt.Sprintf(`{"sampler": %d, "target": {"path": "pointer",
				"extensions": {"KHR_animation_pointer": {"pointer": %q}}}}`, sampler, pointer))
		}
	}
	data := must(binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0.6, 0.3}))
	text := strings.NewReplacer(append(replacements, "CHANNELS", strings.Join(channels, ","),
		"KTX", base64.StdEncoding.EncodeToString([]byte(ktx2)),
		"DATA", base64.StdEncoding.EncodeToString(append(data, 1, 0, 0, 0)))...).Replace(studioJSON)
	return must(assets.Decode([]byte(text), filepath.Join(t.TempDir(), "studio.gltf")))
}

func bakeFBX(t *testing.T, model *neutral.Model, edit func(o *bake.Options)) (*bake.Result, error) {
	options := bake.OptionsFor(nil)
	options.Format = bake.FBX
	edit(&options)
	return bake.Bake(t.Context(), model, nil, options)
}

func unchanged(*bake.Options) {}

// parsed is a file's records.
type parsed struct{ *record.Record }

func (f parsed) object(kind, name string) *record.Record {
	for _, object := range f.Child("Objects").Children {
		if object.Name == kind && strings.HasPrefix(object.Text(1), name+"\x00") {
			return object
		}
	}
	return &record.Record{}
}

func propertyOf(object *record.Record, name string) *record.Record {
	for _, p := range object.Child("Properties70").Children {
		if p.Text(0) == name {
			return p
		}
	}
	return &record.Record{}
}

// driver returns the object that is connected to a property of another.
func (f parsed) driver(object *record.Record, property string) *record.Record {
	for _, c := range f.Child("Connections").Children {
		for _, other := range f.Child("Objects").Children {
			if c.Text(3) == property && record.Number[int64](c, 2) == record.Number[int64](object, 0) &&
				record.Number[int64](c, 1) == record.Number[int64](other, 0) && other.Name != "Texture" {
				return other
			}
		}
	}
	return &record.Record{}
}

func TestPropertiesAreWrittenAndAnimated(t *testing.T) {
	f := parsed{must(record.Decode(must(bakeFBX(t, studio(t), unchanged)).Files[0].Data))}
	focal := func(view float64) float64 { return 12 / math.Tan(view/2) }
	for _, c := range []struct {
		kind, name, property, component string
		rest, first, last               float64
	}{
		{"Material", "Paint", "EmissiveColor", "X", 0, 0, 1},
		{"Material", "Paint", "EmissiveFactor", "", 4, 0, 0},
		{"Texture", "Paint_DiffuseColor", "Translation", "Y", 0, -1, -0.3},
		{"NodeAttribute", "Lens", "FocalLength", "FocalLength", focal(0.6), focal(0.6), focal(0.3)},
		{"NodeAttribute", "Lens", "FarPlane", "", 80, 0, 0},
		{"NodeAttribute", "Torch", "Intensity", "Intensity", 300, 60, 30},
		{"NodeAttribute", "Torch", "OuterAngle", "", 180 / math.Pi, 0, 0},
		{"Model", "Prop", "Visibility", "Visibility", 1, 1, 0},
		{"Model", "Secret", "Visibility", "Visibility", 0, 0, 0},
		{"Model", "Prop", "mass", "", 1.5, 0, 0},
	} {
		object := f.object(c.kind, c.name)
		p := propertyOf(object, c.property)
		if got := record.Number[float64](p, 4); p.Name == "" || math.Abs(got-c.rest) > 1e-4 {
			t.Errorf("%s of %s is %g, want %g", c.property, c.name, got, c.rest)
		}
		if c.component == "" {
			continue
		}
		v := record.Elements[float32](f.driver(f.driver(object, c.property), "d|"+c.component).Child("KeyValueFloat"))
		if len(v) < 2 || math.Abs(float64(v[0])-c.first) > 1e-4 || math.Abs(float64(v[len(v)-1])-c.last) > 1e-4 {
			t.Errorf("%s of %s has the keys %v, want from %g to %g", c.property, c.name, v, c.first, c.last)
		}
	}
	if got := propertyOf(f.Child("Documents").Child("Document"), "copyright").Text(4); got != "Ann" {
		t.Errorf("the copyright is %q", got)
	}
	if got := record.Number[int32](propertyOf(f.object("AnimationStack", "Show"), "speed"), 4); got != 2 {
		t.Errorf("the take's speed is %d", got)
	}
}

func TestTexturesThatAreNotDrawnAreStillWritten(t *testing.T) {
	data := must(bakeFBX(t, studio(t), unchanged)).Files[0].Data
	f := parsed{must(record.Decode(data))}
	if got := f.object("Texture", "Paint_DiffuseColor").Child("FileName").Text(0); got != "paint.ktx2" ||
		!strings.Contains(string(data), ktx2) {
		t.Errorf("the KTX2 texture is %q", got)
	}
	missing := f.object("Video", "old bumps.png")
	got := missing.Child("RelativeFilename").Text(0)
	if got != "maps/old bumps.png" || missing.Child("Content").Name != "" {
		t.Errorf("the missing texture is %q, or has content", got)
	}
}

func TestWhatFBXCannotHoldIsListed(t *testing.T) {
	warnings := must(bakeFBX(t, studio(t), unchanged)).Report.Warnings
	wanted := []string{"paint.ktx2", "the extension KHR_materials_sheen", "sheenColorFactor"}
	if !slices.EqualFunc(warnings, wanted, strings.Contains) {
		t.Errorf("the warnings are %q, want one for each of %q", warnings, wanted)
	}
}

func TestMaterialSettingsThatFBXLacksAreListed(t *testing.T) {
	for want, edit := range map[string][]string{
		"double-sided":    {`"name": "Paint"`, `"name": "Paint", "doubleSided": true`},
		"alpha cutoff":    {`"name": "Paint"`, `"name": "Paint", "alphaMode": "MASK"`},
		"occlusion":       {`"name": "Paint"`, `"name": "Paint", "occlusionTexture": {"index": 1}`},
		"point filtering": {`{"source": 1}]`, `{"source": 1, "sampler": 0}], "samplers": [{"magFilter": 9728}]`},
		"mirrored":        {`{"source": 1}]`, `{"source": 1, "sampler": 0}], "samplers": [{"wrapS": 33648}]`},
	} {
		warnings := must(bakeFBX(t, studio(t, edit...), unchanged)).Report.Warnings
		if !strings.Contains(strings.Join(warnings, "\n"), want) {
			t.Errorf("no warning says %q: %q", want, warnings)
		}
	}
}

func TestACharacterIsNeverWrittenWithoutItsMesh(t *testing.T) {
	model := studio(t, `"material": 0`, `"material": 0, "mode": 0`)
	_, err := bakeFBX(t, model, unchanged)
	if err == nil || !strings.Contains(err.Error(), "no faces") || !strings.Contains(err.Error(), "--no-mesh") {
		t.Errorf("the error is %v", err)
	}
	if _, err := bakeFBX(t, model, func(o *bake.Options) { o.NoMesh = true }); err != nil {
		t.Errorf("following the advice gave %v", err)
	}
}

// studioFile writes the studio for an importer.
func studioFile(t *testing.T, tool, profile string) string {
	testenv.Tool(t, tool)
	path := filepath.Join(t.TempDir(), "studio.fbx")
	if err := must(bakeFBX(t, studio(t), func(o *bake.Options) { o.Profile = profile })).Write(path, ""); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBlenderImportsCamerasLightsAndExtras(t *testing.T) {
	type aimed struct{ At, Forward, Up anim.Vec3 }
	for _, profile := range []string{"gltf", "unreal"} {
		path := studioFile(t, "blender", profile)
		run(t, "blender", "-b", "--factory-startup", "--python-exit-code", "1",
			"-P", "testdata/scene.py", "--", path, path+".json")
		var seen struct {
			Camera, Light   aimed
			Numbers         map[string]float64
			Extras, Surface string
			Hidden          []string
		}
		if err := json.Unmarshal(must(os.ReadFile(path+".json")), &seen); err != nil {
			t.Fatal(err)
		}
		for at, got := range map[anim.Vec3]aimed{vec(0, 1, 5): seen.Camera, vec(2, 0, 0): seen.Light} {
			if got.At.Dist(at) > 1e-4 || got.Forward.Dist(vec(0, 0, -1)) > 1e-4 || got.Up.Dist(vec(0, 1, 0)) > 1e-4 {
				t.Errorf("%s: what should face -Z from %v is %+v", profile, at, got)
			}
		}
		numbers := map[string]float64{"view": 0.6, "lastView": 0.3, "near": 0.5, "far": 80, "cone": 1, "green": 0.5}
		for name, want := range numbers {
			if got := seen.Numbers[name]; math.Abs(got-want) > 1e-3 {
				t.Errorf("%s: %s is %g, want %g", profile, name, got, want)
			}
		}
		const extras = `{"boss": 1, "extras_Lcl Scaling": "mine", "health": 7, "loot": "{\"gold\":5}", "mass": 1.5, ` +
			`"socket": [1.0, 2.0, 3.0], "tag": "crate"}`
		if seen.Extras != extras || seen.Surface != "wood" || !slices.Equal(seen.Hidden, []string{"Secret"}) {
			t.Errorf("%s: the extras are %s and %q, and %q are hidden", profile, seen.Extras, seen.Surface, seen.Hidden)
		}
	}
}

func TestAssimpImportsCamerasAndLights(t *testing.T) {
	path := studioFile(t, "assimp", "gltf")
	run(t, "assimp", "export", path, path+".json", "-fassjson")
	var seen struct {
		Cameras []struct{ HorizontalFOV, Aspect float64 }
		Lights  []struct{ AngleOuterCone float64 }
	}
	if err := json.Unmarshal(must(os.ReadFile(path+".json")), &seen); err != nil {
		t.Fatal(err)
	}
	if len(seen.Cameras) != 1 || len(seen.Lights) != 1 {
		t.Fatalf("assimp has %+v", seen)
	}
	across := 2 * math.Atan(1.5*math.Tan(0.3))
	if c := seen.Cameras[0]; math.Abs(c.HorizontalFOV-across) > 1e-4 || c.Aspect != 1.5 ||
		math.Abs(seen.Lights[0].AngleOuterCone-1) > 1e-4 {
		t.Errorf("assimp has %+v", seen)
	}
}
