package instruction

import (
	"embed"
	"slices"
	"strings"
	"sync"
	"unicode"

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
