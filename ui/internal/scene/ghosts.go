package scene

import (
	"math"

	"sinew/render"
	"sinew/solver/anim"
	"sinew/ui/internal/kit"
)

const ghostColor kit.Color = 0xb8d4ff55

// addGhost draws the motion as it would be with no rig.
func addGhost(s *Stage) {
	if s.ShowGhost && s.Model != nil && !s.live() {
		s.Scene.Instances = append(s.Scene.Instances,
			render.Instance{
				Pose:  s.poseAt(s.unriggedPoses(), s.Doc.Playback.Time()),
				Style: render.StyleGhost, Tint: ghostColor.Scene(),
			})
	}
}

const (
	skinsEachWay = 2
	// skinsApart is in seconds, before it is rounded to frames.
	skinsApart = 1.0 / 15
)

// addOnionSkins draws a few frames before and after this one.
func addOnionSkins(s *Stage) {
	start, end := s.Doc.Playback.Span()
	if !s.ShowOnionSkins || s.Model == nil || end <= start || s.live() {
		return
	}
	step := math.Max(1, math.Round(skinsApart*s.Doc.Playback.Rate())) / s.Doc.Playback.Rate()
	for i := range s.Readers.skins {
		away, color := float64(i/2+1), futureColor
		time := s.Doc.Playback.Time() + away*step
		if i%2 == 0 {
			time, color = s.Doc.Playback.Time()-away*step, pastColor
		}
		if s.Doc.Preview.Run().Motion().Timing().Loop == anim.OneShot && (time < start-1e-9 || time > end+1e-9) {
			continue
		}
		skin, pose := &s.Readers.skins[i], s.poseAt(s.solvedPoses(), time)
		skin.World, skin.Weights = append(skin.World[:0], pose.World...), append(skin.Weights[:0], pose.Weights...)
		s.Scene.Instances = append(s.Scene.Instances,
			render.Instance{Pose: *skin, Style: render.StyleGhost, Tint: color.Alpha(0.36 / float32(away)).Scene()})
	}
}
