package form

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

// Range returns the values that a number's graph and colours span: all of a short slider, or a
// round part of a long one that holds the number's values.
func (f *Form) Range(field rig.Field) (low, high float64) {
	values := append(f.Values(field.Number), field.Number.PerBone...)
	if falloff := field.Number.Falloff; falloff != nil {
		values = append(values, falloff.From, falloff.To)
		for _, point := range falloff.Points {
			values = append(values, point.Value)
		}
	}
	least, most := slices.Min(values), slices.Max(values)
	low, high = field.SliderMin, field.SliderMax
	if high-low > 2 {
		reach := roundUp(1.3 * max(-least, most, 0.5))
		if low < 0 && least < 0 {
			low = max(low, -reach)
		} else {
			low = 0
		}
		if most <= 0 && low < 0 {
			reach = 0
		}
		high = min(high, reach)
	}
	low, high = min(low, least), max(high, most)
	return low, max(high, low+1e-6)
}

func roundUp(value float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(value))))
	for _, step := range [...]float64{1, 2, 4, 6} {
		if step*power >= value {
			return step * power
		}
	}
	return 10 * power
}

// Curve shows a number along the stack's bones, to be dragged into shape, and reports a change.
// Dragging a constant makes it a falloff.
func (f *Form) Curve(field rig.Field, size imgui.Vec2) bool {
	n, values := field.Number, f.Values(field.Number)
	graph := kit.Graph{}
	graph.Min, graph.Max = f.Range(field)
	listed, shown := n.Falloff == nil && len(n.PerBone) > 0, map[[2]float64]bool{}
	for i, place := range f.Places {
		// The chains of a stack share their places, and one sample stands for them all.
		at := [2]float64{math.Round(place.Position * 200), values[i]}
		if shown[at] && !listed {
			continue
		}
		shown[at] = true
		label := f.Bones[i] + ": " + kit.Figure(values[i]) + Suffix(field.Declaration)
		graph.Samples = append(graph.Samples, kit.Sample{X: place.Position, Y: values[i], Label: label})
	}
	if listed {
		return editEach(field, graph, size)
	}
	falloff := asFalloff(n)
	graph.Value, graph.Growable = falloff.At, true
	graph.Handles = append(graph.Handles, kit.Handle{Y: falloff.From, Pinned: true})
	for _, point := range falloff.Points {
		graph.Handles = append(graph.Handles, kit.Handle{X: point.At, Y: point.Value})
	}
	graph.Handles = append(graph.Handles, kit.Handle{X: 1, Y: falloff.To, Pinned: true})
	edit := graph.Edit("Curve", size)
	if edit.Action == kit.Untouched {
		return false
	}
	edit.Y = clamp(field.Declaration, edit.Y)
	reshape(falloff, edit)
	*n = rig.Number{Falloff: falloff}
	return true
}

// asFalloff returns a number's falloff, or a straight one between its ends.
func asFalloff(n *rig.Number) *rig.Falloff {
	if n.Falloff != nil {
		return n.Falloff
	}
	return rig.Fade(n.At(rig.Place{}), n.At(rig.Place{Index: math.MaxInt, Position: 1})).Falloff
}

func reshape(falloff *rig.Falloff, edit kit.GraphEdit) {
	at, point := edit.Index-1, rig.CurvePoint{At: edit.X, Value: edit.Y}
	switch {
	case edit.Action == kit.Added:
		if len(falloff.Points) == 0 {
			falloff.Curve = "smooth"
		}
		falloff.Points = slices.Insert(falloff.Points, at, point)
	case edit.Action == kit.Removed:
		falloff.Points = slices.Delete(falloff.Points, at, at+1)
		if len(falloff.Points) == 0 {
			falloff.Curve = "linear"
		}
	case at < 0:
		falloff.From = edit.Y
	case at == len(falloff.Points):
		falloff.To = edit.Y
	default:
		falloff.Points[at] = point
	}
}

// editEach gives each bone a handle, evenly spaced in the order of the list.
func editEach(field rig.Field, graph kit.Graph, size imgui.Vec2) bool {
	values := field.Number.PerBone
	last := float64(max(len(values)-1, 1))
	for i, value := range values {
		graph.Handles = append(graph.Handles, kit.Handle{X: float64(i) / last, Y: value, Pinned: true})
	}
	for i := range graph.Samples {
		graph.Samples[i].X = float64(i) / last
	}
	graph.Value = func(x float64) float64 {
		whole, part := math.Modf(x * last)
		before, after := values[min(int(whole), len(values)-1)], values[min(int(whole)+1, len(values)-1)]
		return before + (after-before)*part
	}
	edit := graph.Edit("Curve", size)
	if edit.Action != kit.Moved {
		return false
	}
	values[edit.Index] = clamp(field.Declaration, edit.Y)
	return true
}

// Presets shows a button for each shape that a falloff can have, and reports a change.
func (f *Form) Presets(field rig.Field) (changed bool) {
	falloff := asFalloff(field.Number)
	shapes := rig.Fields(falloff)
	for i, shape := range shapes[slices.IndexFunc(shapes, func(s rig.Field) bool { return s.Choices != nil })].Choices {
		if i > 0 {
			kit.Beside()
		}
		sketch := rig.Falloff{From: 1, Curve: shape}
		if falloff.To > falloff.From {
			sketch.From, sketch.To = 0, 1
		}
		current := field.Number.Falloff != nil && falloff.Curve == shape && len(falloff.Points) == 0
		if kit.CurveButton(Words(shape), current, sketch.At) {
			if falloff.From == falloff.To { // no shape would show
				falloff.To = clamp(field.Declaration, falloff.From/4)
				if falloff.From > field.SliderMin {
					falloff.To = max(falloff.To, field.SliderMin)
				}
			}
			falloff.Curve, falloff.Points = shape, nil
			*field.Number, changed = rig.Number{Falloff: falloff}, true
		}
	}
	kit.Beside()
	if kit.IconButton("Reverse", icons.ActionSwapHoriz, "Swap the first bone's value and the last's.") {
		reverse(field.Number)
		changed = true
	}
	return changed
}

func reverse(n *rig.Number) {
	slices.Reverse(n.PerBone)
	falloff := n.Falloff
	if falloff == nil {
		return
	}
	falloff.From, falloff.To = falloff.To, falloff.From
	slices.Reverse(falloff.Points)
	for i := range falloff.Points {
		falloff.Points[i].At = math.Round((1-falloff.Points[i].At)*1e6) / 1e6
	}
}
