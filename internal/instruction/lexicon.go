package instruction

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// lexicon is one vocabulary file.
type lexicon struct {
	entries     map[string]int32 // indexes of meanings, which the words of a line share
	meanings    []entry
	phrases     map[string][]string // the entries of several words, by their first
	endings     []ending
	imperatives []string // endings that make an unknown word a verb
	fold        map[rune]rune
	longest     *[1 << 16]uint8 // for text without spaces: the longest entry that starts with a character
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

func newLexicon(words, phrases int) *lexicon {
	return &lexicon{
		entries: make(map[string]int32, words), meanings: make([]entry, 1, 1+words/3), phrases: make(map[string][]string, phrases),
		fold: map[rune]rune{}, examples: map[string]string{},
	}
}

func loadLexicon(l *language) *lexicon {
	texts, shared := []string{vocabularyFile(l.code)}, l.code == "en"
	if shared {
		texts = append(texts, vocabularyFile("subjects"))
	}
	x := newLexicon(strings.Count(texts[0], " "), strings.Count(texts[0], "_")/3)
	if x.shared = shared; l.script == unicode.Han {
		x.longest = new([1 << 16]uint8)
	}
	for _, text := range texts {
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
	}
	return x
}

// lookup returns what x says of a word.
func (x *lexicon) lookup(word string) (e entry, ok bool) {
	i, ok := x.entries[word]
	return x.meanings[i], ok
}

// meaning is lookup for a word that may have none.
func (x *lexicon) meaning(word string) entry { return x.meanings[x.entries[word]] }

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
		if e.dimension = artifacts; head != "artifact" {
			x.dimensions++
			e.dimension = x.dimensions
		}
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
		if e, ok = sections[section]; !ok {
			return false
		}
		e.concept = head
		if e.traits == verb && named && x.shared {
			x.add(head, entry{traits: verb})
		} else if x.shared && strings.Contains(head, "_") {
			x.add(head, entry{}) // so that its words are read as one
		}
	}
	for word := range strings.SplitSeq(words, " ") {
		x.add(word, e)
	}
	return true
}

// add merges e into what is known of a word. The first meaning listed wins.
func (x *lexicon) add(word string, e entry) {
	old, known := x.lookup(word)
	if x.longest != nil {
		r, _ := utf8.DecodeRuneInString(word)
		x.longest[uint16(r)] = max(x.longest[uint16(r)], uint8(utf8.RuneCountInString(word)))
	}
	if !known {
		if i := strings.IndexByte(word, '_'); i > 0 {
			x.phrases[word[:i]] = append(x.phrases[word[:i]], word)
		}
	}
	if e.concept == word && x.shared {
		e.concept = ""
	}
	if known {
		e = old.over(e)
	}
	if e != x.meanings[len(x.meanings)-1] {
		x.meanings = append(x.meanings, e)
	}
	x.entries[word] = int32(len(x.meanings) - 1)
}

// over returns e with its gaps filled from other.
func (e entry) over(other entry) entry {
	if e.fault != 0 {
		other.traits &^= weak
	}
	return entry{
		concept: cmp.Or(e.concept, other.concept), traits: e.traits | other.traits, role: cmp.Or(e.role, other.role), fault: cmp.Or(e.fault, other.fault),
		choice: cmp.Or(e.choice, other.choice), unit: cmp.Or(e.unit, other.unit), dimension: cmp.Or(e.dimension, other.dimension),
	}
}
