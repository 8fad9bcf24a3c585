// Package outliner is the skeleton's tree and the history, with the commands that select and undo.
package outliner

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/ui/internal/kit"
	"sinew/ui/internal/scene"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/viewport"
	"sinew/ui/internal/widget"
)

// skeletonPanel is the tree of nodes.
type skeletonPanel struct {
	*shell.Context
	viewport *viewport.Viewport
	search   string
	folded   map[int]bool
	// followed is the active node that the tree last scrolled to.
	followed int
	// step is the indent of one level, and deepest the most levels that have been drawn.
	step    float32
	deepest int
	rows    kit.Culler
}

// InstallSkeleton adds the Skeleton panel.
func InstallSkeleton(sh *shell.Context, v *viewport.Viewport) {
	p := &skeletonPanel{Context: sh, viewport: v}
	sh.OnOpen(func() { p.search, p.folded, p.followed, p.deepest = "", map[int]bool{}, -1, 0 })
	sh.AddPanel(shell.Panel{Title: "Skeleton", Dock: shell.DockLeft, Draw: p.draw})
}

func (p *skeletonPanel) draw() {
	if kit.Search("Search bones", &p.search, kit.Fill) && p.search != "" {
		p.Doc.Selection.Set(p.matches()...)
	}
	kit.Tooltip("Enter selects every joint that matches.")
	kit.List("Tree", 0, func() {
		p.unfoldActive()
		if p.search != "" {
			p.drawMatches()
			return
		}
		p.fitStep()
		p.rows = kit.NewCuller()
		defer p.rows.Finish()
		for _, node := range p.Doc.Skeleton().Order() {
			if p.Doc.Skeleton().Nodes[node].Parent < 0 {
				p.drawBranch(node, 0, true)
			}
		}
	})
}

// fitStep narrows the indent where it would cut the joints' names short.
func (p *skeletonPanel) fitStep() {
	skeleton, longest := p.Doc.Skeleton(), ""
	for node := range skeleton.Nodes {
		if label := skeleton.Label(node); skeleton.Nodes[node].Joint && len(label) > len(longest) {
			longest = label
		}
	}
	spare := imgui.ContentRegionAvail().X - kit.Px(46) - kit.TextWidth(longest)
	p.step = min(max(spare/float32(max(p.deepest, 1)), kit.Px(4)), kit.Px(11))
}

// matches returns the joints that the search finds, or any nodes if it finds no joint.
func (p *skeletonPanel) matches() []int {
	var joints, all []int
	skeleton := p.Doc.Skeleton()
	for _, node := range skeleton.Order() {
		if kit.Matches(skeleton.Label(node), p.search) {
			all = append(all, node)
			if skeleton.Nodes[node].Joint {
				joints = append(joints, node)
			}
		}
	}
	if len(joints) == 0 {
		return all
	}
	return joints
}

func (p *skeletonPanel) drawMatches() {
	found := false
	for _, node := range p.Doc.Skeleton().Order() {
		if kit.Matches(p.Doc.Skeleton().Label(node), p.search) {
			p.drawNode(node, 0)
			found = true
		}
	}
	if !found {
		kit.Empty(icons.ActionSearch, "No such bone", "Try a part of its name.")
	}
}

func (p *skeletonPanel) unfoldActive() {
	if active := p.Doc.Selection.Active(); active >= 0 && active != p.followed {
		for node := p.Doc.Skeleton().Nodes[active].Parent; node >= 0; node = p.Doc.Skeleton().Nodes[node].Parent {
			delete(p.folded, node)
		}
	}
}

// drawBranch draws a node and what is below it. Only forks indent, so that a long chain stays
// in one column, and only they and the first node of a chain fold.
func (p *skeletonPanel) drawBranch(node, depth int, first bool) {
	children := p.Doc.Skeleton().Children(node)
	if len(children) > 1 && !first {
		depth++ // or it would pass for the start of another chain
	}
	p.deepest = max(p.deepest, depth)
	folds := len(children) > 1 || first && len(children) > 0
	if p.rows.Next(node == p.Doc.Selection.Active()) {
		indent := min(float32(depth)*p.step, imgui.ContentRegionAvail().X*0.35)
		p.drawNode(node, indent+kit.Px(12))
		if folds && imgui.IsItemVisible() {
			p.drawFold(node, kit.ItemRect(), indent)
		}
	}
	if folds && p.folded[node] {
		return
	}
	if len(children) > 1 {
		depth++
	}
	for _, child := range children {
		p.drawBranch(child, depth, len(children) > 1)
	}
}

func (p *skeletonPanel) drawFold(node int, row kit.Rect, indent float32) {
	if kit.Fold("Fold "+p.Doc.Skeleton().Label(node), !p.folded[node], row, indent) {
		p.folded[node] = !p.folded[node]
	}
}

func (p *skeletonPanel) drawNode(node int, indent float32) {
	skeleton := p.Doc.Skeleton()
	entry := kit.Entry{
		Label: skeleton.Label(node), Indent: indent,
		Selected: p.Doc.Selection.Has(node), Icon: icons.ImageLens, IconSize: kit.Px(8),
	}
	switch {
	case p.Doc.IsControl(node):
		entry.Icon, entry.IconColor, entry.IconSize = icons.MapsMyLocation, scene.ControlColor, kit.Px(13)
	case skeleton.Nodes[node].Mesh:
		entry.Icon, entry.IconSize, entry.Dim = icons.ActionChangeHistory, kit.Px(13), true
	case !skeleton.Nodes[node].Joint:
		entry.Icon, entry.Dim = icons.ImagePanoramaFishEye, true
	}
	if p.Doc.Preview.IsRigged(node) {
		entry.IconColor = kit.Accent
	}
	hidden := p.viewport.IsHidden(node)
	entry.Dim = entry.Dim || hidden
	hasEye := hidden || skeleton.Nodes[node].Mesh
	if hasEye {
		entry.Margin = kit.Px(20)
	}
	clicked := entry.Clicked()
	if hasEye && p.drawEye(node, hidden, kit.ItemRect()) && clicked {
		p.viewport.SetHidden(node, !hidden)
	} else if clicked {
		p.click(node)
		p.followed = p.Doc.Selection.Active()
	}
	if imgui.IsItemHovered() {
		p.viewport.Hovered = node
		if imgui.IsMouseClickedBool(imgui.MouseButtonRight) && !entry.Selected {
			p.Doc.Selection.Set(node)
		}
	}
	if node == p.Doc.Selection.Active() && node != p.followed {
		p.followed = node
		if !imgui.IsItemVisible() {
			imgui.SetScrollHereY()
		}
	}
	if entry.Selected {
		kit.ContextMenu(entry.Label+" menu", func() {
			names := []string{"Select chain", "Frame selection", "Hide selection", "New stack", "Add control"}
			for _, name := range names {
				p.Command(name).MenuItem()
			}
		})
	}
}

// drawEye ends the row of a mesh, or of anything hidden, with a switch for that. It reports whether the mouse is on it.
func (p *skeletonPanel) drawEye(node int, hidden bool, row kit.Rect) bool {
	area := kit.Rect{Min: kit.XY(row.Max.X-kit.Px(20), row.Min.Y), Max: row.Max}
	icon, color, verb := icons.ActionVisibility, kit.Ink, "Hide "
	if hidden {
		icon, color, verb = icons.ActionVisibilityOff, kit.Muted, "Show "
	}
	kit.DrawIcon(icon, area.Center(), kit.Px(13), color)
	kit.MarkArea(verb+p.Doc.Skeleton().Label(node), area)
	return area.Contains(imgui.MousePos())
}

// click is ClickBone, except that Shift takes the rows between two bones that are not in one line.
func (p *skeletonPanel) click(node int) {
	skeleton, active := p.Doc.Skeleton(), p.Doc.Selection.Active()
	if !imgui.CurrentIO().KeyShift() || active < 0 || skeleton.Below(node, active) || skeleton.Below(active, node) {
		widget.ClickBone(p.Doc, node, widget.SecondClick())
		return
	}
	order := skeleton.Order()
	from, to := slices.Index(order, active), slices.Index(order, node)
	for _, between := range order[min(from, to) : max(from, to)+1] {
		wanted := between == node || skeleton.Nodes[between].Joint && kit.Matches(skeleton.Label(between), p.search)
		if wanted && !p.Doc.Selection.Has(between) {
			p.Doc.Selection.Toggle(between)
		}
	}
}
