package fbx

import (
	"cmp"
	"slices"

	"sinew/assets/fbx/internal/record"
	"sinew/assets/neutral"
)

// standardProperties are those that importers would act on, though Sinew may not write them.
var standardProperties = []string{
	"Visibility", "Show", "Freeze", "Color", "Size", "PreRotation", "PostRotation", "RotationOffset", "RotationPivot",
	"ScalingOffset", "ScalingPivot", "GeometricTranslation", "GeometricRotation", "GeometricScaling",
	"Diffuse", "Specular", "Emissive", "Ambient", "Bump", "NormalMap", "Description", "Position", "Roll",
}

// addExtras writes an object's extras as user properties. It comes after the object's own properties.
func (s *scene) addExtras(p properties, object neutral.Object) {
	p.extras(s.model.Scene.Extras[object])
}

func (p properties) extras(extras []neutral.Extra) {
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
		case neutral.TextExtra:
			p.add(name, "KString", "", user, record.Text(extra.Text))
		case neutral.BoolExtra:
			p.add(name, "Bool", "", animatable+user, record.Int(int(n[0])))
		case neutral.IntegerExtra:
			p.add(name, "Integer", "", animatable+user, record.Int(int(n[0])))
		case neutral.NumberExtra:
			p.add(name, "Number", "", animatable+user, record.Double(n[0]))
		case neutral.VectorExtra:
			p.add(name, "Vector", "", animatable+user, record.Double(n[0]), record.Double(n[1]), record.Double(n[2]))
		}
	}
}
