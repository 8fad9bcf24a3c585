package problems

import (
	"slices"

	"sinew/render"
	"sinew/solver/check"
	"sinew/ui/internal/kit"
)

// The paint is a colour that few characters wear.
const shallowPaint, deepPaint kit.Color = 0xff9af0ff, 0xe6009aff

// sunkPaint is what was painted on the last frame, which serves again while the clip is paused.
type sunkPaint struct {
	time  float64
	parts []*check.Sinking
	spots []check.Spot
}

// addSunkSkin paints the skin that is inside the body on this frame. It shows through the body, which hides it.
func (p *problemsPanel) addSunkSkin(dst *render.Scene) {
	if !p.PanelOpen(problemsTitle) || !p.Checker.Current() || p.Doc.Preview.Solving() {
		return
	}
	if _, stopped := p.Doc.Mode.Breakpoint(); stopped {
		return
	}
	time, slack := p.Doc.Playback.Time(), 0.5/p.Doc.Playback.Rate()
	var parts []*check.Sinking
	p.eachInClip(func(f *check.Finding) {
		if f.Sinking != nil && time > f.Start-slack && time < f.End+slack {
			parts = append(parts, f.Sinking)
		}
	})
	if time != p.sunk.time || !slices.Equal(parts, p.sunk.parts) {
		p.sunk = sunkPaint{time, parts, p.sunk.spots[:0]}
		for _, part := range parts {
			p.sunk.spots = part.Spots(p.sunk.spots, time, p.Doc.Preview.World())
		}
	}
	deep := p.Doc.Skeleton().Size() / 60
	for _, spot := range p.sunk.spots {
		color := shallowPaint.Mix(deepPaint, float32(min(spot.Depth/deep, 1))).Alpha(0.8).Scene()
		dst.Through.Triangles = append(dst.Through.Triangles,
			render.Triangle{A: spot.Corners[0], B: spot.Corners[1], C: spot.Corners[2], Color: color})
	}
}
