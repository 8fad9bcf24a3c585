package assets

import (
	"fmt"
	"slices"

	"sinew/assets/gltf"
	"sinew/assets/internal/jsontree"
	"sinew/solver/anim"
)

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
	// Signed adds the checksum by which a [Batch] knows the file as Sinew's own.
	Signed bool
}

// SnapInt16 returns what a rotation's component reads back as under [EncodeOptions.Int16Rotations].
func SnapInt16(component float32) float32 { return gltf.Int16.Snap(component) }

// ownClips returns the model's own clips, unchanged, for [Model.EncodeGLB].
func (m *Model) ownClips() []ExportClip {
	clips := make([]ExportClip, len(m.Clips))
	for i, clip := range m.Clips {
		clips[i] = ExportClip{Clip: clip, Source: clip}
	}
	return clips
}

// EncodeGLB returns the model as one self-contained file whose animations are exactly clips.
// All else is as the source had it, except that a VRM's springs and constraints leave the bones that
// are baked. The same arguments always give the same bytes.
func (m *Model) EncodeGLB(clips []ExportClip, options EncodeOptions) ([]byte, error) {
	doc, err := m.animatedDocument(clips, options.Int16Rotations)
	if err != nil {
		return nil, err
	}
	written := make([]*anim.Clip, len(clips))
	for i := range clips {
		written[i] = clips[i].Clip
	}
	doc.Root = markBaked(doc.Root, written, options.Baked, m.Skeleton)
	if options.Signed {
		return signedGLB(doc)
	}
	return doc.GLB()
}

func (m *Model) animatedDocument(clips []ExportClip, int16Rotations bool) (*gltf.Document, error) {
	doc, err := m.document()
	if err != nil {
		return nil, err
	}
	w := newClipWriter(m, poolFor(doc, clips), int16Rotations)
	animations := make([]jsontree.Value, len(clips))
	for i, clip := range clips {
		if animations[i], err = w.write(clip); err != nil {
			return nil, fmt.Errorf("clip %q: %w", clip.Clip.Name, err)
		}
	}
	doc.Root = doc.Root.With("animations", jsontree.Array(animations...).OmitEmpty())
	nodes := slices.Clone(doc.Root.Get("nodes").Items())
	for i := range nodes {
		if w.animated[i] && nodes[i].Get("matrix").Exists() {
			nodes[i] = withTransform(nodes[i], m.Skeleton.Nodes[i].Rest)
		}
	}
	doc.Root = doc.Root.With("nodes", jsontree.Array(nodes...))
	return doc, nil
}

// document returns the model as a document that may be edited.
func (m *Model) document() (*gltf.Document, error) {
	if m.file == nil {
		return buildDocument(m)
	}
	return m.file.doc.Clone(), nil
}

// withTransform replaces a node's matrix or TRS.
func withTransform(node jsontree.Value, t anim.Transform) jsontree.Value {
	identity, rotation := anim.IdentityTransform(), t.Rotation.Unit()
	return node.Without("matrix").
		With("translation", vecJSON(t.Translation).If(t.Translation != identity.Translation)).
		With("rotation", quatJSON(rotation).If(rotation != identity.Rotation)).
		With("scale", vecJSON(t.Scale).If(t.Scale != identity.Scale))
}

func vecJSON(v anim.Vec3) jsontree.Value { return jsontree.Floats(v.X, v.Y, v.Z) }

func quatJSON(q anim.Quat) jsontree.Value {
	clamp := func(x float64) float64 { return max(-1, min(x, 1)) }
	return jsontree.Floats(clamp(q.X), clamp(q.Y), clamp(q.Z), clamp(q.W))
}
