package ui

import (
	"fmt"
	"strings"

	"sinew/app"
)

// count writes a number of things.
func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return thousands(n) + " " + many
}

func thousands(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}

// someOf lists the first few names.
func someOf(names []string) string {
	const most = 5
	if len(names) > most {
		return strings.Join(names[:most], ", ") + " and " + thousands(len(names)-most) + " more"
	}
	return strings.Join(names, ", ")
}

// shortNames drops the "Armature|" that exporters put before clips' names, where that leaves them distinct.
func shortNames(labels []string) []string {
	names, uses := make([]string, len(labels)), map[string]int{}
	for i, label := range labels {
		names[i] = label[strings.LastIndexByte(label, '|')+1:]
		uses[names[i]]++
	}
	for i, name := range names {
		if name == "" || uses[name] > 1 {
			names[i] = labels[i]
		}
	}
	return names
}

func shortName(label string) string { return shortNames([]string{label})[0] }

// selectionName names the one selected bone, or counts them.
func selectionName(doc *app.Document) string {
	if selected := doc.Selection(); len(selected) == 1 {
		return doc.Skeleton().Label(selected[0])
	}
	return count(len(doc.Selection()), "bone", "bones")
}
