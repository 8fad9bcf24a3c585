package render

import (
	"context"

	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// Skeleton returns the nodes that the model's poses must have.
func (m *Model) Skeleton() *anim.Skeleton { return m.layout.skeleton }

// Reskin makes the model show a copy of its source that has other bones and weights. Its textures are kept, so this
// is quick enough for a drag.
func (m *Model) Reskin(model *neutral.Model) error {
	p := newPrepared(model)
	p.images = m.decoded
	if err := p.layOut(context.Background(), model); err != nil {
		return err
	}
	for i := range p.parts {
		p.parts[i].maps = m.parts[i].maps
	}
	m.geometry.free()
	m.uploadGeometry(p)
	return nil
}

// Hide sets which nodes' meshes are not drawn.
func (m *Model) Hide(hidden func(node int) bool) {
	for i := range m.parts {
		m.parts[i].hidden = hidden(m.parts[i].node)
	}
}
