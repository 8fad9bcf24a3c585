package fbx

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
)

// names is the names that are taken. Case does not tell them apart, since Unreal and some file systems ignore it.
type names map[string]bool

// claim returns a name that nothing else has, and takes it. A missing name becomes the fallback.
func (n names) claim(name, fallback string) string {
	name = cmp.Or(clean(name), fallback)
	chosen := name
	for number := 2; n[strings.ToLower(chosen)]; number++ {
		chosen = name + "_" + strconv.Itoa(number)
	}
	n[strings.ToLower(chosen)] = true
	return chosen
}

func (n names) has(name string) bool { return n[strings.ToLower(clean(name))] }

// claimAll names several things, such as "Take" 0 and 1. A name that occurs once is always kept.
func (n names) claimAll(wanted []string, kind string) []string {
	chosen := make([]string, len(wanted))
	for i, name := range wanted {
		name = clean(name)
		if name != "" && !n[strings.ToLower(name)] {
			chosen[i] = n.claim(name, "")
		}
	}
	for i, name := range wanted {
		if chosen[i] == "" {
			chosen[i] = n.claim(name, kind+strconv.Itoa(i))
		}
	}
	return chosen
}

// clean replaces what a reader would take for the end of a name or of a class.
func clean(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '_'
		}
		return r
	}, strings.ReplaceAll(name, "::", "__"))
}

// fileName leaves a name that is safe on any disk, since importers unpack textures under theirs.
func fileName(name string) string {
	const longest = 48
	letters := []rune(strings.Map(func(r rune) rune {
		if r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, name))
	return string(letters[:min(len(letters), longest)])
}
