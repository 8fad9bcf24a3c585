package anatomy

import "slices"

// lateral reports whether a bone belongs to one side, or to a limb, and so is no part of the trunk.
func (f *finder) lateral(bone int) bool {
	name := f.names[bone]
	return f.paired(bone) || name.Side() != 0 || name.Has(legWords...) || name.Has(armWords...)
}

// findTrunk follows the middle of the body to the head: by name, or else wherever most skin lies.
func (f *finder) findTrunk() {
	f.Root = commonAncestor(f.s, slices.DeleteFunc(slices.Clone(f.bones), func(bone int) bool {
		return f.own[bone] == 0
	}))
	for f.Root != None && f.parent[f.Root] != None && f.own[f.Root] > 0 {
		f.Root = f.parent[f.Root]
	}
	f.Head = f.namedHead()
	for choices := f.roots; ; {
		choices = f.withoutPelvis(choices)
		next, found := best(choices, 0, func(bone int) float64 {
			if f.Head != None && (bone == f.Head || f.s.Below(f.Head, bone)) {
				return 2
			}
			return f.trunkFlesh(bone)
		})
		if !found {
			break
		}
		f.trunk, choices = append(f.trunk, next), f.children[next]
	}
	if len(f.trunk) > 0 && (f.Root == None || !f.isBone[f.Root]) {
		f.Root = f.trunk[0]
	}
}

// trunkFlesh is the skin on and below a bone, if the trunk could go on through it.
func (f *finder) trunkFlesh(bone int) float64 {
	kind, _ := f.looseKind(bone)
	return f.flesh[bone] * oneIf(!f.lateral(bone) && kind == "")
}

// withoutPelvis leaves out the bone that carries the legs, where the trunk forks into that and one with the arms.
// The legs may outweigh the rest, and the head is not that way.
func (f *finder) withoutPelvis(fork []int) []int {
	carries := func(vocabulary []string) func(int) bool {
		return func(bone int) bool {
			return !f.lateral(bone) && slices.ContainsFunc(f.bones, func(below int) bool {
				return f.own[below] > 0 && f.names[below].Has(vocabulary...) && f.s.Below(below, bone)
			})
		}
	}
	if f.Head != None || len(fork) < 2 || len(fork) > maxCompared || !slices.ContainsFunc(fork, carries(armWords)) {
		return fork
	}
	return slices.DeleteFunc(slices.Clone(fork), func(bone int) bool {
		return carries(legWords)(bone) && !carries(armWords)(bone)
	})
}

func (f *finder) namedHead() int {
	if head := f.role("head"); head != None {
		return head
	}
	head, found := best(f.bones, 0, func(bone int) float64 {
		name := f.names[bone]
		kind, _ := f.looseKind(bone)
		return f.flesh[bone] * oneIf(name.Has("head", "頭") && !name.Has(endWords...) && !f.lateral(bone) && kind == "")
	})
	if !found {
		return None
	}
	return head
}

// upright reports whether the trunk stands like a person's.
func (f *finder) upright() bool {
	if f.Hips != None && f.Head != None && f.head(f.Hips).Y > f.ground+0.05*f.height {
		return f.head(f.Head).Sub(f.head(f.Hips)).Unit().Y >= 0.8
	}
	first := slices.IndexFunc(f.trunk, func(bone int) bool {
		return f.own[bone] > 0 && f.head(bone).Y > f.ground+0.05*f.height
	})
	if first < 0 {
		return true
	}
	top := f.trunk[len(f.trunk)-1]
	if f.Head != None {
		top = f.Head
	}
	rise := f.head(top).Sub(f.head(f.trunk[first]))
	return rise.Y >= 0.8*rise.Len()
}

// divideTrunk names the parts of the trunk by where the limbs join it.
func (f *finder) divideTrunk() {
	var carried []int
	chest := -1
	for _, limb := range f.Limbs() {
		carried = append(carried, limb.Upper)
		for i, bone := range f.trunk {
			if f.s.Below(limb.Upper, bone) && bone != f.Head {
				chest = max(chest, i)
			}
		}
	}
	if f.Head == None && len(carried) > 0 {
		f.Head = f.bulkiest(f.trunk[chest+1:])
	}
	if f.Head != None {
		carried = append(carried, f.Head)
	}
	f.Hips = f.findHips(carried)
	if f.Head == None || f.Head == f.Hips {
		if chest >= 0 {
			f.Spine = between(f.s, f.Hips, f.trunk[chest])
		}
		return
	}
	back := between(f.s, f.Hips, f.s.Nodes[f.Head].Parent)
	neck := len(back)
	if chest >= 0 && (len(f.Arms)+len(f.wings) > 0 || len(f.Legs) > 2) {
		neck = slices.Index(back, f.trunk[chest]) + 1
	}
	if named := f.firstNamed(back, []string{"neck", "首"}); named >= 0 {
		neck = named
	}
	f.Spine, f.Neck = back[:neck:neck], back[neck:]
}

// bulkiest picks the bone of a path that moves most skin which the next does not.
func (f *finder) bulkiest(path []int) int {
	winner, most := None, 0.0
	for i, bone := range path {
		bulk := f.flesh[bone]
		if i+1 < len(path) {
			bulk -= f.flesh[path[i+1]]
		}
		if bulk >= 0.999*most {
			winner, most = bone, bulk
			if i >= 2 && f.head(bone).Dist(f.head(path[i-1])) < 0.03*f.s.Size() {
				winner = path[i-1] // a snout or a crown, close on the skull
			}
		}
	}
	return winner
}

func (f *finder) findHips(carried []int) int {
	if hips := f.role("hips"); hips != None {
		return hips
	}
	if len(carried) < 2 {
		if named := f.firstNamed(f.trunk, hipWords); named >= 0 {
			return f.trunk[named]
		}
		return None
	}
	hips := commonAncestor(f.s, carried)
	for hips != None && !f.names[hips].Has(hipWords...) {
		above := f.parent[hips]
		if above == None || f.names[above].Has("root") ||
			f.own[above] < incidentalShare && !f.names[above].Has(hipWords...) {
			break
		}
		hips = above
	}
	return hips
}

// findControls lists the joints that move nothing, apart from those that mark where a bone ends.
func (f *finder) findControls() {
	control := make([]bool, len(f.s.Nodes))
	for _, bone := range f.bones {
		above := f.parent[bone]
		free := above == None || control[above] || above == f.Root && above != f.Hips ||
			f.own[above] == 0 && len(f.children[above]) > 1
		control[bone] = f.flesh[bone] == 0 && f.s.Nodes[bone].Joint && (free || f.names[bone].Has(controlWords...))
		if control[bone] {
			f.controls = append(f.controls, bone)
		}
	}
	for i := range f.Legs {
		f.Legs[i].Pole = f.findPole(f.Legs[i], armWords)
	}
	for i := range f.Arms {
		f.Arms[i].Pole = f.findPole(f.Arms[i], legWords)
	}
}

// findPole picks the nearest control on a limb's side that is named as a pole, and not for the other kind of limb.
func (f *finder) findPole(limb Limb, otherKind []string) int {
	if limb.Lower == None {
		return None
	}
	hind := func(bone int) bool { return f.names[bone].Has("back", "hind", "rear") }
	pole, found := best(f.controls, 0, func(bone int) float64 {
		name := f.names[bone]
		if !name.Has(poleWords...) || name.Has(otherKind...) || name.Has(endWords...) ||
			Side(name.Side()) != limb.Side {
			return 0
		}
		return oneIf(hind(bone) == hind(limb.Upper)) + f.s.Size()/(f.s.Size()+f.head(bone).Dist(f.head(limb.Lower)))
	})
	taken := func(other Limb) bool { return other.Pole == pole }
	if !found || slices.ContainsFunc(f.Limbs(), taken) {
		return None
	}
	return pole
}
