package render

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// Model is a model on the GPU.
type Model struct {
	// Warnings says what is not shown and why, a sentence each.
	Warnings []string
	// Bounds is the box around it at rest.
	Bounds anim.Box

	renderer *Renderer // nil once freed
	// owned has the textures, and geometry the rest.
	owned, geometry objects
	// decoded has an empty entry for each image that is on the GPU.
	decoded map[imageUse]mipmaps
	layout  poseLayout
	parts   []part
	meshes  []mesh
	blocks  uint32
}

// mesh is a geometry on the GPU.
type mesh struct {
	vertexArray        uint32
	influences, morphs uint32
	mode               uint32
	indices            int32
}

// Upload copies a prepared model to the GPU, where it stays until [Model.Free].
func (r *Renderer) Upload(p *Prepared) (*Model, error) {
	for _, data := range p.meshes {
		if texels := max(len(data.morphs)/3, len(data.moreInfluences)/4); texels > r.device.maxTexels {
			return nil, fmt.Errorf("a mesh has %d morph offsets or influences, and this GPU holds %d; split the mesh",
				texels, r.device.maxTexels)
		}
	}
	m := &Model{Warnings: p.warnings, Bounds: p.bounds, renderer: r, decoded: map[imageUse]mipmaps{}}
	r.models = append(r.models, m)
	gl.ActiveTexture(gl.TEXTURE0)
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	m.uploadGeometry(p)
	for use, levels := range p.images {
		if levels != nil {
			m.decoded[use] = mipmaps{}
		}
	}
	m.uploadMaps(p.images)
	if gl.GetError() == gl.OUT_OF_MEMORY {
		m.Free()
		return nil, errors.New("the GPU has too little memory for this model; " +
			"close other programs, or shrink its textures")
	}
	return m, nil
}

func (m *Model) uploadGeometry(p *Prepared) {
	m.layout, m.parts, m.meshes = p.layout, slices.Clone(p.parts), nil
	for i := range p.meshes {
		m.meshes = append(m.meshes, uploadMesh(&m.geometry, &p.meshes[i]))
	}
	gl.BindVertexArray(0)
	m.blocks = m.geometry.buffer(gl.UNIFORM_BUFFER, bytesOf(p.blocks))
}

// Free releases the model's GL objects. It does nothing to a model that is nil or already freed.
func (m *Model) Free() {
	if m == nil || m.renderer == nil {
		return
	}
	m.owned.free()
	m.geometry.free()
	m.renderer.models = slices.DeleteFunc(m.renderer.models, func(other *Model) bool { return other == m })
	*m = Model{}
}

func (m *Model) uploadMaps(images map[imageUse]mipmaps) {
	textures, samplers := map[imageUse]uint32{}, map[sampling]uint32{}
	for i := range m.parts {
		for unit := range materialMaps {
			if m.parts[i].features&(1<<unit) == 0 {
				continue
			}
			t := &m.parts[i].maps[unit]
			if textures[t.use] == 0 {
				textures[t.use] = m.renderer.uploadImage(&m.owned, images[t.use], t.use.sRGB)
			}
			if samplers[t.sampling] == 0 {
				samplers[t.sampling] = m.renderer.uploadSampler(&m.owned, t.sampling)
			}
			t.texture, t.sampler = textures[t.use], samplers[t.sampling]
		}
	}
}

func uploadMesh(owner *objects, data *meshData) mesh {
	modes := [...]uint32{neutral.Triangles: gl.TRIANGLES, neutral.Lines: gl.LINES, neutral.Points: gl.POINTS}
	m := mesh{
		vertexArray: owner.create(vertexArrayObject), mode: modes[data.Topology], indices: int32(len(data.Indices)),
	}
	gl.BindVertexArray(m.vertexArray)
	owner.buffer(gl.ELEMENT_ARRAY_BUFFER, bytesOf(data.Indices))
	influences := int32(data.Influences)
	// In the order of their locations in mesh.vert.
	for location, attribute := range [...]struct {
		data         []byte
		size, stride int32
		kind         uint32
	}{
		{bytesOf(data.Positions), 3, 0, gl.FLOAT},
		{bytesOf(data.Normals), 3, 0, gl.FLOAT},
		{bytesOf(data.UVs[0]), 2, 0, gl.FLOAT},
		{bytesOf(data.UVs[1]), 2, 0, gl.FLOAT},
		{bytesOf(data.Colors), 4, 0, gl.FLOAT},
		{bytesOf(data.Joints), 4, 2 * influences, gl.UNSIGNED_SHORT},
		{bytesOf(data.Weights), 4, 4 * influences, gl.FLOAT},
	} {
		if len(attribute.data) > 0 {
			owner.buffer(gl.ARRAY_BUFFER, attribute.data)
			gl.EnableVertexAttribArray(uint32(location))
			gl.VertexAttribPointerWithOffset(uint32(location), attribute.size, attribute.kind, false,
				attribute.stride, 0)
		}
	}
	if len(data.moreInfluences) > 0 {
		m.influences = owner.table(gl.RGBA32F, owner.buffer(gl.TEXTURE_BUFFER, bytesOf(data.moreInfluences)))
	}
	if len(data.morphs) > 0 {
		m.morphs = owner.table(gl.RGB32F, owner.buffer(gl.TEXTURE_BUFFER, bytesOf(data.morphs)))
	}
	return m
}
