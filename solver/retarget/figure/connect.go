package figure

import (
	"math"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
)

// newFigure names the large parts of a skeleton in its rest pose.
func newFigure(s *anim.Skeleton, roles []anatomy.Role) *Figure {
	body := anatomy.Find(s, roles...)
	f := &Figure{
		Skeleton: s, Reference: s.RestWorld(), Counterpart: body.Counterpart,
		Root: body.Root, Hips: body.Hips, Chest: None, Head: body.Head, tailBase: None,
		skinned: slices.ContainsFunc(s.Nodes, func(n anim.Node) bool {
			return n.Skin.Weight > 0 && !n.Scenery && (n.Joint || n.Parent != None && s.Nodes[n.Parent].Joint)
		}),
	}
	f.castLimbs(body)
	f.measure()
	if len(body.Spine) > 0 {
		f.Chest = body.Spine[len(body.Spine)-1]
	}
	f.lowerHips()
	f.findLooseHead()
	f.findLooseTrunk()
	for _, part := range body.Loose(s) {
		if part.Kind == anatomy.Tail && f.tailBase == None {
			f.tailBase = part.Bones[0]
		}
	}
	return f
}

// lowerHips passes over the nodes above a bare skeleton's hips, which have no skin to tell them by.
func (f *Figure) lowerHips() {
	carried := present(f.Head, f.Chest)
	for _, leg := range f.Legs() {
		carried = append(carried, leg.Upper)
	}
	if !f.skinned && len(carried) > 2 {
		f.Hips = CommonAncestor(f.Skeleton, carried)
	}
}

// findLooseHead takes the middle bone with most skin above the shoulders, in an export whose neck does not
// descend from the bone that bears the arms.
func (f *Figure) findLooseHead() {
	if f.Head != None || !f.Has(Arm) {
		return
	}
	shoulders, most := f.Reference[f.Limbs[2*Arm].Upper].T.Y, 0.0
	for node, n := range f.Skeleton.Nodes {
		if n.Joint && f.Counterpart[node] == node && f.Reference[node].T.Y > shoulders && n.Skin.Weight > most {
			f.Head, most = node, n.Skin.Weight
		}
	}
}

// findLooseTrunk finds the hips and the chest by where they are, in an export whose limbs all hang from the root.
func (f *Figure) findLooseTrunk() {
	if !f.Has(Leg) || !f.Has(Arm) || f.Head == None {
		return
	}
	s, arm := f.Skeleton, f.Limbs[2*Arm].Upper
	var back []int
	for node := s.Nodes[f.Head].Parent; node != None && !s.Below(arm, node); node = s.Nodes[node].Parent {
		back = slices.Insert(back, 0, node)
	}
	at := func(node int) anim.Vec3 { return f.Reference[node].T }
	pelvis := f.Pelvis(at)
	if len(back) < 2 || at(back[0]).Dist(pelvis) > 0.5*at(back[0]).Dist(at(arm)) {
		return
	}
	f.Hips, f.Chest = back[0], back[1]
	for _, bone := range back[1:] {
		if at(bone).Y < at(arm).Y-0.03*f.LegLength {
			f.Chest = bone
		}
	}
}

// connect fills in the chains between the parts, and what carries each node.
func (f *Figure) connect() {
	s := f.Skeleton
	f.Spine = path(s, f.Hips, f.Chest)
	if len(f.Spine) == 0 {
		f.Spine = present(f.Chest)
	}
	top := f.Hips
	if f.Chest != None {
		top = f.Chest
	}
	if f.Head != None {
		f.Neck = path(s, top, s.Nodes[f.Head].Parent)
	}
	if f.tailBase != None {
		f.Tail = f.run(f.tailBase)
	}
	if f.Root != None && (f.Hips == None || !s.Below(f.Hips, f.Root) || s.Nodes[f.Root].Skin.Weight > 0) {
		f.Root = None
	}
	f.Carrier = make([]int, len(s.Nodes))
	for node := range s.Nodes {
		f.Carrier[node] = s.Nodes[node].Parent
	}
	f.hang(f.Trunk())
	for i := range f.Limbs {
		f.connectLimb(&f.Limbs[i], top)
	}
	f.pairLimbs()
	f.measure()
	f.hangStrays()
	f.sortByCarrier()
}

func (f *Figure) connectLimb(l *Limb, chest int) {
	if !l.Exists() {
		*l = noLimb(2*int(l.Kind) + int(1-l.Side)/2)
		return
	}
	l.Segments = present(l.Upper, l.Middle, l.Lower)
	l.Twists = slices.DeleteFunc(
		slices.Clone(l.Twists),
		func(bone int) bool { return slices.Contains(l.Bones(), bone) },
	)
	for finger, base := range l.fingerBases {
		if base != None {
			run := f.run(base)
			l.Fingers[finger] = run[:min(len(run), phalanges)]
		}
	}
	f.hang(l.Bones())
	if f.Hips == None || f.Carries(f.Hips, l.Bones()[0]) {
		return
	}
	if l.Kind == Leg {
		chest = f.Hips
	}
	f.hang([]int{chest, l.Bones()[0]})
}

// pairLimbs makes the same parts of the left and the right counterparts, whatever their names.
func (f *Figure) pairLimbs() {
	for kind := range limbKinds {
		l, r := f.Pair(kind)
		lefts, rights := l.Bones(), r.Bones()
		for i := range lefts {
			if len(lefts) == len(rights) {
				f.Counterpart[lefts[i]], f.Counterpart[rights[i]] = rights[i], lefts[i]
			}
		}
	}
}

// hang makes each bone of a chain carry the next.
func (f *Figure) hang(chain []int) {
	for i := 1; i < len(chain); i++ {
		if !f.Carries(chain[i-1], chain[i]) && !f.Carries(chain[i], chain[i-1]) {
			f.Carrier[chain[i]] = chain[i-1]
		}
	}
}

// hangStrays gives a carrier to the joints that are outside the hips and would be left behind: those with
// skin, as Rigify's spine has, and the controls that sit on a hand or a foot.
func (f *Figure) hangStrays() {
	if f.Hips == None {
		return
	}
	s, body, ends := f.Skeleton, f.Trunk(), []int(nil)
	for i := range f.Limbs {
		body, ends = append(body, f.Limbs[i].Bones()...), append(ends, present(f.Limbs[i].End)...)
	}
	var strays []int
	for _, node := range s.Order() {
		if s.Nodes[node].Joint && !f.Carries(f.Hips, node) && !f.Carries(node, f.Hips) {
			strays = append(strays, node)
		}
	}
	for _, node := range strays {
		carrier, gap := f.nearest(ends, f.Reference[node].T)
		reach := 0.01 * f.LegLength
		if s.Nodes[node].Skin.Weight > 0 {
			carrier, gap = f.nearest(body, f.Reference[node].Point(s.Nodes[node].Tail.Scale(0.25)))
			reach = 0.5 * f.LegLength
		}
		if gap < reach && !f.Carries(node, carrier) {
			f.Carrier[node] = carrier
		}
	}
}

// nearest returns the bone that passes closest to a point.
func (f *Figure) nearest(bones []int, p anim.Vec3) (found int, gap float64) {
	found, gap = None, math.Inf(1)
	for _, bone := range bones {
		head, along := f.Reference[bone].T, f.Reference[bone].Vector(f.Skeleton.Nodes[bone].Tail)
		share := min(max(p.Sub(head).Dot(along)/max(along.Dot(along), 1e-30), 0), 1)
		distance := p.Dist(head.AddScaled(along, share))
		if distance < gap {
			found, gap = bone, distance
		}
	}
	return found, gap
}

func (f *Figure) sortByCarrier() {
	listed := make([]bool, len(f.Carrier))
	var list func(node int)
	list = func(node int) {
		if node != None && !listed[node] {
			listed[node] = true
			list(f.Carrier[node])
			f.Order = append(f.Order, node)
		}
	}
	for _, node := range f.Skeleton.Order() {
		list(node)
	}
}
