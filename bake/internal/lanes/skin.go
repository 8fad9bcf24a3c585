package lanes

// Anchor is one matrix's part in a skinned point.
type Anchor struct {
	// Offset is the place in the matrix's own space, times Weight.
	Offset [3]float32
	Weight float32
	Matrix int32
	// Last is set on the anchor that completes its point.
	Last bool
}

// Skin sums each point's anchors into dst, which must have room for them all.
func Skin(dst []Vec3, matrices []Affine, anchors []Anchor) {
	if hasAVX {
		skinAVX(dst, matrices, anchors)
		return
	}
	for lane := range Width {
		sum, point := vec{}, 0
		for i := range anchors {
			a := &anchors[i]
			sum = sum.add(matrices[a.Matrix].apply(lane, vecOf(a.Offset), a.Weight))
			if a.Last {
				dst[point].set(lane, sum)
				sum, point = vec{}, point+1
			}
		}
	}
}

// Offset is how far one morph target moves a point.
type Offset struct {
	By     [3]float32
	Target int32
}

// Morph sets dst to the sum of some offsets, each times its target's weight.
func Morph(dst *Vec3, weights []Floats, offsets []Offset) {
	if hasAVX {
		morphAVX(dst, weights, offsets)
		return
	}
	for lane := range Width {
		var sum vec
		for _, offset := range offsets {
			sum = sum.add(vecOf(offset.By).scale(weights[offset.Target][lane]))
		}
		dst.set(lane, sum)
	}
}

// Pick is one of some vectors in each lane, by its squared length and its index. The index is -1 if there is none.
type Pick struct{ Square, Index Floats }

// Longest picks the first of the longest vectors. One that is not a number counts as infinitely long.
func Longest(dst *Pick, vectors []Vec3) {
	if hasAVX {
		longestAVX(dst, vectors)
		return
	}
	for lane := range Width {
		longest, index := float32(0), -1
		for i := range vectors {
			v := vectors[i].at(lane)
			if square := lower(v.dot(v), infinity); square > longest {
				longest, index = square, i
			}
		}
		dst.Square[lane], dst.Index[lane] = longest, float32(index)
	}
}

// Share is one matrix's part in all the skinned points within a ball.
type Share struct {
	// Center is the ball's, in the matrix's own space, and Scale the most by which lengths grow on the way there.
	Center [3]float32
	Scale  float32
	Matrix int32
	// The points' weights for the matrix are within Spread of Weight.
	Weight, Spread float32
}

// Bound sets dst to a length that no skinned point within a ball exceeds. Stretches has each matrix's [Stretch].
func Bound(dst *Floats, matrices []Affine, stretches []Floats, shares []Share, radius *Floats) {
	if hasAVX {
		boundAVX(dst, matrices, stretches, shares, radius)
		return
	}
	for lane := range Width {
		// A point is no longer than its longest part, nor than the mean point plus all that it can differ by.
		var mean vec
		var longest, differs float32
		for i := range shares {
			s := &shares[i]
			center := matrices[s.Matrix].apply(lane, vecOf(s.Center), 1)
			length, around := sqrt(center.dot(center)), mul(mul(radius[lane], s.Scale), stretches[s.Matrix][lane])
			mean, longest = mean.add(center.scale(s.Weight)), higher(longest, length+around)
			differs += mul(length+around, s.Spread) + mul(around, s.Weight)
		}
		dst[lane] = lower(longest, sqrt(mean.dot(mean))+differs)
	}
}
