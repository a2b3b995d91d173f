package instruction

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// hanCharacter waits to be joined into a word, which may span a wrapped line.
type hanCharacter struct {
	rune
	start, end int32
	newLine    bool
}

// segment cuts the waiting characters into words by longest match. A character
// of no known word is a term by itself, which makes the terms of a phrase the
// same wherever in a sentence it stands.
func (x *lexer) segment() {
	if len(x.han) == 0 {
		return
	}
	language := slices.IndexFunc(languages(), func(l *language) bool { return l.script == unicode.Han })
	lex := languages()[language].lexicon()
	for i := range x.han {
		x.han[i].rune = folded(lex.fold, x.han[i].rune)
	}
	for rest := x.han; len(rest) > 0; {
		n := x.longestMatch(lex, rest)
		// Of 使用/户 and 使/用户, take the cut that leaves no stray character.
		if n == 2 && len(rest) > 2 && x.longestMatch(lex, rest[2:]) == 0 && x.longestMatch(lex, rest[1:]) >= 2 && x.longestMatch(lex, rest[:1]) == 1 {
			n = 1
		}
		n = max(n, 1)
		x.spell(rest[:n])
		w := x.words[language][string(x.key)]
		if w == nil {
			if w = x.word(language, string(x.key)); w.is(unknown) {
				w.traits |= character
			}
		}
		x.tokens = append(x.tokens, token{word: w, start: rest[0].start, end: rest[n-1].end, newLine: rest[0].newLine})
		rest = rest[n:]
	}
	x.han = x.han[:0]
}

func (x *lexer) longestMatch(lex *lexicon, text []hanCharacter) int {
	n := min(len(text), max(int(lex.longest[uint16(text[0].rune)]), x.vocabulary.longest))
	for x.spell(text[:n]); n > 0; n-- {
		if _, ok := lex.entries[string(x.key)]; ok {
			break
		}
		if _, ok := x.vocabulary.own.entries[string(x.key)]; ok {
			break
		}
		x.key = x.key[:len(x.key)-utf8.RuneLen(text[n-1].rune)]
	}
	return n
}

func (x *lexer) spell(text []hanCharacter) {
	x.key = x.key[:0]
	for _, c := range text {
		x.key = utf8.AppendRune(x.key, c.rune)
	}
}

// henceforth is "afterwards" with nothing before it: "以后用 pnpm".
var henceforth = word{role: filler, traits: lasting}

// frontPostpositions rewrites "X 之前" as "before X", closed by a phraseEnd, so
// that one grammar serves every language. It appends the result to out.
func frontPostpositions(out, tokens []token) []token {
	from := len(out) // where a phrase that ends here would start
	opened := false  // the token before from is the phrase's preposition
	for i, t := range tokens {
		// "订单已发货的，" names a case.
		if t.text == "的" && i+1 < len(tokens) && tokens[i+1].role == comma && from == 0 {
			t.word = &marks[ifRole]
		}
		switch {
		case t.is(postposition) && endsWord(tokens, i):
			t.word = &word{id: hash(t.text), text: t.text, concept: t.text, traits: unknown | character, language: t.language}
		case t.is(numeral) && t.role == number && (i+1 == len(tokens) || tokens[i+1].unit == nil && tokens[i+1].role != filler):
			continue
		case t.is(postposition) && t.role == in && len(out) > 1 && out[len(out)-1].unit != nil && out[len(out)-2].role == number:
			t.word = &marks[atMost] // "5 秒内"
		case t.is(postposition) && len(out) > from:
			if opened {
				out[from-1].word = t.word
			} else {
				out = slices.Insert(out, from, token{word: t.word, start: out[from].start, end: out[from].start})
			}
			t.word = &marks[phraseEnd]
		case t.is(postposition) && t.role == after && i > 0 && tokens[i-1].role == comma:
			t.word = &marks[then] // "先备份，后迁移"
		case t.is(postposition) && t.role == after && i == 0:
			t.word = &henceforth
		case t.is(postposition):
			continue
		}
		out = append(out, t)
		switch {
		case t.role == in || t.role == ifRole || t.role == unless:
			from, opened = len(out), true
		case t.role >= comma, t.role == link && t.is(placing) || t.role.isForce() && t.role != not && !opened:
			from, opened = len(out), false
		}
	}
	return out
}

// endsWord reports whether the postposition at i is rather the end of an
// unlisted word, as in 工时: a time or a condition cannot end a sentence.
func endsWord(tokens []token, i int) bool {
	t, last := tokens[i], i+1 == len(tokens) || tokens[i+1].role == stop
	heading := len(tokens) <= maxTitle // "提交前" is one
	return last && !heading && t.role != in && t.role != unless && utf8.RuneCountInString(t.text) == 1 && tokens[i-1].is(character)
}
