package ui

import (
	"math"

	"sinew/render"
	"sinew/solver/anim"
	"sinew/ui/internal/kit"
)

const ghostColor kit.Color = 0xb8d4ff55

// addGhost draws the motion as it would be with no rig.
func addGhost(s *stage) {
	if s.showGhost && s.model != nil && !s.live() {
		s.scene.Instances = append(s.scene.Instances,
			render.Instance{Pose: s.poseAt(s.unriggedReel(), s.doc.Time()), Style: render.StyleGhost, Tint: ghostColor.Scene()})
	}
}

const (
	skinsEachWay = 2
	// skinsApart is in seconds, before it is rounded to frames.
	skinsApart = 1.0 / 15
)

// addOnionSkins draws a few frames before and after this one.
func addOnionSkins(s *stage) {
	start, end := s.doc.Span()
	if !s.showOnionSkins || s.model == nil || end <= start || s.live() {
		return
	}
	step := math.Max(1, math.Round(skinsApart*s.doc.Rate())) / s.doc.Rate()
	for i := range s.reels.skins {
		away, color := float64(i/2+1), futureColor
		time := s.doc.Time() + away*step
		if i%2 == 0 {
			time, color = s.doc.Time()-away*step, pastColor
		}
		if s.doc.Run().Motion().Timing().Loop == anim.OneShot && (time < start-1e-9 || time > end+1e-9) {
			continue
		}
		skin, pose := &s.reels.skins[i], s.poseAt(s.solvedReel(), time)
		skin.World, skin.Weights = append(skin.World[:0], pose.World...), append(skin.Weights[:0], pose.Weights...)
		s.scene.Instances = append(s.scene.Instances,
			render.Instance{Pose: *skin, Style: render.StyleGhost, Tint: color.Alpha(0.36 / float32(away)).Scene()})
	}
}
