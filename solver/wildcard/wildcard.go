// Package wildcard matches names against a shell's patterns: * for any text, ? for one character, and
// [a-c] or [!a-c] for one of some. Case is ignored, and slashes and backslashes are ordinary characters.
package wildcard

import (
	"path"
	"strings"
)

// IsPattern reports whether some text could match more than itself.
func IsPattern(text string) bool { return strings.ContainsAny(text, "*?[") }

var (
	// path.Match stops * at a slash and takes a backslash for an escape, so both are given other codes.
	separators = strings.NewReplacer("/", "\x00", `\`, "\x01")
	negation   = strings.NewReplacer("[!", "[^")
)

// Match reports whether a pattern matches the whole of a name. One with an unclosed [ matches nothing.
func Match(pattern, name string) bool {
	plain := func(text string) string { return separators.Replace(strings.ToLower(text)) }
	matched, _ := path.Match(negation.Replace(plain(pattern)), plain(name))
	return matched
}
