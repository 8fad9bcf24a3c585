// Package drive turns a rig's drive settings into poses: it measures the clips, plans which to play, and samples the
// states that package locomotion steps through, for a recorded take or a live session.
package drive

import (
	"sinew/solver/internal/eval"
	"sinew/solver/internal/plant"
	"sinew/solver/rig"
	"sinew/solver/terrain"
)

// Actor is a compiled rig, as driving sees it.
type Actor struct {
	Graph  *eval.Graph
	Ground *terrain.Placed
	Feet   func() []plant.Foot
	// Motions has the model's clips and then the rig's mixes.
	Motions  []*Candidate
	Rest     *Candidate
	Database func() *Database
}

// Candidate is a motion that a drive may play.
type Candidate struct {
	eval.Source
	Name, Label string
	// BlendSpace is a mix's, if it has one.
	BlendSpace []rig.BlendPoint
	Footfalls  func() *plant.Footfalls
}

// motion takes -1 for the rest pose.
func (a *Actor) motion(index int) *Candidate {
	if index < 0 {
		return a.Rest
	}
	return a.Motions[index]
}
