package rootmotion

import (
	"math"
	"slices"
)

// smoothingRate is the samples a second at which a signal is smoothed.
const smoothingRate = 60

// clock has a time for each sample of a signal, rising from 0.
type clock struct {
	times []float64
	loop  bool
}

func (c clock) length() float64 { return c.times[len(c.times)-1] }

// share returns how far through the signal a sample is.
func (c clock) share(i int) float64 { return c.times[i] / c.length() }

// at interpolates a signal.
func (c clock) at(values []float64, time float64) float64 {
	next, _ := slices.BinarySearch(c.times, time)
	if next == 0 || next == len(values) {
		return values[min(next, len(values)-1)]
	}
	u := (time - c.times[next-1]) / (c.times[next] - c.times[next-1])
	return values[next-1] + u*(values[next]-values[next-1])
}

// steady returns the signal that goes between the ends of another at one speed.
func (c clock) steady(values []float64) []float64 {
	first, change := values[0], net(values)
	return signal(len(values), func(i int) float64 { return first + change*c.share(i) })
}

// smooth blurs a signal over some seconds, and keeps its ends. It blurs less wherever that would leave the signal
// by more than some leeway, so that a dash stays a dash.
func (c clock) smooth(values []float64, seconds, leeway float64) []float64 {
	line, steps := c.steady(values), int(math.Ceil(c.length()*smoothingRate))
	grid := clock{times: signal(steps+1, func(i int) float64 { return c.length() * float64(i) / float64(steps) })}
	away := difference(values, line)
	wanted := signal(steps+1, func(i int) float64 { return c.at(away, grid.times[i]) })
	smoothed := make([]float64, len(wanted))
	approach := func(seconds, leeway float64) {
		excess := signal(len(wanted), func(i int) float64 {
			gap := wanted[i] - smoothed[i]
			return gap - min(max(gap, -leeway), leeway)
		})
		for i, step := range blur(excess, seconds*float64(steps)/c.length(), c.loop) {
			smoothed[i] += step
		}
	}
	approach(seconds, 0)
	approach(seconds, 0) // gives back the corners that one blur cuts
	for shorter := seconds / 2; shorter*smoothingRate > 1; shorter /= math.Sqrt2 {
		approach(shorter, leeway)
	}
	return signal(len(values), func(i int) float64 { return line[i] + grid.at(smoothed, c.times[i]) - smoothed[0] })
}

// blur is Gaussian, with a deviation in samples. The ends of a loop are one sample, and any other's are 0.
func blur(values []float64, deviation float64, loop bool) []float64 {
	period := len(values) - 1
	deviation = min(deviation, float64(period))
	reach, total := int(3*deviation), 0.0
	weights := signal(2*reach+1, func(i int) float64 {
		weight := math.Exp(-0.5 * math.Pow(float64(i-reach)/deviation, 2))
		total += weight
		return weight
	})
	extended := signal(len(values)+2*reach, func(i int) float64 {
		i = (i - reach + 4*period) % (2 * period)
		if loop || i <= period {
			return values[i%period]
		}
		return -values[2*period-i]
	})
	return signal(len(values), func(i int) (sum float64) {
		for k, weight := range weights {
			sum += weight * extended[i+k]
		}
		return sum / total
	})
}

func signal(length int, at func(i int) float64) []float64 {
	values := make([]float64, length)
	for i := range values {
		values[i] = at(i)
	}
	return values
}

func difference(a, b []float64) []float64 {
	return signal(len(a), func(i int) float64 { return a[i] - b[i] })
}

// spread returns the gap between a signal's least and greatest values.
func spread(values []float64) float64 { return slices.Max(values) - slices.Min(values) }

// net returns how much a signal has changed by its end.
func net(values []float64) float64 { return values[len(values)-1] - values[0] }
