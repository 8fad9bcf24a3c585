package lanes

// Link ties an arm to the residual of its point.
type Link struct {
	Point int32
	// Weight is the share of the point that the arm carries.
	Weight float32
}

// Levers is the points that one joint moves. A change of its matrix, applied to a point's arm and weight,
// adds to that point's residual.
type Levers struct {
	Arms      []Vec3 // one for each link
	Links     []Link
	Residuals []Vec3
}

// Shift adds a change to the residuals.
func (l *Levers) Shift(change *Affine) {
	if hasAVX {
		shiftAVX(l, change)
		return
	}
	for i, link := range l.Links {
		arm, residual := &l.Arms[i], &l.Residuals[link.Point]
		for lane := range Width {
			residual.set(lane, residual.at(lane).add(change.apply(lane, arm.at(lane), link.Weight)))
		}
	}
}

// Allowance is the squared residual that a point may have after a change: Least, or else as much as it
// had plus Slack, up to Most.
type Allowance struct{ Least, Slack, Most float32 }

// Excess picks the link whose residual a change would make longest, of those that would be beyond their allowance.
func (l *Levers) Excess(dst *Pick, change *Affine, allowed *Allowance) {
	if hasAVX {
		excessAVX(l, dst, change, allowed)
		return
	}
	for lane := range Width {
		longest, index := allowed.Least, -1
		for i, link := range l.Links {
			old := l.Residuals[link.Point].at(lane)
			residual := old.add(change.apply(lane, l.Arms[i].at(lane), link.Weight))
			square := lower(residual.dot(residual), infinity)
			if square > longest && square > lower(old.dot(old)+allowed.Slack, allowed.Most) {
				longest, index = square, i
			}
		}
		dst.Square[lane], dst.Index[lane] = longest, float32(index)
	}
}

// Costs is a sum over points, to second order in a step d: it changes by dᵀ·H·d + 2·Gᵀ·d.
type Costs struct {
	// H is symmetric, and has xx, yy, zz, xy, xz and yz.
	H [6]Floats
	G Vec3
	// Worst is the largest squared residual.
	Worst Floats
}

// Costs sums r + steepness·r⁴/4 for each squared residual r, given the change for each axis of a step.
func (l *Levers) Costs(dst *Costs, slopes *[3]Affine, steepness float32) {
	*dst = Costs{}
	if hasAVX {
		costsAVX(l, dst, slopes, steepness, 6*steepness)
		return
	}
	for i, link := range l.Links {
		for lane := range Width {
			arm, residual := l.Arms[i].at(lane), l.Residuals[link.Point].at(lane)
			x, y, z := slopes[0].apply(lane, arm, link.Weight), slopes[1].apply(lane, arm, link.Weight),
				slopes[2].apply(lane, arm, link.Weight)
			along, r := vec{x.dot(residual), y.dot(residual), z.dot(residual)}, residual.dot(residual)
			// These are the cost's first derivative by r, and twice its second.
			slope, bend := mul(mul(mul(r, r), r), steepness)+1, mul(mul(r, r), 6*steepness)
			dst.Worst[lane] = higher(dst.Worst[lane], r)
			dst.G.set(lane, dst.G.at(lane).add(along.scale(slope)))
			dst.H[0][lane] += mul(x.dot(x), slope) + mul(mul(along.x, along.x), bend)
			dst.H[1][lane] += mul(y.dot(y), slope) + mul(mul(along.y, along.y), bend)
			dst.H[2][lane] += mul(z.dot(z), slope) + mul(mul(along.z, along.z), bend)
			dst.H[3][lane] += mul(x.dot(y), slope) + mul(mul(along.x, along.y), bend)
			dst.H[4][lane] += mul(x.dot(z), slope) + mul(mul(along.x, along.z), bend)
			dst.H[5][lane] += mul(y.dot(z), slope) + mul(mul(along.y, along.z), bend)
		}
	}
}
