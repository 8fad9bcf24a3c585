package kernel

import "sinew/solver/anim"

// Influence is one frame's part in a point: the frame applied to Local, with its origin weighted.
type Influence struct {
	Frame  int
	Local  anim.Vec3
	Weight float64
}

// Skin is points that frames move. The zero value has none.
type Skin struct {
	influences []Influence
	// starts has the first influence of each point, and then their count.
	starts []int
	// frames is how many are needed. The vector code checks no index.
	frames uint
}

// Add appends a point.
func (s *Skin) Add(influences []Influence) {
	if s.starts == nil {
		s.starts = []int{0}
	}
	for _, in := range influences {
		s.frames = max(s.frames, uint(in.Frame), uint(in.Frame)+1) // a negative one needs too many
	}
	s.influences = append(s.influences, influences...)
	s.starts = append(s.starts, len(s.influences))
}

// Place fills dst with balls of a radius, at the points from a first.
func (s *Skin) Place(dst []Ball, first int, frames []anim.Affine, radius float64) {
	if len(dst) == 0 {
		return
	}
	if vectorized {
		placeVector(dst, s.starts[first:][:len(dst)+1], s.influences, frames[:s.frames:len(frames)], radius)
		return
	}
	for i := range dst {
		var sum anim.Vec3
		for _, in := range s.influences[s.starts[first+i]:s.starts[first+i+1]] {
			f := &frames[in.Frame]
			axes := product(f.X, in.Local.X).Add(product(f.Y, in.Local.Y)).Add(product(f.Z, in.Local.Z))
			sum = sum.Add(axes.Add(product(f.T, in.Weight)))
		}
		dst[i] = Ball{sum, radius}
	}
}
