package kit

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Item is a widget or a piece of text that was drawn in the last frame.
type Item struct {
	// Path is the names of the scopes that it is in, then its own, joined by "/".
	Path string
	// Text is what it shows, if that is not its name.
	Text string
	Area Rect
	// Clip is the part of its window that can be seen.
	Clip     Rect
	Disabled bool
	// Label is set on text, which cannot be clicked.
	Label bool
	// InPopup is set in a menu or a dialog.
	InPopup bool
	// Field is set on a widget that edits a value, and Number too if that is dragged.
	Field, Number bool
	// Help is its tooltip.
	Help string
}

type recorder struct {
	on     bool
	scopes []string
	items  []Item
	reveal string
}

// Record says whether the kit keeps each frame's items, as tests need it to.
func Record(on bool) { shared.marks.on = on }

// Items returns what the last frame drew.
func Items() []Item { return slices.Clone(shared.marks.items) }

// Reveal scrolls to an item when it is next drawn.
func Reveal(path string) { shared.marks.reveal = path }

// Scope runs draw with a name that keeps its widgets apart from others of the same names.
func Scope(name string, draw func()) {
	imgui.PushIDStr(Literal(name))
	named(name, draw)
	imgui.PopID()
}

// named is Scope for tests' eyes only: it leaves ImGui's identifiers alone.
func named(name string, draw func()) {
	marks := &shared.marks
	marks.scopes = append(marks.scopes, name)
	draw()
	marks.scopes = marks.scopes[:len(marks.scopes)-1]
}

// Mark names the last widget. The kit's own widgets mark themselves.
func Mark(name string) { MarkShowing(name, "") }

// MarkArea names something that was drawn by hand.
func MarkArea(name string, area Rect) { record(name, Item{Area: area}) }

// MarkShowing is [Mark] for a widget whose text is not its name.
func MarkShowing(name, text string) {
	if shared.marks.on {
		record(name, Item{Text: text, Area: ItemRect()})
	}
}

// markField says that the item just marked edits a value.
func markField(number bool) {
	if items := shared.marks.items; len(items) > 0 {
		items[len(items)-1].Field, items[len(items)-1].Number = true, number
	}
}

// markHelp gives a tooltip to the items within the last widget, which may be a group.
func markHelp(paragraphs []string) {
	items := shared.marks.items
	for i := len(items) - 1; i >= 0 && ItemRect().Contains(items[i].Area.Center()); i-- {
		items[i].Help += strings.Join(paragraphs, "")
	}
}

func markText(text string) {
	if shared.marks.on {
		record(text, Item{Text: text, Area: ItemRect(), Label: true})
	}
}

func record(name string, item Item) {
	marks := &shared.marks
	if !marks.on {
		return
	}
	list := imgui.WindowDrawList()
	item.Path = strings.Join(append(slices.Clip(marks.scopes), name), "/")
	item.Clip = Rect{list.ClipRectMin(), list.ClipRectMax()}
	item.Disabled = imgui.InternalItemFlags()&imgui.ItemFlags(imgui.ItemFlagsDisabled) != 0
	item.InPopup = imgui.InternalCurrentWindow().RootWindow().Flags()&imgui.WindowFlagsPopup != 0
	marks.items = append(marks.items, item)
	if item.Path == marks.reveal && !item.Label {
		marks.reveal = ""
		imgui.InternalScrollToRectV(imgui.InternalCurrentWindow(),
			imgui.Rect(item.Area), imgui.ScrollFlagsAlwaysCenterY)
	}
}

// MarkTab names the tab of the current window, which lies outside it.
func MarkTab(name string, area Rect) {
	if marks := &shared.marks; marks.on {
		area.Max.X = area.Min.X + area.Width()/2 // clear of the button that closes it
		marks.items = append(marks.items, Item{Path: name, Area: area, Clip: area})
	}
}
