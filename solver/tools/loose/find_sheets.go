package loose

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/trimesh"
)

// piece is surface that hangs: it is joined to no flesh below its top.
type piece struct {
	vertices []int32
	box      anim.Box
	label    label
	carriage carriage
	// width is its mean breadth along its surface, and thickness is 0 if it has one face.
	width, thickness float64
}

func (p *piece) length() float64 { return p.box.Max.Y - p.box.Min.Y }

func (p *piece) isSheet() bool { return p.thickness < 0.2*p.width }

// hangingPieces sweeps a level up the character. Whatever has not met flesh by some height hangs from there.
func (s *search) hangingPieces() (pieces []piece) {
	order := make([]int32, len(s.Points))
	for v := range order {
		order[v] = int32(v)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(s.heights[a], s.heights[b]) })
	sets, swept := trimesh.NewSets(len(order)), make([]bool, len(order))
	members := make([][]int32, len(order)) // by set, and nil once that has met flesh
	for _, v := range order {
		swept[v] = true
		if !s.flesh[v] && !s.legFlesh[v] && len(s.Around(v)) > 0 {
			members[v] = []int32{v}
		}
		for other := range s.Neighbors(v) {
			small, large := sets.Find(v), sets.Find(other)
			if !swept[other] || small == large {
				continue
			}
			if len(members[small]) > len(members[large]) {
				small, large = large, small
			}
			if members[small] == nil {
				pieces, members[large] = s.appendPiece(pieces, members[large]), nil
			} else {
				members[large], members[small] = append(members[large], members[small]...), nil
			}
			sets.Join(small, large)
		}
	}
	for _, vertices := range members {
		pieces = s.appendPiece(pieces, vertices)
	}
	return pieces
}

// appendPiece measures some vertices, unless they are too short to swing, or are held, hard or boned.
func (s *search) appendPiece(pieces []piece, vertices []int32) []piece {
	p := piece{vertices: vertices, box: s.Bounds(vertices)}
	if len(vertices) < 4 || p.length() < 0.1*s.size {
		return pieces
	}
	triangles := s.touching(vertices)
	p.label, p.carriage = s.labelOf(triangles), s.carriageOf(vertices)
	if p.label.hard || p.carriage.own > 0.3 || p.carriage.byRole[arm] > 0.4 {
		return pieces
	}
	p.width, p.thickness = s.measureSheet(triangles, p.box)
	return append(pieces, p)
}

func (c *Character) measureSheet(triangles []int32, box anim.Box) (width, thickness float64) {
	const cuts = 5
	area := 0.0
	for _, curve := range c.Slice(triangles, c.heights, evenly(box.Min.Y, box.Max.Y, cuts)) {
		for _, contour := range curve.Contours() {
			if contour.Closed() {
				width, area = width+contour.Length()/2, area+contour.Area()
			} else {
				width += contour.Length()
			}
		}
	}
	return width / cuts, area / max(width, 1e-9*c.size)
}

// findCapes takes the broad sheets that hang from the shoulders, behind the back.
func (s *search) findCapes(pieces []piece) {
	st := s.stance
	if st == nil {
		return
	}
	back := st.shoulder - st.hip
	var capes []piece
	for _, p := range pieces {
		offset := p.box.Center().Sub(s.joint(s.body.Hips))
		if p.isSheet() && p.width > 0.08*s.size && p.box.Max.Y > st.hip+0.6*back && p.box.Min.Y < st.hip+0.5*back &&
			offset.Dot(s.forward) < 0 && p.carriage.byRole[head] < 0.5 && p.label.kind != anatomy.Hair &&
			s.isFree(p.vertices) {
			capes = append(capes, p)
		}
	}
	if len(capes) == 0 {
		return
	}
	found, main := s.fanOf(capes, st.shoulder+0.1*back)
	found.name = main.label.nameOr(anatomy.Cape, "cape")
	found.why = main.label.because("a thin sheet hangs from the shoulders")
	aside := math.Abs(s.Bounds(found.vertices).Center().Sub(s.joint(s.body.Hips)).Dot(s.left))
	switch {
	case main.label.kind == anatomy.Cape:
	case main.box.Min.Y > st.hip-0.15*st.leg || aside > 0.25*main.width:
		found.doubt = "it could be a shield or a wing"
	case main.box.Max.Y > st.neck+0.3*back:
		found.doubt = "it stands above the neck, as a banner or a shield would"
	}
	s.add(found)
}

// fanOf joins some pieces, pinned just below their top or at a height if that is lower. It returns the largest too.
func (s *search) fanOf(pieces []piece, height float64) (candidate, piece) {
	main := most(pieces, func(p piece) float64 { return p.length() * p.width })
	pin := min(height, main.box.Max.Y-0.04*main.length())
	found := candidate{shape: rig.Fan}
	var top []int32
	for _, p := range pieces {
		if p.box.Min.Y >= pin {
			continue
		}
		found.pieces = append(found.pieces, s.lowest(p.vertices))
		for _, v := range p.vertices {
			if s.heights[v] < pin {
				found.vertices = append(found.vertices, v)
			}
			if s.heights[v] > pin-0.2*p.length() {
				top = append(top, v)
			}
		}
	}
	if len(top) == 0 {
		top = main.vertices
	}
	found.parent = s.carriageOf(top).carrier
	found.pin, found.tip = s.above(top, pin), s.Points[s.lowest(main.vertices)]
	return found, main
}

// findPanels takes what hangs and is still left: long hair, scarves, coat tails, aprons and skirts made of panels.
func (s *search) findPanels(pieces []piece) {
	var hair, waist []piece
	for _, p := range pieces {
		soft := p.label.kindIs(anatomy.Cape, anatomy.Hair)
		switch st := s.stance; {
		case !s.isFree(p.vertices):
		case p.carriage.byRole[head] > 0.5 || p.label.word == "hair":
			if st != nil && p.box.Min.Y < st.shoulder && (p.label.kind == anatomy.Hair || p.label.word == "") {
				hair = append(hair, p)
			}
		case !p.isSheet():
		case st != nil && p.box.Max.Y > st.hip-0.15*st.leg && p.box.Min.Y < st.hip-0.25*st.leg &&
			p.box.Max.Y < (st.hip+st.shoulder)/2 && (soft || p.width > 0.04*s.size):
			waist = append(waist, p)
		case soft && p.carriage.byRole[trunk] > 0.5:
			found, _ := s.fanOf([]piece{p}, math.Inf(1))
			found.name, found.why = p.label.word, p.label.because("a thin sheet hangs from the trunk")
			if st == nil || p.label.kind == anatomy.Cape && p.box.Min.Y > st.hip {
				found.doubt = "it may be meant to lie close to the body"
			}
			s.add(found)
		}
	}
	s.addHair(hair)
	s.addWaistPanels(waist)
}

func (s *search) addHair(pieces []piece) {
	if len(pieces) == 0 {
		return
	}
	// Hair lies on the skull down to about the ears.
	found, main := s.fanOf(pieces, s.stance.neck+0.3*(s.stance.neck-s.stance.shoulder))
	found.name, found.parent = main.label.nameOr(anatomy.Hair, "hair"), s.body.Head
	found.why = main.label.because("it hangs from the head past the shoulders")
	if main.label.kind != anatomy.Hair {
		found.doubt = "it could be a hood or a helmet"
	}
	if found.pin.Y-found.tip.Y > 0.08*s.size {
		s.add(found)
	}
}

// addWaistPanels makes a ring of panels that go most of the way round, and else a fan of each.
func (s *search) addWaistPanels(pieces []piece) {
	if len(pieces) == 0 {
		return
	}
	st := s.stance
	waist, level := st.hip+waistAboveHip*st.leg, st.hip-0.2*st.leg
	all, _ := s.fanOf(pieces, waist)
	curve := s.Slice(s.touching(all.vertices), s.heights, []float64{level})[0]
	outline := curve.OutlineFrom(st.legAt(0, level).Lerp(st.legAt(1, level), 0.5), up)
	groups, round := slices.Collect(slices.Chunk(pieces, 1)), outline.Coverage() > 0.6
	if round {
		groups = [][]piece{pieces}
	}
	for _, group := range groups {
		found, main := s.fanOf(group, waist)
		found.name = main.label.nameOr(anatomy.Cape, "cloth")
		found.why = main.label.because("a thin sheet hangs from the waist")
		if round {
			found.shape, found.name = rig.Ring, "skirt"
		}
		if s.roles[found.parent] != trunk {
			found.parent = s.body.Hips
		}
		if !main.label.kindIs(anatomy.Cape, anatomy.Hair) {
			found.doubt = "it could be armour"
		}
		s.add(found)
	}
}
