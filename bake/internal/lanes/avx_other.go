//go:build !amd64

package lanes

const hasAVX = false

// These are never called.

func composeAVX(*Affine, *Affine, *Affine, float32)          {}
func addScaledAVX(*Affine, *Affine, *Affine, float32)        {}
func differAVX(*Affine, *Affine, *Transform, *Transform)     {}
func stretchAVX(*Floats, *Affine)                            {}
func addTurnedAVX(*Vec3, *Affine, *Vec3, float32)            {}
func skinAVX([]Vec3, []Affine, []Anchor)                     {}
func morphAVX(*Vec3, []Floats, []Offset)                     {}
func longestAVX(*Pick, []Vec3)                               {}
func boundAVX(*Floats, []Affine, []Floats, []Share, *Floats) {}
func shiftAVX(*Levers, *Affine)                              {}
func excessAVX(*Levers, *Pick, *Affine, *Allowance)          {}
func costsAVX(*Levers, *Costs, *[3]Affine, float32, float32) {}
func playAVX(*Chord, []Probes) float32                       { return 0 }
func sumAVX(*Chord, *Sums, []Probes, bool)                   {}
func turningAVX(*Value, *Value, *Vec3)                       {}
