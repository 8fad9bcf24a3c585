// Package suggest finds what a misspelt name was meant to be.
package suggest

import (
	"fmt"
	"strconv"
	"strings"
)

// Closest returns the candidate that name most resembles, if any is near enough to be a slip.
func Closest(name string, candidates []string) (string, bool) {
	typed := []rune(strings.ToLower(name))
	best, bestCost := "", max(2, len(typed)/3)+1
	for _, candidate := range candidates {
		lower := strings.ToLower(candidate)
		cost := distance(typed, []rune(lower))
		if cost >= len(typed) {
			continue
		}
		if cost < bestCost {
			best, bestCost = candidate, cost
		}
	}
	if best != "" || len(typed) < 3 {
		return best, best != ""
	}
	for _, candidate := range candidates {
		if strings.Contains(strings.ToLower(candidate), string(typed)) && (best == "" || len(candidate) < len(best)) {
			best = candidate
		}
	}
	return best, best != ""
}

// Hint ends an error about an unknown name: the likely candidate, or else some of them.
func Hint(name string, candidates []string) string {
	if best, ok := Closest(name, candidates); ok {
		return fmt.Sprintf("did you mean %q?", best)
	}
	if len(candidates) == 0 {
		return "there are none"
	}
	const shown = 12
	quoted := make([]string, 0, shown)
	for _, candidate := range candidates[:min(shown, len(candidates))] {
		quoted = append(quoted, strconv.Quote(candidate))
	}
	hint := "choose from " + strings.Join(quoted, ", ")
	if more := len(candidates) - shown; more > 0 {
		hint += fmt.Sprintf(" and %d more", more)
	}
	return hint
}

// distance counts insertions, deletions, substitutions and swaps of neighbours.
func distance(a, b []rune) int {
	const longest = 256 // keeps a pasted paragraph from costing quadratic time
	if len(a) > longest || len(b) > longest {
		return len(a) + len(b)
	}
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			substitute := old[j]
			if a[i] != b[j] {
				substitute++
			}
			row[j+1] = min(substitute, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
