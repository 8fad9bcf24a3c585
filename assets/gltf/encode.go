package gltf

import (
	"fmt"
	"slices"

	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// ownClips returns the model's own clips, unchanged, for [Encode].
func ownClips(m *neutral.Model) []neutral.ExportClip {
	clips := make([]neutral.ExportClip, len(m.Clips))
	for i, clip := range m.Clips {
		clips[i] = neutral.ExportClip{Clip: clip, Source: clip}
	}
	return clips
}

func init() { neutral.GLBEncoder = Encode }

// Encode returns the model as one self-contained file whose animations are exactly clips.
// All else is as its glTF source had it, except for the nodes, skins and weights that the model has
// changed, and that a VRM's springs and constraints leave the bones that are baked.
// The same arguments always give the same bytes.
func Encode(m *neutral.Model, clips []neutral.ExportClip, options neutral.EncodeOptions) ([]byte, error) {
	doc, err := animatedDocument(m, clips, options.Int16Rotations)
	if err != nil {
		return nil, err
	}
	written := make([]*anim.Clip, len(clips))
	for i := range clips {
		written[i] = clips[i].Clip
	}
	doc.Root = markRenamed(markBaked(doc.Root, written, options.Baked, m.Skeleton), written)
	if options.Springs != nil {
		doc.Root = withSprings(doc.Root, m, options.Springs)
	}
	if options.Signed {
		return signedGLB(doc)
	}
	return doc.GLB()
}

func animatedDocument(m *neutral.Model, clips []neutral.ExportClip, int16Rotations bool) (*document.Document, error) {
	doc, err := documentOf(m)
	if err != nil {
		return nil, err
	}
	w := newClipWriter(m, doc, clips, int16Rotations)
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
