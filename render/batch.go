package render

import (
	"cmp"
	"errors"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"sinew/shaders"
	"sinew/solver/anim"
)

var defaultGhost = Color{0.45, 0.72, 1, 0.4}

// batch is the instances of one model in one style. Each has a record in the stream: its tint,
// its pose, and then its reference pose or each slot's heat if its style needs them.
type batch struct {
	model                *Model
	style                Style
	first, stride, count int
	// placed indexes the renderer's placements, which has one from there for each palette.
	placed int
}

// blendedPart is a translucent part, waiting to be drawn from back to front.
type blendedPart struct {
	batch, part int
	nearness    float64
}

// extend adds texels to the stream and returns them, holding whatever they held before.
func (r *Renderer) extend(texels int) []texel {
	first := len(r.stream)
	r.stream = slices.Grow(r.stream, texels)[:first+texels]
	return r.stream[first:]
}

func (r *Renderer) gatherBatches(scene *Scene) error {
	r.batches, r.placements = r.batches[:0], r.placements[:0]
	for _, terrain := range scene.Terrain {
		if err := r.gather(scene, terrain.Model, styleTerrain, []Instance{{Style: styleTerrain}}); err != nil {
			return err
		}
	}
	for style := range styleTerrain {
		if err := r.gather(scene, scene.Model, style, scene.Instances); err != nil {
			return err
		}
	}
	return nil
}

// gather makes a batch of the instances that have one style.
func (r *Renderer) gather(scene *Scene, model *Model, style Style, instances []Instance) error {
	if model == nil {
		return nil
	}
	if model.renderer != r {
		return errors.New("the scene holds a model that was freed, or is another renderer's")
	}
	layout := &model.layout
	b := batch{model: model, style: style, first: len(r.stream), stride: 1 + layout.texels, placed: len(r.placements)}
	switch style {
	case StyleDistance:
		b.stride += layout.texels
	case StyleWeights:
		b.stride += len(layout.slots)
	}
	for range layout.palettes {
		r.placements = append(r.placements, placement{box: anim.EmptyBox()})
	}
	for i := range instances {
		if instance := &instances[i]; instance.Style == style {
			if err := cmp.Or(layout.check(instance.Pose), layout.check(instance.Reference)); err != nil {
				return err
			}
			layout.writeRecord(r.extend(b.stride), scene, instance, r.placements[b.placed:])
			b.count++
		}
	}
	if b.count > 0 {
		r.batches = append(r.batches, b)
	}
	return nil
}

func (l *poseLayout) writeRecord(record []texel, scene *Scene, instance *Instance, placed []placement) {
	shift, tint, extra := instance.Offset.Sub(scene.Camera.Target), instance.Tint, record[1+l.texels:]
	l.write(record[1:], instance.Pose, shift, placed)
	switch instance.Style {
	case StyleGhost:
		tint = cmp.Or(tint, defaultGhost)
	case StyleDistance:
		l.write(extra, instance.Reference, shift, placed)
	case StyleWeights:
		for i := range l.slots {
			extra[i] = texel{}
			if slices.Contains(scene.HeatJoints, l.slots[i].node) {
				extra[i][0] = 1
			}
		}
	}
	record[0] = tint.texel()
}

// look returns the features that draw a style.
func (s Style) look() features {
	return [...]features{asShaded, asWeights, asDistance, asGhost, asTerrain}[s]
}

// variant returns the least of a part's features that a look needs.
func (p *part) variant(look features) features {
	f, cutout := p.features, features(0)
	if f&(withMask|withBlend) != 0 {
		cutout = f & (withMask | withBlend | withBaseColorMap | withColors)
	}
	switch look {
	case asShaded:
		return look | f
	case asShadow, asDepth:
		return look | f&(deformFeatures|withNoSurface) | cutout
	case asGhost:
		return look | f&(deformFeatures|withNormals|withNoSurface) | cutout
	case asWire:
		return look | f&(deformFeatures|withNoSurface)
	}
	return look | f&(deformFeatures|withNormals|withNoSurface)
}

func (b *batch) isSolidModel() bool { return b.style.solid() && b.style != styleTerrain }

// blended reports whether a part is drawn after the solid ones.
func (b *batch) blended(part int) bool {
	return b.style == StyleShaded && b.model.parts[part].features&withBlend != 0
}

// drawPart draws every instance of one part, in a number of calls that depends on neither.
func (r *Renderer) drawPart(b *batch, index int, look features) {
	p := &b.model.parts[index]
	if p.hidden {
		return
	}
	m, variant := &b.model.meshes[p.mesh], p.variant(look)
	program, ok := r.use(programKey{shaders.Mesh,
		variant | featureIf(look == asShaded && r.fineShadows(), withFineShadow)})
	if !ok {
		return
	}
	gl.Uniform3i(program.batch, int32(b.first), int32(b.stride), int32(b.model.layout.texels))
	const blockSize = int(unsafe.Sizeof(partBlock{}))
	gl.BindBufferRange(gl.UNIFORM_BUFFER, partBinding, b.model.blocks, index*blockSize, blockSize)
	for unit := range uint32(materialMaps) {
		if variant&(1<<unit) != 0 {
			bindTexture(unit, gl.TEXTURE_2D, p.maps[unit].texture)
			gl.BindSampler(unit, p.maps[unit].sampler)
		}
	}
	if variant&withMoreInfluences != 0 {
		bindTexture(unitInfluences, gl.TEXTURE_BUFFER, m.influences)
	}
	if variant&withMorphs != 0 {
		bindTexture(unitMorphs, gl.TEXTURE_BUFFER, m.morphs)
	}
	cull(r.placements[b.placed+p.palette].winding, p.doubleSided || look&(asShadow|asTerrain|asWire) != 0)
	gl.BindVertexArray(m.vertexArray)
	gl.DrawElementsInstanced(m.mode, m.indices, gl.UNSIGNED_INT, nil, int32(b.count))
	r.stats.DrawCalls++
	if m.mode == gl.TRIANGLES && look == b.style.look() {
		r.stats.Triangles += int(m.indices) / 3 * b.count
	}
}

// cull hides back faces, unless only some of the matrices are mirrors and so no side is safe to hide.
func cull(w winding, bothSides bool) {
	enable(gl.CULL_FACE, !bothSides && w != windingKept|windingMirrored)
	if w == windingMirrored {
		gl.CullFace(gl.FRONT)
	} else {
		gl.CullFace(gl.BACK)
	}
}

func (r *Renderer) drawBatch(b *batch, look features) {
	for part := range b.model.parts {
		r.drawPart(b, part, look)
	}
}

// drawSolids draws the opaque parts, and lists the blended ones.
func (r *Renderer) drawSolids(camera *Camera) {
	_, _, back := camera.Axes()
	r.blended = r.blended[:0]
	// Terrain is gathered first and drawn last, so that what the model hides is not shaded.
	for i := len(r.batches) - 1; i >= 0; i-- {
		b := &r.batches[i]
		for part := range b.model.parts {
			if b.blended(part) {
				center := r.placements[b.placed+b.model.parts[part].palette].box.Center()
				r.blended = append(r.blended, blendedPart{i, part, center.Dot(back)})
			} else if b.style.solid() {
				r.drawPart(b, part, b.style.look())
			}
		}
	}
	slices.SortStableFunc(r.blended, func(a, b blendedPart) int { return cmp.Compare(a.nearness, b.nearness) })
}

// drawBlended first lays down the depth of whatever is opaque in the blended parts, since many
// files mark all of a character as blended for the sake of its eyelashes.
func (r *Renderer) drawBlended() {
	gl.ColorMask(false, false, false, false)
	for _, p := range r.blended {
		r.drawPart(&r.batches[p.batch], p.part, asDepth)
	}
	gl.ColorMask(true, true, true, true)
	gl.DepthMask(false)
	for _, p := range r.blended {
		r.drawPart(&r.batches[p.batch], p.part, asShaded)
	}
}

// drawGhosts pushes them back a little, so that a ghost shows only where it has left the model.
func (r *Renderer) drawGhosts() {
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(1, 8)
	for i := range r.batches {
		if b := &r.batches[i]; b.style == StyleGhost {
			r.drawBatch(b, asGhost)
		}
	}
	gl.Disable(gl.POLYGON_OFFSET_FILL)
}

func (r *Renderer) drawWires() {
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
	gl.Enable(gl.POLYGON_OFFSET_LINE)
	gl.PolygonOffset(-1, -8)
	for i := range r.batches {
		if b := &r.batches[i]; b.isSolidModel() {
			r.drawBatch(b, asWire)
		}
	}
	gl.Disable(gl.POLYGON_OFFSET_LINE)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
}
