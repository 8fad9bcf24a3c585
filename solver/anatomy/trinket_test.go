package anatomy

import (
	"slices"
	"testing"

	"sinew/solver/anim"
	m "sinew/solver/internal/bodytest"
)

func TestBunsAndBowsBobButNotAnArchersBow(t *testing.T) {
	person := m.Build(m.Person(), m.Style{})
	body := Find(person)
	chest := body.Spine[len(body.Spine)-1]
	for _, c := range []struct {
		name   string
		parent int
		length float64
		want   int
	}{
		{"Bun.L", body.Head, 0.1, 1}, {"Bow", body.Head, 0.15, 1}, {"Bow", chest, 0.15, 1},
		{"Bow", chest, 1.2, 0}, {"Bow", body.Arms[0].End, 0.15, 0},
	} {
		bone := anim.Node{Name: c.name, Parent: c.parent, Joint: true, Rest: anim.IdentityTransform()}
		bone.Rest.Translation = m.V(0, 0.05, -0.1)
		bone.Skin = anim.SkinSummary{
			Weight: 2, Centroid: m.V(0, -c.length/2, 0), Points: []anim.Vec3{m.V(0.02, 0, 0), m.V(-0.02, -c.length, 0)},
		}
		s, _ := anim.NewSkeleton(append(slices.Clone(person.Nodes), bone))
		if parts := Find(s).Loose(s); len(parts) != c.want {
			t.Errorf("%s on %s, %g long: %+v", c.name, s.Label(c.parent), c.length, parts)
		}
	}
}
