package solver

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// layout says what an incoming pose holds beyond the skeleton's nodes and morphs. Keeping it all
// in the pose means that whatever blends poses blends these too.
//
//	Local:   nodes and controls, then a hand-keyed offset for each of offsets
//	Weights: morphs, then properties, then how far a drive has turned the character, then a sampler's stamp,
//	         then the influence of each of influenced and the angle of each of counted,
//	         in the order that they were bound, then the baked share of each of baked,
//	         then what planting needs
type layout struct {
	rest          anim.Pose
	firstProperty int
	properties    []rig.Property
	offsets       []int // nodes
	influenced    []*operation
	baked         []*operation
	planted       []*plantLeg
	counted       []*driver
}

func (p *Program) newLayout() layout {
	l := layout{rest: p.skeleton.RestPose(), properties: p.rig.Properties}
	l.firstProperty = len(l.rest.Weights)
	for _, property := range p.rig.Properties {
		l.rest.Weights = append(l.rest.Weights, property.Value)
	}
	l.rest.Weights = append(l.rest.Weights, 0, 0, 0) // the turn, then the motion and the time that a [Sampler] stamps
	for _, settings := range p.rig.Clips {
		for _, track := range settings.Tracks {
			if node := p.node(track.Node); !p.IsControl(node) && !slices.Contains(l.offsets, node) {
				l.offsets = append(l.offsets, node)
				l.rest.Local = append(l.rest.Local, anim.IdentityTransform())
			}
		}
	}
	return l
}

// property returns a property's number.
func (l *layout) property(name string) int {
	return slices.IndexFunc(l.properties, func(p rig.Property) bool { return p.Name == name })
}

func (l *layout) propertiesOf(pose anim.Pose) []float64 {
	return pose.Weights[l.firstProperty : l.firstProperty+len(l.properties)]
}

// turnOf returns the yaw that a drive has given the character. Wind turns with it, as it would in a game that plays the baked clips.
func (l *layout) turnOf(pose anim.Pose) *float64 {
	return &pose.Weights[l.firstProperty+len(l.properties)]
}

// offsetsOf returns the hand-keyed offsets in a pose, in the order of l.offsets.
func (l *layout) offsetsOf(pose anim.Pose) []anim.Transform {
	return pose.Local[len(pose.Local)-len(l.offsets):]
}

// addInfluence gives an operation a place for an influence that differs from clip to clip.
func (l *layout) addInfluence(op *operation) {
	op.channel = len(l.rest.Weights)
	l.rest.Weights = append(l.rest.Weights, op.influence.at(l.propertiesOf(l.rest)))
	l.influenced = append(l.influenced, op)
}

// addBaked notes that a clip holds an operation's result, and gives the operation a place to be told so.
func (l *layout) addBaked(op *operation, clip int) {
	if op.bakedIn == nil {
		op.bakedChannel = len(l.rest.Weights)
		l.rest.Weights = append(l.rest.Weights, 0)
		l.baked = append(l.baked, op)
	}
	op.bakedIn = append(op.bakedIn, clip)
}
