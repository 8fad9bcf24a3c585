package render

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"sinew/shaders"
)

// features picks a variant of a shader. Software renderers run both sides of a branch, so what
// a part does not use is compiled out.
type features uint32

const (
	withBaseColorMap features = 1 << iota
	withMetalRoughMap
	withNormalMap
	withOcclusionMap
	withEmissiveMap
	withSkin
	withMoreInfluences
	withMorphs
	withNormals
	withColors
	withMask
	withBlend
	withUnlit
	withNoSurface
	withFineShadow
	asShaded
	asWeights
	asDistance
	asGhost
	asWire
	asTerrain
	asShadow
	asDepth
	fromDepth

	deformFeatures = withSkin | withMoreInfluences | withMorphs
)

// featureMacros names each bit of features in GLSL.
var featureMacros = [...]string{
	"BASE_COLOR_MAP", "METAL_ROUGH_MAP", "NORMAL_MAP", "OCCLUSION_MAP", "EMISSIVE_MAP",
	"SKIN", "MORE_INFLUENCES", "MORPHS", "NORMALS", "COLORS", "MASK", "BLEND", "UNLIT", "NO_SURFACE", "FINE_SHADOW",
	"SHADED", "WEIGHTS", "DISTANCE", "GHOST", "WIRE", "TERRAIN", "SHADOW", "DEPTH", "FROM_DEPTH",
}

// Texture units. A material's maps come first, in the order of their features.
const (
	materialMaps = 5
	unitStream   = iota + materialMaps - 1
	unitInfluences
	unitMorphs
	unitShadow
	unitSoftShadow
	textureUnits
)

var samplerNames = [textureUnits]string{
	"baseColorMap", "metalRoughMap", "normalMap", "occlusionMap", "emissiveMap",
	"stream", "influences", "morphs", "shadowMap", "softShadowMap",
}

// Uniform block bindings.
const (
	frameBinding = iota
	partBinding
)

type programKey struct {
	shader   shaders.Program
	features features
}

type program struct {
	id uint32
	// batch locates the uniform that says where in the stream a draw's records are.
	batch int32
}

// use makes a program current, compiling it the first time. A failure is kept for Draw to return.
func (r *Renderer) use(key programKey) (program, bool) {
	p, known := r.programs[key]
	if !known {
		var err error
		if p, err = link(r.owned.create(programObject), key); err != nil {
			r.broken = err
		}
		r.programs[key] = p
	}
	if p.id != 0 && p.id != r.current {
		gl.UseProgram(p.id)
		r.current = p.id
	}
	return p, p.id != 0
}

func link(id uint32, key programKey) (program, error) {
	var macros []string
	for bit, name := range featureMacros {
		if key.features&(1<<bit) != 0 {
			macros = append(macros, name)
		}
	}
	vertex, fragment := key.shader.Sources(macros)
	log := attach(id, gl.VERTEX_SHADER, vertex) + attach(id, gl.FRAGMENT_SHADER, fragment)
	gl.LinkProgram(id)
	var linked int32
	gl.GetProgramiv(id, gl.LINK_STATUS, &linked)
	if linked == gl.FALSE {
		return program{}, fmt.Errorf("the graphics driver refused the %s shader %v; try updating it: %s",
			key.shader, macros, log+infoLog(id, gl.GetProgramInfoLog))
	}
	for binding, name := range [...]string{frameBinding: "Frame\x00", partBinding: "Part\x00"} {
		if block := gl.GetUniformBlockIndex(id, gl.Str(name)); block != gl.INVALID_INDEX {
			gl.UniformBlockBinding(id, block, uint32(binding))
		}
	}
	for unit, name := range samplerNames {
		gl.ProgramUniform1i(id, gl.GetUniformLocation(id, gl.Str(name+"\x00")), int32(unit))
	}
	return program{id, gl.GetUniformLocation(id, gl.Str("batch\x00"))}, nil
}

// attach compiles a shader that lives as long as the program, and returns the compiler's log.
func attach(program, stage uint32, source string) string {
	shader := gl.CreateShader(stage)
	defer gl.DeleteShader(shader)
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	return infoLog(shader, gl.GetShaderInfoLog)
}

func infoLog(id uint32, read func(uint32, int32, *int32, *uint8)) string {
	var length int32
	text := make([]byte, 2048)
	read(id, int32(len(text)), &length, &text[0])
	return strings.TrimSpace(string(text[:length]))
}
