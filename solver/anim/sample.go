package anim

// stepSlack lets a frame time reach a STEP key that float32 rounded to just after it.
const stepSlack = 1e-6

// keySpan is the pair of keys around a time.
type keySpan struct {
	before, after int
	fraction      float64
	seconds       float64
}

// Sample writes the clip's tracks at a time into dst, and leaves the rest of dst alone.
// Times outside the keys hold the nearest key. If only is not nil, nodes it excludes are skipped.
func (c *Clip) Sample(s *Skeleton, time float64, dst Pose, only []bool) {
	c.sample(s, &locator{time: time}, dst, only)
}

// locator finds one time among the keys of many tracks. Most share their times, and so the search.
type locator struct {
	time  float64
	first *float32
	count int
	span  keySpan
}

func (c *Clip) sample(s *Skeleton, at *locator, dst Pose, only []bool) {
	for i := range c.Tracks {
		t := &c.Tracks[i]
		if only != nil && !only[t.Node] {
			continue
		}
		if &t.Times[0] != at.first || len(t.Times) != at.count {
			at.first, at.count, at.span = &t.Times[0], len(t.Times), locate(t.Times, at.time)
		}
		switch t.Path {
		case Translation:
			dst.Local[t.Node].Translation = t.vec3(at.span)
		case Rotation:
			dst.Local[t.Node].Rotation = t.quat(at.span)
		case Scale:
			dst.Local[t.Node].Scale = t.vec3(at.span)
		case Weights:
			first, end := s.MorphRange(t.Node)
			t.numbers(at.span, dst.Weights[first:end])
		}
	}
}

// Vec3At samples a translation or scale track.
func (t *Track) Vec3At(time float64) Vec3 { return t.vec3(locate(t.Times, time)) }

// QuatAt samples a rotation track.
func (t *Track) QuatAt(time float64) Quat { return t.quat(locate(t.Times, time)) }

// WeightsAt samples a morph track into dst, which has [Track.Width] elements.
func (t *Track) WeightsAt(time float64, dst []float64) { t.numbers(locate(t.Times, time), dst) }

func locate(times []float32, time float64) keySpan {
	last := len(times) - 1
	if !(time > float64(times[0])) {
		return keySpan{}
	}
	if time >= float64(times[last]) {
		return keySpan{before: last, after: last}
	}
	// Most clips have a key on every frame, which makes the search a division.
	low, high, first := 0, last, float64(times[0])
	if guess := int((time - first) / (float64(times[last]) - first) * float64(last)); guess >= 0 && guess < last {
		if float64(times[guess]) <= time && time < float64(times[guess+1]) {
			low, high = guess, guess+1
		}
	}
	for high-low > 1 {
		if middle := (low + high) / 2; float64(times[middle]) <= time {
			low = middle
		} else {
			high = middle
		}
	}
	seconds := float64(times[high]) - float64(times[low])
	return keySpan{low, high, (time - float64(times[low])) / seconds, seconds}
}

// held returns the key that a STEP track shows.
func (t *Track) held(span keySpan) int {
	if (1-span.fraction)*span.seconds <= earliness(t.Times[span.after]) {
		return span.after
	}
	return span.before
}

func earliness(key float32) float64 { return max(stepSlack, 1.2e-7*float64(key)) }

// StepShows returns the time from which a STEP track shows a key: a hair before its own, but not before the last's.
func (t *Track) StepShows(key int) float64 {
	return max(float64(t.Times[key])-earliness(t.Times[key]), float64(t.Times[max(key-1, 0)]))
}

func (t *Track) vec3(span keySpan) Vec3 {
	if t.Interpolation == Linear {
		return vec3Key(t.Values, span.before).Lerp(vec3Key(t.Values, span.after), span.fraction)
	}
	if t.Interpolation == Step {
		return vec3Key(t.Values, t.held(span))
	}
	var v [3]float64
	t.numbers(span, v[:])
	return VecOf(v)
}

func (t *Track) quat(span keySpan) Quat {
	if t.Interpolation == Linear {
		return quatKey(t.Values, span.before).Slerp(quatKey(t.Values, span.after), span.fraction)
	}
	if t.Interpolation == Step {
		return quatKey(t.Values, t.held(span)).Unit()
	}
	var q [4]float64
	t.numbers(span, q[:])
	return Quat{q[0], q[1], q[2], q[3]}.Unit()
}

// numbers interpolates each component on its own.
func (t *Track) numbers(span keySpan, dst []float64) {
	width, u := len(dst), span.fraction
	value := func(key, component int) float64 { return float64(t.Values[key*width+component]) }
	for c := range dst {
		switch t.Interpolation {
		case Linear:
			dst[c] = value(span.before, c)*(1-u) + value(span.after, c)*u
		case Step:
			dst[c] = value(t.held(span), c)
		case CubicSpline:
			from, leaving := value(3*span.before+1, c), value(3*span.before+2, c)
			arriving, to := value(3*span.after, c), value(3*span.after+1, c)
			dst[c] = from + (to-from)*u*u*(3-2*u) + span.seconds*u*(1-u)*((1-u)*leaving-u*arriving)
		}
	}
}

func vec3Key(values []float32, key int) Vec3 {
	v := values[3*key : 3*key+3]
	return Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
}

func quatKey(values []float32, key int) Quat {
	v := values[4*key : 4*key+4]
	return Quat{float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3])}
}
