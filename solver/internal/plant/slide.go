package plant

import (
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/footing"
)

// Slides measures each contact of each foot. Seek returns the finished frame at a time.
func (a *GaitAnalyzer) Slides(s *Footfalls, seek func(time float64) *eval.Frame) []inspect.Slide {
	var slides []inspect.Slide
	for i, path := range a.footPaths(s, seek) {
		foot := a.Feet()[i]
		for _, run := range footing.Runs(path.down, true, s.timing.Loop != anim.OneShot) {
			slide := inspect.Slide{Node: foot.Node, Interval: s.span(run), Leg: foot.Length, Planted: a.planting != nil}
			slide.Time, slide.Locked = slide.Start, slide.Planted && a.planting.legs[i].lock
			var drift anim.Vec3
			for step := run.First; step < run.End; step++ {
				drift = drift.Add(path.slips[step%len(path.slips)])
				if drift.Len() > slide.Distance {
					slide.Distance, slide.Time = drift.Len(), s.timing.Start+float64(step%len(path.slips)+1)*s.interval
				}
			}
			slides = append(slides, slide)
		}
	}
	return slides
}

// footPath has an entry for each sample of a [Footfalls].
type footPath struct {
	down  []bool
	slips []anim.Vec3
}

func (a *GaitAnalyzer) footPaths(s *Footfalls, seek func(time float64) *eval.Frame) []footPath {
	paths := make([]footPath, len(s.Feet))
	prints, wasDown := make([]footing.Print, len(s.Feet)), make([]bool, len(s.Feet))
	for step := 0; len(paths) > 0 && step <= len(s.Feet[0].Down); step++ {
		time := s.timing.Start + float64(step)*s.interval
		f := seek(time)
		for i, foot := range a.Feet() {
			now, belt := foot.sole.Print(f.World), s.Belt
			for k := range now {
				now[k].Y = 0
			}
			contact, _ := s.At(i, time)
			if a.planting != nil {
				contact, belt = f.Pose.Channels[a.graph.Layout.Feet[i].Contact], beltOf(f.Pose)
			}
			// At a contact's very ends the weight is ½, and the foot is still on its way.
			down := contact > 0.501 && !foot.grips && (a.planting == nil || a.planting.legs[i].op.InfluenceIn(f) > 0)
			if step > 0 {
				paths[i].down = append(paths[i].down, down && wasDown[i])
				paths[i].slips = append(paths[i].slips, now.Slip(&prints[i], belt.Scale(s.interval)))
			}
			prints[i], wasDown[i] = now, down
		}
	}
	return paths
}
