package kit

import "github.com/AllenDang/cimgui-go/imgui"

// Culler passes over the entries of a long list that are scrolled out of sight, with no call into ImGui.
type Culler struct {
	first, last  int // the rows in sight
	row, skipped int
}

// NewCuller starts at the cursor. Only entries may follow, until [Culler.Finish].
func NewCuller() Culler {
	hidden := imgui.ScrollY() - imgui.CursorPosY()
	return Culler{first: int(hidden/EntryHeight()) - 1, last: int((hidden+imgui.WindowHeight())/EntryHeight()) + 1}
}

// Next reports whether to draw the next entry. One that is wanted is drawn wherever it is, and so
// are all while widgets are recorded, since a test scrolls to what it finds.
func (c *Culler) Next(wanted bool) bool {
	drawn := wanted || shared.marks.on || c.row >= c.first && c.row <= c.last
	c.row++
	if drawn {
		c.Finish()
	} else {
		c.skipped++
	}
	return drawn
}

// Finish leaves room for the entries that were passed over.
func (c *Culler) Finish() {
	if c.skipped > 0 {
		imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
		imgui.Dummy(XY(1, float32(c.skipped)*EntryHeight()))
		imgui.PopStyleVar()
	}
	c.skipped = 0
}
