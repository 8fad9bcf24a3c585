package gltf

import (
	"sinew/assets/gltf/internal/document"
	"sinew/assets/neutral"
	"sinew/solver/anim"
	"slices"
)

// source is what a model keeps of its glTF file, to export it. The writer starts from the document,
// and patches whatever the model has that differs from the rest of this.
type source struct {
	doc        *document.Document // with every image that was found embedded; nil if there is no file
	animations []animation
	geometries [][]*neutral.Geometry // by mesh and primitive; nil where nothing is drawn
	nodes      []anim.Node
	skins      []neutral.Skin
	parts      []sourcePart
	materials  int
}

// sourcePart is a part as it was loaded.
type sourcePart struct {
	neutral.Part
	primitive int
	// joints and weights are those that the document holds, which are not the part's if it was repaired.
	joints  []uint16
	weights []float32
}

// Owner marks the type as [neutral.Opaque].
func (*source) Owner() string { return "gltf" }

// Owner marks the type as [neutral.Opaque].
func (*channel) Owner() string { return "gltf" }

// sourceOf returns an empty source for a model that is not from glTF.
func sourceOf(m *neutral.Model) *source {
	if s, ok := m.Source.(*source); ok {
		return s
	}
	return &source{}
}

// matches reports whether a model's nodes, skins and parts are those that were loaded.
func (s *source) matches(m *neutral.Model) bool {
	samePart := func(a sourcePart, b neutral.Part) bool { return a.Part == b }
	return slices.EqualFunc(s.nodes, m.Skeleton.Nodes, sameNode) && slices.EqualFunc(s.skins, m.Skins, sameSkin) &&
		slices.EqualFunc(s.parts, m.Parts, samePart)
}

func sameNode(a, b anim.Node) bool {
	return a.Name == b.Name && a.Parent == b.Parent && a.Rest == b.Rest
}

func sameSkin(a, b neutral.Skin) bool {
	return slices.Equal(a.Joints, b.Joints) && slices.Equal(a.InverseBind, b.InverseBind)
}
