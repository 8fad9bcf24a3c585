package render

import (
	"cmp"

	"github.com/go-gl/gl/v4.1-core/gl"

	"sinew/shaders"
	"sinew/solver/anim"
)

var selectionColor = Color{1, 0.72, 0.2, 1}

// These agree with the shaders, which make each shape from its vertices' numbers.
const (
	boneWaist       = 0.14
	boneVertices    = 8 * 3
	capsuleVertices = 24 * 13 * 6
	quadVertices    = 6
)

// outlineLift moves an outline toward the eye by a fraction of its distance. It sinks behind its
// bone, whose own colour must stay in view.
const outlineLift = -0.005

// shapes is a run of records in the stream.
type shapes struct{ first, count int }

// overlayShapes is where an overlay lies in the stream.
type overlayShapes struct{ bones, outlines, capsules, triangles, strokes shapes }

// gatherOverlay writes an overlay to the stream, relative to origin. Size is the subject's.
func (r *Renderer) gatherOverlay(o *Overlay, origin anim.Vec3, size float64) overlayShapes {
	var out overlayShapes
	out.bones = shapes{len(r.stream), len(o.Bones)}
	for i := range o.Bones {
		b := &o.Bones[i]
		r.stream = append(r.stream, texelOf(b.Head.Sub(origin), 0), texelOf(b.Tail.Sub(origin), 0),
			texelOf(b.side(size), 0), b.Color.texel())
	}
	out.outlines.first = len(r.stream)
	for i := range o.Bones {
		if b := &o.Bones[i]; b.Selected {
			out.outlines.count += r.outline(b.Head.Sub(origin), b.Tail.Sub(origin), b.side(size))
		}
	}
	out.capsules = shapes{len(r.stream), len(o.Capsules)}
	for _, c := range o.Capsules {
		axis := cmp.Or(c.To.Sub(c.From).Unit(), anim.Vec3{Y: 1})
		r.stream = append(r.stream, texelOf(c.From.Sub(origin), c.Radius), texelOf(axis, c.To.Dist(c.From)),
			texelOf(axis.Perpendicular(), c.Taper), c.Color.texel())
	}
	out.triangles = shapes{len(r.stream), len(o.Triangles)}
	for _, t := range o.Triangles {
		r.stream = append(r.stream, texelOf(t.A.Sub(origin), 0), texelOf(t.B.Sub(origin), 0),
			texelOf(t.C.Sub(origin), 0), t.Color.texel())
	}
	out.strokes = shapes{len(r.stream), len(o.Lines) + len(o.Points)}
	for _, l := range o.Lines {
		r.stroke(Line{l.From.Sub(origin), l.To.Sub(origin), l.Width, l.Color}, 0)
	}
	for _, p := range o.Points {
		r.stroke(Line{p.At.Sub(origin), p.At.Sub(origin), p.Size, p.Color}, 0)
	}
	return out
}

func (r *Renderer) stroke(l Line, lift float64) {
	r.stream = append(r.stream, texelOf(l.From, float64(l.Width)), texelOf(l.To, lift), l.Color.texel())
}

// side returns the step from a bone's axis to the middle of one edge of its waist.
func (b *Bone) side(size float64) anim.Vec3 {
	axis := b.Tail.Sub(b.Head)
	side := b.Side.Unit().Reject(axis.Unit())
	if side.Len() < 1e-3 {
		side = axis.Perpendicular()
	}
	return side.Unit().Scale(min(max(axis.Len()/10, size/170), size/100, axis.Len()/5))
}

// outline adds a bone's edges as strokes, and returns how many.
func (r *Renderer) outline(head, tail, side anim.Vec3) int {
	const width = 3
	waist, axis := head.Lerp(tail, boneWaist), tail.Sub(head).Unit()
	spoke := side.Add(axis.Cross(side))
	for range 4 {
		corner := waist.Add(spoke)
		spoke = axis.Cross(spoke)
		for _, end := range [...]anim.Vec3{head, tail, waist.Add(spoke)} {
			r.stroke(Line{corner, end, width, selectionColor}, outlineLift)
		}
	}
	return 12
}

// drawOverlay draws solid bones first. Only they hide each other.
func (r *Renderer) drawOverlay(o overlayShapes) {
	gl.BindVertexArray(r.noVertices)
	gl.CullFace(gl.BACK)
	if o.bones.count > 0 {
		gl.DepthMask(true)
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		r.drawShapes(shaders.Bone, o.bones, boneVertices, true)
		gl.DepthMask(false)
		r.drawShapes(shaders.Stroke, o.outlines, quadVertices, false)
	}
	gl.Disable(gl.DEPTH_TEST)
	r.drawShapes(shaders.Triangle, o.triangles, 3, false)
	r.drawShapes(shaders.Capsule, o.capsules, capsuleVertices, true)
	r.drawShapes(shaders.Stroke, o.strokes, quadVertices, false)
}

func (r *Renderer) drawShapes(shader shaders.Program, s shapes, vertices int32, oneSided bool) {
	if s.count == 0 {
		return
	}
	if program, ok := r.use(programKey{shader: shader}); ok {
		enable(gl.CULL_FACE, oneSided)
		gl.Uniform3i(program.batch, int32(s.first), 0, 0)
		gl.DrawArraysInstanced(gl.TRIANGLES, 0, vertices, int32(s.count))
		r.stats.DrawCalls++
	}
}
