// Package neutral is the model that every importer makes and every exporter reads, whatever the
// file's format. It links no format, no rig and no solver.
package neutral

import (
	"os"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/terrain"
	"sinew/solver/vrm"
)

// Model is a loaded file. It is read-only, so any goroutine may use it.
//
// To edit one, copy it and whatever is to change, append nodes, skins and parts without
// renumbering the old, and call [Model.Finish].
type Model struct {
	// Path is where it was loaded from.
	Path      string
	Skeleton  *anim.Skeleton
	Clips     []*anim.Clip
	VRM       *vrm.Avatar // nil unless it is a VRM
	Parts     []Part
	Skins     []Skin
	Materials []Material
	Images    []Image
	Scene     Scene // cameras, lights, extras and the like
	// Terrain is the mesh of the file that the rig names as its ground. It may be nil.
	Terrain *terrain.Mesh
	// Warnings says what was repaired or could not be shown, a sentence each.
	Warnings []string
	// Baked is set when the file says that Sinew baked it.
	Baked *Baked
	// Convention is nil unless the model is from FBX.
	Convention *Convention

	// Inputs lists the absolute paths of the files that it was made from.
	Inputs []string
	// Source is what its importer kept, so that the same format's writer loses nothing. It may be nil.
	Source Opaque
	// Recipe says how it was made from another model, by a spec or with a rig's clip files. It may be nil.
	Recipe Opaque
	// AddedBones says which bones and weights a rig gave it. It may be nil.
	AddedBones Opaque
}

// Opaque is data that only one package understands, and that all others carry along.
type Opaque interface {
	// Owner names that package.
	Owner() string
}

// IsInput reports whether path is one of [Model.Inputs], by any name or link. Writing there would
// destroy the source.
func (m *Model) IsInput(path string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(m.Inputs, func(input string) bool {
		now, err := os.Stat(input) // an exporter may have replaced it since it was read
		return err == nil && os.SameFile(info, now)
	})
}

// Baked is the mark that a bake leaves in its output.
type Baked struct {
	// Driven lists the nodes whose motion came from a rig, in any clip. Each clip has its own
	// share of them in [anim.Clip.Baked].
	Driven []int
}

// Part is one primitive of a mesh, placed by a node.
type Part struct {
	Node     int
	Skin     int // -1 if it moves rigidly with its node
	Material int // -1 for the default material
	// Hidden is set when the node is outside the scene that the file shows.
	Hidden bool
	// Scenery is set for what is no part of the character, such as a floor. It does not count for size.
	Scenery bool
	// Geometry is shared by the parts that instance one mesh.
	*Geometry
}

// Topology is what a geometry's indices join up. Strips, fans and loops are unrolled on loading.
type Topology uint8

// The topologies.
const (
	Triangles Topology = iota
	Lines
	Points
)

// Geometry is a primitive's vertices, as flat arrays. Any but Positions and Indices may be nil.
type Geometry struct {
	Topology  Topology
	Indices   []uint32
	Positions []float32    // 3 a vertex
	Normals   []float32    // 3 a vertex
	UVs       [2][]float32 // 2 a vertex
	Colors    []float32    // 4 a vertex, linear
	// Influences is how many Joints and Weights each vertex has: 0, or a multiple of 4.
	Influences int
	Joints     []uint16  // indices into [Skin.Joints], all in range
	Weights    []float32 // summing to 1 for each vertex
	Morphs     []Morph
}

// Vertices counts the vertices.
func (g *Geometry) Vertices() int { return len(g.Positions) / 3 }

// Morph is one morph target.
type Morph struct {
	Name string // empty if the file gives none
	// Positions and Normals are offsets, 3 a vertex. Either may be nil.
	Positions, Normals []float32
}

// Skin binds a mesh to nodes.
type Skin struct {
	Joints      []int
	InverseBind []anim.Affine
}

// AlphaMode is how a material's alpha is used.
type AlphaMode uint8

// The alpha modes of glTF.
const (
	AlphaOpaque AlphaMode = iota
	AlphaMask
	AlphaBlend
)

// Material is a metallic-roughness surface. Colours are linear, and a nil texture is absent.
type Material struct {
	Name                string
	BaseColor           [4]float32
	Metallic, Roughness float32
	Emissive            [3]float32
	NormalScale         float32
	OcclusionStrength   float32
	Alpha               AlphaMode
	AlphaCutoff         float32
	DoubleSided, Unlit  bool

	BaseColorTexture, MetallicRoughnessTexture       *Texture
	NormalTexture, OcclusionTexture, EmissiveTexture *Texture
}

// Wrap is what a texture does outside 0 to 1.
type Wrap uint8

// The wrap modes of glTF.
const (
	WrapRepeat Wrap = iota
	WrapClamp
	WrapMirror
)

// Texture is a material's use of an image.
type Texture struct {
	Image        int // index into [Model.Images]
	UVSet        int // 0 or 1
	WrapS, WrapT Wrap
	Nearest      bool // magnified without filtering
	// Transform maps (u, v, 1) to the coordinates that are sampled, as two rows.
	Transform [2][3]float32
}

// LostImage is why an image could not be had, and the one of [Model.Warnings] that says so.
type LostImage struct {
	Reason, Warning string
}

// Image is a picture as the file stores it. It is decoded only when it is drawn.
type Image struct {
	Name     string
	MIMEType string
	Data     []byte // nil if it is missing
	// URI is where the file says that a missing image is. Exports keep it.
	URI string
	// Lost says why it is missing, if loading has warned of that.
	Lost *LostImage
}
