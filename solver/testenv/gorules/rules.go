//go:build ruleguard

// Package gorules holds the project's own lint rules, which golangci-lint runs through ruleguard.
package gorules

import "github.com/quasilyte/go-ruleguard/dsl"

// hiddenStatement lets a header declare variables or set err, and nothing else.
func hiddenStatement(m dsl.Matcher) {
	m.Match(
		`if $first; $_ { $*_ }`,
		`if $first; $_ { $*_ } else { $*_ }`,
		`if $first; $_ { $*_ } else if $*_ { $*_ }`, // gocritic asks for a switch in place of a longer chain
		`switch $first; { $*_ }`,
		`switch $first; $_ { $*_ }`,
	).
		Where(!m["first"].Text.Matches(`^([\w, ]+ :=|[^=]*\berr =) `)).
		At(m["first"]).
		Report(`give this statement a line of its own, before the test`)
}
