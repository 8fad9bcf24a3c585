// Package fbx writes a model and its clips as a binary FBX file.
package fbx

import (
	"cmp"
	"fmt"
	"slices"

	"sinew/assets/fbx/internal/record"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// Take is one clip to write.
type Take struct {
	Clip *anim.Clip
	// Properties animates what is no part of the pose, and Extras is the author's data about the clip.
	Properties []neutral.PropertyTrack
	Extras     []neutral.Extra
	// Rate is its frame rate. 0 is the clip's own.
	Rate float64
	// Slack is how far, in the model's units, any one curve may move the mesh from where the clip
	// puts it. Less slack takes more keys. 0 is a 20,000th of the model's size.
	Slack float64
}

func (t *Take) rate() float64 { return cmp.Or(t.Rate, t.Clip.Rate()) }

// Options says how a file is written.
type Options struct {
	// Centimeters writes lengths in centimetres rather than in glTF's metres. The file says
	// which, so the size is the same either way. A model from FBX keeps that file's unit.
	Centimeters bool
	// RootOnTop takes the root bone out of the empty nodes above it, the highest of which Unreal would take for it.
	RootOnTop bool
	// NoMesh writes an empty node in each mesh's place. Unity drops a lone top node, so clips find the bones of
	// their model only if both files have the same nodes.
	NoMesh bool
}

// File is an FBX file, and what it holds.
type File struct {
	Data []byte
	// Takes is read back from Data, and has one for each that was asked for.
	Takes []Written
	// Warnings says what FBX could not hold, a sentence each.
	Warnings []string
}

// Written is a take as a reader of the file gets it.
type Written struct {
	// Clip plays as the file's curves do.
	Clip *anim.Clip
	// Keys counts the keyed values, where a vector is one, and Bytes their size before compression.
	Keys, Bytes int
}

// Encode returns a model as an FBX file with some takes. The same arguments always give the same bytes.
func Encode(model *neutral.Model, takes []Take, options Options) (*File, error) {
	s := &scene{
		model: model, document: newDocument(), convention: usualConvention(options), noMesh: options.NoMesh,
		nodes: make([]node, len(model.Skeleton.Nodes)), scaleHelpers: map[int]int{},
		materials: map[int]objectID{}, videos: map[int]video{}, materialNames: names{}, imageNames: names{},
		nodeNames: names{}, keyed: map[source]*neutral.PropertyTrack{}, bound: map[source]bool{},
	}
	var lifts lifted
	var err error
	if options.RootOnTop {
		takes, lifts, err = s.liftRoots(takes)
		if err != nil {
			return nil, err
		}
	}
	if model.Convention != nil {
		s.convention = *model.Convention
		s.planMerges(takes)
		if takes, err = s.restoreAxes(takes); err != nil {
			return nil, err
		}
	}
	s.unit = 1 / s.convention.MetersPerUnit
	takes = s.mergedTakes(levelled(s.model.Skeleton, takes))
	s.findAnimated(takes)
	s.planNodes(takes)
	if err := s.checkMeshes(); err != nil {
		return nil, err
	}
	motions := s.fitTakes(takes)
	s.addNodes()
	s.addMeshes()
	s.addCameras()
	s.addLights()
	s.addTakes(motions)
	s.listLosses(takes)
	extras := model.Scene.Extras[neutral.Object{Kind: neutral.FileObject}]
	data, err := record.Encode(s.finish(&s.convention, motions, extras))
	if err != nil {
		return nil, err
	}
	written, err := s.readTakes(data)
	if err != nil {
		return nil, fmt.Errorf("the result cannot be read back: %w", err)
	}
	for i := range written {
		if model.Convention != nil {
			written[i].Clip = converted(s.unmerged(written[i].Clip, motions[i].rate), s.fromFile)
		}
		written[i].Clip = lifts.inverse().apply(written[i].Clip)
	}
	return &File{Data: data, Takes: written, Warnings: s.warnings}, nil
}

const centimetersInMeter = 100

// scene is a model on its way into a document.
type scene struct {
	*document
	model      *neutral.Model
	convention neutral.Convention
	noMesh     bool
	// scaleHelpers has, by its parent, each helper that is merged.
	scaleHelpers map[int]int
	// unit is how many of the file's units make one of the model's.
	unit   float64
	nodes  []node // one for each of the skeleton's
	meshes []*mesh
	// materials and videos have the objects that are written so far, by their numbers in the model.
	materials                            map[int]objectID
	videos                               map[int]video
	nodeNames, materialNames, imageNames names
	// keyed has a track for each property that any take animates, and bound marks those that bindings follow.
	keyed    map[source]*neutral.PropertyTrack
	bound    map[source]bool
	bindings []binding
	warnings []string
}

func (s *scene) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(s.warnings, warning) {
		s.warnings = append(s.warnings, warning)
	}
}
