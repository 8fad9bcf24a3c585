package kit

import (
	"fmt"
	"sort"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Literal returns text that ImGui's own widgets will show whole, as they hide what follows "##".
func Literal(text string) string {
	shared.fonts.note(text)
	if !strings.Contains(text, "##") {
		return text
	}
	return strings.ReplaceAll(text, "#", "#\u200b") // a space of no width
}

// TextWidth measures one line.
func TextWidth(text string) float32 { return imgui.CalcTextSizeV(text, false, -1).X }

// Text shows a line of text.
func Text(color Color, text string) {
	shared.fonts.note(text)
	imgui.PushStyleColorVec4(imgui.ColText, color.Vec4())
	imgui.TextUnformatted(text)
	imgui.PopStyleColor()
	markText(text)
}

// Paragraph shows text wrapped to the window.
func Paragraph(color Color, text string) {
	imgui.PushTextWrapPos()
	Text(color, text)
	imgui.PopTextWrapPos()
}

// Caption shows a line of text level with the widgets beside it.
func Caption(color Color, text string) {
	imgui.AlignTextToFramePadding()
	Text(color, text)
}

// RightText shows a line of text against the right edge, as for numbers in a table.
func RightText(color Color, text string) {
	AlignRight(TextWidth(text))
	Text(color, text)
}

// AlignRight moves along the line so that what follows, of a given width, ends at the right edge.
func AlignRight(width float32) {
	imgui.SetCursorPosX(imgui.CursorPosX() + max(0, imgui.ContentRegionAvail().X-width))
}

// Heading starts a section of a panel.
func Heading(text string) { Bold(func() { Caption(Ink, text) }) }

// HeadingBefore is a [Heading] whose line ends with widgets of some width, which are drawn next.
func HeadingBefore(text string, width float32) {
	Heading(text)
	imgui.SameLine()
	AlignRight(width)
}

// Gap leaves some unscaled vertical space.
func Gap(height float32) { imgui.Dummy(Size(0, height)) }

// DrawText draws a line in an area of the current window, shortened in the middle if it must be.
// Align is 0 for the left and 1 for the right. It reports whether all of the text fitted.
func DrawText(area Rect, align float32, color Color, text string) bool {
	shared.fonts.note(text)
	shown, width := text, TextWidth(text)
	if width > area.Width() {
		shown = Shorten(text, area.Width(), TextWidth)
		width = TextWidth(shown)
	}
	corner := XY(area.Min.X+align*(area.Width()-width), area.Center().Y-imgui.TextLineHeight()/2)
	imgui.WindowDrawList().AddTextVec2(OnPixel(corner), color.Packed(), shown)
	return shown == text
}

// Shorten fits a name to a width. It keeps both ends, since bones and clips often differ only at the last.
func Shorten(text string, width float32, measure func(string) float32) string {
	if measure(text) <= width {
		return text
	}
	letters := []rune(text)
	keeping := func(count int) string {
		return string(letters[:count/2]) + "…" + string(letters[len(letters)-(count+1)/2:])
	}
	return keeping(max(0, sort.Search(len(letters), func(count int) bool { return measure(keeping(count)) > width })-1))
}

// Opening returns as much of a sentence as fits a width, in whole words.
func Opening(text string, width float32) string {
	if TextWidth(text) <= width {
		return text
	}
	words := strings.Fields(text)
	keeping := func(count int) string { return strings.Join(words[:count], " ") + "…" }
	return keeping(max(0, sort.Search(len(words), func(count int) bool { return TextWidth(keeping(count)) > width })-1))
}

// Tooltip explains the last widget when the mouse rests on it. Later paragraphs are quieter.
func Tooltip(paragraphs ...string) {
	markHelp(paragraphs)
	if imgui.IsItemHoveredV(imgui.HoveredFlagsForTooltip) && !imgui.IsItemActive() {
		ShowTooltip(paragraphs...)
	}
}

// ShowTooltip shows a tooltip at the mouse now.
func ShowTooltip(paragraphs ...string) {
	if strings.Join(paragraphs, "") == "" {
		return
	}
	shared.tooltips++
	floating(func() {
		if !imgui.BeginTooltip() {
			return
		}
		imgui.PushTextWrapPosV(Px(340))
		color := Ink
		for _, paragraph := range paragraphs {
			if paragraph != "" {
				Text(color, paragraph)
				color = Muted
			}
		}
		imgui.PopTextWrapPos()
		imgui.EndTooltip()
	})
}

// MouseTag writes a short text on a plate beside the mouse, in the current window.
func MouseTag(text string) {
	tag := RectAt(imgui.MousePos().Add(Size(16, 12)), XY(TextWidth(text)+Px(14), Px(21)))
	tag.Fill(Backdrop.Alpha(0.85))
	DrawText(tag, 0.5, Ink, text)
}

// Notice shows an icon and a wrapped message in a colour.
func Notice(icon Icon, color Color, message string) {
	Glyph(icon, color)
	imgui.SameLine()
	Paragraph(color, message)
}

// Empty fills a panel that has nothing to show with what to do next.
func Empty(icon Icon, title, advice string) {
	Gap(10)
	imgui.Dummy(XY(imgui.ContentRegionAvail().X, Px(36)))
	DrawIcon(icon, ItemRect().Center(), Px(32), Faint)
	Bold(func() { centered(Ink, title) })
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, Px(2))
	for _, line := range wrap(advice, min(imgui.ContentRegionAvail().X-Px(12), Px(320))) {
		centered(Muted, line)
	}
	imgui.PopStyleVar()
	Gap(6)
}

func centered(color Color, line string) {
	imgui.SetCursorPosX(imgui.CursorPosX() + max(0, (imgui.ContentRegionAvail().X-TextWidth(line))/2))
	Text(color, line)
}

func wrap(text string, width float32) []string {
	var lines []string
	for _, word := range strings.Fields(text) {
		if last := len(lines) - 1; last >= 0 && TextWidth(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// Matches reports whether text holds every word of a search, in any case.
func Matches(text, search string) bool {
	text = strings.ToLower(text)
	for word := range strings.FieldsSeq(strings.ToLower(search)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// Figure writes a number to three significant digits, without an exponent.
func Figure(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// Bytes writes a file's size for people.
func Bytes(size int64) string {
	switch {
	case size >= 1e6:
		return fmt.Sprintf("%.1f MB", float64(size)/1e6)
	case size >= 1e3:
		return fmt.Sprintf("%.0f kB", float64(size)/1e3)
	}
	return fmt.Sprintf("%d B", size)
}
