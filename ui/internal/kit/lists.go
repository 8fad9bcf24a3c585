package kit

import (
	"cmp"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"
)

// Entry is a line of a list.
type Entry struct {
	Label string
	// Name tells it from the list's other entries. It is the label by default.
	Name string
	// Detail is shown quietly at the right.
	Detail    string
	Icon      Icon
	IconColor Color
	// IconSize is in pixels, if it is not the usual.
	IconSize float32
	// Indent and Margin are pixels left free at the left and the right.
	Indent, Margin float32
	Selected, Dim  bool
}

// Clicked draws the entry and reports a click. Widgets that follow may overlap it.
func (e Entry) Clicked() bool {
	if e.Name == "" {
		e.Name = e.Label
	}
	imgui.SetNextItemAllowOverlap()
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
	clicked := imgui.InvisibleButton(Literal(e.Name)+"\n", XY(max(1, imgui.ContentRegionAvail().X), EntryHeight()))
	imgui.PopStyleVar()
	MarkShowing(e.Name, e.Label+" "+e.Detail)
	if imgui.IsItemVisible() {
		e.draw(ItemRect())
	}
	return clicked
}

// IntoMargin follows [Entry.Clicked], and puts the next widget in the entry's margin.
func (e Entry) IntoMargin() { imgui.SetCursorScreenPos(ItemRect().At(1, 0).Sub(XY(e.Margin, 0))) }

// EntryHeight is the height of an [Entry].
func EntryHeight() float32 { return Px(22) }

func (e Entry) draw(area Rect) {
	ground, ink := Clear, Ink
	if e.Selected {
		ground = Accent.Alpha(0.35)
	} else if e.Dim {
		ink = Muted
	}
	area.Fill(react(ground))
	area = area.Inset(Px(6), 0)
	area.Min.X += e.Indent
	area.Max.X -= e.Margin
	if e.Icon != nil {
		DrawIcon(e.Icon, XY(area.Min.X+IconSize()/2, area.Center().Y),
			cmp.Or(e.IconSize, IconSize()), cmp.Or(e.IconColor, Muted))
		area.Min.X += IconSize() + Px(4)
	}
	if e.Detail != "" {
		Small(func() {
			detail := Rect{XY(max(area.Center().X, area.Max.X-TextWidth(e.Detail)-1), area.Min.Y), area.Max}
			DrawText(detail, 1, Muted, e.Detail)
			area.Max.X = detail.Min.X - Px(6)
		})
	}
	if !DrawText(area, 0, ink, e.Label) {
		Tooltip(e.Label)
	}
}

// List is a scrolling region. A height of 0 takes the rest of the window, and a negative one
// leaves that much free.
func List(name string, height float32, draw func()) { Pane(name, XY(0, height), draw) }

// Pane is a [List] with a width too.
func Pane(name string, size imgui.Vec2, draw func()) {
	if imgui.BeginChildStrV(name, size, 0, 0) {
		named(name, draw)
	}
	imgui.EndChild()
}

// Inlay is a [List] on a darker ground.
func Inlay(name string, size imgui.Vec2, draw func()) {
	box(name, size, Well, 0, Size(4, 4), draw)
}

// Box is a card that is as tall as what draw makes.
func Box(name string, draw func()) {
	box(name, XY(0, 0), Card, imgui.ChildFlagsAutoResizeY|imgui.ChildFlagsAlwaysAutoResize, Size(6, 5), draw)
}

func box(name string, size imgui.Vec2, ground Color, flags imgui.ChildFlags, padding imgui.Vec2, draw func()) {
	imgui.PushStyleColorVec4(imgui.ColChildBg, ground.Vec4())
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	open := imgui.BeginChildStrV(Literal(name), size, flags|imgui.ChildFlagsAlwaysUseWindowPadding, 0)
	imgui.PopStyleVar()
	imgui.PopStyleColor()
	if open {
		named(name, draw)
	}
	imgui.EndChild()
}

// Disclosure is a heading that folds what follows. It reports whether that is shown.
func Disclosure(label string, openAtFirst bool) bool {
	storage, id := imgui.StateStorage(), imgui.IDStr(Literal(label))
	open := storage.BoolV(id, openAtFirst)
	if (Entry{Label: label, Icon: Chevron(open), Indent: -Px(6), Dim: true}).Clicked() {
		storage.SetBool(id, !open)
	}
	return open
}

// Fold is an arrow over the left of a row of a tree. It reports a click.
func Fold(name string, open bool, row Rect, indent float32) bool {
	imgui.SetCursorScreenPos(XY(row.Min.X+indent, row.Min.Y))
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
	clicked := imgui.InvisibleButton(Literal(name), XY(Px(19), row.Height()))
	imgui.PopStyleVar()
	Mark(name)
	DrawIcon(Chevron(open), ItemRect().Center(), IconSize(), react(Muted))
	return clicked
}

// Chevron is the icon of something that folds.
func Chevron(open bool) Icon {
	if open {
		return icons.NavigationExpandMore
	}
	return icons.NavigationChevronRight
}

// Table lays out rows under headings, scrolling if it has a height. The first column stretches,
// and the others, of the given unscaled widths, hold numbers. Draw calls [Cell] before each cell.
func Table(name string, height float32, headings []string, widths []float32, draw func()) {
	flags := imgui.TableFlagsRowBg | imgui.TableFlagsPadOuterX | imgui.TableFlagsNoSavedSettings
	if height != 0 {
		flags |= imgui.TableFlagsScrollY
	}
	if !imgui.BeginTableV(name, int32(len(headings)), flags, XY(0, height), 0) {
		return
	}
	imgui.TableSetupColumnV("", imgui.TableColumnFlagsWidthStretch, 1, 0)
	for _, width := range widths {
		imgui.TableSetupColumnV("", imgui.TableColumnFlagsWidthFixed, Px(width), 0)
	}
	imgui.TableSetupScrollFreeze(0, 1)
	imgui.TableNextRowV(imgui.TableRowFlagsHeaders, 0)
	for _, heading := range headings {
		Cell(Muted, heading)
	}
	named(name, draw)
	imgui.EndTable()
}

// Cell fills a [Table]'s next cell with text.
func Cell(color Color, text string) {
	imgui.TableNextColumn()
	imgui.Dummy(XY(imgui.ContentRegionAvail().X, imgui.TextLineHeight()))
	markText(text)
	if !DrawText(ItemRect(), min(float32(imgui.TableGetColumnIndex()), 1), color, text) {
		Tooltip(text)
	}
}
