package preset

import (
	"math"
	"slices"
	"strings"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

const axisLetters = "xyz"

// axisMap says which axis each of X, Y and Z becomes, and whether it is reversed.
type axisMap struct {
	to   [3]int
	sign [3]float64
}

// nearestAxisMap returns the axis map closest to a rotation or a reflection.
func nearestAxisMap(m anim.Affine) axisMap {
	columns := [3][3]float64{m.X.Unit().Array(), m.Y.Unit().Array(), m.Z.Unit().Array()}
	var nearest axisMap
	bestFit := -1.0
	for _, to := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		candidate, fit := axisMap{to: to}, 0.0
		for axis, column := range columns {
			candidate.sign[axis] = math.Copysign(1, column[to[axis]])
			fit += math.Abs(column[to[axis]])
		}
		if fit > bestFit+1e-9 {
			nearest, bestFit = candidate, fit
		}
	}
	return nearest
}

func (m axisMap) vector(v anim.Vec3) anim.Vec3 {
	var mapped [3]float64
	for axis, value := range v.Array() {
		mapped[m.to[axis]] = m.sign[axis]*value + 0
	}
	return anim.VecOf(mapped)
}

// quantity is what an axis measures, which decides whether a map reverses it.
type quantity int

const (
	offset quantity = iota
	angle
	magnitude
)

// of returns the map as it acts on a quantity. A mirror reverses the turns about the axes that it keeps.
func (m axisMap) of(q quantity) axisMap {
	handedness := anim.Affine{X: m.vector(anim.Vec3{X: 1}), Y: m.vector(anim.Vec3{Y: 1}),
		Z: m.vector(anim.Vec3{Z: 1})}.Det()
	for axis := range m.sign {
		switch q {
		case angle:
			m.sign[axis] *= handedness
		case magnitude:
			m.sign[axis] = 1
		case offset:
		}
	}
	return m
}

func (m axisMap) inverse() (inverse axisMap) {
	for axis, to := range m.to {
		inverse.to[to], inverse.sign[to] = axis, m.sign[axis]
	}
	return inverse
}

// axisIn finds the word of a name such as "use_min_x" that is an axis.
func axisIn(name string) (words []string, at, axis int) {
	words = strings.Split(name, "_")
	for i, word := range words {
		if len(word) == 1 && strings.Contains(axisLetters, word) {
			return words, i, strings.Index(axisLetters, word)
		}
	}
	return words, -1, -1
}

// choice maps a choice such as "track_negative_x", keeping its sign where the field offers no other.
func (m axisMap) choice(value string, choices []string) string {
	if len(value) == 3 && strings.Trim(value, axisLetters) == "" { // an Euler order
		return strings.Map(func(r rune) rune { return rune(axisLetters[m.to[r-'x']]) }, value)
	}
	words, at, axis := axisIn(value)
	if at < 0 {
		return value
	}
	words[at] = axisLetters[m.to[axis]:][:1]
	flipped := slices.Insert(slices.Clone(words), at, "negative")
	if at > 0 && words[at-1] == "negative" {
		flipped = slices.Delete(slices.Clone(words), at-1, at)
	}
	if reversed := strings.Join(flipped, "_"); m.sign[axis] < 0 && slices.Contains(choices, reversed) {
		return reversed
	}
	if mapped := strings.Join(words, "_"); slices.Contains(choices, mapped) {
		return mapped
	}
	return value
}

// scaleNumber multiplies every value of a number. One that a property drives cannot be changed.
func scaleNumber(n *rig.Number, by float64) {
	scale := func(value *float64) {
		*value = *value*by + 0
		if math.Abs(by) != 1 {
			*value = roundTo(*value, math.Abs(*value))
		}
	}
	scale(&n.Value)
	for i := range n.PerBone {
		scale(&n.PerBone[i])
	}
	if n.Falloff != nil {
		scale(&n.Falloff.From)
		scale(&n.Falloff.To)
		for i := range n.Falloff.Points {
			scale(&n.Falloff.Points[i].Value)
		}
	}
}
