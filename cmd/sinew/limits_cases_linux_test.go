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

// large is nearly the limit on bytes, so that unpacking it all would pass the cap.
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
		refused("two buffers", together, gltfOf(once(`"buffers":[{"uri":"a.bin"},{"uri":"b.bin"}]`)),
			fileOf("a.bin", hole(large)), fileOf("b.bin", hole(large))),
		refused("a GLB and an image", together, sparseGLB(large, `"images":[{"uri":"a.png"}]`),
			fileOf("a.png", hole(large))),
		refused("an image in another case", together, gltfOf(once(`"images":[{"uri":"A.PNG"}]`)),
			fileOf("a.png", hole(513*mib))),
		refused("JSON that is not text", "save it as UTF-8", gltfOf(hole(255*mib), once("}"))),
		refused("Windows-1252", "save it as UTF-8", gltfOf(hole(255*mib), once("\xe9"))),
		refused("values", "the limit is 5000000", listing(`"extras":[…]`, "0", 5_000_001)),
		refused("nesting", "deeper than the limit of 200", gltfOf(once(`"extras":`), piece{"[", 4_000_000})),
		refused("members", "more members than the limit of 256", listing(`"nodes":[{…}]`, `"a":0`, 257)),
	}
}

func pastUnpackingLimits() []refusal {
	const budget = "the limit for a file of this size"
	morphed := `{"attributes":{"POSITION":0},"targets":[` + list(`{"POSITION":0}`, 1000) + "]}"
	const fan = `{"attributes":{"POSITION":0},"indices":1,"mode":6}`
	const noData = `{"componentType":5126,"count":4000000000,"type":"VEC3"}`
	return []refusal{
		refused("nodes", budget, listing(`"nodes":[…]`, "{}", 600_000)),
		refused("channels", budget, listing(`"animations":[{"channels":[…]}]`, "{}", 600_000)),
		refused("parts", budget, sparseGLB(mib, shown(1100, list(position, 500), points(3)))),
		refused("instances", budget, sparseGLB(mib, shown(400, position, points(80_000)))),
		refused("palettes", budget, sparseGLB(mib, skinned(60_000, 334,
			`{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":1}}`, points(3), accessor(bytes8, 3, "VEC4")))),
		refused("morph targets", budget, sparseGLB(mib, shown(3000, morphed, points(3)))),
		refused("an accessor with no data", budget, sparseGLB(mib, shown(1, position, noData))),
		refused("many primitives over one accessor", budget,
			sparseGLB(mib, shown(1, list(fan, 100), points(3), accessor(bytes8, mib, "SCALAR")))),
		refused("many clips to sort", budget, sparseGLB(mib, animated(1000, scalars(80_000), points(80_000)))),
		refused("meshopt", budget, sparseGLB(mib, compressed("ATTRIBUTES", mib, 280*mib, 70*mib))),
	}
}

func pastCountLimits() []refusal {
	const short = "the limit is 14400 s"
	sets := ""
	for set := range 17 {
		sets += fmt.Sprintf(`,"JOINTS_%d":1,"WEIGHTS_%[1]d":1`, set)
	}
	weighted := skinned(1, 1, `{"attributes":{"POSITION":0`+sets+"}}", points(3), accessor(bytes8, 3, "VEC4"))
	return []refusal{
		refused("joints", "65537 joints, and the limit", sparseGLB(large, skinned(65_537, 1, position, points(3)))),
		refused("influences", "68 influences", sparseGLB(large, weighted)),
		refused("clips", "10001 clips", listing(`"nodes":[{}],"animations":[…]`, "{}", 10_001)),
		refused("clip length", short, glbOf(animated(1, scalars(2), points(2)), seconds(0), seconds(14_401),
			hole(large))),
		refused("clip length from before 0", short,
			glbOf(animated(1, scalars(2), points(2)), seconds(-14_401), hole(large))),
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
		return gltfOf(once(`"buffers":[{"uri":"data:application/octet-stream;base64,`),
			piece{run, 200 * mib / len(run)}, once(`"}],%s`, members))
	}
	const view, lastAccessor = `"bufferViews":[{"buffer":0,"byteLength":1200}],`,
		"accessors[499999]: its 101 elements need"
	return []refusal{
		refused("the GLB's length", truncated, plain().patched(1, uint32s(2, 1<<32-1, 0))),
		refused("the JSON chunk", truncated, plain().patched(1, uint32s(2, large, 1<<32-1))),
		refused("the binary chunk", truncated, plain().patched(3, uint32s(1<<32-1))),
		refused("empty chunks", "no binary chunk", plain().patched(3, uint32s(0)).patched(4, uint32s(0))),
		refused("a buffer", truncated, sparseGLB(large, `"buffers":[{"byteLength":4000000000}]`)),
		refused("a buffer's file", truncated, gltfOf(once(`"buffers":[{"uri":"a.bin","byteLength":4000000000}]`)),
			fileOf("a.bin", hole(large))),
		refused("a view", truncated, sparseGLB(large, `"bufferViews":[{"buffer":0,"byteLength":4000000000}]`)),
		refused("a view's offset", "not a size",
			sparseGLB(large, `"bufferViews":[{"buffer":0,"byteOffset":9223372036854775807,"byteLength":4}]`)),
		refused("a view's stride", "byteStride",
			sparseGLB(large, `"bufferViews":[{"buffer":0,"byteStride":4000000000,"byteLength":4}]`)),
		refused("an accessor", "elements need", sparseGLB(large, accessors(points(1<<31)))),
		refused("a negative count", "not a size", sparseGLB(large, accessors(points(-1)))),
		refused("an accessor in a buffer's file", "elements need",
			gltfOf(once(`"buffers":[{"uri":"a.bin"}],%s%s`, view, accessors(points(101)))),
			fileOf("a.bin", hole(large))),
		refused("an accessor in embedded data", "elements need", embedded("AAAA", view+accessors(points(101)))),
		refused("an accessor in escaped data", "elements need",
			embedded(strings.Repeat("A", 63)+`\/`, view+accessors(points(101)))),
		refused("embedded data cut short", "truncated", fileOf("a.gltf", embedded("AAAA", "").pieces[:3]...)),
		refused("the last of many accessors", lastAccessor,
			sparseGLB(400*mib, view+accessors(list(`{"componentType":5126,"count":1,"type":"VEC3"}`, 499_999),
				points(101)))),
		refused("a sparse count", "sparse: its count", sparseGLB(large, sparse(10, 11))),
		refused("a sparse count past its view", "elements need", sparseGLB(large, sparse(2e8, 2e8))),
		refused("a sparse index", "sparse index 10", glbOf(sparse(10, 1), uint32s(10), hole(large))),
		refused("an attribute", "3 normals for",
			sparseGLB(large, shown(1, `{"attributes":{"POSITION":0,"NORMAL":1}}`, points(2e5), points(3)))),
		refused("a morph target", "3 morph offsets for", sparseGLB(large,
			shown(1, `{"attributes":{"POSITION":0},"targets":[{"POSITION":1}]}`, points(2e5), points(3)))),
		refused("an index", "uses vertex 200000",
			glbOf(shown(1, indexed, points(2e5), accessor(uints, 3, "SCALAR")), uint32s(2e5), hole(large))),
		refused("bind matrices", "only 1 inverse bind",
			sparseGLB(large, `"nodes":[{},{}],"skins":[{"joints":[0,1],"inverseBindMatrices":0}],`+accessors(accessor(float32s, 1, "MAT4")))),
		refused("key values", "keys need", sparseGLB(large, animated(1, scalars(1e8), points(4e7)))),
		refused("a meshopt count", "count and byteStride", sparseGLB(large, compressed("ATTRIBUTES", mib, mib, 1<<40))),
		refused("meshopt attributes", damaged,
			glbOf(compressed("ATTRIBUTES", 1000, 64*mib, 16*mib), once("\xa0"), hole(large))),
		refused("meshopt triangles", damaged,
			glbOf(compressed("TRIANGLES", 1000, 60*mib, 15*mib), once("\xe1"), hole(large))),
		refused("meshopt indices", damaged,
			glbOf(compressed("INDICES", 1000, 64*mib, 16*mib), once("\xd1"), hole(large))),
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
		refused("a large rig's last number", "1e10 is too large", rig(once(`"controls":[`),
			piece{`{"name":"a"},`, 490_000}, once(`{"name":"b","translation":[0,0,1e10]}]}`))),
		refused("a rig's terrain", "512 MiB", rig(once(`"ground":{"shape":"mesh","file":"a.glb"}}`)),
			sparseGLB(513*mib, `"nodes":[{}]`)),
		refused("a rig's clip file", "512 MiB", rig(once(`"clip_files":[{"file":"a.glb"}]}`)),
			sparseGLB(513*mib, `"nodes":[{}]`)),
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
		refused("a spec's size", "larger than 4 MB", spec(hole(5*mib))),
		refused("a spec's nesting", "more than 32 deep", spec(once(`"style": `), piece{"[", 4_000_000})),
		refused("a spec's signs", tokens, spec(once(`"fps": `), piece{"-", 4_000_000}, once("1"))),
		refused("a spec's sum", tokens, spec(once(`"fps": `), piece{"1+", 2_000_000}, once("1"))),
		refused("a spec's lookups", tokens, spec(once(`"fps": a`), piece{".a", 2_000_000})),
		refused("a spec's list", "more than 100000 items", spec(once(`"style": [`), piece{"0,", 249_000}, once("]"))),
		refused("a spec's lists", tokens,
			spec(once(`"fps": [`), piece{"[" + list("0", 100) + "],", 20_000}, once("]"))),
		refused("a spec's text", "longer than 65536 bytes", spec(once(`"style": "`), piece{"a", 4_000_000}, once(`"`))),
		refused("a spec's frames", "108000", spec(once(`"duration_frames": 108001`))),
		refused("a spec's clip length", "duration_frames: that is 108000 s",
			spec(once(`"duration_frames": 108000, "fps": 1`))),
		refused("a spec's poses", "5000", spec(once(`"poses": {%s}`, &poses))),
		refused("a spec's phases", "5000", spec(once(`"phases": [%s]`, list(`{"frames": [0, 1]}`, 5001)))),
		refused("a spec's layers", "255",
			spec(once(`"procedural_layers": [%s]`, list(`{"type": "bob", "target": "hips"}`, 256)))),
		refused("a spec's constraints", "255",
			spec(once(`"rig_setup": {"constraints": [%s]}`, list(`{"type": "hinge", "bone": "hips"}`, 256)))),
	}
}

func skinned(joints, nodes int, primitive string, items ...string) string {
	members := strings.ReplaceAll(shown(nodes, primitive, items...), `"mesh":0`, `"mesh":0,"skin":0`)
	return members + `,"skins":[{"joints":[` + list("0", joints) + "]}]"
}
