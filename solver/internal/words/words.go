// Package words reads bone names as riggers write them: "mixamorig:LeftUpLeg", "DEF-thigh.L.001", "J_Sec_Hair1_01".
package words

import (
	"slices"
	"strings"
	"unicode"
)

// Name is a bone's name in lower-case words, with each run of digits a word of its own.
type Name []string

// Split breaks a name at punctuation, digits and capitals, and drops a namespace.
func Split(name string) Name {
	var split Name
	letters := []rune(name[strings.LastIndexAny(name, ":|")+1:])
	start := 0
	for i := 0; i <= len(letters); i++ {
		gap := i == len(letters) || !unicode.IsLetter(letters[i]) && !unicode.IsDigit(letters[i])
		if !gap && (i == start || !startsWord(letters, i)) {
			continue
		}
		if i > start {
			split = append(split, withSideApart(strings.ToLower(string(letters[start:i])))...)
		}
		start = i
		if gap {
			start++
		}
	}
	return split
}

// withSideApart splits a side from the word that it runs into, as in "Lefthand".
func withSideApart(word string) []string {
	for _, side := range []string{"left", "right"} {
		rest, found := strings.CutPrefix(word, side)
		if found && len(rest) >= len("arm") {
			return []string{side, rest}
		}
	}
	return []string{word}
}

func startsWord(letters []rune, i int) bool {
	before, this := letters[i-1], letters[i]
	switch {
	case unicode.IsDigit(before) != unicode.IsDigit(this), isSideSign(before), isSideSign(this):
		return true
	case !unicode.IsUpper(this):
		return false
	}
	return !unicode.IsUpper(before) || i+1 < len(letters) && unicode.IsLower(letters[i+1])
}

func isSideSign(r rune) bool { return r == '左' || r == '右' }

// Which returns the first of some words that the name holds, or "". A word is also found in the
// plural, and split in two: "upperarm" finds "upper_arm".
func (n Name) Which(words ...string) string {
	for _, word := range words {
		for i, part := range n {
			if rest, ok := strings.CutPrefix(word, part); ok && (rest == "" || i+1 < len(n) && rest == n[i+1]) {
				return word
			}
			if rest, ok := strings.CutPrefix(part, word); ok && rest == "s" {
				return word
			}
		}
	}
	return ""
}

// Has reports whether the name holds any of some words.
func (n Name) Has(words ...string) bool { return n.Which(words...) != "" }

// Side is 1 for a name that says left, -1 for one that says right, and otherwise 0.
func (n Name) Side() int {
	for _, word := range slices.Backward(n) {
		if side := sideOf(word); side != 0 {
			return side
		}
	}
	return 0
}

func sideOf(word string) int {
	switch word {
	case "l", "left", "lf", "lft", "左":
		return 1
	case "r", "right", "rt", "rgt", "右":
		return -1
	}
	return 0
}

// Sideless is what the name shares with its counterpart's.
func (n Name) Sideless() string {
	return strings.Join(slices.DeleteFunc(slices.Clone(n), func(word string) bool { return sideOf(word) != 0 }), " ")
}

// Stem is the name without its numbers, which the bones of one chain share.
func (n Name) Stem() string {
	return strings.Join(slices.DeleteFunc(slices.Clone(n), func(word string) bool {
		return unicode.IsDigit([]rune(word)[0])
	}), " ")
}

// OtherSide swaps left and right in a name, keeping its spelling. A name with no side is returned as it is.
func OtherSide(name string) string {
	opposite := map[string]string{
		"l": "r", "r": "l", "left": "right", "right": "left", "lf": "rt", "rt": "lf", "lft": "rgt", "rgt": "lft",
		"左": "右", "右": "左",
	}
	lower, end := strings.ToLower(name), len(name)
	if len(lower) != len(name) {
		return name
	}
	for _, word := range slices.Backward(Split(name)) {
		start := strings.LastIndex(lower[:end], word)
		if other, ok := opposite[word]; ok && start >= 0 {
			return name[:start] + inCaseOf(name[start:start+len(word)], other) + name[start+len(word):]
		}
		end = max(start, 0)
	}
	return name
}

func inCaseOf(model, word string) string {
	switch model {
	case strings.ToLower(model):
		return word
	case strings.ToUpper(model):
		return strings.ToUpper(word)
	}
	return strings.ToUpper(word[:1]) + word[1:]
}
