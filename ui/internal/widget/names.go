package widget

import (
	"fmt"
	"slices"

	"sinew/app"
	"sinew/app/words"
	"sinew/solver/rig"
)

// SelectionName names the one selected bone, or counts them.
func SelectionName(doc *app.Document) string {
	if selected := doc.Selection.Nodes(); len(selected) == 1 {
		return doc.Skeleton().Label(selected[0])
	}
	return words.Count(len(doc.Selection.Nodes()), "bone", "bones")
}

// StackTitles returns a different title for each stack.
func StackTitles(r *rig.Rig) []string {
	var titles []string
	for i, stack := range r.Stacks {
		title := stack.Name
		if title == "" && len(stack.Bones) > 0 {
			title = stack.Bones[0]
		}
		if title == "" || slices.Contains(titles, title) {
			title = fmt.Sprintf("%s (stack %d)", title, i+1)
		}
		titles = append(titles, title)
	}
	return titles
}

// ClipNames returns a short name for each of the document's clips.
func ClipNames(doc *app.Document) []string {
	var labels []string
	for _, clip := range doc.Playback.Clips() {
		labels = append(labels, clip.Label)
	}
	return words.ShortNames(labels)
}
