package fcurve

import "math"

// The bits of a key's flags, as the FBX SDK's FbxAnimCurveDef has them.
const (
	flagConstant         = 0x2
	flagCubic            = 0x8
	flagAuto             = 0x100
	flagConstantNext     = 0x100
	flagTCB              = 0x200
	flagUser             = 0x400
	flagBroken           = 0x800
	flagClamp            = 0x1000
	flagTimeIndependent  = 0x2000
	flagClampProgressive = 0x4000
	flagWeightedOut      = 0x1000000
	flagWeightedNextIn   = 0x2000000
)

// attributes is what a file says of a key besides its time and value.
type attributes struct {
	flags uint32
	// data is the key's out slope and the next key's in slope; for a TCB key, its tension, continuity and bias.
	data [3]float32
	// weights is of the key's out tangent and of the next key's in tangent.
	weights [2]float32
}

func (a *attributes) interpolation() Interpolation {
	switch {
	case a.flags&flagConstant != 0 && a.flags&flagConstantNext != 0:
		return HoldNext
	case a.flags&flagConstant != 0:
		return Hold
	case a.flags&flagCubic != 0:
		return Cubic
	}
	return Linear
}

func (a *attributes) weight(side int, flag uint32) float32 {
	if a.flags&flag == 0 || a.flags&flagTCB != 0 {
		return evenWeight
	}
	return max(0, min(a.weights[side], 1))
}

// shape sets the interpolation and tangents of a key, after those of the keys before it.
// Files store no slopes for automatic and TCB keys: each reader works them out.
func shape(keys []Key, i int, a *attributes) {
	k, nextIn := &keys[i], Tangent{Weight: a.weight(1, flagWeightedNextIn)}
	k.Interpolation, k.Out.Weight = a.interpolation(), a.weight(0, flagWeightedOut)
	switch {
	case k.Interpolation == Linear:
		k.Out.Slope = float32(secant(keys, i, i+1))
		nextIn.Slope = k.Out.Slope
	case k.Interpolation != Cubic:
	case a.flags&flagTCB != 0:
		k.In.Slope, k.Out.Slope = tcbSlopes(keys, i, float64(a.data[0]), float64(a.data[1]), float64(a.data[2]))
	case a.flags&flagUser != 0:
		k.Out.Slope, nextIn.Slope = a.data[0], a.data[1]
	default:
		// An automatic key's slopes hold its bias instead, with the sign turned on the way in.
		k.In.Slope, k.Out.Slope = autoSlope(keys, i, a.flags, -k.In.Slope), autoSlope(keys, i, a.flags, a.data[0])
		nextIn.Slope = a.data[1]
	}
	if i+1 < len(keys) {
		keys[i+1].In = nextIn
	}
}

// secant returns the slope between two keys, or 0 if either is missing or they are at one time.
func secant(keys []Key, from, to int) float64 {
	if from < 0 || to >= len(keys) || keys[to].Time <= keys[from].Time {
		return 0
	}
	return (keys[to].Value - keys[from].Value) / (keys[to].Time - keys[from].Time)
}

// autoSlope returns an automatic key's slope. A bias, in percent, leans it toward one neighbour's secant.
func autoSlope(keys []Key, i int, flags uint32, bias float32) float32 {
	const level = 0.05 // the change of value below which a clamped key is flat
	k, before, after := &keys[i], secant(keys, i-1, i), secant(keys, i, i+1)
	levelWith := func(j int) bool { return j >= 0 && j < len(keys) && math.Abs(keys[j].Value-k.Value) <= level }
	if flags&flagClamp != 0 && (levelWith(i-1) || levelWith(i+1)) {
		return 0
	}
	slope := before + after // an end key has only one of them
	if i > 0 && i+1 < len(keys) && keys[i+1].Time > keys[i-1].Time {
		slope = secant(keys, i-1, i+1)
		if flags&flagTimeIndependent == 0 {
			share := (k.Time - keys[i-1].Time) / (keys[i+1].Time - keys[i-1].Time)
			slope = (slope + before + share*(after-before) + (after-before)*float64(bias)/100) / 2
		}
	}
	if flags&flagClampProgressive == 0 {
		return float32(slope)
	}
	// Neither handle may pass its neighbour's value, so the curve never overshoots.
	if before*after <= 0 {
		return 0
	}
	steepest := min(math.Abs(before)/float64(k.In.Weight), math.Abs(after)/float64(k.Out.Weight))
	return float32(math.Copysign(min(math.Abs(slope), steepest), slope))
}

// tcbSlopes returns the slopes of a Kochanek-Bartels key.
func tcbSlopes(keys []Key, i int, tension, continuity, bias float64) (in, out float32) {
	share := 0.5
	if i == 0 || i == len(keys)-1 {
		share = 1
	}
	before := share * (1 - tension) * (1 + bias) * secant(keys, i-1, i)
	after := share * (1 - tension) * (1 - bias) * secant(keys, i, i+1)
	return float32((1-continuity)*before + (1+continuity)*after), float32((1+continuity)*before + (1-continuity)*after)
}
