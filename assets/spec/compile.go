package spec

import (
	"fmt"
	"slices"

	"sinew/assets/spec/internal/curve"
	"sinew/assets/spec/internal/format"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// compiler turns one spec into a clip and a rig for one skeleton.
type compiler struct {
	*format.Spec
	skeleton *anim.Skeleton
	space    space
	rig      *rig.Rig

	// needed lists the bones that the presets cannot do without, and checks the hinges to validate.
	needed []boneUse
	checks []hingeCheck
	// ankles gives the foot that a preset's lower leg ends at.
	ankles map[int]int
	// bones holds the keys of every node that a pose or a layer names, and is nil for the others.
	bones    []*boneKeys
	controls []*control
	// weights has each chain's IK weight.
	weights []curve.Curve

	unknown  format.Unknown
	warnings []string
}

func compile(s *format.Spec, skeleton *anim.Skeleton) (*compiler, *anim.Clip, error) {
	c := &compiler{
		Spec: s, skeleton: skeleton, rig: rig.New(), ankles: map[int]int{},
		bones: make([]*boneKeys, len(skeleton.Nodes)),
	}
	uses := c.boneUses()
	c.listHinges()
	c.expandPresets()
	uses = append(uses, c.needed...)
	c.space = newSpace(skeleton, c.armature(uses))
	if err := c.checkBones(uses); err != nil {
		return nil, nil, err
	}
	c.keyPoses()
	c.addLayers()
	if err := c.buildRig(); err != nil {
		return nil, nil, err
	}
	if err := c.unknown.Err(); err != nil {
		return nil, nil, err
	}
	clip, err := c.clip()
	return c, clip, err
}

func (c *compiler) warn(at format.Place, text string, args ...any) {
	c.warnings = append(c.warnings, at.Errorf(text, args...).Error())
}

// node returns the node for a name that checkBones has passed.
func (c *compiler) node(name format.Name) int {
	node, _ := c.skeleton.Lookup(name.Text)
	return node
}

func (c *compiler) has(bone string) bool {
	_, ok := c.skeleton.Lookup(bone)
	return ok
}

// armature returns the node above the root joint of the skeleton that the spec moves, or -1.
func (c *compiler) armature(uses []boneUse) int {
	var candidates []int
	for _, use := range uses {
		if node, ok := c.skeleton.Lookup(use.bone); ok {
			candidates = append(candidates, node)
		}
	}
	nodes := c.skeleton.Nodes
	for _, node := range slices.Concat(candidates, c.skeleton.Order()) {
		if nodes[node].Joint {
			root := node
			for ; node >= 0; node = nodes[node].Parent {
				if nodes[node].Joint {
					root = node
				}
			}
			return nodes[root].Parent
		}
	}
	return -1
}

func (c *compiler) armatureName() string {
	if c.space.armature < 0 {
		return ""
	}
	return c.skeleton.Label(c.space.armature)
}

// easeAt returns the curve of the last phase that holds a frame.
func (c *compiler) easeAt(frame float64) curve.Ease {
	for i := range slices.Backward(c.Phases) {
		if phase := &c.Phases[i]; phase.Start <= frame && frame <= phase.End {
			return phase.Ease
		}
	}
	return curve.Smooth
}

func (c *compiler) time(frame int) float64 { return float64(frame) / c.FPS }

// checkSize refuses a clip that would fill the memory.
func (c *compiler) checkSize(moving int) error {
	const mostKeys = 4_000_000
	if keys := moving * (c.Frames + 1); keys > mostKeys {
		return fmt.Errorf("%s: it moves %d bones and controls over %d frames, which is over %d keys; "+
			"split it into shorter clips",
			c.File, moving, c.Frames, mostKeys)
	}
	return nil
}

// space is a spec's armature space: metres from the armature's origin, with Z up.
type space struct {
	armature int
	// Affine takes it to the world at rest.
	anim.Affine
}

// newSpace follows the armature's place and heading. Any scale or tilt on it is an exporter's
// way of converting units and axes, which a spec does not see.
func newSpace(s *anim.Skeleton, armature int) space {
	axes := anim.Affine{X: anim.Vec3{X: 1}, Y: anim.Vec3{Z: -1}, Z: anim.Vec3{Y: 1}}
	if armature >= 0 {
		world := s.RestWorld()[armature]
		if world.Y.Unit().Y > 0.9999 {
			axes = axes.Turned(world.Rotation())
		}
		axes.T = world.T
	}
	return space{armature, axes}
}

// into returns the matrix from the world at rest into a node's space, or the world's for -1.
func (c *compiler) into(node int) *anim.Affine {
	if node < 0 {
		return new(anim.IdentityAffine())
	}
	inverse, _ := c.skeleton.RestWorld()[node].Inverse()
	return &inverse
}
