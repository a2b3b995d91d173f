package instruction

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// id stands for a concept, or for the stem of a word that has none.
type id uint32

func hash(s string) id {
	h := uint32(2166136261)
	for i := range len(s) {
		h = (h ^ uint32(s[i])) * 16777619
	}
	return id(h)
}

// word is all that is known of one spelling. Readers cache it, so that the
// stemmer and the vocabulary are consulted once for each distinct word.
type word struct {
	id        id
	role      role
	form      form
	fault     fault
	dimension uint8
	marks     uint8 // bit n: it gives away language n
	traits    trait
	text      string // in lower case, unless it is a literal
	concept   string
	choice    *choice
	unit      *unit
	value     float64  // of a number
	parts     []id     // of a command: each of its beginnings, and each flag
	lemmas    []string // what it may be a form of
	phrases   []phrase // that start with it, longest first
	// forms is a Bloom filter of its lemmas, and seconds one of the second words of its phrases.
	forms, seconds uint64
	language       *language
	asNoun         *word // for a word such as "exception" or "consent", which may be an ordinary one
}

type phrase struct {
	key  string
	rest []string
}

func (w *word) is(t trait) bool { return w.traits&t != 0 }

// wordWeight is the size of a word. A stray Chinese character is half of one.
const wordWeight = 2

// weight is how much w says.
func (w *word) weight() int {
	if w.is(character) {
		return 1
	}
	return wordWeight
}

func (w *word) isEnglish() bool { return w.language == languages()[0] }

func (w *word) unspaced() bool { return w.language != nil && w.language.script == unicode.Han }

func (w *word) isVerb() bool { return w.role == link || w.role == content && w.is(verb) }

// sources returns the lexicons that a word of l is looked up in. Names of tools
// and borrowed words are English in every language.
func (v *Vocabulary) sources(l *language) []*lexicon {
	sources := []*lexicon{v.own, l.lexicon()}
	if en := languages()[0]; l != en && l.script == en.script {
		sources = append(sources, en.lexicon())
	}
	return sources
}

// newWord looks up a word that is spelt with letters.
func (v *Vocabulary) newWord(l *language, spelling string) *word {
	text := strings.ReplaceAll(strings.ToLower(spelling), "’", "'")
	if fold := l.lexicon().fold; len(fold) > 0 {
		text = strings.Map(func(r rune) rune { return folded(fold, r) }, text)
	}
	w := &word{text: text, language: l, lemmas: []string{text}}
	if r, _ := utf8.DecodeRuneInString(spelling); unicode.IsUpper(r) {
		w.traits |= capital
	}
	for i, other := range languages() {
		if other.script == l.script && other.givenAwayBy(text) {
			w.marks |= 1 << i
		}
	}
	found := false
	for _, x := range v.sources(l) {
		key, f := w.lemmaIn(x)
		if _, exact := x.entries[spelling]; exact && spelling != text {
			key, f = spelling, base
		}
		if key != "" && !found {
			found, w.form = true, f
			v.define(w, x, key)
		}
		w.addPhrases(x)
	}
	if !found {
		w.traits |= unknown
		w.concept = l.stem(text)
		w.id = hash(w.concept)
		w.guessForm()
	}
	for _, lemma := range w.lemmas {
		w.forms |= formBit(lemma)
	}
	if w.isVerb() && w.form == base && w.hasImperativeEnding() {
		w.traits |= commanding
	}
	if (w.role == however || w.role == consent) && w.is(work|verb) {
		plain := *w
		plain.role, plain.traits = content, w.traits&^departures
		if w.role == consent {
			plain.concept = l.stem(text)
			plain.id = hash(plain.concept)
		}
		w.asNoun = &plain
	}
	slices.SortStableFunc(w.phrases, func(a, b phrase) int { return len(b.rest) - len(a.rest) })
	return w
}

func formBit(lemma string) uint64 { return 1 << (hash(lemma) % 64) }

func folded(fold map[rune]rune, r rune) rune {
	if to, ok := fold[r]; ok {
		return to
	}
	return r
}

// lemmaIn returns the entry of x that w is a form of, and notes the candidates
// in w for the matching of phrases.
func (w *word) lemmaIn(x *lexicon) (key string, f form) {
	if _, ok := x.entries[w.text]; ok {
		key = w.text
	}
	exact := key != ""
	for _, e := range x.endings {
		stem, ok := strings.CutSuffix(w.text, e.strip)
		if !ok || len(stem) < 2 {
			continue
		}
		lemma := stem + e.add
		w.lemmas = append(w.lemmas, lemma)
		if exact && x.shared && e.form != finite && e.form != noun && x.meaning(w.text).concept == lemma {
			f = e.form // "logging" is listed for its sense, but is still a gerund
		}
		// "bed" is no form of "be", nor "ass" of "as".
		if known, ok := x.lookup(lemma); ok && !exact && len(lemma) > len(key) && (known.role <= consent || len(lemma) > 3) {
			key, f = lemma, e.form
		}
	}
	return key, f
}

func (w *word) addPhrases(x *lexicon) {
	for i, lemma := range w.lemmas {
		if slices.Contains(w.lemmas[:i], lemma) {
			continue
		}
		for _, key := range x.phrases[lemma] {
			rest := strings.Split(key, "_")[1:]
			w.phrases = append(w.phrases, phrase{key, rest})
			w.seconds |= formBit(rest[0])
		}
	}
}

func (w *word) hasImperativeEnding() bool {
	const shortestStem = 3 // bytes
	return slices.ContainsFunc(w.language.lexicon().imperatives, func(suffix string) bool {
		return len(w.text) >= len(suffix)+shortestStem && strings.HasSuffix(w.text, suffix)
	})
}

// guessForm reads the ending of a word that no vocabulary lists.
func (w *word) guessForm() {
	if w.hasImperativeEnding() {
		w.traits |= verb
		return
	}
	x := w.language.lexicon()
	longest := 0
	for _, e := range x.endings {
		if len(e.strip) > longest && strings.HasSuffix(w.text, e.strip) {
			longest, w.form = len(e.strip), e.form
		}
	}
	if w.form == finite && w.language.script == unicode.Cyrillic && longest >= len("ает") {
		w.traits |= verb // no noun ends so
	}
}

// define gives w the meaning of an entry, and of the English entries behind it.
func (v *Vocabulary) define(w *word, x *lexicon, key string) {
	en := languages()[0]
	shared := en.lexicon()
	e := x.meaning(key)
	if x == v.own {
		if e.choice > 0 {
			w.choice, e.choice = x.choices[e.choice-1], 0
		}
		if e.concept == "" {
			e.concept = key // it may be an English word as well
		}
	}
	w.concept = strings.TrimSuffix(key, "*")
	translated := x == shared || e.concept != ""
	const maxSteps = 4 // a user's synonyms may go round in a circle
	for step := 0; e.concept != "" && step < maxSteps; step++ {
		w.concept = e.concept
		parent := shared.meaning(e.concept)
		// That "test" can be a verb in English says nothing of its translations.
		if parent.traits&opposite == 0 && x != v.own {
			parent.traits &^= verb
		}
		if x == shared || step > 0 {
			parent.fault = 0
			parent.traits &^= weak | placing | adding
		}
		e.concept = ""
		e = e.over(parent)
	}
	w.role, w.fault, w.dimension = e.role, e.fault, e.dimension
	w.traits |= e.traits
	if e.choice > 0 && w.choice == nil {
		w.choice = shared.choices[e.choice-1]
	}
	if e.unit > 0 {
		w.unit = &shared.units[e.unit-1]
	}
	switch {
	case w.concept != "" && translated && strings.Trim(w.concept, "0123456789") == "":
		w.role = number
		w.value, _ = strconv.ParseFloat(w.concept, 64)
		w.id = hash(w.concept)
	case translated:
		w.id = hash(en.stem(w.concept))
	default:
		w.id = hash(w.language.stem(w.concept))
	}
}

// matches reports whether w is a form of one word of a phrase.
func (w *word) matches(part string) bool {
	return w.text == part || w.unspaced() && w.concept == part || slices.Contains(w.lemmas, part)
}
