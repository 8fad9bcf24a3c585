package fbx

import (
	"cmp"
	"strconv"

	"sinew/assets/fbx/internal/record"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// material returns the object for one of the model's materials, or for the default if index is -1.
func (s *scene) material(index int) objectID {
	if id, written := s.materials[index]; written {
		return id
	}
	m := &neutral.Material{Name: "Default", BaseColor: [4]float32{1, 1, 1, 1}, Roughness: 1}
	if index >= 0 {
		m = &s.model.Materials[index]
	}
	name := s.materialNames.claim(m.Name, "Material"+strconv.Itoa(index))
	object, id := s.object("Material", "Material", "", name)
	s.materials[index] = id
	object.Add("Version", record.Int(102))
	object.Add("ShadingModel", record.Text("phong"))
	object.Add("MultiLayer", record.Int(0))
	owner := neutral.Object{Kind: neutral.MaterialObject, Index: index}
	p := addProperties(object)
	s.describeAsPhong(binder{s, p, id, owner}, m)
	s.addExtras(p, owner)
	for _, slot := range s.textureSlots(index) {
		s.addTexture(slot, id, name)
		if slot.Transform != s.uvTransform(index, slot.UVSet) && slot.Transform != ([2][3]float32{}) {
			s.warn("material %q moves its textures in different ways, "+
				"and in the FBX they all move as the first does", name)
		}
	}
	s.listMaterialLosses(index, m)
	return id
}

func (s *scene) describeAsPhong(b binder, m *neutral.Material) {
	white := anim.Vec3{X: 1, Y: 1, Z: 1}
	opacity := func(alpha float64) float64 {
		if m.Alpha == neutral.AlphaBlend {
			return alpha
		}
		return 1
	}
	shininess := func(roughness float64) float64 { return 100 * (1 - roughness) * (1 - roughness) }
	// With a texture the factor only scales that, and alone would make everything metal.
	metal := times(oneIf(s.texture(b.owner.Index, neutral.MetallicRoughnessSlot) == nil && !m.Unlit))
	alpha := float64(m.BaseColor[3])
	b.color("DiffuseColor", neutral.BaseColor, vectorAt(m.BaseColor[:], 0))
	b.number("DiffuseFactor", 1)
	b.vector("AmbientColor", "Color", anim.Vec3{})
	s.describeEmission(b, m)
	b.vector("TransparentColor", "Color", white.Scale(1-opacity(alpha)))
	b.number("TransparencyFactor", 1-opacity(alpha))
	b.double("Opacity", opacity(alpha))
	if m.Alpha == neutral.AlphaBlend {
		color := b.source(neutral.BaseColor)
		s.follow(b.id, "TransparentColor", 3, color, func(v []float64) anim.Vec3 { return white.Scale(1 - v[3]) })
		s.follow(b.id, "TransparencyFactor", 1, color, func(v []float64) anim.Vec3 { return anim.Vec3{X: 1 - v[3]} })
	}
	b.vector("SpecularColor", "Color", white.Scale(0.2))
	b.number("SpecularFactor", 0.25)
	b.scalar("ShininessExponent", "Number", neutral.Roughness, float64(m.Roughness), shininess)
	b.double("Shininess", shininess(float64(m.Roughness)))
	b.scalar("ReflectionFactor", "Number", neutral.Metallic, float64(m.Metallic), metal)
	b.scalar("BumpFactor", "Number", neutral.NormalScale, float64(m.NormalScale), times(1))
}

// describeEmission keeps the colour and the strength apart if either is animated.
func (s *scene) describeEmission(b binder, m *neutral.Material) {
	color, strength := vectorAt(m.Emissive[:], 0), 1.0
	if track := s.animated(b.source(neutral.EmissiveColor)); track != nil {
		color, strength = firstThree(track.Rest), track.Factor[0]
	} else if track := s.animated(b.source(neutral.EmissiveStrength)); track != nil {
		color, strength = firstThree(track.Factor), track.Rest[0]
	}
	b.color("EmissiveColor", neutral.EmissiveColor, color)
	b.scalar("EmissiveFactor", "Number", neutral.EmissiveStrength, strength, times(1))
}

// textureSlot is a texture, its use in the model, and the property of a material that it feeds.
type textureSlot struct {
	*neutral.Texture
	use      neutral.TextureUse
	property string
}

// texture returns one of a material's textures, whether or not Sinew can draw it, or nil.
func (s *scene) texture(material int, slot neutral.TextureSlot) *neutral.Texture {
	if material < 0 {
		return nil
	}
	use := neutral.TextureUse{Material: material, Slot: slot}
	return cmp.Or(s.model.Materials[material].Textures()[slot], s.model.Scene.Undrawn[use])
}

func (s *scene) textureSlots(material int) (slots []textureSlot) {
	add := func(slot neutral.TextureSlot, property string) {
		if texture := s.texture(material, slot); texture != nil {
			slots = append(slots, textureSlot{texture, neutral.TextureUse{Material: material, Slot: slot}, property})
		}
	}
	add(neutral.BaseColorSlot, "DiffuseColor")
	add(neutral.NormalSlot, "NormalMap")
	add(neutral.EmissiveSlot, "EmissiveColor")
	if material >= 0 && s.model.Materials[material].Alpha != neutral.AlphaOpaque {
		add(neutral.BaseColorSlot, "TransparentColor")
	}
	return slots
}

// uvTransform returns how a material moves a UV set. That is applied to the mesh, since importers
// disagree on a texture's own transform.
func (s *scene) uvTransform(material, set int) [2][3]float32 {
	for _, slot := range s.textureSlots(material) {
		if slot.UVSet == set && slot.Transform != ([2][3]float32{}) {
			return slot.Transform
		}
	}
	return [2][3]float32{{1, 0, 0}, {0, 1, 0}}
}
