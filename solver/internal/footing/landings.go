package footing

import "sinew/solver/anim"

// landings returns the steps on which a foot comes down from a stride or a jump. One that only pivots, or rocks on
// its heel, has not left the floor.
func (r *Samples) landings(path *Path, down []bool, ground anim.Vec3) (steps []int) {
	const leastLift, leastStride, leastSeconds = 0.08, 0.15, 0.08 // legs, legs and seconds
	count := len(down)
	for _, swing := range Runs(down, false, r.Loop) {
		if swing.End-swing.First == count || !r.Loop && swing.End == count {
			continue
		}
		landed := &path.Prints[swing.End%count]
		var lift float64
		var stride anim.Vec3
		for i := swing.First; i < swing.End; i++ {
			now, next := &path.Prints[i%count], &path.Prints[i%count+1]
			lift = max(lift, now[now.Lowest()].Y-landed[landed.Lowest()].Y)
			stride = stride.Add(level(next.Slip(now, ground)))
		}
		// A clip may start just before a landing.
		lasts := float64(swing.End-swing.First)*r.Interval >= leastSeconds || !r.Loop && swing.First == 0
		if lasts && (lift > leastLift*r.Leg || stride.Len() > leastStride*r.Leg) {
			steps = append(steps, swing.End%count)
		}
	}
	return steps
}
