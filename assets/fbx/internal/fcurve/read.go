package fcurve

import (
	"cmp"
	"math"

	"sinew/assets/fbx/internal/syntax"
)

const keyCost = 48

// Reader reads one file's curves.
type Reader struct {
	File *syntax.File
	// TicksPerSecond is the file's unit of time.
	TicksPerSecond float64
}

// Curve reads an AnimationCurve of version 7. It returns nil if that has no keys, or is damaged.
func (r Reader) Curve(record *syntax.Record) *Curve {
	ticks := syntax.Numbers[int64](r.File, record.Child("KeyTime"))
	values := syntax.Numbers[float32](r.File, record.Child("KeyValueFloat"))
	// Neighbouring keys share their attributes, in runs.
	runs := syntax.Numbers[int32](r.File, record.Child("KeyAttrRefCount"))
	flags := syntax.Numbers[int32](r.File, record.Child("KeyAttrFlags"))
	data := r.File.PackedFloats(record.Child("KeyAttrDataFloat"))
	if len(values) != len(ticks) || len(flags) != len(runs) || len(data) < 4*len(runs) {
		r.File.Damaged("the arrays of animation curve %d differ in length", record.Value(0).Int())
	}
	if !r.File.Spend(len(ticks), keyCost) {
		return nil
	}
	keys := make([]Key, len(ticks))
	for i := range keys {
		keys[i] = Key{Time: float64(ticks[i]) / r.TicksPerSecond, Value: float64(values[i])}
	}
	run, left, current := 0, int32(0), attributes{}
	return r.finish(record, keys, func(int) *attributes {
		for ; left <= 0 && run < len(runs); run++ {
			left, current = runs[run], unpack(flags[run], data[4*run:])
		}
		left--
		return &current
	})
}

func unpack(flags int32, data []float32) attributes {
	const wholeWeight = 9999
	weights := math.Float32bits(data[2])
	return attributes{
		flags: uint32(flags), data: [3]float32(data),
		weights: [2]float32{float32(weights&0xffff) / wholeWeight, float32(weights>>16) / wholeWeight},
	}
}

// finish checks the keys and shapes them, asking for each one's attributes in turn.
func (r Reader) finish(record *syntax.Record, keys []Key, attributesOf func(key int) *attributes) *Curve {
	if len(keys) == 0 {
		return nil
	}
	for i := range keys {
		if i > 0 && keys[i].Time < keys[i-1].Time {
			r.File.Damaged("an animation curve's keys go back in time at %g s", keys[i].Time)
			return nil
		}
	}
	replaceNonFinite(keys)
	keys[0].In.Weight = evenWeight
	for i := range keys {
		shape(keys, i, attributesOf(i))
		for _, t := range [...]*Tangent{&keys[i].In, &keys[i].Out} {
			if !finite(float64(t.Slope)) || !finite(float64(t.Weight)) {
				*t = Tangent{Weight: evenWeight}
			}
		}
	}
	before, after := record.Child("Pre-Extrapolation"), record.Child("Post-Extrapolation")
	return &Curve{keys, extrapolation(before), extrapolation(after)}
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat32 }

// replaceNonFinite holds the last good value through keys that an exporter failed to compute.
func replaceNonFinite(keys []Key) {
	good := 0.0
	for i := len(keys) - 1; i >= 0; i-- {
		if finite(keys[i].Value) {
			good = keys[i].Value
		}
	}
	for i := range keys {
		if finite(keys[i].Value) {
			good = keys[i].Value
		}
		keys[i].Value = good
	}
}

func extrapolation(record *syntax.Record) Extrapolation {
	e := Extrapolation{Mode: record.Child("Type").Value(0).Letter(), Repeats: -1}
	repeats := record.Child("Repetition")
	if repeats != nil {
		e.Repeats = repeats.Value(0).Int()
	}
	return e
}

// LegacyCurve reads a Channel of version 6. It returns nil if that has no keys, or is damaged.
// Each key is a time, a value, a capital letter for its interpolation, and any letters and numbers that this needs.
func (r Reader) LegacyCurve(channel *syntax.Record) *Curve {
	const costPerByte = 8
	values := channel.Child("Key").Values()
	if !r.File.Spend(len(values), costPerByte) {
		return nil
	}
	var keys []Key
	var all []attributes
	var parameters []syntax.Value
	for len(values) > 0 {
		time, value, kind := values.Next(), values.Next(), values.Next().Letter()
		if !time.IsNumber() || !value.IsNumber() || !isCapital(kind) {
			r.File.Damaged("the keys of channel %.40q cannot be read", channel.Value(0).Text())
			return nil
		}
		parameters = parameters[:0]
		for ahead := values.Skip(2); len(values) > 0 && !isCapital(ahead.Next().Letter()); {
			parameters = append(parameters, values.Next())
		}
		keys = append(keys, Key{Time: float64(time.Int()) / r.TicksPerSecond, Value: value.Float()})
		all = append(all, legacyAttributes(kind, parameters))
	}
	return r.finish(channel, keys, func(key int) *attributes { return &all[key] })
}

func isCapital(letter byte) bool { return 'A' <= letter && letter <= 'Z' }

// legacyTangents has the flags for the letters that can follow a cubic key's U. Any other is automatic.
var legacyTangents = map[byte]uint32{'s': flagUser, 'b': flagUser | flagBroken, 't': flagTCB}

// legacyAuto is Maya's automatic tangent. Version 6 does not keep which kind of automatic a key was.
const legacyAuto = flagAuto | flagTimeIndependent | flagClampProgressive

func legacyAttributes(kind byte, parameters []syntax.Value) (a attributes) {
	next := func() (value syntax.Value) {
		if len(parameters) > 0 {
			value, parameters = parameters[0], parameters[1:]
		}
		return value
	}
	mode := next().Letter()
	switch {
	case kind == 'C' && mode == 'n':
		return attributes{flags: flagConstant | flagConstantNext}
	case kind == 'C':
		return attributes{flags: flagConstant}
	case kind != 'U':
		return attributes{}
	}
	a.flags = flagCubic | cmp.Or(legacyTangents[mode], legacyAuto)
	for i := 0; i < len(a.data) && len(parameters) > 0 && parameters[0].Letter() == 0; i++ {
		a.data[i] = float32(next().Float())
	}
	weighted := next().Letter()
	if weighted == 'a' || weighted == 'r' {
		a.flags, a.weights[0] = a.flags|flagWeightedOut, float32(next().Float())
	}
	if weighted == 'a' || weighted == 'l' {
		a.flags, a.weights[1] = a.flags|flagWeightedNextIn, float32(next().Float())
	}
	return a
}
