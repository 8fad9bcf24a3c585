package lanes

import "golang.org/x/sys/cpu"

// hasAVX is false under GODEBUG=cpu.avx=off.
var hasAVX = cpu.X86.HasAVX

//go:noescape
func composeAVX(dst, m, n *Affine, weight float32)

//go:noescape
func addScaledAVX(dst, a, b *Affine, s float32)

//go:noescape
func differAVX(local, change *Affine, t, step *Transform)

//go:noescape
func stretchAVX(dst *Floats, m *Affine)

//go:noescape
func addTurnedAVX(dst *Vec3, m *Affine, v *Vec3, weight float32)

//go:noescape
func skinAVX(dst []Vec3, matrices []Affine, anchors []Anchor)

//go:noescape
func morphAVX(dst *Vec3, weights []Floats, offsets []Offset)

//go:noescape
func longestAVX(dst *Pick, vectors []Vec3)

//go:noescape
func boundAVX(dst *Floats, matrices []Affine, stretches []Floats, shares []Share, radius *Floats)

//go:noescape
func shiftAVX(l *Levers, change *Affine)

//go:noescape
func excessAVX(l *Levers, dst *Pick, change *Affine, allowed *Allowance)

//go:noescape
func costsAVX(l *Levers, dst *Costs, slopes *[3]Affine, steepness, bending float32)

//go:noescape
func playAVX(c *Chord, blocks []Probes) float32

//go:noescape
func sumAVX(c *Chord, dst *Sums, blocks []Probes, tried bool)

//go:noescape
func turningAVX(dst, rotation *Value, step *Vec3)
