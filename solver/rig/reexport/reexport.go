// Package reexport brings a new export from Blender into a rig that the user has worked on. The rig keeps the last
// export in [rig.Rig.LastExport], which is the base of a three-way merge.
package reexport

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"strings"

	"sinew/solver/rig"
	"sinew/solver/rig/internal/jsontext"
)

// Merged is a rig with the changes of both the user and Blender. It may not be valid, or fit the model.
type Merged struct {
	Rig *rig.Rig
	// Overridden names each part that both changed. Blender's change stands.
	Overridden []string
}

// Apply returns the user's rig with what has changed in Blender since its last export.
func Apply(own, exported *rig.Rig) (Merged, error) {
	last, err := lastExport(own)
	if err != nil {
		return Merged{}, err
	}
	return applySince(last, own, exported)
}

// ApplyUnrecorded is [Apply] for a rig from an add-on that kept no record. That gave each bone a stack named after
// it, so those are taken for Blender's, but for their springs and cloth.
func ApplyUnrecorded(own, exported *rig.Rig) (Merged, error) {
	last := rig.New()
	for _, stack := range own.Clone().Stacks {
		if slices.Equal(stack.Bones, []string{stack.Name}) {
			stack.Constraints = slices.DeleteFunc(stack.Constraints, func(c rig.Constraint) bool {
				return rig.TypeOf(c).Category == rig.FollowThrough
			})
			last.Stacks = append(last.Stacks, stack)
		}
	}
	return applySince(last, own, exported)
}

func applySince(last, own, exported *rig.Rig) (Merged, error) {
	merged, err := merge(last, own, exported)
	if err != nil {
		return Merged{}, err
	}
	keepUsed(merged.Rig, own)
	merged.Rig.LastExport = pack(exported)
	return merged, nil
}

// Rebase returns a rig file that has had a new export, with the edits that were made since it was last saved.
func Rebase(edited, saved, file *rig.Rig) (Merged, error) {
	exported, err := lastExport(file)
	if err != nil {
		return Merged{}, err
	}
	// Each is brought up to date from its own record, since an undo may have gone back past an export.
	base, err := Apply(saved, exported)
	if err != nil {
		return Merged{}, err
	}
	own, err := Apply(edited, exported)
	if err != nil {
		return Merged{}, err
	}
	merged, err := merge(base.Rig, own.Rig, file)
	merged.Overridden = append(own.Overridden, merged.Overridden...)
	return merged, err
}

// keepUsed puts back the controls and properties that have gone from Blender, and that the user's parts still name.
func keepUsed(merged, own *rig.Rig) {
	for before := -1; before != len(merged.Controls); { // a control names its parent
		before = len(merged.Controls)
		for _, use := range merged.Uses() {
			switch name := *use.Name; use.Kind {
			case rig.RefersToNode:
				restore(&merged.Controls, own.Controls, func(c rig.Control) bool { return c.Name == name })
			case rig.RefersToProperty:
				restore(&merged.Properties, own.Properties, func(p rig.Property) bool { return p.Name == name })
			}
		}
	}
}

func restore[T any](parts *[]T, from []T, wanted func(T) bool) {
	at := slices.IndexFunc(from, wanted)
	if at >= 0 && !slices.ContainsFunc(*parts, wanted) {
		*parts = append(*parts, from[at])
	}
}

func pack(r *rig.Rig) string {
	var packed bytes.Buffer
	deflate, _ := flate.NewWriter(&packed, flate.BestCompression) // it fails only for another level
	_, _ = deflate.Write(r.Encode())                              // a buffer takes all
	_ = deflate.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func lastExport(r *rig.Rig) (*rig.Rig, error) {
	if r.LastExport == "" {
		return rig.New(), nil
	}
	inflate := flate.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(r.LastExport)))
	text, err := io.ReadAll(io.LimitReader(inflate, jsontext.MaxBytes+1))
	var last *rig.Rig
	if err == nil {
		last, err = rig.DecodeDraft(text, "")
	}
	if err != nil {
		return nil, r.ErrorAt("last_export",
			fmt.Errorf("it is damaged (%w); remove it, and the stacks that came from Blender", err))
	}
	return last, nil
}
