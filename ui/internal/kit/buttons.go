package kit

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"
)

// Button is a push button.
type Button struct {
	Label string
	Icon  Icon
	Help  string
	// Width is in pixels: 0 fits the label, and [Fill] takes the rest of the line.
	Width    float32
	Primary  bool
	Disabled bool
}

// Fill is the width that takes the rest of the line.
const Fill = -1

// Measure returns the width that the button will have.
func (b Button) Measure() float32 {
	switch {
	case b.Width == Fill:
		return max(1, imgui.ContentRegionAvail().X)
	case b.Width > 0:
		return b.Width
	}
	return b.contentWidth() + Px(20)
}

func (b Button) contentWidth() float32 {
	if b.Icon == nil {
		return TextWidth(b.Label)
	}
	return TextWidth(b.Label) + IconSize() + Px(4)
}

// Pressed draws the button and reports a click.
func (b Button) Pressed() bool {
	imgui.BeginDisabledV(b.Disabled)
	pressed := imgui.InvisibleButton(Literal(b.Label), XY(b.Measure(), imgui.FrameHeight()))
	area := ItemRect()
	if b.Primary {
		area.Fill(react(0x3574dbff))
	} else {
		area.Fill(react(White.Alpha(0.09)))
	}
	area = area.Inset(max(Px(4), (area.Width()-b.contentWidth())/2-1), 0)
	if b.Icon != nil {
		DrawIcon(b.Icon, XY(area.Min.X+IconSize()/2, area.Center().Y), IconSize(), Ink)
		area.Min.X += IconSize() + Px(3)
	}
	DrawText(area, 0, Ink, b.Label)
	Mark(b.Label)
	imgui.EndDisabled()
	Tooltip(b.Help)
	return pressed
}

// react lightens a colour while the last widget is hovered or held.
func react(color Color) Color {
	if color == Clear {
		color = White.Alpha(0)
	}
	switch {
	case imgui.IsItemActive():
		return color.Mix(White, 0.18)
	case imgui.IsItemHovered():
		return color.Mix(White, 0.09)
	}
	return color
}

// IconButton is a square button with no label. Its name and help are its tooltip.
func IconButton(name string, icon Icon, help ...string) bool {
	return IconToggle(name, icon, false, help...)
}

// IconToggle is an [IconButton] that is lit while on. It reports a click.
func IconToggle(name string, icon Icon, on bool, help ...string) bool {
	return square(name, on, help, func(ink Color) { DrawIcon(icon, ItemRect().Center(), IconSize(), ink) })
}

// CurveButton is an [IconToggle] that shows a curve from 0 to 1.
func CurveButton(name string, on bool, curve func(x float64) float64) bool {
	return square(name, on, nil, func(ink Color) {
		area, list := ItemRect().Inset(Px(5), Px(5)), imgui.WindowDrawList()
		for step := range 13 {
			list.PathLineTo(area.At(float32(step)/12, float32(1-curve(float64(step)/12))))
		}
		list.PathStrokeV(ink.Packed(), 0, 1.5*shared.scale)
	})
}

// DrawnButton is an [IconButton] whose picture is drawn by hand.
func DrawnButton(name string, draw func(area Rect), help ...string) bool {
	return square(name, false, help, func(Color) { draw(ItemRect()) })
}

func square(name string, on bool, help []string, draw func(ink Color)) bool {
	pressed := imgui.InvisibleButton(Literal(name), XY(imgui.FrameHeight(), imgui.FrameHeight()))
	ground, ink := Clear, Muted
	if on {
		ground = Accent.Alpha(0.45)
	}
	if on || imgui.IsItemHovered() {
		ink = Ink
	}
	ItemRect().Fill(react(ground))
	draw(ink)
	Mark(name)
	Tooltip(append([]string{name}, help...)...)
	return pressed
}

// IconsWidth is the width of some icon buttons set side by side with [Beside].
func IconsWidth(count int) float32 { return float32(count)*(imgui.FrameHeight()+Px(2)) - Px(2) }

// WidthBefore is what is left of the line for a widget that some icon buttons follow.
func WidthBefore(icons int) float32 {
	return max(1, imgui.ContentRegionAvail().X-IconsWidth(icons)-Px(2))
}

// Beside keeps the next widget on the line, close to the last.
func Beside() { imgui.SameLineV(0, Px(2)) }

// Checkbox edits a flag, and reports a change. The label, which may be empty, follows the box.
func Checkbox(name, label string, on *bool) bool {
	side := Px(15)
	width := side
	if label != "" {
		width += Px(6) + TextWidth(label) + 1
	}
	pressed := imgui.InvisibleButton(Literal(name), XY(width, imgui.FrameHeight()))
	if pressed {
		*on = !*on
	}
	area := ItemRect()
	box := RectAt(XY(area.Min.X, area.Min.Y+float32(int(area.Height()-side)/2)), XY(side, side))
	if *on {
		box.Fill(react(0x3574dbff))
		DrawIcon(icons.NavigationCheck, box.Center(), side-Px(2), White)
	} else {
		box.Fill(react(Outline.Mix(Faint, 0.3)))
		box.Inset(Px(1), Px(1)).Fill(Well)
	}
	area.Min.X += side + Px(6)
	if label != "" {
		DrawText(area, 0, Ink, label)
	}
	Mark(name)
	markField(false)
	return pressed
}

// Segment is one of a row of buttons that are each on or off. It reports a click.
func Segment(label string, on bool, width float32) bool {
	pressed := imgui.InvisibleButton(Literal(label), XY(max(1, width), imgui.FrameHeight()))
	ground, ink := Black.Alpha(0.32), Muted
	if on {
		ground, ink = Accent.Alpha(0.55), Ink
	}
	ItemRect().Fill(react(ground))
	DrawText(ItemRect(), 0.5, ink, label)
	Mark(label)
	return pressed
}

// Share is the width of each of some widgets that fill the rest of a line, set with [Beside].
func Share(count int) float32 {
	return max(1, float32(int((imgui.ContentRegionAvail().X-float32(count-1)*Px(2))/float32(count))))
}
