package instruction

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Vocabulary is the built-in vocabulary together with a user's own terms.
type Vocabulary struct {
	own     *lexicon
	longest int // the most characters in one of the user's Chinese terms

	mu   sync.Mutex
	idle []*reader // kept for the words that they have looked up
}

// Builtin returns the vocabulary without any terms of a user's.
var Builtin = sync.OnceValue(func() *Vocabulary { return NewVocabulary(nil, nil, nil) })

// NewVocabulary adds a user's terms to the built-in ones: sets of synonyms,
// sets of values that exclude each other, and vague phrases. Analyses are
// cached by vocabulary, so keep the result for as long as the terms stand.
func NewVocabulary(synonyms, exclusive [][]string, vague []string) *Vocabulary {
	v := &Vocabulary{own: newLexicon(0, 0)}
	key := func(term string) string {
		if r, _ := utf8.DecodeRuneInString(term); unicode.Is(unicode.Han, r) {
			v.longest = max(v.longest, min(utf8.RuneCountInString(term), 32))
		}
		return strings.Join(strings.FieldsFunc(strings.ToLower(term), func(r rune) bool { return r == '-' || unicode.IsSpace(r) }), "_")
	}
	concepts := map[string]string{}
	for _, set := range synonyms {
		for _, term := range set {
			concepts[key(term)] = key(set[0])
			v.own.add(key(term), entry{concept: key(set[0])})
		}
	}
	for _, set := range exclusive[:min(len(exclusive), MaxExclusiveSets)] {
		name := strings.Join(set, ", ")
		v.own.choices = append(v.own.choices, &choice{id: hash("own " + name), kind: toolChoice})
		e := entry{choice: uint8(len(v.own.choices))}
		for _, term := range set {
			v.own.add(key(term), e)
			for synonym, concept := range concepts {
				if concept == concepts[key(term)] {
					v.own.add(synonym, e)
				}
			}
		}
	}
	for _, term := range vague {
		v.own.add(key(term), entry{fault: attitude})
	}
	delete(v.own.entries, "")
	if len(v.own.entries) > 0 {
		v.own.endings = languages()[0].lexicon().endings
	}
	return v
}

// MaxExclusiveSets is how many of a user's exclusive sets are used.
const MaxExclusiveSets = 255

// maxCachedWords bounds the memory that an idle reader holds on to.
const maxCachedWords = 10_000

// reader returns a reader for one goroutine. Give it back with release.
func (v *Vocabulary) reader() *reader {
	v.mu.Lock()
	defer v.mu.Unlock()
	if n := len(v.idle); n > 0 {
		r := v.idle[n-1]
		v.idle = v.idle[:n-1]
		return r
	}
	return &reader{lexer: newLexer(v)}
}

func (v *Vocabulary) release(r *reader) {
	if r.cached > maxCachedWords {
		return
	}
	r.text, r.blocks = "", nil
	v.mu.Lock()
	defer v.mu.Unlock()
	v.idle = append(v.idle, r)
}
