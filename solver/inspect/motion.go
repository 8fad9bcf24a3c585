package inspect

// ClipWeight is one clip's part in a motion at some moment. A value that clips key is, in the motion,
// its rest value plus each clip's Weight times its difference from rest at its Time.
type ClipWeight struct {
	// Clip is the number of the model's clip, and Time is within its first pass.
	Clip         int
	Time, Weight float64
}

// StripTime is when one strip of a sequence plays.
type StripTime struct {
	Start, End float64
	// Crossfade is how long it takes to cover the strip before it.
	Crossfade float64
}
