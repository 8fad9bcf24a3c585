package preset

import (
	"math"
	"slices"
	"strings"

	"sinew/solver/anim"
	"sinew/solver/internal/ik"
	"sinew/solver/rig"
)

// reorientation says how axes change when a constraint moves to another bone. It works from
// fields' names and units, so that it serves every type of constraint.
type reorientation struct {
	owner, target axisMap   // the bones' own axes
	world         axisMap   // glTF's
	tail          anim.Vec3 // the owner's, in its old axes
	zUp           bool      // constraints see the world as Blender does
}

// fieldList is the fields of a constraint or of a bone's settings.
type fieldList []rig.Field

func (l fieldList) find(name string) rig.Field {
	if i := slices.IndexFunc(l, func(f rig.Field) bool { return f.Name == name }); i >= 0 {
		return l[i]
	}
	return rig.Field{}
}

func (l fieldList) text(name string) string {
	if field := l.find(name); field.Text != nil {
		return *field.Text
	}
	return ""
}

// in returns the map for a space that a constraint names.
func (o reorientation) in(space string, local axisMap) axisMap {
	switch {
	case space == "local_owner_orient":
		return o.owner
	case space != "world" && space != "pose":
		return local
	case !o.zUp:
		return o.world
	}
	toBlender := axisMap{[3]int{0, 2, 1}, [3]float64{1, 1, -1}}
	through := func(v anim.Vec3) anim.Vec3 { return toBlender.vector(o.world.vector(toBlender.inverse().vector(v))) }
	return nearestAxisMap(anim.Affine{X: through(anim.Vec3{X: 1}), Y: through(anim.Vec3{Y: 1}),
		Z: through(anim.Vec3{Z: 1})})
}

// constraint rewrites a constraint so that it does in the new axes what it did in the old.
func (o reorientation) constraint(c rig.Constraint) {
	was, now := fieldList(rig.ConstraintFields(rig.Copy(c))), fieldList(rig.ConstraintFields(c))
	kind := rig.TypeOf(c).Name
	own, theirs := o.in(was.text("owner_space"), o.owner), o.in(was.text("target_space"), o.target)
	if kind == "child_of" { // its channels are the target's, in the world
		own = o.in("world", o.owner)
	}
	floor := own
	if turned := was.find("use_rotation").Flag; turned != nil && *turned {
		floor = o.target
	}
	for _, field := range was {
		switch _, at, _ := axisIn(field.Name); {
		case strings.HasPrefix(field.Name, "from_") && at >= 0:
			moveAxisField(field, now, theirs.of(quantityOf(kind, field)), false)
		case at >= 0:
			moveAxisField(field, now, own.of(quantityOf(kind, field)), !strings.HasPrefix(field.Name, "to_"))
		case field.Text != nil && field.Choices != nil:
			*now.find(field.Name).Text = o.choice(field, own, theirs, floor)
		case field.Vector != nil && field.Name == "wind_direction":
			if !rig.Same(*was.find("wind").Number, rig.Number{}) {
				*now.find(field.Name).Vector = o.world.vector(*field.Vector)
			}
		case field.Vector != nil:
			*now.find(field.Name).Vector = own.vector(*field.Vector)
		}
	}
	// A floor's offset runs along the plain axis, whichever side the head stays on.
	if kind == "floor" && strings.Contains(was.text("floor_location"),
		"negative") != strings.Contains(now.text("floor_location"), "negative") {
		scaleNumber(now.find("offset").Number, -1)
	}
	o.couple(kind, now, own, theirs)
	o.signedRanges(was, now, theirs)
}

func quantityOf(kind string, field rig.Field) quantity {
	switch {
	case field.Unit == "°", strings.Contains(kind, "rotation"):
		return angle
	case strings.Contains(kind, "scale"), strings.Contains(field.Name, "scale"), strings.Contains(field.Name,
		"stiffness"):
		return magnitude
	}
	return offset
}

func (o reorientation) choice(field rig.Field, own, theirs, floor axisMap) string {
	switch value := *field.Text; {
	case field.Name == "axis": // a hinge's
		return o.owner.of(angle).choice(value, field.Choices)
	case field.Name == "floor_location":
		return floor.choice(value, field.Choices)
	case field.Name == "transform_channel", field.Name == "from_rotation_mode":
		return theirs.choice(value, field.Choices)
	case strings.HasSuffix(field.Name, "euler_order"):
		mapped := own.choice(strings.Replace(value, "auto", "xyz", 1), field.Choices)
		if mapped != "xyz" || value != "auto" {
			return mapped
		}
		return value
	default:
		return o.owner.choice(value, field.Choices)
	}
}

// moveAxisField copies a field of one axis to that of the axis it becomes. A reversed bound is
// negated, and with swap the least becomes the greatest.
func moveAxisField(field rig.Field, now fieldList, m axisMap, swap bool) {
	words, at, axis := axisIn(field.Name)
	words[at] = axisLetters[m.to[axis]:][:1]
	bound := slices.IndexFunc(words, func(word string) bool { return word == "min" || word == "max" })
	sign := 1.0
	if bound >= 0 && m.sign[axis] < 0 {
		sign = -1
		if swap {
			words[bound] = map[string]string{"min": "max", "max": "min"}[words[bound]]
		}
	}
	switch to := now.find(strings.Join(words, "_")); {
	case to.Flag != nil && field.Flag != nil:
		*to.Flag = *field.Flag
	case to.Text != nil && field.Text != nil:
		*to.Text = *field.Text
	case to.Float != nil && field.Float != nil:
		*to.Float = *field.Float*sign + 0
	case to.Number != nil && field.Number != nil:
		*to.Number = *field.Number
		scaleNumber(to.Number, sign)
	}
}

// couple corrects the fields that tie an axis of the target to one of the owner.
func (o reorientation) couple(kind string, now fieldList, own, theirs axisMap) {
	q := quantityOf(kind, rig.Field{})
	for axis, to := range own.to {
		letter := axisLetters[to:][:1]
		invert := now.find("invert_" + letter)
		if invert.Flag != nil && theirs.to[axis] == to && own.of(q).sign[axis] != theirs.of(q).sign[axis] {
			*invert.Flag = !*invert.Flag
		}
		if source := now.find("map_to_" + letter + "_from"); source.Text != nil {
			*source.Text = theirs.choice(*source.Text, source.Choices)
		}
	}
	if kind == "transform" {
		orderRanges(now)
	}
}

// orderRanges puts the ends of a Transformation's reversed source ranges back in order, and the results that
// they give with them.
func orderRanges(now fieldList) {
	suffix := map[string]string{"rotation": "_rot", "scale": "_scale"}
	swap := func(prefix, axis, kind string) {
		low, high := now.find(prefix+"_min_"+axis+suffix[kind]).Number,
			now.find(prefix+"_max_"+axis+suffix[kind]).Number
		*low, *high = *high, *low
	}
	from, to := now.text("map_from"), now.text("map_to")
	for _, axis := range strings.Split(axisLetters, "") {
		low, high := now.find("from_min_"+axis+suffix[from]).Number, now.find("from_max_"+axis+suffix[from]).Number
		if low.At(rig.Place{}) <= high.At(rig.Place{}) {
			continue
		}
		swap("from", axis, from)
		for _, driven := range strings.Split(axisLetters, "") {
			if now.text("map_to_"+driven+"_from") == axis {
				swap("to", driven, to)
			}
		}
	}
}

// signedRanges corrects the numbers whose axis is not in their name.
func (o reorientation) signedRanges(was, now fieldList, theirs axisMap) {
	reverse := func(low, high string, swap bool) {
		if a, b := now.find(low).Number, now.find(high).Number; a != nil && b != nil {
			scaleNumber(a, -1)
			scaleNumber(b, -1)
			if swap {
				*a, *b = *b, *a
			}
		}
	}
	if words, at, axis := axisIn(was.text("transform_channel")); at > 0 {
		q := map[string]quantity{"rotation": angle, "scale": magnitude}[words[0]]
		if theirs.of(q).sign[axis] < 0 {
			reverse("min", "max", false)
		}
	}
	aim, pitch := 1, 0
	if _, at, axis := axisIn(was.text("aim_axis")); at >= 0 {
		aim = axis
	}
	if aim == 0 {
		pitch = 1
	}
	for name, axis := range map[string]int{"pitch": pitch, "yaw": 3 - aim - pitch} {
		if o.owner.of(angle).sign[axis] < 0 {
			reverse("min_"+name, "max_"+name, true)
		}
	}
	pole := now.find("pole_angle").Number
	if pole != nil && now.find("pole_target").Active && len(*now.find("pole_target").Target) > 0 {
		turn := func(degrees float64) float64 {
			sin, cos := math.Sincos(degrees * rig.Degree)
			x, z := ik.PoleAxes(o.tail)
			side := o.owner.vector(x.Scale(cos).AddScaled(z, sin))
			x, z = ik.PoleAxes(o.owner.vector(o.tail))
			return roundTo(math.Atan2(side.Dot(z), side.Dot(x))/rig.Degree, 1)
		}
		pole.Value = turn(pole.Value)
		for i, degrees := range pole.PerBone {
			pole.PerBone[i] = turn(degrees)
		}
	}
}

// bone rewrites a bone's own settings, but for its name and tail.
func (o reorientation) bone(settings *rig.Bone) {
	before := *settings
	now := fieldList(rig.Fields(settings))
	for _, field := range rig.Fields(&before) {
		if _, at, _ := axisIn(field.Name); at >= 0 {
			moveAxisField(field, now, o.owner.of(quantityOf("", field)), true)
		} else if field.Vector != nil && field.Unit == "°" {
			*now.find(field.Name).Vector = o.owner.of(angle).vector(*field.Vector)
		}
	}
}

// firstTarget returns the name of the node whose axes a constraint reads, or "".
func firstTarget(c rig.Constraint) string {
	if target := fieldList(rig.ConstraintFields(c)).find("target").Target; target != nil {
		return target.At(rig.Place{})
	}
	return ""
}
