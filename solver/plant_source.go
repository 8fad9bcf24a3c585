package solver

import (
	"sinew/solver/anim"
)

// A pose source tells planting about its feet through the pose itself, so that whatever blends
// poses blends this too. If the rig plants anything, a pose's Weights end with:
//
//	for each planted limb:  its contact, from 0 to 1, which counts as down from ½;
//	                        how far it has yet to go before it lands
//	floor:                  the height of the level floor that the pose is made for
//	belt, along X and Z:    the velocity of that floor under an in-place motion
//
// A clip fills them in from its gait. A source that is made of other motions' poses gets them by
// blending Weights, linearly and with no overshoot. If it carries the character over the ground
// itself, as driving does, it must then call [Program.StandOn].
const (
	contactChannel, remainingChannel, channelsPerLimb         = 0, 1, 2
	floorChannel, beltXChannel, beltZChannel, channelsOfFloor = 0, 1, 2, 3
)

// addPlanting gives some planted limbs their places.
func (l *layout) addPlanting(legs []*plantLeg) {
	l.planted = legs
	l.rest.Weights = append(l.rest.Weights, make([]float64, len(legs)*channelsPerLimb+channelsOfFloor)...)
	for i := range legs {
		l.limbOf(l.rest, i)[contactChannel] = 1
	}
}

func (l *layout) floorOf(pose anim.Pose) []float64 {
	return pose.Weights[len(pose.Weights)-channelsOfFloor:]
}

func (l *layout) limbOf(pose anim.Pose, limb int) []float64 {
	return pose.Weights[len(pose.Weights)-channelsOfFloor-(len(l.planted)-limb)*channelsPerLimb:][:channelsPerLimb]
}

func (l *layout) beltOf(pose anim.Pose) anim.Vec3 {
	floor := l.floorOf(pose)
	return anim.Vec3{X: floor[beltXChannel], Z: floor[beltZChannel]}
}

// pace tells a pose that its motion is being played at some speed.
func (l *layout) pace(pose anim.Pose, speed float64) {
	if len(l.planted) > 0 {
		floor := l.floorOf(pose)
		floor[beltXChannel] *= speed
		floor[beltZChannel] *= speed
	}
}

// plantShares is [Program.shares] for these channels. An additive layer has no say in them.
func (l *layout) plantShares(layer *layer, of func(node int) float64) []float64 {
	if len(l.planted) == 0 {
		return nil
	}
	var shares []float64
	var most float64
	for _, leg := range l.planted {
		share := of(leg.node)
		if layer.additive {
			share = 0
		}
		shares, most = append(shares, share, share), max(most, share)
	}
	return append(shares, most, most, most)
}

// StandOn marks an incoming pose as one that its source has carried through the world, and has
// raised by a height: 0 will do, and planting then lifts the body. Its feet are from then on
// expected to stand still, rather than to pass under the body as an in-place clip's do.
func (p *Program) StandOn(incoming anim.Pose, height float64) {
	if p.planting != nil {
		floor := p.layout.floorOf(incoming)
		floor[floorChannel], floor[beltXChannel], floor[beltZChannel] = height, 0, 0
	}
}

// contactSampler adds a clip's gait to its poses.
type contactSampler struct {
	inner    sampler
	layout   *layout
	stepping *stepping
}

// addContacts makes a clip's motion say when its feet are down.
func (p *Program) addContacts(m *Motion) {
	if p.planting != nil {
		newInner := m.newSampler
		m.newSampler = func() sampler { return &contactSampler{newInner(), &p.layout, m.stepping()} }
	}
}

func (s *contactSampler) sample(time float64, dst anim.Pose, only subset) {
	s.inner.sample(time, dst, only)
	for i := range s.layout.planted {
		limb := s.layout.limbOf(dst, i)
		limb[contactChannel], limb[remainingChannel] = s.stepping.at(i, time)
	}
	floor := s.layout.floorOf(dst)
	floor[beltXChannel], floor[beltZChannel] = s.stepping.Belt.X, s.stepping.Belt.Z
}
