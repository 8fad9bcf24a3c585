package eval

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// Channel is an entry of [anim.Pose.Channels]: a value of the rig's that travels in the incoming pose, so that
// whatever blends poses blends it too.
type Channel int

// The channels of every rig. Those that it allocates follow its properties.
const (
	NoChannel Channel = iota - 1
	// Heading is the yaw that a drive has given the character. Wind turns with it, as it would in a game.
	Heading
	// StampMotion and stampTime say where a live pose came from: one more than its motion's number, or 0, and when.
	StampMotion
	StampTime
	// FloorHeight is that of the level floor that the pose is made for. BeltX and BeltZ are that floor's velocity
	// under an in-place motion.
	FloorHeight
	BeltX
	BeltZ
	firstProperty
)

// FootChannels tell planting about one limb. They blend linearly, with no overshoot.
type FootChannels struct {
	// Contact runs from 0 to 1, and counts as down from ½. Remaining is how far the limb has to go before it lands.
	Contact, Remaining Channel
}

// layering is how a mix's layer weighs a channel.
type layering uint8

// The ways of layering.
const (
	Unlayered               layering = iota // only a layer that replaces the whole pose sets it
	withBody                                // a masked layer leaves it
	WithNodes                               // it takes the largest share of its nodes
	withNodesUnlessAdditive                 // the same, but an additive layer leaves it
)

type channelRule struct {
	layering layering
	nodes    []int
}

// Layout says what an incoming pose holds beyond the skeleton's nodes and morphs.
type Layout struct {
	Rest anim.Pose
	// Offsets lists the bones with hand-keyed offsets, which follow the nodes in a pose's Local.
	Offsets []int
	// KeyedBones lists those, and the keyed bones that act as controls, whose own transforms hold their keys.
	KeyedBones []int
	// Feet has an entry for each planted limb.
	Feet []FootChannels
	// Overrides has an entry for each number that differs from clip to clip.
	Overrides []*Override

	rules        []channelRule // by channel
	properties   []rig.Property
	controlBones map[int]bool
}

// Alloc adds a channel with a rest value. No pose may be made until the last has been added.
func (l *Layout) Alloc(rest float64, how layering, nodes ...int) Channel {
	l.Rest.Channels, l.rules = append(l.Rest.Channels, rest), append(l.rules, channelRule{how, nodes})
	return Channel(len(l.rules) - 1)
}

// AddFoot adds the channels of a planted limb that ends in a node.
func (l *Layout) AddFoot(node int) {
	const how = withNodesUnlessAdditive
	l.Feet = append(l.Feet, FootChannels{l.Alloc(1, how, node), l.Alloc(0, how, node)})
	for _, c := range []Channel{FloorHeight, BeltX, BeltZ} {
		l.rules[c] = channelRule{how, append(l.rules[c].nodes, node)}
	}
}

// ChannelShares returns a layer's share of each channel, given those of the whole body and of each node.
func (l *Layout) ChannelShares(body float64, nodes []float64, additive bool) []float64 {
	shares := make([]float64, len(l.rules))
	for i, rule := range l.rules {
		switch {
		case rule.layering == withBody:
			shares[i] = body
		case rule.layering == WithNodes, rule.layering == withNodesUnlessAdditive && !additive:
			for _, node := range rule.nodes {
				shares[i] = max(shares[i], nodes[node])
			}
		}
	}
	return shares
}

// Property returns a property's number.
func (l *Layout) Property(name string) int {
	return slices.IndexFunc(l.properties, func(p rig.Property) bool { return p.Name == name })
}

// PropertyCount is the length of what PropertiesOf returns.
func (l *Layout) PropertyCount() int { return len(l.properties) + 2*len(l.Overrides) }

// PropertiesOf returns the channels that numbers depend on: the rig's properties, and then its overrides.
func (l *Layout) PropertiesOf(pose anim.Pose) []float64 {
	return pose.Channels[firstProperty:][:l.PropertyCount()]
}

// offsetsOf returns the hand-keyed offsets in a pose, in the order of l.Offsets.
func (l *Layout) offsetsOf(pose anim.Pose) []anim.Transform {
	return pose.Local[len(pose.Local)-len(l.Offsets):]
}

// InitLayout lays out what the rig itself puts in a pose. Operations allocate the rest as they are bound.
func (g *Graph) InitLayout() {
	l := &g.Layout
	l.Rest, l.properties = g.Skeleton.RestPose(), g.Rig.Properties
	for range firstProperty {
		l.Alloc(0, Unlayered)
	}
	for _, property := range g.Rig.Properties {
		l.Alloc(property.Value, withBody)
	}
	for i := range g.Rig.Stacks {
		for _, c := range g.Rig.Stacks[i].Constraints {
			g.allocOverrides(&g.Rig.Stacks[i], c)
		}
	}
	l.controlBones = map[int]bool{}
	for _, bone := range g.Rig.Bones {
		l.controlBones[g.Node(bone.Name)] = bone.IsControl
	}
	for _, settings := range g.Rig.Clips {
		for _, track := range settings.Tracks {
			node := g.Node(track.Node)
			if g.IsControl(node) || slices.Contains(l.KeyedBones, node) {
				continue
			}
			l.KeyedBones = append(l.KeyedBones, node)
			if !g.ActsAsControl(node) {
				l.Offsets = append(l.Offsets, node)
				l.Rest.Local = append(l.Rest.Local, anim.IdentityTransform())
			}
		}
	}
}
