package app

import (
	"slices"

	"sinew/assets"
	"sinew/solver/anatomy"
	"sinew/solver/rig"
	"sinew/solver/tools/autorig"
)

// recognised is what was found of one model's anatomy.
type recognised struct {
	model *assets.Model
	body  *anatomy.Body
}

func (d *Document) recognisedBody() *anatomy.Body {
	if d.recognised.model != d.model {
		d.recognised = recognised{d.model, autorig.Body(d.model.Skeleton, d.model.VRM)}
	}
	return d.recognised.body
}

// Body returns the character's anatomy with the rig's corrections, and what is wrong with those.
func (d *Document) Body() (body *anatomy.Body, problems []string) {
	return d.Rig().Body.Correct(d.model.Skeleton, d.recognisedBody())
}

// Mapping returns the character's trunk and limbs by name, for the user to correct.
func (d *Document) Mapping() rig.Body {
	return d.Rig().Body.Filled(d.model.Skeleton, d.recognisedBody())
}

// SetMapping keeps in the rig those parts of a mapping that differ from what was recognised.
func (d *Document) SetMapping(name string, mapping rig.Body) {
	found := rig.Body{}.Filled(d.model.Skeleton, d.recognisedBody())
	if mapping.Hips == found.Hips {
		mapping.Hips = ""
	}
	if mapping.Head == found.Head {
		mapping.Head = ""
	}
	if slices.Equal(mapping.Spine, found.Spine) {
		mapping.Spine = nil
	}
	if slices.Equal(mapping.Legs, found.Legs) {
		mapping.Legs = nil
	}
	if slices.Equal(mapping.Arms, found.Arms) {
		mapping.Arms = nil
	}
	d.Edit(name, func(r *rig.Rig) { r.Body = rig.Copy(mapping) })
}
