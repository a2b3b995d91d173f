package instruction

import (
	"embed"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/russian"
)

//go:embed vocabulary/*.txt
var vocabularyFiles embed.FS

// language is one line of languages.txt. Its words are read on first use.
type language struct {
	code    string
	script  *unicode.RangeTable
	stemmer func(*snowballstem.Env) bool
	marks   []string // words that tell it from the other languages of its script
	suffix  []string // endings that do
	letters string   // letters that do
	lexicon func() *lexicon
}

// lexicon is one vocabulary file.
type lexicon struct {
	entries     map[string]entry
	phrases     map[string][]string // the entries of several words, by their first
	endings     []ending
	imperatives []string // endings that make an unknown word a verb
	fold        map[rune]rune
	longest     map[rune]int8 // for text without spaces: the longest entry that starts with a character
	examples    map[string]string
	choices     []*choice
	units       []unit
	dimensions  uint8
	shared      bool     // it is English, whose entries are the concepts of all languages
	problems    []string // lines that could not be read
}

// entry is what a vocabulary file says of a word.
type entry struct {
	concept   string // the English entry that it stands for, if not itself
	traits    trait
	role      role
	fault     fault
	choice    uint8 // these three count from 1
	unit      uint8
	dimension uint8
}

// ending turns an inflected word into the form that the vocabulary lists.
type ending struct {
	strip, add string
	form       form
}

// choice is a set of values of which a project takes one.
type choice struct {
	name  string
	id    id
	kind  choiceKind
	about []string // words that only name the choice, as "package manager" does
}

type choiceKind uint8

const (
	styleChoice choiceKind = iota
	toolChoice
	openChoice
)

type unit struct {
	measures string
	size     float64
}

// languages returns the known languages, English first.
var languages = sync.OnceValue(func() []*language {
	stemmers := map[string]func(*snowballstem.Env) bool{"english": english.Stem, "french": french.Stem, "russian": russian.Stem}
	var all []*language
	for line := range strings.Lines(vocabularyFile("languages")) {
		fields := strings.Fields(line)
		if len(fields) < 3 || line[0] == '#' {
			continue
		}
		l := &language{code: fields[0], script: unicode.Scripts[fields[1]], stemmer: stemmers[fields[2]]}
		for _, mark := range fields[3:] {
			if suffix, ok := strings.CutPrefix(mark, "-"); ok {
				l.suffix = append(l.suffix, suffix)
			} else if letters, ok := strings.CutPrefix(mark, "+"); ok {
				l.letters = letters
			} else {
				l.marks = append(l.marks, mark)
			}
		}
		slices.Sort(l.marks)
		l.lexicon = sync.OnceValue(func() *lexicon { return loadLexicon(l) })
		all = append(all, l)
	}
	return all
})

func vocabularyFile(name string) string {
	data, err := vocabularyFiles.ReadFile("vocabulary/" + name + ".txt")
	if err != nil {
		panic(err) // the files are embedded, and a test loads them all
	}
	return string(data)
}

func (l *language) stem(word string) string {
	if l.stemmer == nil {
		return word
	}
	env := snowballstem.NewEnv(word)
	l.stemmer(env)
	return env.Current()
}

// givenAwayBy reports whether a word in lower case is typical of l.
func (l *language) givenAwayBy(word string) bool {
	if i := strings.IndexByte(word, '\''); i > 0 && l.letters != "" {
		word = word[:i+1] // the elided word of "d'une"
	}
	_, found := slices.BinarySearch(l.marks, word)
	return found || strings.ContainsAny(word, l.letters) || slices.ContainsFunc(l.suffix, func(s string) bool { return len(word) > len(s)+2 && strings.HasSuffix(word, s) })
}

func loadLexicon(l *language) *lexicon {
	text, shared := vocabularyFile(l.code), l.code == "en"
	if shared {
		text += vocabularyFile("subjects")
	}
	x := &lexicon{
		entries: make(map[string]entry, strings.Count(text, " ")),
		phrases: map[string][]string{}, fold: map[rune]rune{}, examples: map[string]string{}, shared: shared,
	}
	section := ""
	for line := range strings.Lines(text) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			section = strings.Trim(line, "[]")
		case !x.addLine(section, line):
			x.problems = append(x.problems, "["+section+"] "+line)
		}
	}
	if l.script == unicode.Han {
		x.longest = map[rune]int8{}
		for word := range x.entries {
			r, _ := utf8.DecodeRuneInString(word)
			x.longest[r] = max(x.longest[r], int8(utf8.RuneCountInString(word)))
		}
	}
	return x
}

func (x *lexicon) addLine(section, line string) bool {
	head, words, named := strings.Cut(line, " = ")
	if !named {
		head, words = "", line
	}
	var e entry
	switch section {
	case "examples":
		x.examples[head] = words
		return named
	case "imperative endings":
		x.imperatives = append(x.imperatives, strings.Fields(words)...)
		return true
	case "fold":
		for pair := range strings.FieldsSeq(words) {
			from, size := utf8.DecodeRuneInString(pair)
			x.fold[from], _ = utf8.DecodeRuneInString(pair[size:])
		}
		return true
	case "endings":
		f := slices.Index([]string{"base", "finite", "past", "gerund", "noun"}, head)
		for rule := range strings.FieldsSeq(words) {
			strip, add, _ := strings.Cut(rule, ">")
			x.endings = append(x.endings, ending{strip, add, form(f)})
		}
		return f >= 0
	case "style choice", "tool choice", "open choice":
		kind := choiceKind(slices.Index([]string{"style choice", "tool choice", "open choice"}, section))
		about := strings.Fields(head)
		x.choices = append(x.choices, &choice{about[0], hash("choice " + about[0]), kind, about})
		e.choice = uint8(len(x.choices))
		for _, word := range about[1:] {
			x.add(word, entry{})
		}
	case "dimension":
		x.dimensions++
		e.dimension = x.dimensions
	case "unit":
		measures, factor, _ := strings.Cut(head, " ")
		size, err := strconv.ParseFloat(factor, 64)
		if err != nil {
			return false
		}
		x.units = append(x.units, unit{measures, size})
		e.unit = uint8(len(x.units))
	default:
		var ok bool
		if e, ok = sectionMeaning(section); !ok {
			return false
		}
		e.concept = head
		if e.traits == verb && named && x.shared {
			x.add(head, entry{traits: verb})
		}
	}
	for word := range strings.SplitSeq(words, " ") {
		x.add(word, e)
	}
	return true
}

// add merges e into what is known of a word. The first meaning listed wins.
func (x *lexicon) add(word string, e entry) {
	old, known := x.entries[word]
	if !known {
		if i := strings.IndexByte(word, '_'); i > 0 {
			x.phrases[word[:i]] = append(x.phrases[word[:i]], word)
		}
	}
	if e.concept == word && x.shared {
		e.concept = ""
	}
	x.entries[word] = old.over(e)
}

// over returns e with its gaps filled from other.
func (e entry) over(other entry) entry {
	if e.concept == "" {
		e.concept = other.concept
	}
	if e.role == content {
		e.role = other.role
	}
	if e.fault == 0 {
		e.fault = other.fault
	} else {
		other.traits &^= weak
	}
	if e.choice == 0 {
		e.choice = other.choice
	}
	if e.unit == 0 {
		e.unit = other.unit
	}
	if e.dimension == 0 {
		e.dimension = other.dimension
	}
	e.traits |= other.traits
	return e
}
