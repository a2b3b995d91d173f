package memory

import (
	"cmp"
	"slices"
	"strings"

	"qwenmd-ls/internal/instruction"
	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/source"
)

// maxRivals is how many topics with its first fact a topic is tried against. It
// keeps the time linear when a line such as "See the wiki" is in them all.
const maxRivals = 20

// merge folds one topic into another.
type merge struct {
	kept, dropped *Topic
	text          string // of kept, afterwards
}

// merges finds the topics whose every fact another topic states. Pinned topics
// are kept first, then the fuller, then the earlier in topics.
func merges(v *instruction.Vocabulary, topics []*Topic) (all []merge) {
	type candidate struct {
		*Topic
		facts []uint64
		text  string
	}
	candidates := make([]*candidate, len(topics))
	for i, topic := range topics {
		candidates[i] = &candidate{Topic: topic, text: topic.File.Text}
		for _, fact := range topic.facts() {
			candidates[i].facts = append(candidates[i].facts, v.NewFact(fact).Key())
		}
	}
	rank := map[bool]int{true: -1}
	slices.SortStableFunc(candidates, func(a, b *candidate) int {
		return cmp.Or(rank[a.Pinned()]-rank[b.Pinned()], len(b.facts)-len(a.facts), b.Body.Len()-a.Body.Len())
	})
	kept := map[uint64][]*candidate{} // by each of their facts
	for _, c := range candidates {
		rivals := kept[c.facts[0]]
		merged := !c.Pinned() && slices.ContainsFunc(rivals[:min(len(rivals), maxRivals)], func(k *candidate) bool {
			if slices.ContainsFunc(c.facts, func(fact uint64) bool { return fact == 0 || !slices.Contains(kept[fact], k) }) {
				return false
			}
			text, ok := absorb(parseTopic(k.Tier, k.Rel, source.NewFile(k.Path, k.text)), c.Topic)
			if !ok || k.Pinned() && text != k.text {
				return false
			}
			k.text, all = text, append(all, merge{k.Topic, c.Topic, text})
			return true
		})
		if !merged {
			for _, fact := range c.facts {
				kept[fact] = append(kept[fact], c)
			}
		}
	}
	return all
}

// absorb returns the text of kept with what only dropped has: its reasons, and a
// description that says more. Headings can set what a fact is about, so topics
// with different ones stay apart.
func absorb(kept, dropped *Topic) (string, bool) {
	f, text := kept.File, dropped.File.Text
	have := js.Collapse(f.Text)
	var edits []source.Edit
	at := dropped.Body.Start
	for _, e := range entriesOf(text, dropped.Body) {
		if !strings.Contains(have, js.Collapse(text[at:e.whole.Start])) {
			return "", false
		}
		at = e.whole.End
		if reasons := js.Trim(text[e.fact.End:e.whole.End]); !strings.Contains(have, js.Collapse(reasons)) {
			if len(entriesOf(f.Text, kept.Body)) > 1 { // at the end they would explain another fact
				return "", false
			}
			added := strings.ReplaceAll("\n\n"+strings.ReplaceAll(reasons, "\r\n", "\n"), "\n", f.LineEnd())
			edits = append(edits, source.Edit{Span: source.Span{Start: kept.Body.End, End: kept.Body.End}, Text: added})
		}
	}
	if !strings.Contains(have, js.Collapse(text[at:dropped.Body.End])) {
		return "", false
	}
	if dropped.describesMoreThan(f.Text + "\n" + dropped.Text()) {
		h, _ := ParseHeader(f.Text)
		span, ok := h.Field("description")
		if !ok {
			return "", false
		}
		edits = append(edits, source.Edit{Span: span, Text: strings.TrimPrefix(strings.TrimRight(kept.Description, ".")+"; ", "; ") + dropped.Description})
	}
	merged, err := source.ApplyEdits(f.Text, edits)
	return merged, err == nil
}
