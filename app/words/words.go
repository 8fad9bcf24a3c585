// Package words writes counts and lists of names, for the window and the commands alike.
package words

import (
	"fmt"
	"strings"
)

// Count writes a number of things.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Thousands(n) + " " + many
}

// Thousands writes a number with its digits grouped.
func Thousands(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", Thousands(n/1000), n%1000)
}

// SomeOf lists the first few names.
func SomeOf(names []string) string {
	const most = 5
	if len(names) > most {
		return strings.Join(names[:most], ", ") + " and " + Thousands(len(names)-most) + " more"
	}
	return strings.Join(names, ", ")
}

// ShortNames drops the "Armature|" that exporters put before clips' names, where that leaves them distinct.
func ShortNames(labels []string) []string {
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

// ShortName is [ShortNames] for one label.
func ShortName(label string) string { return ShortNames([]string{label})[0] }
