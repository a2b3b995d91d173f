package memory

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"qwenmd-ls/internal/display"
	"qwenmd-ls/internal/instruction"
	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/source"
)

// Match is a memory, or some of its entries.
type Match struct {
	*Topic
	Parts []source.Span // whole lines; nil for the whole file
	query *query
}

// Text returns the words that matched.
func (m Match) Text() string {
	if m.Parts == nil {
		return m.Topic.Text()
	}
	var text strings.Builder
	for _, part := range m.Parts {
		text.WriteString(part.In(m.File.Text))
	}
	return js.Trim(text.String())
}

// Line returns the line on which the match starts.
func (m Match) Line() int {
	if m.Parts == nil {
		return m.File.Line(m.Body.Start)
	}
	return m.File.Line(m.Parts[0].Start)
}

// query is a description of memories.
type query struct {
	phrase string
	terms  []string
}

// fillers describe a memory rather than quote it, as in "the old note about X".
const fillers = "old outdated obsolete stale previous former note memory memories entry thing stuff about regarding " +
	"ancien ancienne vieux souvenir sujet"

func newQuery(text string) *query {
	q := &query{phrase: strings.ToLower(js.Collapse(text))}
	q.terms = instruction.Terms(strings.NewReplacer("关于", " ", "的记忆", " ", "旧的", " ").Replace(text))
	return q
}

// loosened returns q without its fillers, or nil if that changes nothing.
func (q *query) loosened() *query {
	skipped := instruction.Terms(fillers)
	terms := slices.DeleteFunc(slices.Clone(q.terms), func(term string) bool { return slices.Contains(skipped, term) })
	if len(terms) == len(q.terms) {
		return nil
	}
	return &query{q.phrase, terms}
}

// share returns how much of the query text has, from 0 to 1.
func (q *query) share(text string) float64 {
	// A phrase such as "the" or "." describes nothing.
	telling := len(q.terms) > 0 || strings.ContainsFunc(q.phrase, func(r rune) bool { return r > unicode.MaxLatin1 && !unicode.IsPunct(r) })
	if telling && hasPhrase(strings.ToLower(js.Collapse(text)), q.phrase) {
		return 1
	}
	terms, found := instruction.Terms(text), 0
	for _, term := range q.terms {
		if slices.Contains(terms, term) {
			found++
		}
	}
	// Terms leave out "never", and one who names a rule does not mean its opposite.
	if found == len(q.terms) && found > 0 && instruction.Conflict(q.phrase, text) {
		return 0.5
	}
	return float64(found) / float64(max(1, len(q.terms)))
}

// hasPhrase finds whole words only: "npm" is not in "pnpm", nor "80" in "8080".
func hasPhrase(text, phrase string) bool {
	inWord := func(r rune, _ int) bool {
		return unicode.IsDigit(r) || unicode.IsLetter(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
	}
	for from := 0; ; from++ {
		i := strings.Index(text[from:], phrase)
		if i < 0 {
			return false
		}
		from += i
		glued := inWord(utf8.DecodeLastRuneInString(text[:from])) && inWord(utf8.DecodeRuneInString(phrase)) ||
			inWord(utf8.DecodeRuneInString(text[from+len(phrase):])) && inWord(utf8.DecodeLastRuneInString(phrase))
		if !glued {
			return true
		}
	}
}

// Search returns the saved memories in tiers that have every word of text. If
// there are none, near holds those that have at least half.
func (st *Store) Search(text string, tiers ...Tier) (matches, near []Match, err error) {
	if err := checkText(text); err != nil {
		return nil, nil, err
	}
	for q := newQuery(text); q != nil && matches == nil; q = q.loosened() {
		near = nil
		for _, t := range tiers {
			if err := st.saved().Err(t); err != nil {
				return nil, nil, err
			}
			for _, topic := range st.saved().Topics(t) {
				switch share := q.share(topic.heading() + "\n" + topic.Text()); {
				case share == 1 || q.phrase == strings.ToLower(topic.Rel):
					if m, ok := q.narrow(topic); ok {
						matches = append(matches, m)
						continue
					}
					fallthrough
				case share >= 0.5:
					near = append(near, Match{Topic: topic})
				}
			}
		}
	}
	if matches != nil {
		near = nil
	}
	return matches, near, nil
}

// heading returns what the header says of a topic. A missing name is its type.
func (t *Topic) heading() string {
	if t.Name == t.Type {
		return t.Description
	}
	return t.Name + "\n" + t.Description
}

// narrow picks the entries of a topic that the query describes. Words that are
// scattered over several entries describe none.
func (q *query) narrow(topic *Topic) (Match, bool) {
	m := Match{Topic: topic, query: q}
	entries := entriesOf(topic.File.Text, topic.Body)
	for _, e := range entries {
		if q.share(e.whole.In(topic.File.Text)) == 1 {
			lines := topic.File.WholeLines(e.whole)
			lines.Start = max(lines.Start, topic.Body.Start) // a body may start on the header's last line
			m.Parts = append(m.Parts, lines)
		}
	}
	if len(m.Parts) == len(entries) {
		m.Parts = nil
		return m, true
	}
	return m, m.Parts != nil || len(entries) == 1 || q.phrase == strings.ToLower(topic.Rel) || q.share(topic.heading()) == 1
}

// Forget plans removing matches, and keeping a copy.
func (st *Store) Forget(matches []Match) (Plan, error) {
	plan := Plan{Message: "Forgot " + display.Count(len(matches), "memory") + "; `qwenmd-ls memory restore` undoes it."}
	for _, m := range matches {
		plan.Change = append(plan.Change, m.removal())
	}
	err := st.saved().complete(&plan, "forget")
	return plan, err
}

func (m Match) removal() source.Op {
	if m.Parts == nil {
		return source.Remove(m.File)
	}
	op := source.Modify(m.File)
	op.ModTime = m.ModTime
	for _, part := range m.Parts {
		op.Edits = append(op.Edits, source.Edit{Span: part})
	}
	// The index repeats the header, so that may not go on saying it.
	after, _ := op.After()
	rest := summary(parseTopic(m.Tier, m.Rel, source.NewFile(m.Path, after)).Text())
	h, _ := ParseHeader(m.File.Text)
	for key, value := range map[string]string{"name": titleOf(rest), "description": rest} {
		span, ok := h.Field(key)
		if old := span.In(m.File.Text); ok && (m.query.share(old) == 1 || old != "" && strings.HasPrefix(summary(m.Text()), old[:min(len(old), maxSlugBytes)])) {
			op.Edits = append(op.Edits, source.Edit{Span: span, Text: value})
		}
	}
	return op
}

// Whole returns the matches for the memories at paths.
func (st *Store) Whole(paths []string) (matches []Match, err error) {
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		topic, err := st.Topic(filepath.Clean(path))
		if err != nil {
			return nil, err
		}
		matches = append(matches, Match{Topic: topic})
	}
	return matches, nil
}

// All returns a match for every saved memory in tiers.
func (st *Store) All(tiers ...Tier) (matches []Match) {
	for _, t := range tiers {
		for _, topic := range st.saved().Topics(t) {
			matches = append(matches, Match{Topic: topic})
		}
	}
	return matches
}
