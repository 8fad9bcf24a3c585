package kit

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"
)

// floating runs draw with the style of windows that lie over others.
func floating(draw func()) {
	imgui.PushStyleColorVec4(imgui.ColBorder, Outline.Vec4())
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, Size(8, 8))
	draw()
	imgui.PopStyleVar()
	imgui.PopStyleColor()
}

// Popup shows a menu under the last widget, from when open is true until a choice is made.
func Popup(name string, open bool, draw func()) {
	if open || imgui.IsPopupOpenStr(Literal(name)) {
		placeNear(ItemRect())
		MenuAtMouse(name, open, draw)
	}
}

// MenuAtMouse is a [Popup] that opens where the mouse is.
func MenuAtMouse(name string, open bool, draw func()) {
	if open {
		imgui.OpenPopupStr(Literal(name))
	}
	floating(func() {
		if imgui.BeginPopup(Literal(name)) {
			menuBody(name, draw)
			imgui.EndPopup()
		}
	})
}

// ContextMenu shows a menu when the last widget is right-clicked.
func ContextMenu(name string, draw func()) {
	MenuAtMouse(name, imgui.IsItemHovered() && imgui.IsMouseReleased(imgui.MouseButtonRight), draw)
}

// Menu is a menu of the menu bar, or a submenu.
func Menu(label string, draw func()) {
	floating(func() {
		if imgui.BeginMenu(Literal(label)) {
			menuBody(label, draw)
			imgui.EndMenu()
		}
	})
	Mark(label)
}

func menuBody(name string, draw func()) {
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, Size(10, 8))
	imgui.PushStyleColorVec4(imgui.ColHeaderHovered, Accent.Alpha(0.45).Vec4())
	named(name, draw)
	imgui.PopStyleColor()
	imgui.PopStyleVar()
	if imgui.IsWindowFocusedV(imgui.FocusedFlagsChildWindows|imgui.FocusedFlagsNoPopupHierarchy) &&
		imgui.IsKeyPressedBool(imgui.KeyEscape) {
		imgui.CloseCurrentPopup()
	}
}

// MenuItem is a line of a menu.
type MenuItem struct {
	Label, Shortcut, Help string
	// Name is for tests, where the label changes. It is the label by default.
	Name              string
	Checked, Disabled bool
}

// Chosen draws the item and reports a click.
func (m MenuItem) Chosen() bool {
	if m.Name == "" {
		m.Name = m.Label
	}
	imgui.BeginDisabledV(m.Disabled)
	chosen := imgui.MenuItemBoolV(Literal(m.Label), m.Shortcut, m.Checked, true)
	MarkShowing(m.Name, m.Label)
	imgui.EndDisabled()
	Tooltip(m.Help)
	return chosen
}

// Dropdown is a field that shows a value, and opens a menu that draw fills.
func Dropdown(name, value string, color Color, width float32, draw func()) {
	if width <= 0 {
		width = max(1, imgui.ContentRegionAvail().X)
	}
	pressed := imgui.InvisibleButton(Literal(name), XY(width, imgui.FrameHeight()))
	area := ItemRect()
	area.Fill(react(White.Alpha(0.07)))
	DrawIcon(icons.NavigationArrowDropDown, area.At(1, 0.5).Sub(Size(11, 0)), IconSize(), Muted)
	if !DrawText(Rect{area.Min.Add(Size(7, 0)), area.Max.Sub(Size(19, 0))}, 0, color, value) {
		Tooltip(value)
	}
	MarkShowing(name, value)
	markField(false)
	Popup(name, pressed, draw)
}

// ButtonMenu is a button that opens a menu.
func ButtonMenu(button Button, draw func()) { Popup(button.Label, button.Pressed(), draw) }

// Columns lays out parts of a menu side by side.
func Columns(columns ...func()) {
	if imgui.BeginTableV("Columns", int32(len(columns)), imgui.TableFlagsSizingFixedFit, XY(0, 0), 0) {
		for _, draw := range columns {
			imgui.TableNextColumn()
			draw()
		}
		imgui.EndTable()
	}
}

// placeNear puts the next popup below an area, or above it where there is more room there.
func placeNear(area Rect) {
	screen := imgui.MainViewport().Size()
	anchor, pivot, room := area.At(0, 1), XY(0, 0), screen.Y-area.Max.Y
	if room < Px(340) && area.Min.Y > room {
		anchor.Y, pivot.Y, room = area.Min.Y, 1, area.Min.Y
	}
	if screen.X-area.Min.X < Px(280) {
		anchor.X, pivot.X = area.Max.X, 1
	}
	imgui.SetNextWindowPosV(anchor, imgui.CondAlways, pivot)
	imgui.SetNextWindowSizeConstraints(XY(area.Width(), 0), XY(screen.X, room-Px(4)))
}

// Choice picks one of a few options, and reports a change.
func Choice(name string, options []string, index *int, width float32) (changed bool) {
	value := ""
	if *index >= 0 && *index < len(options) {
		value = options[*index]
	}
	Dropdown(name, value, Ink, width, func() {
		for i, option := range options {
			if (MenuItem{Label: option, Checked: i == *index}).Chosen() && i != *index {
				*index, changed = i, true
			}
		}
	})
	return changed
}

// pickSearch is the text typed into the one [PickList] that can be open.
var pickSearch string

// PickList fills a menu with many options and a search field. Enter takes the first match.
func PickList(options []string, current string) (picked string, ok bool) {
	picked, ok = PickSeveral(options, []string{current})
	if ok {
		imgui.CloseCurrentPopup()
	}
	return picked, ok
}

// PickSeveral is a [PickList] that stays open.
func PickSeveral(options, current []string) (picked string, ok bool) {
	if imgui.IsWindowAppearing() {
		pickSearch = ""
		imgui.SetKeyboardFocusHere()
	}
	width := max(Px(230), imgui.ContentRegionAvail().X)
	entered := Search("Search", &pickSearch, width)
	Inlay("Options", XY(width, EntryHeight()*float32(min(len(options), 10))+Px(8)), func() {
		for _, option := range options {
			if !Matches(option, pickSearch) {
				continue
			}
			if (Entry{Label: option, Selected: slices.Contains(current, option)}).Clicked() || (entered && !ok) {
				picked, ok = option, true
			}
			if len(current) > 0 && option == current[0] && imgui.IsWindowAppearing() {
				imgui.SetScrollHereY()
			}
		}
	})
	return picked, ok
}

// PickSearch returns what has been typed into the open [PickSeveral].
func PickSearch() string { return pickSearch }

// Overlay shows widgets on a small plate over the rest of a window, as for a viewport's tools.
func Overlay(name string, corner imgui.Vec2, draw func()) {
	imgui.SetCursorScreenPos(corner)
	box(name, XY(0, 0), Backdrop.Alpha(0.78), imgui.ChildFlagsAutoResizeX|imgui.ChildFlagsAutoResizeY|
		imgui.ChildFlagsAlwaysAutoResize, Size(3, 3), draw)
}
