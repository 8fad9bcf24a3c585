package anatomy

import (
	"fmt"
	"math"
	"slices"

	"sinew/solver/anim"
)

// Part is something that hangs loose: a tail, both ears, the chains of a skirt.
type Part struct {
	Kind Kind
	// Name is the word that its bones go by, or else its kind.
	Name string
	// Bones lists those that move skin, chain by chain and parents first.
	Bones []int
	// Rigid is set for a mesh that is parented to a bone and has none of its own. Bones is that mesh.
	Rigid bool
	// Why says how it was recognised, to follow "because".
	Why string

	anchor int // the bone of the body that it hangs from
}

// Loose lists what could swing. It leaves out whatever the body is made of, so correcting the body corrects this too.
func (b *Body) Loose(s *anim.Skeleton) []Part {
	f := newFinder(s, nil)
	known := f.Counterpart
	copy(known, b.Counterpart)
	f.Body, f.Counterpart = *b, known
	fixed, inLimb := f.structure()
	var parts []Part
	taken := make([]bool, len(s.Nodes))
	for _, bone := range f.bones {
		if fixed[bone] || taken[bone] || f.flesh[bone] == 0 {
			continue
		}
		part, found := f.namedPart(bone)
		if !found && !inLimb[bone] {
			part, found = f.shapedPart(bone)
		}
		if found {
			for _, member := range part.Bones {
				taken[member] = true
			}
			parts = append(parts, part)
		} else if name := f.names[bone]; name.Has(faceWords...) || name.Has(controlWords...) {
			inLimb[bone] = true
		}
		for _, child := range f.children[bone] {
			inLimb[child] = inLimb[child] || inLimb[bone]
		}
	}
	parts = f.gather(parts)
	for i := range parts {
		if f.isStrap(&parts[i]) {
			parts[i].Kind, parts[i].Name = Hair, "strap"
		}
	}
	return append(parts, f.props(taken)...)
}

const hangsFromTrunk = "a slender chain hangs from the trunk"

// isStrap reports whether what was taken for a cape by its shape is one chain, and too thin to be a sheet.
func (f *finder) isStrap(part *Part) bool {
	if part.Why != hangsFromTrunk {
		return false
	}
	s := f.strand(part.Bones[0])
	return s.depth == len(part.Bones) && s.radius < 0.08*s.toTip.Len()
}

// structure marks the bones that hold the body up, and those on or below a limb, where only a name can make one loose.
func (f *finder) structure() (fixed, inLimb []bool) {
	fixed, inLimb = make([]bool, len(f.s.Nodes)), make([]bool, len(f.s.Nodes))
	members := slices.Concat([]int{f.Root, f.Hips, f.Head}, f.Spine, f.Neck, f.controls)
	for _, limb := range f.Limbs() {
		own := slices.Concat(limb.Chain(f.s), limb.Twists, []int{limb.End}, slices.Concat(limb.digits...))
		members = append(members, own...)
		for _, bone := range slices.Concat(own, limb.girdle) {
			if bone != None {
				inLimb[bone] = true
			}
		}
	}
	for _, bone := range members {
		for ; bone != None && !fixed[bone]; bone = f.s.Nodes[bone].Parent {
			fixed[bone] = true
		}
	}
	for _, bone := range f.bones {
		inLimb[bone] = inLimb[bone] || f.parent[bone] != None && inLimb[f.parent[bone]]
	}
	return fixed, inLimb
}

// strand is the measurements of a bone and all below it.
type strand struct {
	bones  []int
	depth  int       // the most bones in a row
	toTip  anim.Vec3 // from the first head to the furthest tail
	radius float64   // the mean distance of its skin from its bones
}

func (f *finder) strand(first int) strand {
	var s strand
	points := 0.0
	for pending := []int{first}; len(pending) > 0; {
		bone := pending[0]
		pending = append(f.fleshy(f.children[bone]), pending[1:]...)
		s.bones, s.depth = append(s.bones, bone), max(s.depth, f.s.Depth(bone)-f.s.Depth(first)+1)
		if toTip := f.tail(bone).Sub(f.head(first)); toTip.Len() > s.toTip.Len() {
			s.toTip = toTip
		}
		along := f.tail(bone).Sub(f.head(bone)).Unit()
		for _, p := range f.s.Nodes[bone].Skin.Points {
			s.radius += f.s.RestWorld()[bone].Vector(p).Reject(along).Len()
			points++
		}
	}
	s.radius /= max(points, 1)
	return s
}

func (f *finder) namedPart(bone int) (Part, bool) {
	kind, word := f.looseKind(bone)
	if kind == "" {
		return Part{}, false
	}
	s := f.strand(bone)
	part := Part{Kind: kind, Name: word, Bones: s.bones, Why: fmt.Sprintf("the name says %q", word),
		anchor: f.parent[bone]}
	switch length := s.toTip.Len(); {
	case kind == Ear && length < 0.03*f.s.Size():
		return Part{}, false // a person's
	case kind == Tail && s.radius > 0.2*length:
		part.Kind, part.Why = Backpack, part.Why+", but it is too stout to bend much"
	}
	return part, true
}

// shapedPart recognises a slender run of skinned bones that ends in the air.
func (f *finder) shapedPart(bone int) (Part, bool) {
	s := f.strand(bone)
	length, direction := s.toTip.Len(), s.toTip.Unit()
	onHead := f.Head != None && f.s.Below(bone, f.Head)
	spoken := slices.Concat(faceWords, bodyWords, controlWords, legWords, armWords, wingWords, twistWords)
	slender := s.radius < 0.2*length || onHead && f.paired(bone) && s.radius < 0.35*length
	if s.depth < 3 || length < 0.04*f.s.Size() || !slender || f.own[bone] == 0 || f.anyNamed(s.bones, spoken) {
		return Part{}, false
	}
	if slices.ContainsFunc(s.bones, func(below int) bool { kind, _ := f.looseKind(below); return kind != "" }) {
		return Part{}, false // it starts where its name does
	}
	part := Part{Bones: s.bones, anchor: f.parent[bone]}
	switch behind := -direction.Dot(f.Forward); {
	case onHead && behind < -0.7 && direction.Y < 0.3:
		return Part{}, false // a snout, a jaw or a tongue
	case onHead && direction.Y > -0.2 && f.paired(bone) && length < 0.15*f.s.Size():
		part.Kind, part.Why = Ear, "short, slender chains stand on both sides of the head"
	case onHead && direction.Y > 0.3:
		part.Kind, part.Why = Antenna, "a slender chain stands on the head"
	case onHead:
		part.Kind, part.Why = Hair, "a slender chain hangs from the head"
	case f.Hips == None:
		part.Kind, part.Why = Tail, "it is a slender chain with a free end"
	case direction.Y < -0.75 && f.upright():
		part.Kind, part.Why = Cape, hangsFromTrunk
	case behind > 0.3 && !f.paired(bone):
		part.Kind, part.Why = Tail, "a slender chain trails behind the trunk"
	default:
		return Part{}, false
	}
	part.Name = string(part.Kind)
	return part, true
}

// gather joins the parts of one kind and name that hang from one bone, or from a pair.
func (f *finder) gather(parts []Part) []Part {
	var gathered []Part
	for _, part := range parts {
		i := slices.IndexFunc(gathered, func(other Part) bool {
			together := other.anchor == part.anchor ||
				part.Kind != Cape && part.anchor != None && other.anchor == f.Counterpart[part.anchor]
			return other.Kind == part.Kind && other.Name == part.Name && together
		})
		if i < 0 {
			gathered = append(gathered, part)
		} else {
			gathered[i].Bones = append(gathered[i].Bones, part.Bones...)
		}
	}
	return gathered
}

// props lists the rigid meshes that are named as loose, and whose origins are where they would swing from.
func (f *finder) props(sprung []bool) []Part {
	var props []Part
	for _, node := range f.s.Order() {
		n, carrier := &f.s.Nodes[node], f.parent[node]
		kind, word := f.looseKind(node)
		if n.Mesh && !f.isBone[node] && len(n.Skin.Points) > 0 && carrier != None && !sprung[carrier] && kind != "" &&
			f.pivots(node, kind) {
			why := fmt.Sprintf("the name says %q, and the mesh's origin is where it is attached", word)
			props = append(props,
				Part{Kind: kind, Name: word, Bones: []int{node}, Rigid: true, Why: why, anchor: carrier})
		}
	}
	return props
}

// pivots reports whether a mesh's origin is at it, and off its middle; for cloth, near the top.
func (f *finder) pivots(node int, kind Kind) bool {
	world, box := &f.s.RestWorld()[node], anim.EmptyBox()
	for _, p := range f.s.Nodes[node].Skin.Points {
		box = box.With(world.Vector(p))
	}
	size, outside := box.Diagonal(), 0.0
	for axis, low := range box.Min.Array() {
		outside = math.Hypot(outside, max(low, -box.Max.Array()[axis], 0))
	}
	hangs := box.Max.Y < 0.3*(box.Max.Y-box.Min.Y)
	return outside < 0.15*size && box.Center().Len() > 0.05*size && (hangs || kind != Cape && kind != Hair)
}

// isTrinket reports whether all that a node moves is small, and in no hand.
func (f *finder) isTrinket(node int) bool {
	if slices.ContainsFunc(f.Arms, func(arm Limb) bool { return f.s.Below(node, arm.Upper) }) {
		return false
	}
	box := anim.EmptyBox()
	for other := range f.s.Nodes {
		if other != node && !f.s.Below(other, node) {
			continue
		}
		for _, p := range f.s.Nodes[other].Skin.Points {
			box = box.With(f.s.RestWorld()[other].Point(p))
		}
	}
	return box.Diagonal() < 0.2*f.s.Size()
}
