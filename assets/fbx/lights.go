package fbx

import (
	"cmp"

	"sinew/assets/fbx/internal/record"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

var lightTypes = [...]int{neutral.PointLight: 0, neutral.DirectionalLight: 1, neutral.SpotLight: 2}

// addLights hangs each light from its nodes. An FBX light shines along its -Y axis.
func (s *scene) addLights() {
	for i := range s.model.Scene.Lights {
		l, owner := &s.model.Scene.Lights[i], neutral.Object{Kind: neutral.LightObject, Index: i}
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

func (s *scene) describeLight(b binder, l *neutral.Light) {
	const percent, inverseSquare = 100, 2
	b.choice("LightType", lightTypes[l.Kind])
	b.on("CastLight")
	b.color("Color", neutral.LightColor, l.Color)
	b.scalar("Intensity", "Number", neutral.LightIntensity, l.Intensity, times(percent))
	if l.Kind == neutral.DirectionalLight {
		return
	}
	b.choice("DecayType", inverseSquare)
	b.double("DecayStart", s.unit)
	if l.Range > 0 {
		b.on("EnableFarAttenuation")
		b.scalar("FarAttenuationEnd", "Number", neutral.LightRange, l.Range, times(s.unit))
	}
	if l.Kind == neutral.SpotLight { // FBX measures the whole cone
		b.scalar("InnerAngle", "Number", neutral.InnerCone, l.InnerCone, times(2*degreesInRadian))
		b.scalar("OuterAngle", "Number", neutral.OuterCone, l.OuterCone, times(2*degreesInRadian))
	}
}
