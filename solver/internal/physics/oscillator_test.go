package physics

import (
	"math"
	"testing"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

// released is the textbook solution for an oscillator of 1 Hz that is let go at 1.
func released(damping, time float64) float64 {
	const omega = 2 * math.Pi
	switch {
	case damping < 1:
		root := math.Sqrt(1 - damping*damping)
		sin, cos := math.Sincos(omega * root * time)
		return math.Exp(-damping*omega*time) * (cos + damping/root*sin)
	case damping > 1:
		root := math.Sqrt(damping*damping - 1)
		slow, fast := -omega*(damping-root), -omega*(damping+root)
		return (fast*math.Exp(slow*time) - slow*math.Exp(fast*time)) / (fast - slow)
	}
	return (1 + omega*time) * math.Exp(-omega*time)
}

func TestOscillatorIsExactAtAnyStep(t *testing.T) {
	for _, damping := range []float64{0, 0.3, 1, 2.5} {
		for _, steps := range []int{1, 7, 120} {
			o, s := newOscillator(1, damping, 0.7/float64(steps)), scalar{offset: 1}
			for range steps {
				s = o.step(s, 0, 0)
			}
			near(t, "the offset", s.offset, released(damping, 0.7), 1e-12)
		}
	}
}

func TestOscillatorSteadyState(t *testing.T) {
	const omega, damping, speed, acceleration = 4 * math.Pi, 0.5, 3, 10
	o := newOscillator(2, damping, 20)
	s := o.step(scalar{}, speed, acceleration)
	near(t, "the offset", s.offset, acceleration/(omega*omega)-2*damping*speed/omega, 1e-12)
	near(t, "the speed", s.speed, speed, 1e-12)
}

func TestDampingForGivesTheOvershoot(t *testing.T) {
	for _, overshoot := range []float64{0.01, 0.2, 0.9} {
		damping := DampingFor(overshoot)
		firstTrough := 0.5 / math.Sqrt(1-damping*damping)
		near(t, "the overshoot", -released(damping, firstTrough), overshoot, 1e-12)
	}
}

func TestFrequencyForGivesTheSettlingTime(t *testing.T) {
	const settle = 0.8
	for _, damping := range []float64{0.1, 0.5, 1, 3} {
		frequency, last := FrequencyFor(settle, damping), 0.0
		for time := 0.0; time < 3*settle; time += 1e-4 {
			if math.Abs(released(damping, time*frequency)) > 0.02 {
				last = time
			}
		}
		near(t, "the settling time", last, settle, 1e-3)
	}
}

func TestNoFrequencyGrowsDownAChain(t *testing.T) {
	for _, damping := range []float64{0.05, 0.3, 0.7, 1} {
		peak := 0.0
		for ratio := 0.0; ratio < 2; ratio += 1e-4 {
			peak = max(peak, 1/math.Hypot(1-ratio*ratio, 2*damping*ratio))
		}
		near(t, "the largest gain", peak*inheritance(damping), 1, 1e-5)
	}
}
