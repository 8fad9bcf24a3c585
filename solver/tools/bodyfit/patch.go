package bodyfit

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

const (
	// fewestSamples is the least skin that is worth a capsule.
	fewestSamples = 20
	// ownTargets and otherTargets bound the points that a patch's capsules are fitted to.
	ownTargets, otherTargets = 220, 110
)

// patch is the skin of a region and the capsules that cover it. The skin of a mirror image is folded onto it.
type patch struct {
	// twin is the region that gets the mirror images of the free capsules. It is the same region for a symmetrical
	// one, and none if the skin has no mirror image.
	region, twin int
	skin         []sample
	targets      []target
	// area is that of the skin on one side.
	area float64
	// bounds holds the skin and what lies round it, and core the skin alone.
	bounds, core hull
	// joints stop the capsules' ends at a limb's joints, beyond which they would stick out when it bends.
	joints   []plane
	capsules []capsule
	loss     float64
}

// target is a point that capsules are fitted to.
type target struct {
	at anim.Vec3
	// outside, proud and inside weigh its height above the capsules, the excess of that, and its depth.
	outside, proud, inside float64
}

// plane has its normal on the side that is forbidden.
type plane struct{ point, normal anim.Vec3 }

// hull is how far some points reach along each axis: forward and then backward.
type hull [len(axes)][2]float64

func emptyHull() (h hull) {
	for i := range h {
		h[i] = [2]float64{math.Inf(-1), math.Inf(-1)}
	}
	return h
}

// extremes returns the hull of some samples, and the points that touch it.
func extremes(skin []sample) (h hull, touching [len(axes)][2]anim.Vec3) {
	const tie = 1e-6 // so that rounding does not choose among the points of a flat face
	h = emptyHull()
	for k := range skin {
		p := skin[k].at
		for i := range axes {
			reach := p.Dot(axes[i])
			if reach > h[i][0]+tie {
				h[i][0], touching[i][0] = reach, p
			}
			if -reach > h[i][1]+tie {
				h[i][1], touching[i][1] = -reach, p
			}
		}
	}
	return h, touching
}

func mirrorSkin(skin []sample) []sample {
	skin = slices.Clone(skin)
	for i := range skin {
		skin[i].at = mirror(skin[i].at)
	}
	return skin
}

// alike reports whether two pieces of skin have one shape, but for a buckle or a pocket.
func alike(these, those []sample) bool {
	a, _ := extremes(these)
	b, _ := extremes(those)
	sum := 0.0
	for i := range a {
		sum += math.Abs(a[i][0]-b[i][0]) + math.Abs(a[i][1]-b[i][1])
	}
	return sum/float64(2*len(a)) < 1.5*Tolerance
}

// patches gathers each region's skin, and pairs the regions that mirror each other.
func (c *character) patches() (all []*patch) {
	skins := make([][]sample, len(c.regions))
	for _, s := range c.samples {
		if owner := c.owner[s.node]; owner != none {
			skins[owner] = append(skins[owner], s)
		}
	}
	done := make([]bool, len(c.regions))
	for i, r := range c.regions {
		if done[i] || len(skins[i]) < fewestSamples {
			continue
		}
		p := &patch{region: i, twin: c.owner[c.opposite[r.bone]], skin: skins[i]}
		if p.twin < i || !alike(p.skin, mirrorSkin(skins[p.twin])) {
			p.twin = none
		} else if p.twin != i {
			done[p.twin] = true
			for _, s := range mirrorSkin(skins[p.twin]) {
				s.node = int32(c.counterpart(int(s.node), i))
				p.skin = append(p.skin, s)
			}
		}
		for k := range p.skin {
			if s := &p.skin[k]; p.central() && s.at.X < 0 {
				s.at, s.node = mirror(s.at), int32(c.counterpart(int(s.node), i))
			}
		}
		if r.limb && !r.extremity {
			along := r.end.Sub(c.head(r.bone)).Unit()
			p.joints = []plane{{c.head(r.bone), along.Scale(-1)}, {r.end, along}}
		}
		c.aim(p)
		all = append(all, p)
	}
	return all
}

func (p *patch) central() bool { return p.twin == p.region }

// aim chooses a patch's targets: its own skin, to cover, and the exposed skin round it, not to swallow.
func (c *character) aim(p *patch) {
	area := c.sampleArea
	if p.twin != none {
		area /= 2
	}
	own := slices.DeleteFunc(slices.Clone(p.skin), func(s sample) bool { return s.corner })
	p.area = area * float64(len(own))
	own, share := thin(own, ownTargets)
	for _, s := range own {
		t := target{at: s.at, proud: proudWeight * share * area}
		if s.exposed {
			t.outside, t.inside = share*area, share*area
		}
		p.targets = append(p.targets, t)
	}
	_, touching := extremes(p.skin)
	box, outline := anim.EmptyBox(), []sample{}
	for _, ends := range touching {
		for _, at := range ends {
			p.pin(at)
			box, outline = box.With(at), append(outline, sample{at: at})
		}
	}
	others, share := thin(c.around(p, box), otherTargets)
	for _, s := range others {
		p.targets = append(p.targets, target{at: s.at, inside: share * c.sampleArea})
	}
	for _, t := range p.targets {
		others = append(others, sample{at: t.at})
	}
	if p.central() {
		others, outline = append(others, mirrorSkin(others)...), append(outline, mirrorSkin(outline)...)
	}
	p.core, _ = extremes(outline)
	p.bounds, _ = extremes(others)
}

// pin adds a target that must be covered, however little skin is there.
func (p *patch) pin(at anim.Vec3) {
	p.targets = append(p.targets, target{at: at, proud: proudWeight * p.area / ownTargets})
}

// around lists the exposed skin of other regions near a box.
func (c *character) around(p *patch, box anim.Box) (near []sample) {
	center, half := box.Center(), box.Max.Sub(box.Min).Scale(0.5)
	sides := half.Array()
	slices.Sort(sides[:])
	margin := sides[1]
	for i := range c.samples {
		s := &c.samples[i]
		d := s.at.Sub(center)
		within := math.Abs(d.X) < half.X+margin && math.Abs(d.Y) < half.Y+margin && math.Abs(d.Z) < half.Z+margin
		if within && s.exposed && !s.corner && c.owner[s.node] != p.region && (!p.central() || s.at.X >= 0) {
			near = append(near, *s)
		}
	}
	return near
}

// thin keeps at most some number of samples, and returns how many each stands for.
func thin(skin []sample, most int) ([]sample, float64) {
	if len(skin) <= most {
		return skin, 1
	}
	const golden = 0.6180339887498949
	stride := float64(len(skin)) / float64(most)
	for i := range most {
		_, jitter := math.Modf(golden * float64(i)) // an even stride would beat with the rows of a mesh
		skin[i] = skin[int((float64(i)+jitter)*stride)]
	}
	return skin[:most], stride
}
