package instruction

import (
	"slices"
	"strings"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
)

// Vague is an order that gives no way to tell whether it was followed.
type Vague struct {
	Span    source.Span // the sentence
	Words   string      // the ones that leave it open, as written
	Missing string      // what would make it checkable
	// Subject is what the order is about, if that is one of format, indent, lint,
	// test, error, name, document, performance, security, commit, reply or log.
	Subject string
	// Bare tells that the order names nothing but its subject, so that a concrete
	// order on that subject can stand in its place.
	Bare     bool
	Language string // en, fr, ru or zh
	Example  string // a checkable order of the same kind, in that language
}

// Concrete returns an order, in the language of v, to follow what a repository
// uses as its formatter, linter, tests or indentation. The answer is a command,
// or for indentation a description in English such as "2 spaces".
func (v Vague) Concrete(kind, answer string) string {
	i := slices.IndexFunc(languages(), func(l *language) bool { return l.code == v.Language })
	examples := languages()[max(i, 0)].lexicon().examples
	if kind == "indentation" {
		if kind = "tabs"; !strings.Contains(answer, "tab") {
			kind, answer = "spaces", strings.TrimFunc(answer, func(r rune) bool { return r < '0' || r > '9' })
		}
	}
	return strings.Replace(examples["fix "+kind], "{}", answer, 1)
}

// doubt is a vague order that the text after it may yet make concrete.
type doubt struct {
	Vague
	block int
	fault fault
	terms []id
	clear bool
}

var faults = [...]struct{ example, missing string }{
	quality:  {"quality", "a property that can be checked"},
	virtue:   {"quality", "a property that can be checked"},
	manner:   {"manner", "how it is to be done"},
	practice: {"practice", "which standard or which rules"},
	attitude: {"attitude", "an action to take"},
	hedge:    {"hedge", "when it applies"},
	degree:   {"degree", "a number or a limit"},
}

// weigh notes a sentence that is vague by itself, and lets a concrete one
// clear the doubt about the sentence before it.
func (r *reader) weigh(tokens []token, clauses []clause, site sentenceSite) {
	suspect := slices.ContainsFunc(tokens, func(t token) bool { return t.fault != 0 || t.is(judging|heeding|airy) })
	if suspect && sizeOf(tokens) <= maxVagueSentence && !givesMeasure(tokens) && !r.linksOut(site) {
		if open := vagueWord(clauses, site.frame); open != nil {
			r.doubts = append(r.doubts, r.newDoubt(open, tokens, site))
			return
		}
	}
	if n := len(r.doubts); n > 0 {
		d := &r.doubts[n-1]
		adjoins := d.block == site.block && strings.TrimLeft(r.text[d.Span.End:max(d.Span.End, site.span.Start)], " \t\r\n>|") == ""
		d.clear = d.clear || adjoins && len(clauses) > 0 && d.explainedBy(tokens, &clauses[0])
	}
}

// linksOut reports whether a sentence has a link, behind which its details may be.
func (r *reader) linksOut(site sentenceSite) bool {
	return slices.ContainsFunc(r.blocks[site.block].Inlines, func(run markdown.Inline) bool {
		return run.Kind == markdown.Destination && site.span.Contains(run.Span.Start)
	})
}

func (r *reader) newDoubt(open *token, tokens []token, site sentenceSite) doubt {
	d := doubt{block: site.block, fault: open.fault}
	d.Span, d.Missing, d.Bare = site.span, faults[open.fault].missing, true
	d.Words = strings.Join(strings.Fields(r.text[open.start:open.end]), " ")
	for _, t := range tokens {
		if !t.role.isThing() {
			continue
		}
		empty := t.is(generic) || t.zone == action && t.is(emptyVerb)
		if subject := subjectOf(t.concept); subject != "" && (d.Subject == "" || d.Subject == subject) {
			d.Subject = subject
		} else if t.fault == 0 && !empty {
			d.Bare = false
		}
		if !empty {
			d.terms = append(d.terms, t.id)
		}
	}
	language := languages()[r.latin]
	if i := slices.IndexFunc(tokens, func(t token) bool { return t.language != nil && t.language.script != language.script }); i >= 0 {
		language = tokens[i].language
	}
	examples := language.lexicon().examples
	d.Language, d.Example = language.code, examples[faults[open.fault].example]
	if example := examples[d.Subject]; example != "" && open.fault != hedge {
		d.Example = example
	}
	return d
}

func subjectOf(concept string) string {
	switch concept {
	case "format", "indent", "lint", "test", "error", "name", "document", "performance", "security", "commit", "reply", "log":
		return concept
	case "comment", "docstring":
		return "document"
	case "commit_message":
		return "commit"
	case "optimize":
		return "performance"
	}
	return ""
}

// explainedBy reports whether the next sentence, whose first clause is c, spells
// out a vague one, rather than moving on to another rule.
func (d *doubt) explainedBy(tokens []token, c *clause) bool {
	has := func(ok func(token) bool) bool { return slices.ContainsFunc(tokens, ok) }
	opening := tokens[:min(len(tokens), 2)]
	switch {
	case slices.ContainsFunc(opening, withRole(meaning, suchAs)): // "That means …"
		return true
	case d.Subject == "format" && has(func(t token) bool {
		return t.concept == "indent" || t.choice != nil && strings.HasSuffix(t.choice.name, "formatter")
	}):
		return true
	case givesMeasure(tokens) && has(func(t token) bool { return t.role.isLimit() }) && (d.fault == degree || d.fault == quality):
		return true
	case !c.isOrder():
		return false
	case d.fault == degree && givesMeasure(tokens):
		return !c.mentions("space")
	case !c.saysWhere() && has(func(t token) bool { return t.role <= consent && !t.is(character) && slices.Contains(d.terms, t.id) }):
		return true
	case d.fault == attitude && len(d.terms) > 1 && (c.has(later) || c.force.negative() || c.has(condition)):
		return true // "Be careful with X. Before changing it, …"
	case c.is(referring) && (c.force.negative() || c.isQualified()):
		return true // "Keep them small. Split them when …"
	}
	return sizeOf(tokens) >= minExplanation
}

// minExplanation is the size from which any order is taken to explain the one before it.
const minExplanation = 6 * wordWeight

// givesMeasure reports whether tokens hold a number with a unit or a limit.
func givesMeasure(tokens []token) bool {
	for i, t := range tokens {
		if t.role == number && (i+1 < len(tokens) && (tokens[i+1].unit != nil || tokens[i+1].role == filler) || i > 0 && tokens[i-1].role.isLimit()) {
			return true
		}
	}
	return false
}

// saysWhere reports whether c only tells where something is kept.
func (c *clause) saysWhere() bool {
	places := c.verb == nil || c.verb.is(placing) || !c.is(forced) && c.verb.unspaced()
	return places && c.holds(func(t *token) bool { return t.is(pathLike) && t.zone <= place })
}

// settleDoubts keeps the doubts that no sub-item, list or code block clears.
func (r *reader) settleDoubts(body *markdown.Body) {
	for i, d := range r.doubts {
		if d.clear {
			continue
		}
		b := &body.Blocks[d.block]
		if next := d.block + 1; next < len(body.Blocks) && b.Kind == markdown.Paragraph {
			n := &body.Blocks[next]
			text := strings.TrimRight(b.Span.In(body.Text), "*_ ")
			introduces := strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
			nested := b.Opens && n.Parent == d.block
			follows := !b.Opens && d.Span.End == b.Span.End && (n.Kind == markdown.Code || introduces)
			if (nested || follows || introduces) && !r.allVague(body, next, b.Depth, r.doubts[i+1:]) {
				continue
			}
		}
		r.vague = append(r.vague, d.Vague)
	}
}

// allVague reports whether every block from first on that lies deeper than depth is in doubt.
func (r *reader) allVague(body *markdown.Body, first, depth int, doubts []doubt) bool {
	for i := first; i < len(body.Blocks) && (i == first || body.Blocks[i].Depth > depth); i++ {
		for len(doubts) > 0 && doubts[0].block < i {
			doubts = doubts[1:]
		}
		if len(doubts) == 0 || doubts[0].block != i {
			return false
		}
	}
	return true
}
