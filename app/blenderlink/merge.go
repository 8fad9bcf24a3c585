package blenderlink

import (
	"errors"
	"io/fs"
	"slices"

	"sinew/solver/rig"
	"sinew/solver/rig/reexport"
)

// MergeRequest asks for the rig file that is to replace the user's.
type MergeRequest struct {
	// Exported is the new rig, and Own is the user's rig, which need not exist.
	Exported string `json:"exported"`
	Own      string `json:"own"`
	// Unrecorded says that Own comes from an add-on that kept no record in it.
	Unrecorded bool `json:"unrecorded"`
	// Gone lists the clips and nodes of the last export that this one lacks.
	Gone []string `json:"gone"`
}

// MergeAnswer is the answer to a [MergeRequest].
type MergeAnswer struct {
	Text string `json:"text"`
	// Overridden names the user's changes that Blender's replace.
	Overridden []string `json:"overridden"`
	// Missing lists those of the request's Gone that the rig still names.
	Missing []string `json:"missing"`
}

// Merge brings an export into the user's rig. It writes no file.
func Merge(request MergeRequest) (MergeAnswer, error) {
	exported, err := rig.Load(request.Exported)
	if err != nil {
		return MergeAnswer{}, err
	}
	own, err := rig.Load(request.Own)
	if errors.Is(err, fs.ErrNotExist) {
		own, err = rig.New(), nil
	}
	if err != nil {
		return MergeAnswer{}, err
	}
	apply := reexport.Apply
	if request.Unrecorded {
		apply = reexport.ApplyUnrecorded
	}
	merged, err := apply(own, exported)
	if err != nil {
		return MergeAnswer{}, err
	}
	answer := MergeAnswer{Text: string(merged.Rig.Encode()), Overridden: merged.Overridden}
	for _, use := range merged.Rig.Uses() {
		inModel := use.Kind == rig.RefersToNode || use.Kind == rig.RefersToClip
		if inModel && slices.Contains(request.Gone, *use.Name) && !slices.Contains(answer.Missing, *use.Name) {
			answer.Missing = append(answer.Missing, *use.Name)
		}
	}
	if own.Up != merged.Rig.Up && len(own.Stacks) > 0 {
		answer.Overridden = append(answer.Overridden, "up")
	}
	if _, err := rig.DecodeDraft([]byte(answer.Text), request.Own); err != nil {
		return MergeAnswer{}, err // it is past the limits of a rig file
	}
	return answer, nil
}
