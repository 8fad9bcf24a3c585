package app

import (
	"math"

	"sinew/solver/anim"
)

// travel is the path of a character's middle. The camera follows that, and not the node of the
// [anim.RootMotion], so as to keep up with a clip that goes out and comes back.
type travel struct {
	// level is set if it leaves the place where it rests, and rises if it ends at another height.
	level, rises bool
	origin       anim.Vec3
	centers      map[int]anim.Vec3 // by sample, for as much as has been looked at
}

const (
	travelRate = 15.0
	// travelBlur is the deviation, in seconds, of the blur that takes the bob and sway of a gait out.
	travelBlur = 0.25
	// travelLeast is the share of its own size that a character must move by to be travelling.
	travelLeast = 0.25
)

// Center returns the mean position of the nodes that move the character's skin.
func Center(s *anim.Skeleton, world []anim.Affine) (mean anim.Vec3) {
	total := 0.0
	for i := range s.Nodes {
		if weight := s.Nodes[i].Skin.Weight; weight > 0 && !s.Nodes[i].Scenery {
			total += weight
			mean = mean.Lerp(world[i].T, weight/total)
		}
	}
	return mean
}

func (r *PoseReader) centerAt(time float64) anim.Vec3 {
	world, _ := r.At(time)
	return Center(r.run.Program().Skeleton(), world)
}

// Travel returns how far the motion has carried the character from where it rests, smoothed.
// It is zero throughout a motion that plays in place, and a jump on the spot is no travel.
func (r *PoseReader) Travel(time float64) (offset anim.Vec3) {
	if r.travel == nil {
		r.travel = r.survey()
	}
	t := r.travel
	if !t.level && !t.rises {
		return offset
	}
	offset = r.smoothCenter(time).Sub(t.origin)
	if !t.level {
		offset.X, offset.Z = 0, 0
	}
	if !t.rises {
		offset.Y = 0
	}
	return offset
}

func (r *PoseReader) survey() *travel {
	const looks = 16
	skeleton, period := r.run.Program().Skeleton(), r.timing.Period()
	least, first := travelLeast*skeleton.Size(), r.centerAt(r.timing.Start)
	t := &travel{origin: Center(skeleton, skeleton.RestWorld()), centers: map[int]anim.Vec3{}}
	t.origin.Y = first.Y
	var away anim.Vec3
	for i := range looks + 1 {
		away = r.centerAt(r.timing.Start + period*float64(i)/looks).Sub(t.origin)
		t.level = t.level || math.Hypot(away.X, away.Z) > least
	}
	t.rises = away.Y > least || away.Y < -2*least // lying down is no descent
	if r.run.Motion().IsTake() {                  // it may climb, and come down again
		t.level, t.rises = true, true
	}
	pass := anim.ExtractRootMotion(skeleton, r.timing, r.run.Motion().NewSampler().At).Shift
	if r.timing.Loop != anim.OneShot && pass.Len() > least/10 {
		t.level, t.rises = true, math.Abs(pass.Y) > least/10 // a loop would jump back at its wrap
	}
	return t
}

// smoothCenter fits a line through the centres near a time, which unlike their mean does not lag
// at the ends of a clip.
func (r *PoseReader) smoothCenter(time float64) anim.Vec3 {
	now := time - r.timing.Start
	first, last := int(math.Floor((now-3.5*travelBlur)*travelRate)), int(math.Ceil((now+3.5*travelBlur)*travelRate))
	if r.timing.Loop == anim.OneShot {
		end := int(r.timing.Period() * travelRate)
		first, last = min(max(first, 0), end), min(max(last, 0), end)
	}
	var sum, sumX, sumXX float64
	var sumY, sumXY anim.Vec3
	for i := first; i <= last; i++ {
		center, known := r.travel.centers[i]
		if !known {
			center = r.centerAt(r.timing.Start + float64(i)/travelRate)
			r.travel.centers[i] = center
		}
		if first == last {
			return center
		}
		x := float64(i)/travelRate - now
		weight := math.Exp(-x * x / (2 * travelBlur * travelBlur))
		sum, sumX, sumXX = sum+weight, sumX+weight*x, sumXX+weight*x*x
		sumY, sumXY = sumY.AddScaled(center, weight), sumXY.AddScaled(center, weight*x)
	}
	return sumY.Scale(sumXX).AddScaled(sumXY, -sumX).Scale(1 / (sum*sumXX - sumX*sumX))
}
