package neutral

import (
	"fmt"
	"slices"

	"sinew/solver/anim"
)

// Finish is the last step of every importer, and of whatever edits a model. It validates the model,
// repairs ordinary faults with a warning, and makes the skeleton of a copy of the nodes, with what
// each one moves. A tail is inferred if it is zero, or is that of the model's old skeleton.
//
// It may point a part's [Geometry] and a clip's tracks at new arrays, and never writes to an array.
func (m *Model) Finish(nodes []anim.Node) error {
	if err := m.Validate(nodes); err != nil {
		return err
	}
	nodes = m.repairNodes(nodes)
	m.repairClips()
	m.repairParts(nodes)
	if err := m.measureSkeleton(nodes); err != nil {
		return err
	}
	world := m.Skeleton.RestWorld()
	for _, i := range m.Skeleton.Order() {
		if TooLarge(world[i].Scale().Len() + world[i].T.Len()) {
			return fmt.Errorf("%s is too large or too far away to compute with; check its scale and its parents'",
				describeNode(nodes, i))
		}
	}
	if m.markScenery(nodes) { // which took a skeleton to find, and changes its size
		return m.measureSkeleton(nodes)
	}
	return nil
}

// repairNodes returns a copy with unit rotations, the flags that skins and parts imply, and nothing measured.
func (m *Model) repairNodes(nodes []anim.Node) []anim.Node {
	nodes = slices.Clone(nodes)
	for i := range nodes {
		n := &nodes[i]
		n.Skin, n.Scenery = anim.SkinSummary{}, false
		if m.Skeleton != nil && i < len(m.Skeleton.Nodes) && n.Tail == m.Skeleton.Nodes[i].Tail {
			n.Tail = anim.Vec3{}
		}
		if !isUnit(n.Rest.Rotation) {
			m.Warn("The rotation of %s was not of length 1, and was normalised.", describeNode(nodes, i))
			n.Rest.Rotation = n.Rest.Rotation.Unit()
		}
	}
	for _, skin := range m.Skins {
		for _, joint := range skin.Joints {
			nodes[joint].Joint = true
		}
	}
	for _, part := range m.Parts {
		nodes[part.Node].Mesh = true
	}
	return nodes
}

func (m *Model) measureSkeleton(nodes []anim.Node) (err error) {
	nodes = slices.Clone(nodes)
	summarizeSkin(nodes, m.Parts, m.Skins)
	m.Skeleton, err = anim.NewSkeleton(nodes)
	if err != nil {
		return err
	}
	m.Skeleton.SetSurface(func() *anim.Surface { return surfaceOf(m.Parts, m.Skins) })
	return nil
}

// Warn adds a sentence to the warnings of a model that is being made.
func (m *Model) Warn(format string, args ...any) {
	const enough = 1000
	if len(m.Warnings) >= enough {
		return
	}
	text := fmt.Sprintf(format, args...)
	if len(m.Warnings) == 0 || m.Warnings[len(m.Warnings)-1] != text {
		m.Warnings = append(slices.Clip(m.Warnings), text)
	}
}

func describeNode(nodes []anim.Node, index int) string {
	return describe("node", nodes[index].Name, index)
}

func describe(kind, name string, index int) string {
	if name == "" {
		return fmt.Sprintf("%s #%d", kind, index)
	}
	return fmt.Sprintf("%s %.80q", kind, name)
}

// LostImageWarnings lists those of the model's warnings that tell of a missing image.
func (m *Model) LostImageWarnings() (warnings []string) {
	for _, image := range m.Images {
		if image.Lost != nil {
			warnings = append(warnings, image.Lost.Warning)
		}
	}
	return warnings
}
