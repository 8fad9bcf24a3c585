package fbx

import (
	"cmp"
	"slices"

	"sinew/assets"
	"sinew/assets/fbx/internal/record"
)

// standardProperties are those that importers would act on, though Sinew may not write them.
var standardProperties = []string{
	"Visibility", "Show", "Freeze", "Color", "Size", "PreRotation", "PostRotation", "RotationOffset", "RotationPivot",
	"ScalingOffset", "ScalingPivot", "GeometricTranslation", "GeometricRotation", "GeometricScaling",
	"Diffuse", "Specular", "Emissive", "Ambient", "Bump", "NormalMap", "Description", "Position", "Roll",
}

// addExtras writes an object's extras as user properties. It comes after the object's own properties.
func (s *scene) addExtras(p properties, object assets.Object) {
	p.extras(s.model.Scene.Extras[object])
}

func (p properties) extras(extras []assets.Extra) {
	const user = "U"
	taken := map[string]bool{}
	for _, own := range p.list.Children {
		taken[own.Text(0)] = true
	}
	for _, extra := range extras {
		name := cmp.Or(clean(extra.Name), "extras")
		for taken[name] || slices.Contains(standardProperties, name) {
			name = "extras_" + name
		}
		taken[name] = true
		switch n := extra.Numbers; extra.Kind {
		case assets.TextExtra:
			p.add(name, "KString", "", user, record.Text(extra.Text))
		case assets.BoolExtra:
			p.add(name, "Bool", "", animatable+user, record.Int(int(n[0])))
		case assets.IntegerExtra:
			p.add(name, "Integer", "", animatable+user, record.Int(int(n[0])))
		case assets.NumberExtra:
			p.add(name, "Number", "", animatable+user, record.Double(n[0]))
		case assets.VectorExtra:
			p.add(name, "Vector", "", animatable+user, record.Double(n[0]), record.Double(n[1]), record.Double(n[2]))
		}
	}
}
