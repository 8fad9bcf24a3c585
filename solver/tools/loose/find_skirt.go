package loose

import (
	"math"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/rig"
)

// tube is the girdles of one island, from the lowest up, with the outermost of each cut.
type tube struct {
	island  int32
	cuts    []int
	girdles []girdle
}

// findSkirt looks for what goes round both legs well below the hips, and ends in a hem. A belly or the seat of a
// pair of trousers goes round both too, but narrows into the legs.
func (s *search) findSkirt() {
	st := s.stance
	if st == nil {
		return
	}
	var skirt candidate
	var hems []candidate
	for _, t := range s.tubes() {
		found, ok := s.judgeTube(t)
		if !ok {
			continue
		}
		hems = append(hems, found)
		length, longest := found.pin.Y-found.tip.Y, skirt.pin.Y-skirt.tip.Y
		surer := found.doubt == "" && skirt.doubt != ""
		if skirt.name == "" || surer || (found.doubt == "") == (skirt.doubt == "") && length > longest {
			skirt = found
		}
	}
	if skirt.name == "" || skirt.pin.Y-skirt.tip.Y < 0.1*s.size {
		return
	}
	// Flounces, linings and bands of trim swing with the longest layer.
	skirt.pieces, skirt.vertices = nil, nil
	for _, hem := range hems {
		skirt.pieces, skirt.vertices = append(skirt.pieces, hem.pieces...), append(skirt.vertices, hem.vertices...)
	}
	s.add(skirt)
}

func (s *search) tubes() (tubes []*tube) {
	for i, cut := range s.stance.cuts {
		for _, g := range cut.girdles {
			island := s.Island[s.Triangles[g.curve[0].Triangle][0]]
			at := slices.IndexFunc(tubes, func(t *tube) bool { return t.island == island })
			if at < 0 {
				at, tubes = len(tubes), append(tubes, &tube{island: island})
			}
			t := tubes[at]
			last := len(t.cuts) - 1
			if last < 0 || t.cuts[last] != i {
				t.cuts, t.girdles = append(t.cuts, i), append(t.girdles, g)
			} else if g.outline.Area() > t.girdles[last].outline.Area() {
				t.girdles[last] = g
			}
		}
	}
	return tubes
}

func (s *search) judgeTube(t *tube) (candidate, bool) {
	st, areas := s.stance, make([]float64, len(t.girdles))
	for i := range areas {
		areas[i] = t.girdles[i].outline.Area()
	}
	const hemCuts = 3 // over which a hem may be uneven, or turn in
	hem := slices.Index(areas, slices.Max(areas[:min(hemCuts, len(areas))]))
	drop := (st.hip - st.cuts[t.cuts[hem]].height) / st.leg
	if drop < 0.08 {
		return candidate{}, false
	}
	pin, seen := s.waistOf(t, areas), make([]bool, len(s.Points))
	seed := s.lowestCorner(t.girdles[hem], pin)
	vertices := s.Flood(seed, seen, func(v int32) bool { return s.heights[v] < pin && s.canHang(v, rig.Ring) })
	if len(vertices) < 6 || !s.isFree(vertices) {
		return candidate{}, false
	}
	label, carriage := s.labelOf(s.touching(vertices)), s.carriageOf(vertices)
	open := slices.ContainsFunc(vertices, func(v int32) bool {
		return s.heights[v] < st.cuts[t.cuts[hem]].height+0.05*st.leg && s.OnBorder(v)
	})
	legs := 0.0
	for _, below := range st.cuts[max(t.cuts[0]-hemCuts, 0):t.cuts[0]] {
		legs = max(legs, below.legArea)
	}
	overhangs, narrows := legs < 0.55*areas[hem], areas[hem] < 0.8*slices.Max(areas)
	named, flares := label.kind == anatomy.Cape, areas[hem] > 1.5*slices.Min(areas[hem:])
	if label.hard || carriage.own > 0.3 || !open && (!overhangs || narrows) ||
		!named && (drop < 0.2 && (!overhangs || !flares) || !open && carriage.byRole[leg] < 0.1) {
		return candidate{}, false
	}
	found := candidate{
		name: "skirt", shape: rig.Ring, why: label.because("it goes round both legs, and ends in a hem"),
		parent: carriage.carrier, vertices: vertices, pieces: []int32{seed},
		pin: s.above(vertices, pin), tip: s.Points[s.lowest(vertices)],
	}
	if s.roles[found.parent] != trunk || s.joint(found.parent).Y > st.hip+waistAboveHip*st.leg {
		found.parent = s.body.Hips
	}
	switch {
	case named && (overhangs || drop > 0.2):
	case label.rigid:
		found.doubt = "it has no skin weights, and could be armour"
	case narrows || !flares || !overhangs:
		found.doubt = "it does not flare, and may be meant to fit closely"
	}
	return found, true
}

// waistOf returns the height to pin a tube at: just under its top edge, or where it is narrowest above the hips.
func (s *search) waistOf(t *tube, areas []float64) float64 {
	st, last := s.stance, len(t.cuts)-1
	if t.cuts[last] < len(st.cuts)-1 {
		return st.cuts[t.cuts[last]].height
	}
	waist, least := st.cuts[t.cuts[last]].height, math.Inf(1)
	for i, area := range areas {
		// Of two that are about as narrow, the lower leaves more of the body as it was.
		if height := st.cuts[t.cuts[i]].height; height > st.hip+0.08*st.leg && area < 0.97*least {
			waist, least = height, area
		}
	}
	return waist
}

// lowestCorner picks a vertex of the cloth that a girdle crosses.
func (s *search) lowestCorner(g girdle, pin float64) int32 {
	var corners []int32
	for _, segment := range g.curve {
		corners = append(corners, s.Triangles[segment.Triangle][:]...)
	}
	return most(corners, func(v int32) float64 {
		if !s.canHang(v, rig.Ring) {
			return -math.MaxFloat64
		}
		return pin - s.heights[v]
	})
}

// SwingLimit returns the degrees by which a recipe's cloth may leave its keyed direction, if it must be kept from
// flying up. That is so of a short skirt, and more so where it hides that the thighs are not modelled.
func (c *Character) SwingLimit(recipe *rig.BoneRecipe) (degrees float64, limited bool) {
	const overNothing, short = 15, 20
	parent, ok := c.skeleton.Lookup(recipe.Parent)
	st := c.stance
	if !ok || st == nil || recipe.Shape != rig.Ring {
		return 0, false
	}
	hem := c.skeleton.RestWorld()[parent].Point(recipe.Tip).Y
	if slices.ContainsFunc(st.cuts, func(at cut) bool {
		// The seat goes round both legs, as the skirt does.
		return at.height < st.hip && at.height > hem && at.legArea == 0 && len(at.girdles) == 1
	}) {
		return overNothing, true
	}
	return short, st.hip-hem < 0.3*st.leg
}
