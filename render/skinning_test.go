package render

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"sinew/assets/neutral"
	"sinew/shaders"
	"sinew/solver/anim"
)

// skinned returns a sphere with random weights and morphs, and a rigid copy on its first joint.
func skinned(joints, influences, morphs, rings int) *neutral.Model {
	random, g := rand.New(rand.NewPCG(3, 4)), sphere(rings)
	g.Influences = influences
	for range g.Vertices() {
		left := float32(1)
		for i := range influences {
			weight := left
			if i+1 < influences {
				weight *= random.Float32() / 3
			}
			g.Joints, g.Weights, left = append(g.Joints, uint16(random.IntN(joints))), append(g.Weights, weight),
				left-weight
		}
	}
	g.Joints[0] = uint16(joints - 1)
	g.Morphs = make([]neutral.Morph, morphs)
	for target := 1; target < morphs; target++ { // the first has no offsets
		for range g.Positions {
			g.Morphs[target].Positions = append(g.Morphs[target].Positions, random.Float32()/10)
		}
	}
	nodes, skin := rootNodes(joints+1), neutral.Skin{}
	nodes[0].Morphs, nodes[joints].Morphs = make([]float64, morphs), make([]float64, morphs)
	for joint := range joints {
		skin.Joints, skin.InverseBind = append(skin.Joints, joints-1-joint),
			append(skin.InverseBind, randomAffine(random))
	}
	return &neutral.Model{Skeleton: must(anim.NewSkeleton(nodes)), Skins: []neutral.Skin{skin}, Parts: []neutral.Part{
		{Node: joints, Material: -1, Geometry: g}, {Node: 0, Skin: -1, Material: -1, Geometry: g},
	}}
}

func randomAffine(random *rand.Rand) anim.Affine {
	v := func() anim.Vec3 { return vec(random.Float64(), random.Float64(), random.Float64()) }
	return anim.Transform{Translation: v(), Rotation: anim.Exp(v().Scale(3)),
		Scale: v().Add(vec(0.5, 0.5, 0.5))}.Affine()
}

func randomPose(model *neutral.Model, seed uint64) Pose {
	random, pose := rand.New(rand.NewPCG(seed, 5)), Pose{Weights: model.Skeleton.RestPose().Weights}
	for range model.Skeleton.Nodes {
		pose.World = append(pose.World, randomAffine(random))
	}
	for i := range pose.Weights {
		pose.Weights[i] = float64(random.IntN(4)-1) / 2
	}
	return pose
}

// readBack draws a scene, then draws one part again and captures an output of its vertex
// shader, for each index of each instance.
func readBack(t *testing.T, r *Renderer, scene *Scene, index int, output string) []anim.Vec3 {
	draw(t, r, scene)
	b, part := &r.batches[0], &scene.Model.parts[index]
	var owned objects
	defer owned.free()
	key, id := programKey{shaders.Mesh, part.variant(asShaded)}, owned.create(programObject)
	names, free := gl.Strs(output + "\x00")
	defer free()
	gl.TransformFeedbackVaryings(id, 1, names, gl.INTERLEAVED_ATTRIBS)
	usual := r.programs[key]
	r.programs[key] = must(link(id, key))
	defer func() { r.programs[key] = usual }()

	mesh := scene.Model.meshes[part.mesh]
	values := make([][3]float32, int(mesh.indices)*b.count)
	gl.BindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, owned.buffer(gl.TRANSFORM_FEEDBACK_BUFFER, bytesOf(values)))
	gl.Enable(gl.RASTERIZER_DISCARD)
	r.use(key)
	gl.BeginTransformFeedback(mesh.mode)
	r.drawPart(b, index, asShaded)
	gl.EndTransformFeedback()
	gl.Disable(gl.RASTERIZER_DISCARD)
	gl.GetBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, len(bytesOf(values)), pointerTo(values))
	r.restoreState()
	out := make([]anim.Vec3, len(values))
	for i, v := range values {
		out[i] = vec(float64(v[0]), float64(v[1]), float64(v[2]))
	}
	return out
}

// checkPositions compares every vertex of every instance with the CPU's.
func checkPositions(t *testing.T, r *Renderer, model *neutral.Model, scene *Scene, tolerance float64) {
	t.Helper()
	shown := 0
	for i := range model.Parts {
		part := &model.Parts[i]
		if part.Hidden || len(part.Indices) == 0 {
			continue
		}
		got := readBack(t, r, scene, shown, "position")
		shown++
		for n, instance := range scene.Instances {
			want := model.Deform(nil, part, instance.World, instance.Weights)
			for k, vertex := range part.Indices {
				if d := got[n*len(part.Indices)+k].Add(scene.Camera.Target).
					Dist(want[vertex].Add(instance.Offset)); !(d <= tolerance) {
					t.Fatalf("part %d, instance %d: vertex %d is %g from the CPU's", i, n, vertex, d)
				}
			}
		}
	}
}

func TestGPUSkinningMatchesTheCPU(t *testing.T) {
	for name, model := range map[string]*neutral.Model{
		"plain":         skinned(3, 4, 0, 8),
		"1000 joints":   skinned(1000, 4, 0, 24),
		"12 influences": skinned(1000, 12, 3, 8),
		"100 morphs":    skinned(20, 8, 100, 8),
	} {
		t.Run(name, func(t *testing.T) {
			r := testRenderer(t)
			scene, far := frontScene(upload(t, r, model)), vec(3e6, -1e5, 7e6)
			scene.Camera.Target, scene.Instances = far, nil
			for i := range uint64(3) {
				scene.Instances = append(scene.Instances,
					Instance{Pose: randomPose(model, i), Offset: far.Add(vec(float64(i), 0, 0))})
			}
			checkPositions(t, r, model, scene, 1e-5)
		})
	}
}

func TestNormalsStayOutwardUnderAnyScale(t *testing.T) {
	r, g := testRenderer(t), sphere(6)
	scene := frontScene(upload(t, r, rigid(g, matte(1, 1, 1))))
	for _, scale := range []anim.Vec3{vec(3, 1, 0.2), vec(-3, 1, 0.2), vec(-1, -2, -1), vec(1e-5, 2e-5, 1e-5)} {
		turn := anim.Exp(vec(1, 2, 3))
		scene.Instances[0].World = []anim.Affine{placed(anim.Vec3{}, scale).Turned(turn)}
		for k, got := range readBack(t, r, scene, 0, "normal") {
			n := g.Normals[3*g.Indices[k]:]
			if want := turn.Rotate(vec(float64(n[0])/scale.X, float64(n[1])/scale.Y, float64(n[2])/scale.Z)).
				Unit(); got.Dist(want) > 1e-4 {
				t.Fatalf("scale %v: a normal is %v, want %v", scale, got, want)
			}
		}
	}
}

func TestMorphsTurnNormals(t *testing.T) {
	r, g := testRenderer(t), square()
	g.Morphs = []neutral.Morph{{Positions: g.Positions}, {Normals: []float32{2, 0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0}}}
	model, nodes := rigid(g, matte(1, 1, 1)), rootNodes(1)
	nodes[0].Morphs = []float64{1, 0.5}
	model.Skeleton = must(anim.NewSkeleton(nodes))
	scene := frontScene(upload(t, r, model))
	if got := readBack(t, r, scene, 0, "normal")[0]; got.Dist(vec(1, 0, 1).Unit()) > 1e-5 {
		t.Errorf("the normal is %v", got)
	}
	if got := readBack(t, r, scene, 0, "position")[0]; got != vec(-2, -2, 0) {
		t.Errorf("the position is %v", got)
	}
}

// BenchmarkSkinning draws a small picture, so that vertices are what it measures.
func BenchmarkSkinning(b *testing.B) {
	model := skinned(100, 4, 0, 112)
	model.Parts = model.Parts[:1]
	part := &model.Parts[0]
	// Joints that move together keep the triangles small, as a real skin's are.
	pose := Pose{World: make([]anim.Affine, len(model.Skeleton.Nodes))}
	for i, node := range model.Skins[0].Joints {
		pose.World[node], _ = model.Skins[0].InverseBind[i].Inverse()
	}
	b.Run("gpu", func(b *testing.B) {
		r := testRenderer(b)
		scene := frontScene(upload(b, r, model))
		scene.Instances[0].Pose = pose
		benchmarkFrames(b, r, scene, func() {})
	})
	// The CPU is let off normals, which the GPU also skins.
	b.Run("cpu-and-upload", func(b *testing.B) {
		r := testRenderer(b)
		scene := frontScene(upload(b, r, rigid(part.Geometry, defaultMaterial)))
		var buffer int32
		gl.BindVertexArray(scene.Model.meshes[0].vertexArray)
		gl.GetVertexAttribiv(0, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &buffer)
		var points []anim.Vec3
		packed := make([][3]float32, part.Vertices())
		benchmarkFrames(b, r, scene, func() {
			points = model.Deform(points[:0], part, pose.World, nil)
			for i, p := range points {
				packed[i] = [3]float32{float32(p.X), float32(p.Y), float32(p.Z)}
			}
			gl.BindBuffer(gl.ARRAY_BUFFER, uint32(buffer))
			gl.BufferData(gl.ARRAY_BUFFER, len(bytesOf(packed)), pointerTo(packed), gl.STREAM_DRAW)
			r.stats.Uploaded += len(bytesOf(packed))
		})
	})
}

// benchmarkFrames times whole frames, each followed by some more work.
func benchmarkFrames(b *testing.B, r *Renderer, scene *Scene, work func()) {
	draw(b, r, scene)
	build := 0.0
	for b.Loop() {
		if err := r.Draw(scene); err != nil {
			b.Fatal(err)
		}
		work()
		gl.Finish()
		build += r.Stats().Build.Seconds()
	}
	b.ReportMetric(float64(r.Stats().Uploaded), "B-sent/op")
	b.ReportMetric(1e9*build/float64(b.N), "build-ns/op")
}
