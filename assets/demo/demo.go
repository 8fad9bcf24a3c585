// Package demo is Sinew's built-in character, a fox in a cape, modelled and animated by code.
//
// Its clips are Idle, Walk and Run, which loop on the spot; Jump; Stop, which runs forward and
// halts; and Climb, a loop whose root rises up a wall at z = 0.3. Walk covers 0.8 m/s and Run 2.4.
// They key only the body: tail, ears and cape are left to the rig.
package demo

import (
	"bytes"
	_ "embed" // for the rig
	"sinew/assets/gltf"
	"sinew/assets/neutral"
	"sync"
)

//go:embed demo.rig.json
var rigText string

// Path is what stands for the demo where a file is named.
const Path = "demo"

// Model returns the character, made anew.
func Model() *neutral.Model { return build() }

var builtOnce = sync.OnceValue(func() []byte {
	data, err := gltf.Build(build())
	if err != nil {
		panic("the demo cannot be written: " + err.Error())
	}
	return data
})

// GLB returns the character as a binary glTF file. The caller owns the bytes.
func GLB() []byte { return bytes.Clone(builtOnce()) }

// Rig returns the text of the character's rig file. The caller owns the bytes.
func Rig() []byte { return []byte(rigText) }
