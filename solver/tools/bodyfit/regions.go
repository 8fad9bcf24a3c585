package bodyfit

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
)

// region is a piece of the body that moves nearly as one.
type region struct {
	name string
	// bone is the one that it is named for.
	bone int
	limb bool
	// end is the far joint of a limb's segment.
	end anim.Vec3
	// extremity is set for a hand, a foot or the head, whose small bones move too freely to carry a capsule.
	extremity bool
}

// flesh is the skin that a node has the largest share of.
type flesh struct {
	share    float64 // of the body's area
	centroid anim.Vec3
}

// findRegions gives every node that moves skin a region. Anatomy knows the head and the limbs. The trunk is
// divided by its skin instead, since in an exported control rig the spine's hierarchy moves none.
func (c *character) findRegions() {
	c.owner = slices.Repeat([]int{none}, len(c.skeleton.Nodes))
	skin := c.weighNodes()
	head := c.findHead(skin)
	if head != none {
		c.addRegion(region{name: "head", extremity: true}, head)
	}
	for _, limb := range c.body.Limbs() {
		c.addLimb(limb, skin)
	}
	c.claimDoubles(head)
	for _, node := range c.skeleton.Order() {
		if parent := c.skeleton.Nodes[node].Parent; c.owner[node] == none && parent >= 0 {
			c.owner[node] = c.owner[parent]
		}
	}
	c.addTrunk(skin)
	c.adoptStrays(skin)
}

func (c *character) weighNodes() []flesh {
	skin := make([]flesh, len(c.skeleton.Nodes))
	for _, s := range c.samples {
		if f := &skin[s.node]; !s.corner {
			f.share++
			f.centroid = f.centroid.Lerp(s.at, 1/f.share)
		}
	}
	for i := range skin {
		skin[i].share /= sampleCount
	}
	return skin
}

// findHead falls back on the bone with most skin beyond the shoulders, which is all that tells Rigify's head from
// the rest of its spine.
func (c *character) findHead(skin []flesh) int {
	if c.body.Head != none && c.body.Head != c.body.Hips {
		return c.body.Head
	}
	head := none
	for node, f := range skin {
		if f.share > 0 && c.beyondShoulders(node) && (head == none || f.share > skin[head].share) {
			head = node
		}
	}
	return head
}

// trunkEnds returns the points between the hind legs and between the arms or forelegs.
func (c *character) trunkEnds() (hips, shoulders anim.Vec3, found bool) {
	limbs := slices.Concat(c.body.Arms, c.body.Legs)
	if len(limbs) < 4 {
		return hips, shoulders, false
	}
	between := func(pair []anatomy.Limb) anim.Vec3 { return c.head(pair[0].Upper).Lerp(c.head(pair[1].Upper), 0.5) }
	return between(limbs[len(limbs)-2:]), between(limbs), true
}

func (c *character) beyondShoulders(node int) bool {
	hips, shoulders, found := c.trunkEnds()
	return found && c.opposite[node] == node && c.head(node).Sub(shoulders).Dot(shoulders.Sub(hips)) > 0
}

func (c *character) addRegion(r region, bones ...int) {
	r.bone = bones[0]
	for _, bone := range bones {
		c.owner[bone] = len(c.regions)
	}
	c.regions = append(c.regions, r)
}

func (c *character) addLimb(limb anatomy.Limb, skin []flesh) {
	prefix, names := c.limbNames(limb)
	for node, f := range skin {
		if f.share > 0 && c.owner[node] == none && c.isGirdle(node, limb) {
			c.addRegion(region{name: prefix + names.girdle}, node)
			break
		}
	}
	bones := limb.Chain(c.skeleton)
	joints := c.joints(limb)
	for i, segment := range limb.Segments() {
		name := names.upper
		if i > 0 {
			name = names.lower
		}
		if at := slices.Index(bones, segment); at >= 0 {
			c.addRegion(region{name: prefix + name, limb: true, end: joints[i+1]}, bones[at:]...)
		}
	}
	if limb.End != none {
		c.addRegion(region{name: prefix + names.end, limb: true, extremity: true}, limb.End)
	}
}

// joints lists where each of a limb's segments begins, and where the last ends.
func (c *character) joints(limb anatomy.Limb) (joints []anim.Vec3) {
	for _, bone := range limb.Segments() {
		joints = append(joints, c.head(bone))
	}
	if limb.End != none {
		return append(joints, c.head(limb.End))
	}
	bones := limb.Chain(c.skeleton)
	return append(joints, c.tail(bones[len(bones)-1]))
}

// isGirdle reports whether a bone on one side ends where a limb begins, as a clavicle does.
func (c *character) isGirdle(node int, limb anatomy.Limb) bool {
	if c.opposite[node] == node || node == limb.Upper || c.skeleton.Below(node, limb.Upper) {
		return false
	}
	joint := c.head(limb.Upper)
	return c.skeleton.Below(limb.Upper, node) || c.tail(node).Dist(joint) < 0.4*c.head(node).Dist(joint)
}

type limbNames struct{ girdle, upper, lower, end string }

func (c *character) limbNames(limb anatomy.Limb) (prefix string, names limbNames) {
	if limb.Side != anatomy.Middle {
		prefix = limb.Side.String() + " "
	}
	same := func(other anatomy.Limb) bool { return other.Upper == limb.Upper }
	switch {
	case slices.ContainsFunc(c.body.Arms, same):
		return prefix, limbNames{"shoulder", "upper arm", "forearm", "hand"}
	case !slices.ContainsFunc(c.body.Legs, same):
		return prefix, limbNames{"wing", "wing", "wing", "wing"}
	case len(c.body.Legs) > 2 && limb.Pair == 0:
		return prefix, limbNames{"shoulder", "foreleg", "foreleg", "front foot"}
	}
	return prefix, limbNames{"hip", "thigh", "shin", "foot"}
}

// claimDoubles gives a region the bones that lie on one of its own. A control rig has several of each, and hangs
// the face or the fingers on one that moves no skin.
func (c *character) claimDoubles(skull int) {
	const samePlace, sameWay = 0.001, 0.9
	var known []int
	for node, owner := range c.owner {
		if owner != none && (c.regions[owner].limb || node == skull) {
			known = append(known, node)
		}
	}
	for node := range c.owner {
		if c.owner[node] != none || !c.skeleton.Nodes[node].Joint {
			continue
		}
		head := c.head(node)
		for _, bone := range known {
			if head.Dist(c.head(bone)) > samePlace || c.skeleton.Below(bone, node) {
				continue
			}
			if bone == skull || c.tail(node).Sub(head).Unit().Dot(c.tail(bone).Sub(head).Unit()) > sameWay {
				c.owner[node] = c.owner[bone]
			}
		}
	}
}

// addTrunk makes a region of each remaining bone that has enough skin.
func (c *character) addTrunk(skin []flesh) {
	const sideShare, trunkShare, neckShare = 0.025, 0.01, 0.002
	var trunk []int
	for node, f := range skin {
		switch {
		case c.owner[node] != none || f.share < neckShare:
		case c.isNeck(node):
			c.addNeck(node, f)
		case f.share < trunkShare:
		case c.body.Hips != none && c.opposite[node] == node && math.Abs(f.centroid.X) < 0.05:
			trunk = append(trunk, node)
		case f.share >= sideShare:
			c.addRegion(region{name: c.skeleton.Label(node)}, node)
		}
	}
	if len(trunk) == 0 {
		return
	}
	hips, shoulders, found := c.trunkEnds()
	if !found {
		hips, shoulders = c.head(c.body.Hips), c.tail(c.body.Hips)
	}
	height := func(node int) float64 { return skin[node].centroid.Dot(shoulders.Sub(hips)) }
	slices.SortStableFunc(trunk, func(a, b int) int { return cmp.Compare(height(a), height(b)) })
	for i, node := range trunk {
		name := "belly"
		if 2*i >= len(trunk) {
			name = "chest"
		} else if i == 0 && len(trunk) > 1 {
			name = "hips"
		}
		c.addRegion(region{name: name}, node)
	}
}

func (c *character) isNeck(node int) bool {
	if c.body.Head == none {
		return c.beyondShoulders(node)
	}
	return c.opposite[node] == node &&
		slices.ContainsFunc(c.body.Neck, func(bone int) bool { return c.head(bone).Dist(c.head(node)) < 0.001 })
}

// addNeck makes one region of a short neck, and one for each bone of a long one.
func (c *character) addNeck(node int, f flesh) {
	const longNeckShare = 0.015
	last := len(c.regions) - 1
	if last >= 0 && c.regions[last].name == "neck" && f.share < longNeckShare {
		c.owner[node] = last
	} else {
		c.addRegion(region{name: "neck"}, node)
	}
}

// adoptStrays gives the skin that is left to the region whose skin is nearest.
func (c *character) adoptStrays(skin []flesh) {
	var settled []int
	for node, f := range skin {
		if f.share > 0 && c.owner[node] != none {
			settled = append(settled, node)
		}
	}
	for node, f := range skin {
		if f.share == 0 || c.owner[node] != none {
			continue
		}
		nearest, least := none, 0.15
		for _, other := range settled {
			distance := f.centroid.Dist(skin[other].centroid)
			// It would have hung from a limb that it belonged to, and what is in the middle is on neither side.
			if c.regions[c.owner[other]].limb || c.opposite[node] == node && c.opposite[other] != other {
				distance *= 2
			}
			if distance < least {
				nearest, least = other, distance
			}
		}
		if nearest != none {
			c.owner[node] = c.owner[nearest]
			continue
		}
		c.addRegion(region{name: c.skeleton.Label(node)}, node)
		settled = append(settled, node)
	}
}

// dropProps drops what is skinned to a hand but is no part of it: a separate piece that is longer than the arm's
// last segment, and reaches well beyond the fingers.
func (c *character) dropProps() {
	for _, arm := range c.body.Arms {
		if arm.End == none || arm.Lower == none {
			continue
		}
		hand, wrist := c.owner[arm.End], c.head(arm.End)
		reach := 1.2 * max(wrist.Dist(c.head(arm.Lower)), wrist.Dist(c.tail(arm.End)), 0.1)
		prop := map[int32]bool{}
		for _, s := range c.samples {
			if c.owner[s.node] == hand && s.at.Dist(wrist) > reach {
				prop[s.island] = true
			}
		}
		if len(prop) == 0 {
			continue
		}
		for _, s := range c.samples {
			if c.owner[s.node] != hand {
				delete(prop, s.island)
			}
		}
		c.samples = slices.DeleteFunc(c.samples, func(s sample) bool { return prop[s.island] })
	}
}
