package fbx

import (
	"sinew/assets/fbx/internal/curve"
	"sinew/assets/fbx/internal/record"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// source is one of the model's properties.
type source struct {
	neutral.Object
	field neutral.Field
	slot  neutral.TextureSlot
}

func sourceOf(track *neutral.PropertyTrack) source {
	return source{track.Object, track.Field, track.Slot}
}

// binding is a property of an object in the file, which follows some of the model's in every take.
type binding struct {
	object   objectID
	property string
	width    int // 1 or 3
	sources  []source
	keys     func(m *motion) ([]curve.Key, anim.Interpolation)
}

// findAnimated notes the properties that any take keys.
func (s *scene) findAnimated(takes []Take) {
	for _, take := range takes {
		for i := range take.Properties {
			s.keyed[sourceOf(&take.Properties[i])] = &take.Properties[i]
		}
	}
}

// animated returns some take's track for a property, or nil if none has one.
func (s *scene) animated(from source) *neutral.PropertyTrack { return s.keyed[from] }

// keysOf returns a take's keys for a property that is animated. One that lacks them holds the rest
// value, since an engine would keep what the take before had left.
func (s *scene) keysOf(m *motion, from source) *anim.Track {
	if keys := m.properties[from]; keys != nil {
		return keys
	}
	rest := &anim.Track{Path: anim.Weights, Times: []float32{float32(m.start)}}
	for _, value := range s.animated(from).Rest {
		rest.Values = append(rest.Values, float32(value))
	}
	return rest
}

func (s *scene) bind(b binding) {
	s.bindings = append(s.bindings, b)
	for _, from := range b.sources {
		s.bound[from] = true
	}
}

// follow binds a property to a function of one of the model's, if that is animated.
func (s *scene) follow(object objectID, property string, width int, from source, convert func([]float64) anim.Vec3) {
	if s.animated(from) == nil {
		return
	}
	s.bind(binding{object, property, width, []source{from}, func(m *motion) ([]curve.Key, anim.Interpolation) {
		const precision = 1e-3 // of the largest value: finer than a colour's 8 bits
		keys := s.keysOf(m, from)
		value, size := make([]float64, keys.Width()), 0.0
		at := func(time float64) anim.Vec3 {
			keys.WeightsAt(time, value)
			return convert(value)
		}
		for _, time := range keys.Times {
			size = max(size, largest(at(float64(time))))
		}
		fit := curve.Fit{Limit: precision * max(size, 1), Start: m.start, Rate: m.rate}
		return fit.Follow(keys, at), keys.Interpolation
	}})
}

// binder writes the properties of an object that stands for one of the model's, and binds those that are animated.
type binder struct {
	scene *scene
	properties
	id    objectID
	owner neutral.Object
}

func (b binder) source(field neutral.Field) source { return source{Object: b.owner, field: field} }

// scalar writes a property that is a function of a field's last number.
func (b binder) scalar(name, kind string, field neutral.Field, rest float64, convert func(float64) float64) {
	b.add(name, kind, "", animatable, record.Double(convert(rest)))
	b.scene.follow(b.id, name, 1, b.source(field), func(v []float64) anim.Vec3 {
		return anim.Vec3{X: convert(v[len(v)-1])}
	})
}

// color writes a property that is a field's first three numbers.
func (b binder) color(name string, field neutral.Field, rest anim.Vec3) {
	b.vector(name, "Color", rest)
	b.scene.follow(b.id, name, 3, b.source(field), firstThree)
}

func firstThree(v []float64) anim.Vec3 { return anim.VecOf([3]float64(v)) }

func times(factor float64) func(float64) float64 {
	return func(value float64) float64 { return factor * value }
}

// addBindings writes a take's curves for every bound property.
func (s *scene) addBindings(m *motion, layer objectID) {
	for _, b := range s.bindings {
		components := axisChannels
		if b.width == 1 {
			components = []string{"d|" + b.property}
		}
		keys, interpolation := b.keys(m)
		id := s.addCurves(m, curves{b.property, components, keys, interpolation, 1})
		s.connect(id, layer)
		s.drive(id, b.object, b.property)
	}
}
