package viewport

import (
	"cmp"
	"slices"
)

// Priority is a tool's turn in each frame. The gizmo goes to the first that asks for it.
type Priority uint8

// The priorities, from first to last.
const (
	// PriorityShape is for a shape that is open in a panel, which comes before the selected bones.
	PriorityShape Priority = iota
	// PriorityButtons is for buttons over the picture, which come before a grab of what is behind them.
	PriorityButtons
	PriorityGrab
	PriorityPose
	// PriorityNotice is for what only tells of the others' results.
	PriorityNotice
)

type tool struct {
	priority Priority
	use      func() (captured bool)
}

// AddTool adds a function that draws over the picture with ImGui, and may take the mouse from picking
// and the camera.
func (v *Viewport) AddTool(turn Priority, use func() (captured bool)) {
	v.tools = append(v.tools, tool{turn, use})
	slices.SortStableFunc(v.tools, func(a, b tool) int { return cmp.Compare(a.priority, b.priority) })
}

func (v *Viewport) useTools() {
	captured := false
	for _, tool := range v.tools {
		captured = tool.use() || captured
	}
	if !captured {
		v.handleMouse()
	}
}
