package looseparts

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app/edits"
	"sinew/app/project"
	"sinew/render"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/tools/loose"
	"sinew/solver/trimesh"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/widget"
)

// markTool is what the left button does to the mesh.
type markTool uint8

const (
	noTool markTool = iota
	meshTool
	pieceTool
	brushTool
	// touchUpTool brushes the open recipe's own part.
	touchUpTool
)

func (t markTool) String() string { return [...]string{"", "Mesh", "Piece", "Brush", "Touch up"}[t] }

func (t markTool) hint() string {
	return [...]string{
		meshTool:    "Click a mesh to mark it  ·  Shift adds another",
		pieceTool:   "Click a piece of a mesh to mark it  ·  Shift adds another",
		brushTool:   "Drag over the character to mark it  ·  Ctrl erases",
		touchUpTool: "Drag over the character to add to this part  ·  Ctrl erases",
	}[t]
}

// defaultBrush is in hundredths of the character's size.
const defaultBrush = 4

// marker is what has been marked, and the tool that marks.
type marker struct {
	tool markTool
	// chosenAt is the frame in which a command chose the tool, before the panel had come to the front.
	chosenAt int32
	radius   float64
	marks    loose.Marks
	// offered is the found part that is marked in place of marks, or -1.
	offered int
	// triangles are those that show the marks.
	triangles []int32
	brushing  bool
	// posed is the surface in the pose on show.
	posed, scratch []anim.Vec3
}

func (m *marker) toggle(tool markTool) {
	if m.tool == tool {
		tool = noTool
	}
	m.tool = tool
}

func (m *marker) clear() { m.marks, m.offered, m.triangles = loose.Marks{}, -1, nil }

func (p *panel) showMarked(vertices []int32) {
	marked := make([]bool, len(p.survey.Points))
	for _, v := range vertices {
		marked[v] = true
	}
	p.marker.triangles = p.survey.Touching(vertices, func(v int32) bool { return marked[v] })
}

func (p *panel) markOffered(index int) {
	plan, _ := p.survey.Plan(&p.found[index].Recipe) // it was planned when it was found
	var vertices []int32
	for _, w := range plan.Weights {
		vertices = append(vertices, w.Vertex)
	}
	p.marker.clear()
	p.marker.offered = index
	p.showMarked(vertices)
}

// pose skins the surface as it is on show.
func (p *panel) pose() *trimesh.Mesh {
	m, model := &p.marker, p.Doc.Preview.Model()
	world, morphs := p.Doc.Preview.World(), p.Doc.Preview.Pose().Weights
	m.posed = append(m.posed[:0], p.survey.Points...)
	for i := range model.Parts {
		if welded := p.survey.Welded(i); welded != nil {
			m.scratch = model.Deform(m.scratch[:0], &model.Parts[i], world, morphs)
			for v, number := range welded {
				m.posed[number] = m.scratch[v]
			}
		}
	}
	return p.survey.Moved(m.posed)
}

// underMouse returns the point of the character that the mouse is over, in the pose on show.
func (p *panel) underMouse() (trimesh.Hit, bool) {
	v := p.viewport
	if !imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem) || !v.Area.Contains(imgui.MousePos()) {
		return trimesh.Hit{}, false
	}
	pixel := imgui.MousePos().Sub(v.Area.Min).Mul(widget.Density())
	origin, direction := v.Scene.Camera.Ray(float64(pixel.X), float64(pixel.Y))
	return p.pose().Cast(origin, direction, func(triangle int32) bool { return !v.IsHidden(p.meshOf(triangle)) })
}

func (p *panel) meshOf(triangle int32) int {
	return p.survey.Primitives[p.survey.Primitive[triangle]].Node
}

// mark takes the left button while it is over the character. Elsewhere, and with Alt, it still moves the camera.
func (p *panel) mark() (captured bool) {
	m, io := &p.marker, imgui.CurrentIO()
	const raising = 4 // frames
	if !p.inFront() && imgui.FrameCount() > m.chosenAt+raising || m.tool == touchUpTool && p.openRecipe() == nil {
		m.tool = noTool
	}
	if m.tool == noTool || p.survey == nil || p.pin.path != nil {
		return false
	}
	p.Hint = m.tool.hint()
	hit, over := p.underMouse()
	pressed := over && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) && !io.KeyAlt()
	switch {
	case m.tool >= brushTool:
		p.brush(hit, over, pressed)
	case pressed:
		p.click(hit, io.KeyShift())
	case over:
		kit.MouseTag(p.Doc.Skeleton().Label(p.meshOf(hit.Triangle)))
	}
	m.brushing = pressed || m.brushing && imgui.IsMouseDown(imgui.MouseButtonLeft)
	if m.brushing {
		holdMouse(p.viewport.Area)
	}
	return m.brushing
}

// holdMouse makes a press belong to the viewport, as a button there does.
func holdMouse(area kit.Rect) {
	imgui.SetCursorScreenPos(area.Min)
	imgui.InvisibleButton("Loose part", area.Max.Sub(area.Min))
}

// click marks a mesh or an island. Where a part was found, that is what is meant: it may be welded to the body.
func (p *panel) click(hit trimesh.Hit, add bool) {
	m, corners := &p.marker, p.survey.Triangles[hit.Triangle]
	if !add || m.offered >= 0 {
		m.clear()
	}
	for _, corner := range corners {
		if found := p.survey.PartAt(p.found, corner); found >= 0 && !add {
			p.markOffered(found)
			return
		}
	}
	if m.tool == meshTool {
		m.marks.Meshes = append(m.marks.Meshes, p.meshOf(hit.Triangle))
	} else {
		m.marks.Pieces = append(m.marks.Pieces, corners[0])
	}
	p.showMarked(p.survey.Marked(m.marks))
}

func (p *panel) brush(hit trimesh.Hit, over, pressed bool) {
	m := &p.marker
	if over {
		a, b, c := p.survey.Corners(hit.Triangle)
		dab := rig.Dab{
			Center: a.Scale(hit.Shares[0]).AddScaled(b, hit.Shares[1]).AddScaled(c, hit.Shares[2]),
			Radius: m.radius / 100 * p.Doc.Skeleton().Size(), Erase: imgui.CurrentIO().KeyCtrl(),
		}
		pixels := float32(dab.Radius/p.viewport.Scene.Camera.PixelSize(hit.Point)) / widget.Density()
		imgui.WindowDrawList().AddCircle(imgui.MousePos(), pixels, kit.Chosen.Packed())
		if pressed && (m.offered >= 0 || m.tool == touchUpTool) {
			m.clear()
		}
		last := len(m.marks.Brush) - 1
		if pressed || m.brushing && (last < 0 || m.marks.Brush[last].Center.Dist(dab.Center) > dab.Radius/2) {
			m.marks.Brush = append(m.marks.Brush, dab)
			p.showMarked(p.survey.Marked(m.marks))
		}
	}
	if m.tool == touchUpTool && m.brushing && !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		p.touchUp()
	}
}

// touchUp gives a finished stroke to the open recipe.
func (p *panel) touchUp() {
	recipe := rig.Copy(*p.openRecipe())
	if applied := project.AppliedRecipe(p.Doc.Model(), recipe.Name); applied != nil && applied.FirstBone >= 0 {
		edits.EditRecipe(p.Doc, "Touch up "+recipe.Name, p.cards.Open, p.survey.TouchedUp(recipe, p.marker.marks.Brush))
	}
	p.marker.clear()
}

// addOverlay tints what is marked.
func (p *panel) addOverlay(dst *render.Scene) {
	if !p.inFront() || len(p.marker.triangles) == 0 {
		return
	}
	posed, color := p.pose(), kit.Chosen.Alpha(0.35).Scene()
	dst.Through.Triangles = slices.Grow(dst.Through.Triangles, len(p.marker.triangles))
	for _, triangle := range p.marker.triangles {
		a, b, c := posed.Corners(triangle)
		dst.Through.Triangles = append(dst.Through.Triangles, render.Triangle{A: a, B: b, C: c, Color: color})
	}
}
