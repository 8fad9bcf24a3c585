package retargeting

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/solver/retarget/figure"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

// pointing is a correction that is being made by clicking bones in the viewport.
type pointing struct {
	// part is the one that was clicked in the list, and source the label of a bone that was clicked first.
	part, source string
}

func (p pointing) advice() string {
	switch {
	case p.part != "":
		return "Click the " + partLabel(p.part) + " on the source, or on the character."
	case p.source != "":
		return "Click the character's bone that should follow " + p.source + "."
	}
	return "Click a bone of the source and then one of the character, or a part and then its bone."
}

// handleMouse takes clicks on the source's bones, and on the character's while a correction is under way.
func (p *panel) handleMouse() (captured bool) {
	p.source.hovered = figure.None
	v, mouse := p.viewport, imgui.MousePos()
	hovering := imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem) && v.Area.Contains(mouse)
	if !p.showsSource() || !p.showsMap || !hovering {
		return false
	}
	p.Hint = p.pointing.advice()
	skeleton, target := p.clipMap.Source.Skeleton, v.Pick(mouse)
	p.source.hovered = p.sourceBoneAt(mouse)
	if p.source.hovered != figure.None {
		kit.MouseTag(skeleton.Label(p.source.hovered))
	}
	if !imgui.IsMouseReleased(imgui.MouseButtonLeft) || v.Dragged {
		return false
	}
	was := p.pointing
	p.pointing = pointing{}
	switch {
	case p.source.hovered != figure.None && was.part != "":
		p.correct(was.part, "", func(m *rig.BoneMatch) { m.Source = skeleton.Label(p.source.hovered) })
	case p.source.hovered != figure.None:
		p.pointing.source = skeleton.Label(p.source.hovered)
	case target < 0 || p.Doc.IsControl(target):
	case was.part != "":
		p.correct(was.part, "", func(m *rig.BoneMatch) { m.Bone = p.Doc.Skeleton().Label(target) })
	case was.source != "":
		p.pair(was.source, target)
	}
	return false
}

// pair makes a bone of the model follow one of the source's: as the part that either plays, or else by itself.
func (p *panel) pair(source string, target int) {
	partOf := func(f *figure.Figure, bone int) string {
		parts := f.Parts()
		at := slices.IndexFunc(parts, func(part figure.Part) bool { return part.Bone == bone })
		if at < 0 {
			return ""
		}
		return parts[at].Name
	}
	bone := p.Doc.Skeleton().Label(target)
	node, _ := p.clipMap.Source.Skeleton.Lookup(source)
	sourcePart, targetPart := partOf(p.clipMap.From(), node), partOf(p.clipMap.To(), target)
	switch {
	case sourcePart != "":
		p.correct(sourcePart, "", func(m *rig.BoneMatch) { m.Bone = bone })
	case targetPart != "":
		p.correct(targetPart, "", func(m *rig.BoneMatch) { m.Source = source })
	default:
		p.correct("", bone, func(m *rig.BoneMatch) { m.Source = source })
	}
}

func (p *panel) sourceBoneAt(mouse imgui.Vec2) int {
	picked, nearest := figure.None, kit.Px(10)
	for _, bone := range p.source.bones {
		from, fromVisible := p.viewport.OnScreen(bone.head)
		to, toVisible := p.viewport.OnScreen(bone.tail)
		distance := kit.DistanceToSegment(
			mouse,
			from,
			to,
		) + min(
			kit.Distance(mouse, from.Add(to).Mul(0.5))/10,
			kit.Px(3),
		)
		if fromVisible && toVisible && distance < nearest {
			picked, nearest = bone.node, distance
		}
	}
	return picked
}
