package scene

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/app/words"
	"sinew/render"
	"sinew/solver/anim"
	"sinew/ui/internal/kit"
)

// contactSheet shows several characters side by side, in place of the stage's layers. They stand
// in the plane of an orthographic picture, so that orbiting turns each where it is.
type contactSheet struct {
	app.Sheet
	// Clock is how many seconds its clips have played for.
	Clock float64
	// Zoom is the logarithm of the magnification. Pan is a share of the picture's size.
	Zoom float64
	Pan  imgui.Vec2
	// Headroom is the unscaled height that is left free at the top, for tools.
	Headroom float32
	// subject is the box that a cell has room for, and sizedFor the clip that it was taken from.
	subject  anim.Box
	sizedFor string
}

func (c *contactSheet) Shown() bool {
	cells, _ := c.Cells()
	return len(cells) > 0
}

func (c *contactSheet) Fit() { c.Zoom, c.Pan = 0, imgui.Vec2{} }

// ClipCells returns a cell for each of a document's clips that is wanted, by its label.
func ClipCells(doc *app.Document, wanted func(label string) bool) (cells []app.Cell) {
	var labels []string
	for _, motion := range doc.Program().Played() {
		labels = append(labels, motion.Label)
	}
	for i, name := range words.ShortNames(labels) {
		if wanted(labels[i]) {
			cells = append(cells, app.Cell{Title: name, Program: doc.Program(), Clip: labels[i]})
		}
	}
	return cells
}

// SheetLayout is where a sheet's cells are in the picture.
type SheetLayout struct {
	columns, rows int
	corner, cell  imgui.Vec2
	// caption is the height of the text under a character, and pixel is the length that a pixel covers.
	caption float32
	Pixel   float64
}

// Area returns where a cell is.
func (l SheetLayout) Area(index int) kit.Rect {
	return kit.RectAt(l.corner.Add(kit.XY(float32(index%l.columns)*l.cell.X, float32(index/l.columns)*l.cell.Y)),
		l.cell)
}

// middle is where the middle of a cell's character goes.
func (l SheetLayout) middle(index int) imgui.Vec2 {
	return l.Area(index).Center().Sub(kit.XY(0, l.caption/2))
}

// sizeCells gives a comparison room for all of its clip, and any other sheet room for the rest
// pose. Edits leave that alone, so that the picture is still while they are made.
func (s *Stage) sizeCells(comparison bool) {
	c, clip := &s.Contact, ""
	if comparison {
		clip = s.Doc.Preview.Run().Motion().Label
	}
	if clip == c.sizedFor && c.subject != (anim.Box{}) {
		return
	}
	c.sizedFor = clip
	if comparison {
		c.subject = s.sweepOf(s.solvedPoses().Travel)
	} else {
		c.subject = s.skinBox(s.Doc.Preview.Model().Skeleton.RestWorld())
	}
}

// SheetLayout picks the number of columns that makes the characters largest.
func (s *Stage) SheetLayout() (best SheetLayout) {
	c, camera := &s.Contact, s.Scene.Camera
	cells, _ := c.Cells()
	comparison := cells[0].Clip == ""
	s.sizeCells(comparison)
	size := c.subject.Max.Sub(c.subject.Min)
	broad, least := 1.1*max(size.X, size.Z), s.Doc.Skeleton().Size()/4
	wide, tall := max(broad, least),
		max(1.1*size.Y*math.Cos(camera.Pitch)+0.7*broad*math.Abs(math.Sin(camera.Pitch)), least)

	whole, top := kit.XY(float32(camera.Width), float32(camera.Height)), c.Headroom*s.pixelScale()
	best.Pixel = math.Inf(1)
	const narrowest = 70 // that leaves room for a name
	most := len(cells)
	if !comparison {
		most = min(most, max(int(whole.X/s.pixelScale()/narrowest), int(math.Sqrt(float64(most)))))
	}
	for columns := most; columns > 0; columns-- {
		l := SheetLayout{
			columns: columns, rows: (len(cells) + columns - 1) / columns, caption: (LabelHeight + 4) * s.pixelScale(),
		}
		l.cell = kit.XY(whole.X/float32(columns), max(whole.Y-top, 1)/float32(l.rows))
		l.caption = min(l.caption, l.cell.Y/2)
		// Of layouts that are as good, the one with fewer columns has more room for names.
		l.Pixel = max(wide/float64(l.cell.X), tall/float64(l.cell.Y-l.caption))
		if l.Pixel <= best.Pixel {
			best = l
		}
		if comparison { // which stands on one floor
			break
		}
	}
	snug := min(best.cell.Y, float32(1.25*tall/best.Pixel)+best.caption)
	best.corner, best.cell.Y = kit.XY(0, top+(best.cell.Y-snug)*float32(best.rows)/2), snug

	zoom, middle := float32(math.Exp(c.Zoom)), whole.Mul(0.5)
	best.corner = best.corner.Sub(middle).Mul(zoom).Add(middle).Add(kit.XY(c.Pan.X*whole.X, c.Pan.Y*whole.Y))
	best.cell, best.Pixel = best.cell.Mul(zoom), best.Pixel/float64(zoom)
	return best
}

// SheetCamera looks from where the stage's camera does, and has the model's own place in the first cell.
func (s *Stage) SheetCamera(l SheetLayout) render.Camera {
	camera := s.Scene.Camera
	right, up, _ := camera.Axes()
	camera.Orthographic, camera.Distance = true, l.Pixel*float64(camera.Height)/(2*math.Tan(camera.FieldOfView/2))
	first := l.middle(0)
	camera.Target = s.Contact.subject.Center().
		AddScaled(right, l.Pixel*(float64(camera.Width)/2-float64(first.X))).
		AddScaled(up, l.Pixel*(float64(first.Y)-float64(camera.Height)/2))
	return camera
}

// VisibleCells calls a function with each cell that is in the picture.
func (s *Stage) VisibleCells(l SheetLayout, visit func(index int, cell app.Cell, reader *app.PoseReader)) {
	cells, readers := s.Contact.Cells()
	picture := kit.Rect{Max: kit.XY(float32(s.Scene.Camera.Width), float32(s.Scene.Camera.Height))}
	for i, cell := range cells {
		if l.Area(i).Inset(-l.cell.X/2, -l.cell.Y/2).Overlaps(picture) { // limbs reach out of their cell
			visit(i, cell, readers[i])
		}
	}
}

func addContactSheet(s *Stage) {
	s.setFloor()
	l := s.SheetLayout()
	if l.rows > 1 {
		s.Scene.NoGrid, s.Scene.NoShadow = true, true
		// it veils what is below it
		s.Scene.Floor = -10 * float64(s.Scene.Camera.Height) * l.Pixel * math.Exp(max(s.Contact.Zoom, 0))
	}
	right, up, _ := s.Scene.Camera.Axes()
	trailed := slices.DeleteFunc(slices.Clone(s.Trailed()), s.Doc.IsControl)
	s.VisibleCells(l, func(i int, cell app.Cell, reader *app.PoseReader) {
		time := reader.After(s.Contact.Clock)
		if cell.Clip == "" {
			time = s.Doc.Playback.Time()
		}
		apart := l.middle(i).Sub(l.middle(0))
		offset := right.Scale(float64(apart.X)*l.Pixel).AddScaled(up,
			-float64(apart.Y)*l.Pixel).Sub(reader.Travel(time))
		if cell.Clip == "" {
			s.addTrail(reader, s.nodesIn(reader, trailed), time, offset)
		}
		if s.Model != nil {
			s.Scene.Instances = append(s.Scene.Instances,
				render.Instance{Pose: s.poseAt(reader, time), Offset: offset, Style: s.style()})
		}
	})
}

// sheetLabels names each cell, and counts its problems.
func (s *Stage) sheetLabels() (labels []Label) {
	l, scale := s.SheetLayout(), s.pixelScale()
	s.VisibleCells(l, func(i int, cell app.Cell, _ *app.PoseReader) {
		area := l.Area(i).Inset(4*scale, 3*scale)
		caption := Label{
			cell.Title, kit.Ink, kit.Rect{Min: kit.XY(area.Min.X, area.Max.Y-LabelHeight*scale), Max: area.Max}, 0.5,
		}
		found, known := 0, false
		if s.Problems != nil && cell.Clip != "" {
			found, known = s.Problems(cell.Clip)
		}
		if known && area.Width() > 170*scale {
			caption.Text += "  ·  " + words.Count(found, "problem", "problems")
		} else if found > 0 {
			caption.Text += " (" + words.Thousands(found) + ")"
		}
		if found > 0 {
			caption.Color = kit.Warning
		}
		labels = append(labels, caption)
	})
	return labels
}
