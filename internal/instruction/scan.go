package instruction

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// nameMarks may stand before the letters of a name.
const nameMarks = "./@-~"

// startsName reports whether a name such as .env, /health, @scope or --force starts at i.
func startsName(text string, i int) bool {
	if i > 0 && text[i-1] != ' ' && text[i-1] != '(' {
		return false
	}
	rest := strings.TrimLeft(text[i:min(len(text), i+4)], nameMarks)
	return rest != "" && isLetter(rune(rest[0])) && rest[0] < utf8.RuneSelf && !strings.HasPrefix(text[i:], "~~") && rest[0] != text[i]
}

const (
	maxURL  = 2000
	maxWord = 64 // no language has longer ones, and stemming them is slow
	// lastLatin is the end of the accented Latin letters in Unicode.
	lastLatin = 0x24F
)

// scanWord emits the word, number or name at start, and returns its end.
func (x *lexer) scanWord(text string, start int) int {
	i := start
	for i < len(text) && isLower(text[i]) {
		i++
	}
	if i > start && (i == len(text) || text[i] == ' ') {
		return x.emitWord(text, start, i, true) // most words
	}
	if strings.HasPrefix(text[start:], "http://") || strings.HasPrefix(text[start:], "https://") {
		end := start + len(nameAt(text, start, maxURL))
		x.emit(x.literal(text[start:end], 0), start, end)
		return end
	}
	i = len(text) - len(strings.TrimLeft(text[start:], nameMarks))
	if isDigit(text[i]) {
		return x.scanNumber(text, start, i)
	}
	plain := i == start
	for i < len(text) {
		if isLower(text[i]) {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		next, _ := utf8.DecodeRuneInString(text[i+size:])
		switch {
		case continuesWord(text[start:i], r, next):
		case (r == '\'' || r == '’') && isLetter(next):
			if elided := x.elision(text[start : i+size]); elided != nil {
				x.emit(elided, start, i+size)
				return i + size
			}
		case continuesName(text[start:i], text[i:], next, plain):
			plain = false
		default:
			return x.emitWord(text, start, i, plain)
		}
		i += size
	}
	return x.emitWord(text, start, i, plain)
}

func isLower(b byte) bool { return 'a' <= b && b <= 'z' }

// continuesWord reports whether r belongs to the word so far, as in snake_case, utf8, C++ and C#, but not in v2 or C++17.
func continuesWord(word string, r, next rune) bool {
	switch {
	case r == '_':
		return isLetter(next) || unicode.IsDigit(next)
	case '0' <= r && r <= '9':
		return !strings.HasSuffix(word, "+") && word != "v" && word != "V"
	case r == '+':
		return len(word) <= len("C+") && (next == '+' || strings.HasSuffix(word, "+"))
	case r == '#':
		return len(word) <= len("VB")
	}
	return isLetter(r)
}

// continuesName reports whether the mark that starts rest makes a name of the
// word so far: a.go, me@host, YYYY-MM, GPL-3.0, EPSG:4326, src/app/. "And/or" is two words.
func continuesName(word, rest string, next rune, plain bool) bool {
	switch rest[0] {
	case '.', '@':
		return next < utf8.RuneSelf && isLetter(next) || unicode.IsDigit(next) && isDigit(word[len(word)-1])
	case ':':
		return unicode.IsDigit(next) && isPattern(word, next)
	case '-':
		return !plain && (isLetter(next) || unicode.IsDigit(next)) || isPattern(word, next)
	case '/':
		return !plain || !isLetter(next) && !isHan(next) || strings.ContainsAny(nameAt(rest, 1, maxWord), "./")
	}
	return false
}

// elision returns the word for a spelling such as l' or qu', or nil if the language has none.
func (x *lexer) elision(spelling string) *word {
	if len(spelling) > len("lorsqu’") {
		return nil
	}
	if w := x.word(x.latin, spelling); !w.is(unknown) || len(w.phrases) > 0 {
		return w
	}
	return nil
}

// scanNumber emits the number at start, whose digits begin at i, and returns its end.
func (x *lexer) scanNumber(text string, start, i int) int {
	for more := true; more; {
		for i < len(text) && isDigit(text[i]) {
			i++
		}
		more = false
		for _, joint := range [...]string{".", ",", ":", "x", "×", "e-"} {
			if rest, ok := strings.CutPrefix(text[i:], joint); ok && rest != "" && isDigit(rest[0]) {
				i, more = i+len(joint), true
			}
		}
	}
	x.emit(x.literal(strings.ReplaceAll(text[start:i], "×", "x"), 0), start, i)
	if strings.HasPrefix(text[i:], ".x") {
		return i + len(".x")
	}
	return i
}

// isPattern reports whether a word and the letter after its hyphen look like YYYY-MM-DD or WGS-84.
func isPattern(word string, next rune) bool {
	if unicode.IsDigit(next) {
		return len(word) >= 2 && strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
	}
	return len(word) >= 2 && strings.Count(word, word[:1]) == len(word) && strings.ContainsRune("YyMDdAJ", rune(word[0])) && isLetter(next)
}

// nameAt returns the run of visible ASCII at i, without closing punctuation.
func nameAt(text string, i, limit int) string {
	end := i
	for end < len(text) && end < i+limit && text[end] > ' ' && text[end] < utf8.RuneSelf {
		end++
	}
	return strings.TrimRight(text[i:end], ".,;:)")
}

// emitWord emits a word, or a literal unless it is plain, and returns its end.
func (x *lexer) emitWord(text string, start, end int, plain bool) int {
	spelling := text[start:end]
	if (spelling == "v" || spelling == "V") && end < len(text) && isDigit(text[end]) {
		return end // the v of v1.2
	}
	if len(spelling) <= maxWord {
		if w := x.word(x.languageOf(spelling), spelling); plain || w.role > consent {
			x.emit(w, start, end)
			if end < len(text) && text[end] == '.' && isAbbreviation(w, text[end:], plain) {
				end++
			}
			return end
		}
	}
	x.emit(x.literal(spelling, 0), start, end)
	return end
}

func (x *lexer) languageOf(spelling string) int {
	if spelling[0] < utf8.RuneSelf {
		return x.latin
	}
	r, _ := utf8.DecodeRuneInString(spelling)
	if i := slices.IndexFunc(languages(), func(l *language) bool { return unicode.Is(l.script, r) }); i >= 0 && r > lastLatin {
		return i
	}
	return x.latin
}

// isAbbreviation reports whether the dot that starts rest belongs to w, as in "e.g." or "max. 80", and ends no sentence.
func isAbbreviation(w *word, rest string, plain bool) bool {
	if w.role != suchAs && w.role != meaning && w.text != "max" && w.text != "etc" && w.text != "vs" {
		return false
	}
	after, spaced := strings.CutPrefix(rest, ". ")
	return strings.HasPrefix(rest, ".,") || spaced && after != "" && (!plain || after[0] < 'A' || after[0] > 'Z')
}
