package instruction

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"qwenmd-ls/markdown"
)

// token is one word or mark of a text.
type token struct {
	*word
	start, end int32
	zone       zone
	hyphenated bool // joined to the word before it
	newLine    bool // the first of a wrapped line
}

// lexer cuts text into tokens. It reuses its buffers, and belongs to one goroutine.
type lexer struct {
	vocabulary *Vocabulary
	words      []map[string]*word // by language, then spelling
	literals   map[string]*word
	phrases    map[string]*word
	cached     int

	text    string
	tokens  []token
	latin   int // the language that Latin letters are read in
	usual   int // the one to assume where a block does not tell
	wrapped bool
	han     []hanCharacter
	key     []byte
}

// marks are the words for punctuation, by role.
var marks = [...]word{
	comma: {role: comma}, colon: {role: colon}, pause: {role: pause}, stop: {role: stop}, question: {role: question},
	opening: {role: opening}, closing: {role: closing}, quote: {role: quote}, tick: {role: tick}, cross: {role: cross},
	phraseEnd: {role: phraseEnd}, and: {role: and}, or: {role: or}, be: {role: be}, to: {role: to},
	consent: {role: consent, concept: "ask"}, without: {role: without}, in: {role: in}, with: {role: with}, instead: {role: instead}, only: {role: only}, filler: {role: filler},
	not: {role: not}, before: {role: before}, then: {role: then}, atMost: {role: atMost}, atLeast: {role: atLeast}, orMore: {role: orMore}, ifRole: {role: ifRole, traits: postposition},
}

func newLexer(v *Vocabulary) lexer {
	return lexer{vocabulary: v, words: make([]map[string]*word, len(languages())), literals: map[string]*word{}, phrases: map[string]*word{}}
}

// lex returns the tokens of some runs of x.text. They last until the next call.
func (x *lexer) lex(inlines []markdown.Inline) []token {
	x.scanAs(x.usual, inlines)
	if l := x.likeliest(); l != x.latin {
		x.scanAs(l, inlines)
	}
	x.joinPhrases()
	x.joinQuotations()
	return x.tokens
}

func (x *lexer) scanAs(language int, inlines []markdown.Inline) {
	x.latin, x.tokens, x.wrapped = language, x.tokens[:0], false
	for _, run := range inlines {
		switch run.Kind {
		case markdown.Text:
			x.scan(run.Span.Start, run.Span.End)
		case markdown.CodeSpan:
			x.emit(x.literal(run.Span.In(x.text), codeSpan), run.Span.Start, run.Span.End)
		case markdown.Break:
			x.wrapped = true
		}
	}
	x.segment()
}

// likeliest returns the language of the Latin words just scanned.
func (x *lexer) likeliest() int {
	var votes [8]int
	for _, t := range x.tokens {
		for i := 0; t.marks>>i != 0; i++ {
			votes[i] += int(t.marks >> i & 1)
		}
	}
	best := x.latin
	for i, n := range votes {
		if n > votes[best] {
			best = i
		}
	}
	return best
}

func (x *lexer) emit(w *word, start, end int) {
	if len(x.han) > 0 {
		x.segment()
	}
	n := len(x.tokens)
	hyphenated := n > 0 && int(x.tokens[n-1].end) == start-1 && x.text[start-1] == '-'
	x.tokens = append(x.tokens, token{word: w, start: int32(start), end: int32(end), hyphenated: hyphenated, newLine: x.wrapped})
	x.wrapped = false
}

func (x *lexer) scan(i, end int) {
	text := x.text[:end]
	for i < end {
		b := text[i]
		if b == ' ' {
			i++
			continue
		}
		r, size := rune(b), 1
		if b >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(text[i:])
		}
		switch {
		case isHan(r):
			x.han = append(x.han, hanCharacter{r, int32(i), int32(i + size), x.wrapped})
			x.wrapped = false
			i += size
		case isLetter(r) || isDigit(b) || startsName(text, i):
			i = x.scanWord(text, i)
		case b == '~' && strings.HasPrefix(text[i:], "~~"):
			x.emit(&marks[quote], i, i+2) // struck-out text is set aside like a quotation
			i += 2
		case b == '[' && (strings.HasPrefix(text[i:], "[x]") || strings.HasPrefix(text[i:], "[X]")):
			i += len("[x]") // the box of a task list
		case b == '%' || r == '％':
			x.emit(x.word(0, "%"), i, i+size)
			i += size
		default:
			if mark := punctuation(text, i, r); mark != content {
				x.emit(&marks[mark], i, i+size)
			}
			i += size
		}
	}
}

func isHan(r rune) bool { return r >= 0x3400 && unicode.Is(unicode.Han, r) }

func isLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z'
	}
	return (unicode.IsLetter(r) || unicode.Is(unicode.Mn, r) && r < 0xFE00) && !isHan(r)
}

// startsName reports whether a name such as .env, /health, @scope or --force starts at i.
func startsName(text string, i int) bool {
	if i > 0 && text[i-1] != ' ' && text[i-1] != '(' {
		return false
	}
	rest := strings.TrimLeft(text[i:min(len(text), i+4)], "./@-~")
	return rest != "" && isLetter(rune(rest[0])) && rest[0] < utf8.RuneSelf && !strings.HasPrefix(text[i:], "~~") && rest[0] != text[i]
}

func punctuation(text string, i int, r rune) role {
	spaced := i+1 >= len(text) || text[i+1] == ' '
	switch r {
	case ',', '，':
		return comma
	case '、', '&':
		return and
	case '/':
		return or
	case ':', '：':
		return colon
	case ';', '；', '—', '→', '|':
		return pause
	case '-', '–':
		if spaced && (i == 0 || text[i-1] == ' ' || text[i-1] == '-') {
			return pause
		}
	case '.', '!', '。', '！':
		return stop
	case '?', '？':
		return question
	case '(', '（':
		return opening
	case ')', '）':
		return closing
	case '"', '“', '”', '«', '»', '「', '」', '《', '》', '„':
		return quote
	case '✅', '✓', '✔', '☑', '👍':
		return tick
	case '❌', '✗', '✘', '✖', '🚫', '⛔', '❎', '👎':
		return cross
	case '<', '≤':
		return atMost
	case '>', '≥':
		if i == 0 || text[i-1] != '-' && text[i-1] != '=' {
			return atLeast
		}
	case '=':
		if i == 0 || text[i-1] != '<' && text[i-1] != '>' {
			return be
		}
	case '+':
		if i > 0 && (isDigit(text[i-1]) || text[i-1] == '%') {
			return orMore
		}
		return and
	}
	return content
}

// scanWord emits the word, number or name at start, and returns its end.
func (x *lexer) scanWord(text string, start int) int {
	if strings.HasPrefix(text[start:], "http://") || strings.HasPrefix(text[start:], "https://") {
		end := start + len(nameAt(text, start, 2000))
		x.emit(x.literal(text[start:end], 0), start, end)
		return end
	}
	i, plain := start, true
	for i < len(text) && strings.IndexByte("./@-~", text[i]) >= 0 {
		i, plain = i+1, false
	}
	if isDigit(text[i]) {
		return x.scanNumber(text, start, i)
	}
	for i < len(text) {
		b := text[i]
		if 'a' <= b && b <= 'z' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		next, _ := utf8.DecodeRuneInString(text[i+size:])
		switch {
		case isLetter(r) || b == '_' && (isLetter(next) || unicode.IsDigit(next)):
		case isDigit(b) && text[i-1] != '+' && (i > start+1 || text[start]|0x20 != 'v'):
		case (b == '+' && (next == '+' || text[i-1] == '+') || b == '#') && i <= start+2:
		case (r == '\'' || r == '’') && isLetter(next):
			if elided := x.word(x.latin, text[start:i+size]); i <= start+7 && (!elided.is(unknown) || len(elided.phrases) > 0) {
				x.emit(elided, start, i+size)
				return i + size
			}
		case b == '.' && next < utf8.RuneSelf && isLetter(next), b == '-' && (!plain && (isLetter(next) || unicode.IsDigit(next)) || isPattern(text[start:i], next)),
			b == '/' && (!plain || !isLetter(next) && !isHan(next) || strings.ContainsAny(nameAt(text, i+1, 64), "./")):
			plain = false
		default:
			return x.emitWord(text, start, i, plain)
		}
		i += size
	}
	return x.emitWord(text, start, i, plain)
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

func (x *lexer) emitWord(text string, start, end int, plain bool) int {
	spelling := text[start:end]
	if len(spelling) == 1 && spelling[0]|0x20 == 'v' && end < len(text) && isDigit(text[end]) {
		return end // the v of v1.2
	}
	language := x.latin
	if r, _ := utf8.DecodeRuneInString(spelling); r > 0x24F {
		for i, l := range languages() {
			if unicode.Is(l.script, r) {
				language = i
				break
			}
		}
	}
	if len(spelling) > 64 {
		plain = false // no language has such words, and stemming them is slow
	} else if w := x.word(language, spelling); plain || w.role > consent {
		x.emit(w, start, end)
		if w.role == suchAs || w.role == meaning || w.role == atMost && len(spelling) == 3 || w.text == "etc" || w.text == "vs" {
			if rest := text[end:]; strings.HasPrefix(rest, ".,") || len(rest) > 2 && rest[:2] == ". " && (!plain || rest[2] < 'A' || rest[2] > 'Z') {
				end++ // the dot of an abbreviation
			}
		}
		return end
	}
	x.emit(x.literal(spelling, 0), start, end)
	return end
}

func (x *lexer) word(language int, spelling string) *word {
	w := x.words[language][spelling]
	if w == nil {
		if x.words[language] == nil {
			x.words[language] = make(map[string]*word, 512)
		}
		spelling = strings.Clone(spelling)
		w = x.vocabulary.newWord(languages()[language], spelling)
		x.words[language][spelling] = w
		x.cached++
	}
	return w
}

func (x *lexer) literal(text string, traits trait) *word {
	w := x.literals[text]
	if w == nil || w.role != number && w.traits&codeSpan != traits {
		text = strings.Clone(text)
		w = x.vocabulary.newLiteral(text, traits)
		x.literals[text] = w
		x.cached++
	}
	return w
}
