package kernel

import (
	"golang.org/x/sys/cpu"

	"sinew/solver/anim"
)

var vectorized = cpu.X86.HasAVX

//go:noescape
func capsuleNear(c *Capsule, dst []int32, balls []Ball) (count int)

//go:noescape
func cellNear(c *Cell, dst []int32, balls []Ball) (count int)

//go:noescape
func placeVector(dst []Ball, starts []int, influences []Influence, frames []anim.Affine, radius float64)

//go:noescape
func boundVector(dst []Box, ends []int, members []int32, balls []Ball, empty *Box)
