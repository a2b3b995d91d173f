// Package instruction reads Markdown as instructions: it turns clauses into
// claims, and tells which of them conflict, repeat or ask nothing checkable.
package instruction

import (
	"slices"
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// Terms returns the stemmed content terms of text, for search.
func Terms(text string) []string {
	var terms []string
	for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		runes := []rune(word)
		switch {
		case unicode.Is(unicode.Han, runes[0]):
			for i := range len(runes) - 1 {
				terms = append(terms, string(runes[i:i+2]))
			}
		case !strings.Contains(" a an the to of in for is are be and always we i please do ", " "+word+" "):
			env := snowballstem.NewEnv(word)
			english.Stem(env)
			terms = append(terms, env.Current())
		}
	}
	return terms
}

func split(text string) (terms []string, negative bool) {
	terms = slices.DeleteFunc(Terms(text), func(term string) bool {
		not := term == "not" || term == "never" || term == "不要" || term == "禁止"
		negative = negative || not
		return not
	})
	slices.Sort(terms)
	return slices.Compact(terms), negative
}

// Same reports whether a and b state one fact, perhaps in other words.
func Same(a, b string) bool {
	x, xNot := split(a)
	y, yNot := split(b)
	return len(x) > 0 && xNot == yNot && slices.Equal(x, y)
}

// Conflict reports whether a and b cannot both hold.
func Conflict(a, b string) bool {
	x, xNot := split(a)
	y, yNot := split(b)
	return len(x) > 0 && xNot != yNot && slices.Equal(x, y)
}

// IsOrder reports whether text tells the reader what to do.
func IsOrder(text string) bool {
	lower := strings.ToLower(text)
	return slices.ContainsFunc([]string{"always ", "never ", "don't ", "do not ", "must ", "use ", "必须", "不要"},
		func(mark string) bool { return strings.Contains(lower, mark) })
}

// Standing returns the sentences of a chat message that state a lasting
// preference or correction.
func Standing(message string) []string {
	var found []string
	for line := range strings.Lines(message) {
		lower := strings.ToLower(line)
		if strings.Contains(lower, "always ") || strings.Contains(lower, "never ") || strings.Contains(lower, "from now on") {
			found = append(found, strings.TrimSpace(line))
		}
	}
	return found
}
