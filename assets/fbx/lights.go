package fbx

import (
	"cmp"

	"sinew/assets"
	"sinew/assets/fbx/internal/record"
	"sinew/solver/anim"
)

var lightTypes = [...]int{assets.PointLight: 0, assets.DirectionalLight: 1, assets.SpotLight: 2}

// addLights hangs each light from its nodes. An FBX light shines along its -Y axis.
func (s *scene) addLights() {
	for i := range s.model.Scene.Lights {
		l, owner := &s.model.Scene.Lights[i], assets.Object{Kind: assets.LightObject, Index: i}
		for _, node := range l.Nodes {
			attribute, id := s.addAimed(node, "Light", cmp.Or(l.Name, "Light"), anim.Vec3{X: 1})
			p := addProperties(attribute)
			s.describeLight(binder{s, p, id, owner}, l)
			s.addExtras(p, owner)
			attribute.Add("TypeFlags", record.Text("Light"))
			attribute.Add("GeometryVersion", record.Int(124))
		}
	}
}

func (s *scene) describeLight(b binder, l *assets.Light) {
	const percent, inverseSquare = 100, 2
	b.choice("LightType", lightTypes[l.Kind])
	b.on("CastLight")
	b.color("Color", assets.LightColor, l.Color)
	b.scalar("Intensity", "Number", assets.LightIntensity, l.Intensity, times(percent))
	if l.Kind == assets.DirectionalLight {
		return
	}
	b.choice("DecayType", inverseSquare)
	b.double("DecayStart", s.unit)
	if l.Range > 0 {
		b.on("EnableFarAttenuation")
		b.scalar("FarAttenuationEnd", "Number", assets.LightRange, l.Range, times(s.unit))
	}
	if l.Kind == assets.SpotLight { // FBX measures the whole cone
		b.scalar("InnerAngle", "Number", assets.InnerCone, l.InnerCone, times(2*degreesInRadian))
		b.scalar("OuterAngle", "Number", assets.OuterCone, l.OuterCone, times(2*degreesInRadian))
	}
}
