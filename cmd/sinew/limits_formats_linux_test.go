package main

const overBudget = "the limit for a file of this size"

func badFBXs() []refusal {
	ascii := func(pieces ...piece) madeFile {
		return fileOf("a.fbx", append([]piece{once("; FBX 7.4.0 project file\n")}, pieces...)...)
	}
	binary := func(pieces ...piece) madeFile {
		return fileOf("a.fbx", append([]piece{once("Kaydara FBX Binary  \x00\x1a\x00"), uint32s(7400)}, pieces...)...)
	}
	const endlessTake = `Objects: {
		Model: 1, "Model::a", "LimbNode" { }
		AnimationStack: 2, "AnimStack::a", "" { Properties70: { P: "LocalStop", "KTime", "", "", 9000000000000000000 } }
		AnimationLayer: 3, "AnimLayer::a", "" { }
		AnimationCurveNode: 4, "AnimCurveNode::T", "" { }
		AnimationCurve: 5, "AnimCurve::", "" {
			KeyTime: *2 { a: 0,9000000000000000000 }
			KeyValueFloat: *2 { a: 0,1 }
			KeyAttrFlags: *1 { a: 4 }
			KeyAttrDataFloat: *4 { a: 0,0,0,0 }
			KeyAttrRefCount: *1 { a: 2 }
		}
	}
	Connections: { C: "OO",1,0 C: "OO",3,2 C: "OO",4,3 C: "OP",4,1,"Lcl Translation" C: "OP",5,4,"d|X" }`
	return []refusal{
		refused("an FBX", "may have 512 MiB in all", binary(hole(513*mib))),
		refused("an FBX with nothing in it", "truncated", binary(hole(large))),
		refused("an FBX record past the end", "does not fit", binary(uint32s(1<<31, 1, 1<<30), hole(large))),
		refused("FBX that is not text", overBudget, ascii(hole(large))),
		refused("FBX nesting", "nested too deeply", ascii(piece{"A: {", 4_000_000})),
		refused("FBX records", overBudget, ascii(piece{"A:\n", 20_000_000})),
		refused("FBX values", overBudget, ascii(once("A: "), piece{"1,", 50_000_000})),
		refused("an FBX array", "ends after 1", ascii(once("A: *4000000000 { a: 1 }\nB: { }"))),
		refused("an endless take", overBudget, ascii(once(endlessTake))),
	}
}

func badBVHs() []refusal {
	const header = "HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 1 Xrotation }\nMOTION\nFrames: %d\nFrame Time: 0.01\n"
	return []refusal{
		refused("BVH nesting", overBudget, fileOf("a.bvh", once("HIERARCHY ROOT a {"), piece{" JOINT a {", 4_000_000})),
		refused("BVH frames", "has 4000000000 frames", fileOf("a.bvh", once(header, 4_000_000_000), once("1\n"))),
		refused("BVH values", overBudget, fileOf("a.bvh", once(header, 50_000_000), piece{"1\n", 50_000_000})),
	}
}
