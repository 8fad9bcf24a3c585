package anatomy

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/words"
)

// maxCompared bounds the siblings that are compared each with each.
const maxCompared = 256

// pairSides finds the mirror plane and every bone's counterpart. Until [finder.face], Left may point right.
func (f *finder) pairSides() {
	f.pairByName(func(name words.Name) string { return name.Sideless() })
	// Some exporters number every node: "thigh.L_023" and "thigh.R_015".
	f.pairByName(func(name words.Name) string { return words.Split(name.Stem()).Sideless() })
	f.findPlane()
	f.pairByShape(f.roots, f.roots)
	for _, bone := range f.bones {
		if other := f.Counterpart[bone]; other >= bone {
			f.pairByShape(f.children[bone], f.children[other])
		} else {
			f.pairByShape(f.children[other], f.children[bone])
		}
	}
}

func (f *finder) paired(node int) bool { return f.Counterpart[node] != node }

// pairByName pairs nodes that are the only left and the only right with a key, at one depth.
func (f *finder) pairByName(key func(words.Name) string) {
	type place struct {
		key   string
		depth int
		bone  bool
	}
	groups := map[place][]int{}
	for node, name := range f.names {
		if name.Side() != 0 && !f.paired(node) {
			at := place{key(name), f.s.Depth(node), f.isBone[node]}
			groups[at] = append(groups[at], node)
		}
	}
	for _, group := range groups {
		if len(group) == 2 && f.names[group[0]].Side() != f.names[group[1]].Side() {
			f.Counterpart[group[0]], f.Counterpart[group[1]] = group[1], group[0]
		}
	}
}

func (f *finder) findPlane() {
	var named anim.Vec3
	for _, bone := range f.bones {
		if f.names[bone].Side() > 0 {
			named = named.Add(f.mass[bone].Sub(f.mass[f.Counterpart[bone]]))
		}
	}
	named = named.Reject(anim.Vec3{Y: 1}).Unit()
	f.sidesNamed = named != (anim.Vec3{})
	if f.sidesNamed {
		// A posed character is a little askew, and a turned one much more so.
		axis, _ := best([]anim.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}}, 0, named.Dot)
		if named.Dot(axis) > 0.95 || f.squareTo(axis) {
			named = axis
		}
		f.setPlane(named)
		return
	}
	axis, _ := best([]anim.Vec3{{X: 1}, {Z: 1}}, -1, func(axis anim.Vec3) float64 {
		f.setPlane(axis)
		return f.symmetry()
	})
	f.setPlane(axis)
}

// squareTo reports whether two limbs part from the trunk exactly along an axis, as the shoulders or the hips of a
// character do that faces the front with one foot forward.
func (f *finder) squareTo(axis anim.Vec3) bool {
	const square = 0.9994 // the cosine of 2°
	return slices.ContainsFunc(f.bones, func(bone int) bool {
		other := f.Counterpart[bone]
		across := f.head(bone).Sub(f.head(other)).Reject(anim.Vec3{Y: 1})
		return f.names[bone].Side() > 0 && f.parent[bone] == f.parent[other] && f.flesh[bone] > 0 &&
			across.Len() > 0.01*f.s.Size() && across.Unit().Dot(axis) > square
	})
}

// setPlane puts the plane through the median bone, each counting for all that it carries.
func (f *finder) setPlane(left anim.Vec3) {
	place := func(bone int) float64 { return f.head(bone).Add(f.head(f.Counterpart[bone])).Dot(left) / 2 }
	sorted := slices.SortedFunc(slices.Values(f.bones), func(a, b int) int { return cmp.Compare(place(a), place(b)) })
	balance := 0
	for _, bone := range sorted {
		balance += f.count[bone]
	}
	f.Left = left
	for _, bone := range sorted {
		balance -= 2 * f.count[bone]
		if balance <= 0 {
			f.Center = left.Scale(place(bone))
			return
		}
	}
}

// symmetry counts the bones in branches that mirror a sibling. Forks and ends that lie on the plane break a tie.
func (f *finder) symmetry() (bones float64) {
	for _, bone := range f.bones {
		var used []int
		for _, m := range f.matches(f.children[bone], f.children[bone]) {
			if !slices.Contains(used, m.a) && !slices.Contains(used, m.b) {
				bones, used = bones+float64(f.count[m.a])*(1-m.cost)*f.abreast(m.a, m.b), append(used, m.a, m.b)
			}
		}
		bones += 0.5 * oneIf(f.offCenter(f.head(bone).Lerp(f.tail(bone), 0.5)) < 0.003*f.s.Size() && f.own[bone] > 0 &&
			f.s.Nodes[bone].Joint && len(f.children[bone]) != 1)
	}
	return bones
}

// abreast is 1 if two branches part straight across the plane. Hips and shoulders do, whatever the pose.
func (f *finder) abreast(a, b int) float64 {
	for f.head(a).Dist(f.head(b)) < 0.01*f.s.Size() {
		if len(f.children[a]) == 0 || len(f.children[b]) == 0 {
			return 1
		}
		span := func(bone int) float64 { return f.span[bone] }
		a, _ = best(f.children[a], -1, span)
		b, _ = best(f.children[b], -1, span)
	}
	return math.Abs(f.head(a).Sub(f.head(b)).Unit().Dot(f.Left))
}

type match struct {
	a, b int
	cost float64
}

// matches lists the pairs, one bone from each list, that could mirror each other, the likeliest first.
func (f *finder) matches(these, those []int) []match {
	if len(these) == 0 || len(those) == 0 || max(len(these), len(those)) > maxCompared {
		return nil
	}
	siblings := these[0] == those[0]
	var found []match
	for _, a := range these {
		for _, b := range those {
			left, right := f.across(f.mass[a]), -f.across(f.mass[b])
			if siblings && (min(left, right) < 0.003*f.s.Size() || min(left, right) < 0.4*max(left, right)) {
				continue
			}
			// Counterparts' children correspond however they are posed.
			if cost := f.unlikeness(a, b); cost < 0.6 || !siblings && (cost < 2 || len(these)+len(those) == 2) {
				found = append(found, match{a, b, cost})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b match) int { return cmp.Compare(a.cost, b.cost) })
	return found
}

// unlikeness is 0 for two branches that are exact mirror images.
func (f *finder) unlikeness(a, b int) float64 {
	span := max(f.reach[a], f.reach[b], 0.02*f.s.Size())
	astray := f.ReflectPoint(f.mass[a]).Dist(f.mass[b]) + f.ReflectPoint(f.head(a)).Dist(f.head(b))
	if min(f.count[a], f.count[b]) > 3 && math.Abs(f.span[a]-f.span[b]) < 0.1*span {
		astray /= 2 // built alike, and posed differently
	}
	bones := math.Abs(float64(f.count[a]-f.count[b])) / float64(max(f.count[a], f.count[b]))
	return (astray/2+math.Abs(f.span[a]-f.span[b]))/span + bones
}

func (f *finder) pairByShape(these, those []int) {
	for _, m := range f.matches(these, those) {
		if !f.paired(m.a) && !f.paired(m.b) {
			f.Counterpart[m.a], f.Counterpart[m.b] = m.b, m.a
		}
	}
}

// face settles which way the character looks, and then each limb's side and pair.
func (f *finder) face() {
	up := anim.Vec3{Y: 1}
	if !f.sidesNamed && f.gaze().Dot(f.Left.Cross(up)) < 0 {
		f.Left = anim.Vec3{}.Sub(f.Left)
	}
	f.Forward = f.Left.Cross(up)
	for _, limbs := range [][]Limb{f.Legs, f.Arms, f.wings} {
		f.arrange(limbs)
	}
}

// gaze points to the head of an animal, and along the feet of a person.
func (f *finder) gaze() (direction anim.Vec3) {
	if f.Head != None && f.Hips != None && !f.upright() {
		return f.head(f.Head).Sub(f.head(f.Hips))
	}
	for _, leg := range f.Legs {
		switch {
		case leg.End == None:
		case leg.Lower != None && len(f.s.Children(leg.End)) == 0 && f.s.Nodes[leg.End].Skin.Weight == 0:
			// A bare ankle shows nothing, but a knee bends forward.
			direction = direction.Add(f.head(leg.Lower).Sub(f.head(leg.Upper).Lerp(f.head(leg.End), 0.5)))
		default:
			direction = direction.Add(f.mass[leg.End].Sub(f.head(leg.End)))
		}
	}
	return direction
}

func (f *finder) arrange(limbs []Limb) {
	for i := range limbs {
		upper := limbs[i].Upper
		limbs[i].Side = Side(f.names[upper].Side())
		if limbs[i].Side == Middle && f.offCenter(f.mass[upper]) > 0 {
			limbs[i].Side = Side(math.Copysign(1, f.across(f.mass[upper])))
		}
	}
	ahead := func(l Limb) float64 { return f.mass[l.Upper].Add(f.mass[f.Counterpart[l.Upper]]).Dot(f.Forward) }
	slices.SortStableFunc(limbs, func(a, b Limb) int {
		return cmp.Or(cmp.Compare(ahead(b), ahead(a)), cmp.Compare(b.Side, a.Side))
	})
	var seen [3]int
	for i := range limbs {
		limbs[i].Pair = seen[limbs[i].Side+1]
		seen[limbs[i].Side+1]++
	}
}
