package scene

import (
	"math"

	"sinew/app"
	"sinew/render"
	"sinew/solver/anim"
	"sinew/ui/internal/kit"
)

const (
	pastColor   kit.Color = 0xff6f91ff
	futureColor kit.Color = 0x4fe0c8ff
)

// MostDetailed is how many bones get a trail, or guides. More would hide the character.
const MostDetailed = 64

// Spread returns no more than MostDetailed nodes, taken evenly.
func Spread(nodes []int) []int {
	if len(nodes) <= MostDetailed {
		return nodes
	}
	some := make([]int, MostDetailed)
	for i := range some {
		some[i] = nodes[i*(len(nodes)-1)/(MostDetailed-1)]
	}
	return some
}

// Trailed lists the nodes that get a trail.
func (s *Stage) Trailed() []int {
	switch {
	case !s.ShowTrails || len(s.Doc.Selection.Nodes()) == 0:
		return nil
	case s.TrailEveryBone:
		return Spread(s.Doc.Selection.Nodes())
	}
	return Spread(s.Doc.Selection.Tips())
}

func addTrails(s *Stage) {
	if nodes := s.Trailed(); len(nodes) > 0 && !s.live() {
		s.addTrail(s.solvedPoses(), nodes, s.Doc.Playback.Time(), anim.Vec3{})
	}
}

// addTrail draws the paths of some bones' tails, with a tick on each frame.
func (s *Stage) addTrail(reader *app.PoseReader, nodes []int, time float64, offset anim.Vec3) {
	s.Readers.Trail = reader.Trail(s.Readers.Trail, nodes, time)
	overlay := &s.Scene.Through
	for i, point := range s.Readers.Trail {
		color := futureColor
		if point.Age < 0 {
			color = pastColor
		}
		opacity := 1 - 0.6*float32(math.Abs(point.Age))
		line, tick := color.Alpha(opacity).Scene(), color.Mix(kit.White, 0.55).Alpha(opacity).Scene()
		for bone, tail := range point.Tails {
			if i > 0 {
				from := s.Readers.Trail[i-1].Tails[bone]
				overlay.Lines = append(overlay.Lines,
					render.Line{From: from.Add(offset), To: tail.Add(offset), Width: 2, Color: line})
			}
			if point.OnFrame {
				overlay.Points = append(overlay.Points, render.Point{At: tail.Add(offset), Size: 5, Color: tick})
			}
		}
	}
}
