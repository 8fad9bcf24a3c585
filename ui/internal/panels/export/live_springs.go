package export

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app/words"
	"sinew/bake/livesprings"
	"sinew/solver/anim"
	"sinew/ui/internal/kit"
)

// drawComparison shows Sinew's motion over the runtime's, through one camera.
func (p *exportPreview) drawComparison(runtime shot, springs *livesprings.Report, area kit.Rect) {
	runtime.subject = new(reachOf(springs, runtime.model.Skeleton))
	own := runtime
	own.name, own.clip, own.ghost = "the comparison", runtime.reference, false
	half := kit.XY(area.Width(), float32(int(area.Height()/2-kit.Px(1))))
	top, bottom := kit.RectAt(area.Min, half), kit.RectAt(area.Max.Sub(half), half)
	p.own.draw(p.Context, own, &p.camera, top)
	p.written.draw(p.Context, runtime, &p.camera, bottom)
	label := func(text string, picture kit.Rect) {
		kit.MarkArea(text, picture)
		line := kit.XY(picture.Width()-kit.Px(16), imgui.TextLineHeight())
		kit.DrawText(kit.RectAt(picture.Min.Add(kit.Size(8, 6)), line), 0, kit.Ink, text)
	}
	label("In Sinew", top)
	label("In the game", bottom)
}

// reachOf returns a box around the live chains at rest, with room for them to swing.
func reachOf(springs *livesprings.Report, s *anim.Skeleton) anim.Box {
	box := anim.EmptyBox()
	for _, chain := range springs.Chains {
		room := anim.Vec3{X: 1, Y: 1, Z: 1}.Scale(chain.Length / 4)
		for _, joint := range chain.Joints {
			node, _ := s.Lookup(joint.Bone)
			world := &s.RestWorld()[node]
			for _, end := range []anim.Vec3{world.T, world.Point(anim.VecOf(joint.Tail))} {
				box = box.With(end.Add(room)).With(end.Sub(room))
			}
		}
	}
	return box
}

// gapRange returns the distance that the comparison shows hottest.
func gapRange(springs *livesprings.Report) (hottest float64) {
	for _, chain := range springs.Chains {
		hottest = max(hottest, 2*livesprings.CloseGap*chain.Length)
	}
	return hottest
}

// widestGap returns that of the chain whose tip gets farthest from Sinew's.
func widestGap(springs *livesprings.Report) livesprings.Gap {
	return slices.MaxFunc(springs.Chains, func(a, b livesprings.ChainReport) int {
		return cmp.Compare(a.Gap.Worst*a.Length, b.Gap.Worst*b.Length)
	}).Gap
}

func drawChainTable(springs *livesprings.Report, height float32) {
	headings := []string{"Live chain", "Stiffness", "Drag", "Gap", "Worst"}
	kit.Table("Live chains", height, headings, []float32{104, 104, 52, 56}, func() {
		for _, chain := range springs.Chains {
			numbers, gap, color := chain.Numbers(), chain.Gap, kit.Good
			if gap.RMS > livesprings.CloseGap {
				color = kit.Warning
			}
			kit.Cell(kit.Ink, chain.Joints[0].Bone)
			kit.Tooltip(words.Count(len(chain.Joints), "bone", "bones")+" of "+chain.Stack+".",
				"Gravity "+numbers.Gravity+", and radius "+numbers.Radius+".",
				"Godot's SpringBoneSimulator3D takes the same numbers.")
			kit.Cell(kit.Muted, numbers.Stiffness)
			kit.Cell(kit.Muted, numbers.Drag)
			kit.Cell(color, fmt.Sprintf("%.1f%%", 100*gap.RMS))
			kit.Tooltip("How far the game's tip is from Sinew's, as a share of the chain's length.",
				"It is the root mean square over all clips, at 60 frames a second.")
			kit.Cell(kit.Muted, fmt.Sprintf("%.1f%%", 100*gap.Worst))
			kit.Tooltip(fmt.Sprintf("At %.2f s of %s.", gap.Time, words.ShortName(gap.Clip)))
		}
	})
}
