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

// marks holds a bare word of each role, for punctuation and for a word that is read in another sense.
var marks = func() (all [phraseEnd + 1]word) {
	for r := range all {
		all[r].role = role(r)
	}
	all[consent].concept, all[ifRole].traits = "ask", postposition
	return all
}()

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

// Where the Chinese characters start in Unicode, and the selectors that follow an emoji.
const firstHan, firstSelector = 0x3400, 0xFE00

func isHan(r rune) bool { return r >= firstHan && unicode.Is(unicode.Han, r) }

func isLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z'
	}
	return (unicode.IsLetter(r) || unicode.Is(unicode.Mn, r) && r < firstSelector) && !isHan(r)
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
