package kit

import "github.com/AllenDang/cimgui-go/imgui"

// Reorder lets the items of a vertical list be dragged into another order.
// The zero value is ready; keep it between frames.
type Reorder struct {
	held  int // 1 more than the dragged item's index
	areas []Rect
}

// Handle makes the last widget the grip of an item.
func (r *Reorder) Handle(index int) {
	if imgui.IsItemActive() && imgui.IsMouseDragging(imgui.MouseButtonLeft) {
		r.held = index + 1
	}
}

// Dragging reports whether an item is being dragged.
func (r *Reorder) Dragging() bool { return r.held > 0 }

// Place says that the last widget is the whole of the next item.
func (r *Reorder) Place() { r.areas = append(r.areas, ItemRect()) }

// Finish follows the last item. It shows where a dragged one would go, and reports its drop.
func (r *Reorder) Finish() (from, to int, dropped bool) {
	areas := r.areas
	r.areas = r.areas[:0]
	if r.held == 0 || r.held > len(areas) || imgui.IsKeyPressedBool(imgui.KeyEscape) {
		if r.held > 0 {
			imgui.InternalClearActiveID()
		}
		r.held = 0
		return 0, 0, false
	}
	from, to = r.held-1, r.held-1
	mouse := imgui.MousePos().Y
	for to > 0 && mouse < areas[to-1].Max.Y {
		to--
	}
	for to < len(areas)-1 && mouse > areas[to+1].Min.Y {
		to++
	}
	if !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		r.held = 0
		return from, to, from != to
	}
	showDrop(areas[from], areas[to], to-from)
	return 0, 0, false
}

func showDrop(held, target Rect, direction int) {
	top, bottom := imgui.WindowPos().Y, imgui.WindowPos().Y+imgui.WindowHeight()
	if mouse := imgui.MousePos().Y; mouse < top+Px(20) {
		imgui.SetScrollYFloat(imgui.ScrollY() - Px(12))
	} else if mouse > bottom-Px(20) {
		imgui.SetScrollYFloat(imgui.ScrollY() + Px(12))
	}
	list := imgui.ForegroundDrawListViewportPtr()
	list.PushClipRect(XY(held.Min.X, top), XY(held.Max.X, bottom))
	list.AddRectFilledV(held.Min, held.Max, Accent.Alpha(0.15).Packed(), Px(5), 0)
	if direction != 0 {
		y := target.Min.Y - Px(2)
		if direction > 0 {
			y = target.Max.Y + Px(2)
		}
		list.AddLineV(XY(target.Min.X, y), XY(target.Max.X, y), Accent.Packed(), Px(3))
	}
	list.PopClipRect()
}
