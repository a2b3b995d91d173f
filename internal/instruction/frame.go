package instruction

import (
	"slices"
	"strings"
)

// frame is what a sentence inherits from the headings, lead-in lines, labels
// and table columns around it. It is immutable.
type frame struct {
	terms    []term
	near     int   // terms[near:] come from the innermost heading and what follows it
	verb     *word // of a lead-in such as "Never commit:"
	force    force
	forced   bool
	bounds   bool  // its numbers are upper limits
	kind     trait // the traits that headings have: rulesHeading and the like
	language int
}

// maxFrameTerms keeps a frame small under any depth of headings and lists.
const maxFrameTerms = 24

const (
	headingKinds = rulesHeading | describingHeading | historyHeading | sampleHeading | exceptional
	departures   = overriding | speaksLocally
	// chronicle marks a changelog, in which statements are history but orders still hold.
	chronicle = topic
)

func (f *frame) equal(other *frame) bool {
	return f == other || f.near == other.near && f.force == other.force && f.forced == other.forced &&
		f.kind == other.kind && f.language == other.language && slices.Equal(f.terms, other.terms)
}

func sameHeadings(a, b *frame) bool {
	return slices.Equal(a.terms[:min(len(a.terms), a.near+1)], b.terms[:min(len(b.terms), b.near+1)])
}

// isNarrow reports whether anything in f limits where its rules hold.
func (f *frame) isNarrow() bool {
	return slices.ContainsFunc(f.terms, func(t term) bool { return t.zone != theme })
}

func (f *frame) setAside() bool { return f.kind&(historyHeading|sampleHeading) != 0 }

// opener is the kind of text that opens a frame.
type opener uint8

const (
	byTitle opener = iota // the one top heading of a document, which names the project
	byHeading
	byLeadIn
	byItem // a list item that ends in a colon
	byLabel
)

// enter returns the frame inside a heading, lead-in or label made of tokens.
func (f *frame) enter(tokens []token, by opener) *frame {
	inner := *f
	inner.terms = slices.Clone(f.terms[max(0, len(f.terms)-maxFrameTerms):])
	inner.near = max(0, f.near-len(f.terms)+len(inner.terms))
	if by <= byHeading {
		inner.near = len(inner.terms)
	}
	tokens = tokens[:min(len(tokens), maxFrameTerms)]
	for i := range tokens {
		if tokens[i].zone != aside {
			tokens[i].zone = object
		}
	}
	c := readClause(tokens, stop)
	stance := c // "In particular, never run:"
	if i := slices.IndexFunc(tokens, func(t token) bool { return t.role == comma }); i >= 0 && i+1 < len(tokens) && (by == byLeadIn || by == byItem) {
		stance = readClause(slices.Clone(tokens[i+1:]), stop)
	}
	sentence := by >= byLeadIn && c.verb != nil && (c.has(object) || c.has(subject) || c.is(forced))
	named := by != byTitle || slices.ContainsFunc(tokens, func(t token) bool { return t.is(entity) })
	// In "auth service" the first word names one service, although it could be a topic.
	instance, notes := by == byItem && len(tokens) > 0 && len(tokens) <= 3 && !c.is(forced) && !tokens[0].is(signal|rulesHeading), false
	if tail := len(tokens) - 1; !sentence && tail >= 0 {
		instance = instance || tokens[tail].is(entity) && (tail > 0 || by >= byLeadIn) || tail > 0 && tokens[tail].is(kindOf) && tokens[tail-1].role == content
		notes = tokens[tail].is(miscellany)
	}
	specific, mixed := 0, false
	var kind trait
	for _, t := range tokens {
		inner.kind |= t.traits & departures
		mixed = mixed || t.role == and || t.role == or
		switch {
		case t.role == suchAs && t.concept == "example" || t.concept == "e.g" && len(tokens) == 1:
			kind |= sampleHeading
		case t.role == past:
			kind |= historyHeading
		case t.role == however || t.role == unless:
			kind |= exceptional
		case t.role == link && t.is(opposite), t.zone.isSubordinate() && t.role.isForce():
			inner.terms = append(inner.terms, term{id: negation, zone: scope})
		}
		if !t.role.isThing() && (t.role != link || !instance) || t.zone.isRemark() && t.zone != aside || t.is(signal) && !t.is(rulesHeading) {
			continue
		}
		if !sentence || t.is(sampleHeading) {
			kind |= t.traits & (headingKinds | banningHeading)
			if t.is(historyHeading) && t.is(topic) {
				kind = kind&^historyHeading | chronicle
			}
		}
		if t.is(generic|rulesHeading) || t.concept == "following" || t.concept == "follow" {
			continue
		}
		item := termOf(t)
		if instance && t.concept == "dependency" {
			item.id ^= negation // "Libraries:" are a kind of project here, not what it depends on
		}
		switch {
		case t.zone.isSubordinate():
		case t.role == number && by <= byHeading && (t.start == tokens[0].start || !named):
			continue // "2. Testing"
		case t.zone == action && sentence && !instance:
			continue
		case t.dimension != 0 && !t.is(topic), instance, t.zone == place && !sentence, named && !notes && !t.is(topic|describingHeading|banningHeading|emptyVerb) && t.fault == 0 && !(sentence && t.zone.isCore()):
			item.zone = scope
		default:
			item.zone = theme
		}
		if item.zone == scope && by == byHeading && !instance && t.dimension == 0 && t.namesActivity() {
			item.kind |= isLoose
		}
		if item.zone == scope && t.zone.isCore() {
			specific++
		}
		inner.terms = append(inner.terms, item)
	}
	if by == byTitle {
		kind &= historyHeading
	}
	if kind&rulesHeading != 0 {
		inner.kind &^= describingHeading
	} else if by == byLeadIn || by == byItem {
		inner.kind &^= rulesHeading
	}
	inner.kind |= kind &^ banningHeading
	switch {
	case by == byHeading && (mixed || c.has(subject) && c.has(object) || len(tokens) > 6) || by == byTitle:
	case stance.is(forced) && !c.is(forced):
		inner.force, inner.forced = stance.force, true
	case c.is(forced) && (sentence || by >= byLeadIn || !c.has(object) || c.verb == nil && !c.is(nominal) || specific == 0 && (c.verb == nil || c.verb.role == link)):
		inner.force, inner.forced = c.force, true
	case kind&banningHeading != 0:
		inner.force, inner.forced = bans, true
	case len(tokens) == 1 && (tokens[0].role == always || tokens[0].role == link):
		inner.force, inner.forced = demands, true
	}
	if by >= byLeadIn && c.verb != nil && (sentence || c.verb.role == link || c.verb.is(opposite)) && c.isOrder() {
		inner.verb = c.verb
	}
	return &inner
}

// namesActivity reports whether a word is an activity or a quality rather than a thing.
func (w *word) namesActivity() bool {
	return w.role == content && w.language != nil && (w.is(verb) && w.form != finite || slices.ContainsFunc(w.language.lexicon().abstract, func(s string) bool { return strings.HasSuffix(w.text, s) }))
}

// inherit gives the force and verb of the frame to the clauses that lack their own.
func (f *frame) inherit(clauses []clause) {
	for i := range clauses {
		c := &clauses[i]
		if i > 0 && !c.is(continued) && c.joint != or {
			return
		}
		if c.is(forced) {
			if f.force.negative() && c.is(continued) && !clauses[0].is(forced) {
				c.mood |= optional // "Don't: use var instead of const"
			}
			continue
		}
		if f.forced {
			c.force, c.mood = f.force, c.mood|inherited
			if f.force.negative() {
				if c.mood &^= optional; c.has(subject) && !c.is(labelled) {
					c.mood |= optional // a statement under a ban explains it
				}
			}
		}
		if f.verb != nil && c.isFragment() && !c.is(guessed) {
			c.verb, c.mood = f.verb, c.mood|inherited
			c.tokens = append(c.tokens, token{word: f.verb, zone: action})
		}
	}
}
