package kit

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"
)

// Row lays out a label and, beside it, the widgets that draw makes. A long label wraps.
// Resting the mouse on either shows the help.
func Row(label string, help []string, draw func()) {
	left := imgui.CursorPosX()
	column := float32(int(min(max(imgui.ContentRegionAvail().X*0.36, Px(84)), Px(150))))
	imgui.BeginGroup()
	imgui.PushTextWrapPosV(left + column - Px(4))
	Caption(Muted, label)
	imgui.PopTextWrapPos()
	Tooltip(help...)
	imgui.SameLine()
	imgui.SetCursorPosX(left + column)
	imgui.BeginGroup()
	shown := shared.tooltips
	draw()
	imgui.EndGroup()
	if shared.tooltips == shown { // the widgets had none of their own to show
		Tooltip(help...)
	}
	imgui.EndGroup()
}

// Number is a field that is dragged, or clicked and typed into.
type Number struct {
	Name string
	// Min and Max bound dragging, and give way to a value that is beyond them. If they are equal there are no bounds.
	Min, Max float64
	// Least and Most, unless they are equal, are the wider range that a value may be typed in.
	Least, Most float64
	// Step is the change for each pixel of a drag. By default the bounds are 200 pixels apart.
	Step     float64
	Decimals int
	// Prefix and Unit are shown around the value.
	Prefix, Unit string
	// Bar shows where the value lies between the bounds.
	Bar bool
	// Width is in pixels; 0 takes the rest of the line.
	Width float32
}

// numberDrag holds the bounds of the field in use still, so that a drag can go back to where it began.
type numberDrag struct {
	id       imgui.ID
	min, max float64
}

// around returns bounds that hold a value, with some room past it if the field allows that.
func (n Number) around(value float64) (low, high float64) {
	low, high = n.Min, n.Max
	room := 0.0
	if n.Least != n.Most {
		room = max(math.Abs(value), n.Max-n.Min) / 2
	}
	switch {
	case low == high:
	case value > high:
		high = max(value, min(value+room, n.Most))
	case value < low:
		low = min(value, max(value-room, n.Least))
	}
	return low, high
}

// Edit draws the field and reports a change.
func (n Number) Edit(value *float64) bool {
	label := "##" + Literal(n.Name)
	step := cmp.Or(n.Step, (n.Max-n.Min)/200, 0.01) / float64(shared.scale)
	bounds := numberDrag{id: imgui.IDStr(label)}
	bounds.min, bounds.max = n.around(*value)
	if shared.number.id == bounds.id && imgui.InternalActiveID() == bounds.id {
		bounds = shared.number
	}
	n.Min, n.Max = bounds.min, bounds.max
	width := cmp.Or(n.Width, max(1, imgui.ContentRegionAvail().X))
	if n.Bar && n.Max > n.Min {
		if filled := width * float32(min((*value-n.Min)/(n.Max-n.Min), 1)); filled >= 1 {
			RectAt(imgui.CursorScreenPos(), XY(filled, imgui.FrameHeight())).Fill(Accent.Alpha(0.8))
		}
	}
	escape := strings.NewReplacer("%", "%%").Replace
	format := escape(n.Prefix) + fmt.Sprintf("%%.%df", n.decimalsFor(*value)) + escape(n.Unit)
	flags := imgui.SliderFlagsClampOnInput
	if n.Least != n.Most {
		flags = 0
	}
	shown := float32(*value)
	imgui.SetNextItemWidth(width)
	changed := imgui.DragFloatV(label, &shown, float32(step), float32(n.Min), float32(n.Max), format, flags)
	if imgui.IsItemActivated() {
		shared.number = bounds
	}
	if imgui.IsItemHovered() && !imgui.InternalIsItemActiveAsInputText() {
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
	}
	Mark(n.Name)
	markField(true)
	// The shortest decimal for the float32 is what the user saw or typed.
	exact, _ := strconv.ParseFloat(strconv.FormatFloat(float64(shown), 'g', -1, 32), 64)
	if !changed || math.IsNaN(exact) || math.IsInf(exact, 0) {
		return false
	}
	if n.Least != n.Most {
		exact = min(max(exact, n.Least), n.Most)
	}
	*value = exact + 0 // no negative zero
	return true
}

// decimalsFor gives a small value enough digits not to look like 0.
func (n Number) decimalsFor(value float64) int {
	if size := math.Abs(value); n.Decimals > 0 && size > 1e-9 && size < math.Pow10(-n.Decimals) {
		return 1 - int(math.Floor(math.Log10(size)))
	}
	return n.Decimals
}

// Input edits text as it is typed, and reports Enter.
func Input(name, hint string, text *string, width float32) (entered bool) {
	shared.fonts.note(*text)
	imgui.SetNextItemWidth(width)
	imgui.InputTextWithHint("##"+Literal(name), hint, text, 0, nil)
	MarkShowing(name, *text)
	return imgui.IsItemDeactivated() && EnterPressed()
}

// EnterPressed reports either Enter key.
func EnterPressed() bool {
	return imgui.IsKeyPressedBoolV(imgui.KeyEnter, false) || imgui.IsKeyPressedBoolV(imgui.KeyKeypadEnter, false)
}

// NameField edits text that changes only when the user has finished typing, and reports that.
func NameField(name string, text *string, width float32) bool {
	typed := *text
	Input(name, "", &typed, width)
	typed = strings.TrimSpace(typed)
	if !imgui.IsItemDeactivatedAfterEdit() || typed == *text {
		return false
	}
	*text = typed
	return true
}

// Search is a field for filtering a list. It reports Enter.
func Search(hint string, text *string, width float32) (entered bool) {
	imgui.PushStyleVarX(imgui.StyleVarFramePadding, Px(26))
	entered = Input("Search", hint, text, width)
	imgui.PopStyleVar()
	DrawIcon(icons.ActionSearch, ItemRect().At(0, 0.5).Add(Size(14, 0)), IconSize(), Faint)
	return entered
}

// Progress shows how much of a job is done, or that it is running if fraction is 0.
func Progress(fraction float64, width float32) {
	imgui.Dummy(XY(width, imgui.FrameHeight()))
	track := ItemRect().Inset(0, (imgui.FrameHeight()-Px(5))/2)
	track.Fill(Outline)
	from, to := float32(0), float32(min(fraction, 1))
	if fraction <= 0 {
		from = 0.35 + 0.35*float32(math.Sin(imgui.Time()*4))
		to = from + 0.3
	}
	Rect{track.At(from, 0), track.At(to, 1)}.Fill(Accent)
}
