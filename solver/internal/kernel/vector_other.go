//go:build !amd64

package kernel

import "sinew/solver/anim"

var vectorized = false

func capsuleNear(*Capsule, []int32, []Ball) int { panic("kernel: no vector code") }

func cellNear(*Cell, []int32, []Ball) int { panic("kernel: no vector code") }

func placeVector([]Ball, []int, []Influence, []anim.Affine, float64) { panic("kernel: no vector code") }

func boundVector([]Box, []int, []int32, []Ball, *Box) { panic("kernel: no vector code") }
