package graph

import (
	"fmt"
	"slices"
)

type warning struct {
	format, text string
	repeats      int
}

// Warn notes something that cannot be matched. Of those with one format, only the first is spelled out.
func (g *Graph) Warn(format string, args ...any) {
	i := slices.IndexFunc(g.warnings, func(w warning) bool { return w.format == format })
	if i >= 0 {
		g.warnings[i].repeats++
		return
	}
	g.warnings = append(g.warnings, warning{format: format, text: fmt.Sprintf(format, args...)})
}

// Warnings returns what was noted, a sentence each.
func (g *Graph) Warnings() (texts []string) {
	for _, w := range g.warnings {
		if w.repeats > 0 {
			w.text += fmt.Sprintf(" The same goes for %d more.", w.repeats)
		}
		texts = append(texts, w.text)
	}
	return texts
}
