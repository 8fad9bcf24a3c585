package ui

import (
	"image"
	"image/color"
	"image/draw"
	"slices"

	"eliasnaur.com/font/roboto/robotoregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"sinew/ui/internal/kit"
)

// label is a line of text over the picture. The window draws it with ImGui, and a saved picture
// gets it from letter.
type label struct {
	text  string
	color kit.Color
	// area is in the picture's pixels. Align is 0 for its left and 0.5 for its middle.
	area  kit.Rect
	align float32
}

const (
	labelHeight           = 16 // unscaled
	labelPlate  kit.Color = 0x14151899
)

// plate returns the dark ground that text of some width gets, to be read over a bright mesh.
func (l label) plate(area kit.Rect, width, margin float32) kit.Rect {
	width = min(width, area.Width())
	return kit.RectAt(area.Min.Add(kit.XY(l.align*(area.Width()-width), 0)), kit.XY(width, area.Height())).Inset(-margin, 0)
}

// labels lists the text that belongs to the picture.
func (s *stage) labels() []label {
	switch {
	case s.contact.shown():
		return s.sheetLabels()
	case s.showNames:
		return s.boneNames()
	}
	return nil
}

// boneNames names each bone that there is room for, the active one first.
func (s *stage) boneNames() (labels []label) {
	const letter = 7 // a little more than the usual width
	nodes, scale := s.detailed(), s.pixelScale()
	if active := s.doc.Active(); active >= 0 {
		nodes = append([]int{active}, nodes...)
	}
	for _, node := range nodes {
		head, tail := s.ends(node)
		x, y, visible := s.scene.Camera.Project(head.Lerp(tail, 0.5))
		name := s.doc.Skeleton().Label(node)
		area := kit.RectAt(kit.XY(float32(x)+8*scale, float32(y)-scale*labelHeight/2), kit.XY(float32(letter*len(name)), labelHeight).Mul(scale))
		if visible && !slices.ContainsFunc(labels, func(old label) bool { return old.area.Overlaps(area) }) {
			labels = append(labels, label{text: name, color: kit.White, area: area})
		}
	}
	for i := range labels {
		labels[i].area.Max.X += labels[i].area.Width() // a name in wide letters is not to be cut
	}
	return labels
}

// inWindow returns where a part of the picture is.
func (v *viewport) inWindow(area kit.Rect) kit.Rect {
	scale := v.area.Width() / float32(v.scene.Camera.Width)
	return kit.Rect{Min: v.area.Min.Add(area.Min.Mul(scale)), Max: v.area.Min.Add(area.Max.Mul(scale))}
}

func (v *viewport) drawLabels() {
	labels := v.labels()
	if len(labels) == 0 {
		return
	}
	kit.Small(func() {
		for _, l := range labels {
			area := v.inWindow(l.area)
			l.plate(area, kit.TextWidth(l.text), kit.Px(3)).Fill(labelPlate)
			kit.DrawText(area, l.align, l.color, l.text)
			kit.MarkArea("Label "+l.text, area)
		}
	})
}

// letter writes labels on a picture, in the built-in font.
func letter(picture draw.Image, labels []label, scale float32) error {
	if len(labels) == 0 {
		return nil
	}
	parsed, err := opentype.Parse(robotoregular.TTF)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(12 * scale), DPI: 72})
	if err != nil {
		return err
	}
	defer face.Close()
	for _, l := range labels {
		pen := font.Drawer{Dst: picture, Face: face}
		width := func(text string) float32 { return float32(pen.MeasureString(text).Ceil()) }
		text := kit.Shorten(l.text, l.area.Width(), width)
		plate := l.plate(l.area, width(text), 3*scale)
		draw.Draw(picture, image.Rect(int(plate.Min.X), int(plate.Min.Y), int(plate.Max.X), int(plate.Max.Y)), paint(labelPlate), image.Point{}, draw.Over)
		pen.Src, pen.Dot = paint(l.color), fixed.P(int(plate.Min.X+3*scale), int(plate.Center().Y+4.5*scale))
		pen.DrawString(text)
	}
	return nil
}

func paint(c kit.Color) image.Image {
	return image.NewUniform(color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)})
}
