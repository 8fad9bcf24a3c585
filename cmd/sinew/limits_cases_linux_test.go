package main

import (
	"fmt"
	"strings"
)

// refusal is files of which the first must be refused, with a message.
type refusal struct {
	name, message string
	files         []madeFile
}

func refused(name, message string, files ...madeFile) refusal { return refusal{name, message, files} }

// large is nearly the limit on bytes, so that reading the data and unpacking it would pass the cap.
const large = 510 * mib

const (
	position = `{"attributes":{"POSITION":0}}`
	indexed  = `{"attributes":{"POSITION":0},"indices":1}`
)

func points(count int) string  { return accessor(float32s, count, "VEC3") }
func scalars(count int) string { return accessor(float32s, count, "SCALAR") }

func pastByteLimits() []refusal {
	const together = "may have 512 MiB in all"
	return []refusal{
		refused("a GLB", together, sparseGLB(513*mib, `"nodes":[{}]`)),
		refused("a glTF of 100 GiB", together, gltfOf(hole(100<<30))),
		refused("two buffers", together, gltfOf(once(`"buffers":[{"uri":"a.bin"},{"uri":"b.bin"}]`)), fileOf("a.bin", hole(large)), fileOf("b.bin", hole(large))),
		refused("a GLB and an image", together, sparseGLB(large, `"images":[{"uri":"a.png"}]`), fileOf("a.png", hole(large))),
		refused("an image in another case", together, gltfOf(once(`"images":[{"uri":"A.PNG"}]`)), fileOf("a.png", hole(513*mib))),
		refused("JSON", "the limit is 256 MiB", gltfOf(hole(large))),
		refused("a GLB's JSON", "the limit is 256 MiB", fileOf("a.glb", once("glTF"), words(2, large+20, large), once("JSON{"), hole(large))),
		refused("UTF-16", "save it as UTF-8", fileOf("a.gltf", once("\xff\xfe{\x00"), hole(255*mib))),
		refused("Windows-1252", "save it as UTF-8", gltfOf(hole(255*mib), once("\xe9"))),
		refused("values", "the limit is 5000000", listing(`"extras":[…]`, "0", 5_000_001)),
		refused("nesting", "deeper than the limit of 200", gltfOf(once(`"extras":`), piece{"[", 4_000_000})),
		refused("members", "more members than the limit of 256", listing(`"nodes":[{…}]`, `"a":0`, 257)),
	}
}

func pastCountLimits() (cases []refusal) {
	for _, limit := range []struct {
		name, members string
		most          int
	}{
		{"accessors", `"accessors":[…]`, 500_000},
		{"buffer views", `"bufferViews":[…]`, 500_000},
		{"channels", `"animations":[{"channels":[…]}]`, 500_000},
		{"samplers", `"animations":[{"samplers":[…]}]`, 500_000},
		{"primitives", `"meshes":[{"primitives":[…]}]`, 250_000},
		{"nodes", `"nodes":[…]`, 100_000},
		{"meshes", `"meshes":[…]`, 100_000},
		{"skins", `"skins":[…]`, 100_000},
		{"materials", `"materials":[…]`, 100_000},
		{"textures", `"textures":[…]`, 100_000},
		{"texture samplers", `"samplers":[…]`, 100_000},
		{"animations", `"animations":[…]`, 10_000},
		{"images", `"images":[…]`, 10_000},
		{"buffers", `"buffers":[…]`, 10_000},
	} {
		message := fmt.Sprintf("%d %s, and the limit is %d", limit.most+1, limit.name, limit.most)
		cases = append(cases, refused(limit.name, message, listing(limit.members, "{}", limit.most+1)))
	}
	morphed := func(targets int) string {
		return `{"attributes":{"POSITION":0},"targets":[` + list(`{"POSITION":0}`, targets) + "]}"
	}
	skinned := func(joints, nodes int, primitive string, items ...string) string {
		members := strings.ReplaceAll(shown(nodes, primitive, items...), `"mesh":0`, `"mesh":0,"skin":0`)
		return members + `,"skins":[{"joints":[` + list("0", joints) + "]}]"
	}
	const channel = `{"sampler":0,"target":{"node":0,"path":"translation"}}`
	manyChannels := strings.Replace(animated(1, scalars(2), points(2)), channel, list(channel, 500_000), 1)
	sets := ""
	for set := range 17 {
		sets += fmt.Sprintf(`,"JOINTS_%d":1,"WEIGHTS_%[1]d":1`, set)
	}
	return append(cases,
		refused("joints", "65537 joints, and the limit", sparseGLB(large, skinned(65_537, 1, position, points(3)))),
		refused("influences", "68 influences", sparseGLB(large, skinned(1, 1, `{"attributes":{"POSITION":0`+sets+"}}", points(1e7), accessor(bytes8, 1e7, "VEC4")))),
		refused("parts", "mesh parts or more", sparseGLB(large, shown(501, list(position, 500), points(3)))),
		refused("vertices", "20000001 vertices", sparseGLB(large, shown(1, position, points(20_000_001)))),
		refused("instances", "vertices or more", sparseGLB(large, shown(21, position, points(1e6)))),
		refused("indices", "120000001 indices", sparseGLB(large, shown(1, indexed, points(3), accessor(uints, 120_000_001, "SCALAR")))),
		refused("vertex data", "morph offsets or more", sparseGLB(large, shown(1, morphed(50), points(1e7)))),
		refused("palettes", "counted for each mesh part", sparseGLB(large, skinned(60_000, 334, position, points(3)))),
		refused("morph targets", "morph targets or more", sparseGLB(large, shown(2001, morphed(1000), points(3)))),
		refused("key numbers", "in its animation keys", sparseGLB(large, animated(17, scalars(1e7), points(1e7)))),
		refused("clip length", "the limit is 14400 s", glbOf(animated(1, scalars(2), points(2)), seconds(0), seconds(14_401), hole(large))),
		refused("clip length from before 0", "the limit is 14400 s", glbOf(animated(1, scalars(2), points(2)), seconds(-14_401), hole(large))),
		refused("the last of many channels", "the limit is 14400 s", glbOf(manyChannels, seconds(0), seconds(14_401), hole(400*mib))),
		refused("the last of many keys", "the limit is 14400 s",
			glbOf(animated(1, scalars(3e7+1), points(3e7+1)), hole(12e7), seconds(1e9), hole(large-12e7))),
	)
}

func pastUnpackingLimits() []refusal {
	const size = "the limit for"
	return []refusal{
		refused("an accessor with no data", size, gltfOf(once(`"accessors":[{"componentType":5126,"count":4000000000,"type":"MAT4"}]`))),
		refused("many accessors over one view", size, sparseGLB(large, accessors(list(scalars(large/4), 1000)))),
		refused("many primitives over one accessor", size,
			sparseGLB(mib, shown(1, list(`{"attributes":{"POSITION":0},"indices":1,"mode":6}`, 100), points(3), accessor(bytes8, mib, "SCALAR")))),
		refused("many clips to sort", size, sparseGLB(mib, animated(1000, scalars(80_000), points(80_000)))),
		refused("meshopt", size, sparseGLB(mib, compressed("ATTRIBUTES", mib, 140*mib, 35*mib))),
		refused("meshopt in a large file", size, sparseGLB(large, compressed("ATTRIBUTES", mib, 260*mib, 65*mib))),
	}
}

func lyingModels() []refusal {
	const truncated, damaged = "truncated or damaged", "compressed data is damaged"
	plain := func() madeFile { return sparseGLB(large, `"nodes":[{}]`) }
	sparse := func(count, changes int) string {
		return fmt.Sprintf(`"accessors":[{"componentType":5126,"count":%d,"type":"SCALAR","sparse":
			{"count":%d,"indices":{"bufferView":0,"componentType":5125},"values":{"bufferView":0}}}]`, count, changes)
	}
	embedded := func(run, members string) madeFile {
		return gltfOf(once(`"buffers":[{"uri":"data:application/octet-stream;base64,`), piece{run, 250 * mib / len(run)}, once(`"}],%s`, members))
	}
	const view, lastAccessor = `"bufferViews":[{"buffer":0,"byteLength":1200}],`, "accessors[499999]: its 101 elements need"
	return []refusal{
		refused("the GLB's length", truncated, plain().patched(1, words(2, 1<<32-1, 0))),
		refused("the JSON chunk", truncated, plain().patched(1, words(2, large, 1<<32-1))),
		refused("the binary chunk", truncated, plain().patched(3, words(1<<32-1))),
		refused("empty chunks", "no binary chunk", plain().patched(3, words(0)).patched(4, words(0))),
		refused("a buffer", truncated, sparseGLB(large, `"buffers":[{"byteLength":4000000000}]`)),
		refused("a buffer's file", "is truncated", gltfOf(once(`"buffers":[{"uri":"a.bin","byteLength":4000000000}]`)), fileOf("a.bin", hole(large))),
		refused("a view", truncated, sparseGLB(large, `"bufferViews":[{"buffer":0,"byteLength":4000000000}]`)),
		refused("a view's offset", "not a size", sparseGLB(large, `"bufferViews":[{"buffer":0,"byteOffset":9223372036854775807,"byteLength":4}]`)),
		refused("a view's stride", "byteStride", sparseGLB(large, `"bufferViews":[{"buffer":0,"byteStride":4000000000,"byteLength":4}]`)),
		refused("an accessor", "elements need", sparseGLB(large, accessors(points(1<<31)))),
		refused("a negative count", "not a size", sparseGLB(large, accessors(points(-1)))),
		refused("an accessor in a buffer's file", "elements need",
			gltfOf(once(`"buffers":[{"uri":"a.bin"}],%s%s`, view, accessors(points(101)))), fileOf("a.bin", hole(large))),
		refused("an accessor in embedded data", "elements need", embedded("AAAA", view+accessors(points(101)))),
		refused("an accessor in escaped data", "elements need", embedded(strings.Repeat("A", 63)+`\/`, view+accessors(points(101)))),
		refused("embedded data cut short", "truncated", fileOf("a.gltf", embedded("AAAA", "").pieces[:3]...)),
		refused("the last of many accessors", lastAccessor,
			sparseGLB(400*mib, view+accessors(list(`{"componentType":5126,"count":1,"type":"VEC3"}`, 499_999), points(101)))),
		refused("a sparse count", "sparse: its count", sparseGLB(large, sparse(10, 11))),
		refused("a sparse count past its view", "elements need", sparseGLB(large, sparse(2e8, 2e8))),
		refused("a sparse index", "sparse index 10", glbOf(sparse(10, 1), words(10), hole(large))),
		refused("an attribute", "NORMAL has 3 elements", sparseGLB(large, shown(1, `{"attributes":{"POSITION":0,"NORMAL":1}}`, points(2e7), points(3)))),
		refused("a morph target", "morph target 0", sparseGLB(large, shown(1, `{"attributes":{"POSITION":0},"targets":[{"POSITION":1}]}`, points(2e7), points(3)))),
		refused("an index", "uses vertex 20000000", glbOf(shown(1, indexed, points(2e7), accessor(uints, 3, "SCALAR")), words(2e7), hole(large))),
		refused("the last of many indices", "uses vertex 3", glbOf(shown(1, indexed, points(3), accessor(uints, 12e7, "SCALAR")), hole(48e7-4), words(3))),
		refused("bind matrices", "only 1 inverse bind",
			sparseGLB(large, `"nodes":[{},{}],"skins":[{"joints":[0,1],"inverseBindMatrices":0}],`+accessors(accessor(float32s, 1, "MAT4")))),
		refused("key values", "keys need", sparseGLB(large, animated(1, scalars(1e8), points(4e7)))),
		refused("a meshopt count", "count and byteStride", sparseGLB(large, compressed("ATTRIBUTES", mib, mib, 1<<40))),
		refused("meshopt attributes", damaged, glbOf(compressed("ATTRIBUTES", 1000, 256*mib, 64*mib), once("\xa0"), hole(large))),
		refused("meshopt triangles", damaged, glbOf(compressed("TRIANGLES", 1000, 252*mib, 63*mib), once("\xe1"), hole(large))),
		refused("meshopt indices", damaged, glbOf(compressed("INDICES", 1000, 256*mib, 64*mib), once("\xd1"), hole(large))),
		refused("meshopt attributes left over", damaged, glbOf(compressed("ATTRIBUTES", 8*mib, 256*mib, 64*mib), once("\xa0"), hole(large))),
		refused("dense meshopt attributes left over", damaged, glbOf(compressed("ATTRIBUTES", 140*mib, 256*mib, 64*mib), once("\xa0"), piece{"\xaa", 140 * mib})),
		refused("meshopt triangles left over", damaged, glbOf(compressed("TRIANGLES", 22*mib, 252*mib, 63*mib), once("\xe1"), hole(large))),
		refused("meshopt indices left over", damaged, glbOf(compressed("INDICES", 65*mib, 256*mib, 64*mib), once("\xd1"), hole(large))),
	}
}

func badRigs() []refusal {
	rig := func(pieces ...piece) madeFile {
		return fileOf("a.rig.json", append([]piece{once(`{"version":1,"model":"demo",`)}, pieces...)...)
	}
	return []refusal{
		refused("a rig's size", "limit of 16 MiB", rig(hole(100<<30))),
		refused("a rig's values", "values", rig(once(`"stacks":[`), piece{"0,", 8_000_000}, once("0]}"))),
		refused("a rig's nesting", "32", rig(once(`"stacks":`), piece{"[", 16_000_000})),
		refused("a rig's number", "is too large", rig(once(`"properties":{"a":1e10}}`))),
		refused("a large rig's last number", "1e10 is too large", rig(once(`"controls":[`), piece{`{"name":"a"},`, 490_000}, once(`{"name":"b","translation":[0,0,1e10]}]}`))),
		refused("a rig's terrain", "512 MiB", rig(once(`"ground":{"shape":"mesh","file":"a.glb"}}`)), sparseGLB(513*mib, `"nodes":[{}]`)),
		refused("a rig's clip file", "512 MiB", rig(once(`"clip_files":[{"file":"a.glb"}]}`)), sparseGLB(513*mib, `"nodes":[{}]`)),
	}
}

func badSpecs() []refusal {
	spec := func(pieces ...piece) madeFile {
		start := once(`ANIMATION = {"name": "a", "input_armature": "demo", "duration_frames": 10, `)
		return fileOf("a.spec.py", append(append([]piece{start}, pieces...), once("}"))...)
	}
	const tokens = "more than 500000 names, numbers and marks"
	var poses strings.Builder
	for i := range 5001 {
		fmt.Fprintf(&poses, `"p%d": {},`, i)
	}
	return []refusal{
		refused("a spec's size", "larger than 4 MB", spec(hole(100<<30))),
		refused("a spec's nesting", "more than 32 deep", spec(once(`"style": `), piece{"[", 4_000_000})),
		refused("a spec's signs", tokens, spec(once(`"fps": `), piece{"-", 4_000_000}, once("1"))),
		refused("a spec's sum", tokens, spec(once(`"fps": `), piece{"1+", 2_000_000}, once("1"))),
		refused("a spec's lookups", tokens, spec(once(`"fps": a`), piece{".a", 2_000_000})),
		refused("a spec's list", "more than 100000 items", spec(once(`"style": [`), piece{"0,", 249_000}, once("]"))),
		refused("a spec's lists", tokens, spec(once(`"fps": [`), piece{"[" + list("0", 100) + "],", 20_000}, once("]"))),
		refused("a spec's text", "longer than 65536 bytes", spec(once(`"style": "`), piece{"a", 4_000_000}, once(`"`))),
		refused("a spec's frames", "108000", spec(once(`"duration_frames": 108001`))),
		refused("a spec's clip length", "duration_frames: that is 108000 s", spec(once(`"duration_frames": 108000, "fps": 1`))),
		refused("a spec's poses", "5000", spec(once(`"poses": {%s}`, &poses))),
		refused("a spec's phases", "5000", spec(once(`"phases": [%s]`, list(`{"frames": [0, 1]}`, 5001)))),
		refused("a spec's layers", "255", spec(once(`"procedural_layers": [%s]`, list(`{"type": "bob", "target": "hips"}`, 256)))),
		refused("a spec's constraints", "255", spec(once(`"rig_setup": {"constraints": [%s]}`, list(`{"type": "hinge", "bone": "hips"}`, 256)))),
	}
}
