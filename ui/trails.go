package ui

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

// mostDetailed is how many bones get a trail, or guides. More would hide the character.
const mostDetailed = 64

// spread returns no more than mostDetailed nodes, taken evenly.
func spread(nodes []int) []int {
	if len(nodes) <= mostDetailed {
		return nodes
	}
	some := make([]int, mostDetailed)
	for i := range some {
		some[i] = nodes[i*(len(nodes)-1)/(mostDetailed-1)]
	}
	return some
}

// trailed lists the nodes that get a trail.
func (s *stage) trailed() []int {
	switch {
	case !s.showTrails || len(s.doc.Selection()) == 0:
		return nil
	case s.trailEveryBone:
		return spread(s.doc.Selection())
	}
	return spread(s.doc.SelectedTips())
}

func addTrails(s *stage) {
	if nodes := s.trailed(); len(nodes) > 0 && !s.live() {
		s.addTrail(s.solvedReel(), nodes, s.doc.Time(), anim.Vec3{})
	}
}

// addTrail draws the paths of some bones' tails, with a tick on each frame.
func (s *stage) addTrail(reel *app.Reel, nodes []int, time float64, offset anim.Vec3) {
	s.reels.trail = reel.Trail(s.reels.trail, nodes, time)
	overlay := &s.scene.Through
	for i, point := range s.reels.trail {
		color := futureColor
		if point.Age < 0 {
			color = pastColor
		}
		opacity := 1 - 0.6*float32(math.Abs(point.Age))
		line, tick := color.Alpha(opacity).Scene(), color.Mix(kit.White, 0.55).Alpha(opacity).Scene()
		for bone, tail := range point.Tails {
			if i > 0 {
				from := s.reels.trail[i-1].Tails[bone]
				overlay.Lines = append(overlay.Lines, render.Line{From: from.Add(offset), To: tail.Add(offset), Width: 2, Color: line})
			}
			if point.OnFrame {
				overlay.Points = append(overlay.Points, render.Point{At: tail.Add(offset), Size: 5, Color: tick})
			}
		}
	}
}
