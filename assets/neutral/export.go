package neutral

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/vrm"
)

// GLBEncoder is the glTF writer. That package sets it, since this one imports no format.
var GLBEncoder func(*Model, []ExportClip, EncodeOptions) ([]byte, error)

// EncodeGLB returns the model as one self-contained file whose animations are exactly clips.
// It needs package assets, or its gltf, in the program.
func (m *Model) EncodeGLB(clips []ExportClip, options EncodeOptions) ([]byte, error) {
	return GLBEncoder(m, clips, options)
}

// NodeMap gives each node of a model its number in one derived from it, or -1 if it was removed.
type NodeMap []int

// SameNodes returns the map in which each of a model's nodes keeps its number.
func SameNodes(m *Model) NodeMap {
	numbers := make(NodeMap, len(m.Skeleton.Nodes))
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// ExportClip is one animation to write.
type ExportClip struct {
	Clip *anim.Clip
	// Source is the one of [Model.Clips] that it derives from, or nil. The source's extras,
	// extensions and channels for things other than nodes are carried over.
	Source *anim.Clip
	// Shift is the seconds by which the clip was moved from the source's times. Carried channels move too.
	Shift float64
	// Properties, if not nil, are written in place of the channels carried from the source. Each is one
	// of the model's [Scene.Tracks], with any keys.
	Properties []PropertyTrack
}

// EncodeOptions says how a GLB is written. The zero value changes nothing.
type EncodeOptions struct {
	// Int16Rotations stores rotations as normalised 16-bit integers, as [SnapInt16] rounds them.
	// A track stays in floats if it has a cubic tangent beyond ±1, or if it is unchanged from its
	// source and rounding would change it.
	Int16Rotations bool
	// Baked, if not nil, marks every clip as baked on some nodes, and comes back as [Model.Baked].
	// It is not used if any clip says for itself, in [anim.Clip.Baked].
	Baked *Baked
	// Signed adds the checksum by which a later export knows the file as Sinew's own.
	Signed bool
	// Springs, if not nil, has springs and colliders to write, in place of the file's own on the same joints.
	Springs *vrm.Avatar
}

// SnapInt16 returns what a rotation's component reads back as under [EncodeOptions.Int16Rotations].
func SnapInt16(component float32) float32 {
	return float32(int(math.Round(float64(max(-1, min(component, 1)))*math.MaxInt16))) / math.MaxInt16
}
