package instruction

import (
	"slices"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
)

// class is the kind of thing that a claim says.
type class uint8

const (
	doing    class = iota // do X, or do not
	asking                // ask before X, or do not ask
	choosing              // for X, take one value of a known set
	counting              // X is so many
	naming                // X is this literal
	ordering              // X comes before Y
	stating               // a whole sentence, for finding repeats
)

// claim is one thing that a clause says, in a form that can be compared.
type claim struct {
	class class
	force force
	mood  mood
	block *markdown.Block
	span  [2]int32 // of the sentence
	frame *frame
	terms []term

	slot  id    // what is given a value: a choice, a unit, a kind of literal; or a sentence's fingerprint
	value id    // the value chosen; or the role that ties a named one to its setting
	word  *word // where the value came from
	bound bound
	// spelling is a named value in the form that sameLiteral compares.
	spelling string
}

func (c *claim) is(m mood) bool { return c.mood&m != 0 }

func (c *claim) sentence() source.Span {
	return source.Span{Start: int(c.span[0]), End: int(c.span[1])}
}

// claimAll adds the claims of a sentence.
func (r *reader) claimAll(clauses []clause, site sentenceSite) {
	if len(clauses) == 0 {
		return
	}
	from := len(r.claims)
	base := claim{frame: site.frame, block: &r.blocks[site.block], span: [2]int32{int32(site.span.Start), int32(site.span.End)}}
	ordersOnly, skipping := site.data || site.frame.kind&chronicle != 0, false
	// "Never use X, but tests may" has an exception that its first clause does not show.
	departs := site.frame.kind&exceptional != 0 || slices.ContainsFunc(clauses, func(c clause) bool { return c.joint == but && c.force == permits })
	if c := &clauses[0]; c.is(copular) && c.tokens[0].concept != "exception" && c.mentions("exception") && c.size() <= 3*wordWeight {
		r.makeRoomForException()
	}
	for i := range understood(clauses) {
		c := &clauses[i]
		if !c.is(continued) {
			// "It must be pure: no calls" says nothing of calls at large.
			elliptic := i > 0 && c.is(nominal) && !c.hasRole(consent) && (c.joint == pause || c.joint == colon || skipping || clauses[0].describes())
			skipping = elliptic || c.leansOnContext() || ordersOnly && (!c.isOrder() || c.describes() || c.is(nominal))
			ordersOnly = ordersOnly || skipping
		}
		if skipping || c.is(reported) {
			continue
		}
		base.force, base.mood = c.force, c.mood
		if base.frame = site.frame; c.describes() {
			base.mood &^= forced // "is not" orders nothing
			base.frame = site.frame.strictly()
		}
		if departs = departs || c.is(departing) || c.holdsElsewhere(); departs {
			base.mood |= departing
		}
		r.claimClause(base, clauses, i)
	}
	markTwoVersions(r.claims[from:])
	r.claimSentence(base, clauses, site)
}

func (r *reader) claimClause(base claim, clauses []clause, i int) {
	c := &clauses[i]
	if r.claimConsent(base, clauses, i) {
		return
	}
	r.claimSequence(base, clauses, i)
	if c.is(optional) {
		return
	}
	if !r.claimAmount(base, c, len(clauses) == 1) {
		r.claimDeed(base, c)
	} else if c.verb != nil && c.verb.role != link && !c.verb.is(opposite|measure) && !c.force.negative() {
		r.claimDeed(base, c.withoutAmount())
	}
	r.claimChoice(base, c)
	r.claimValue(base, c)
}

// maxPlainSentence is the size of the longest sentence whose every clause is
// trusted. In longer ones the later clauses lean on the earlier in ways that are not read.
const maxPlainSentence = 18 * wordWeight

// understood returns how many clauses of a sentence can be taken by themselves.
func understood(clauses []clause) int {
	size := 0
	for i := range clauses {
		size += clauses[i].size()
	}
	for i := 1; i < len(clauses); i++ {
		c := &clauses[i]
		explains := (c.joint == colon || c.joint == pause) && c.is(referring) // "Never X: it breaks Y"
		if explains || size > maxPlainSentence && !c.is(continued) {
			return i
		}
	}
	return len(clauses)
}

// leansOnContext reports whether c is about something named elsewhere: "It runs …", "Returns …", "Or use …".
func (c *clause) leansOnContext() bool {
	first := c.tokens[0]
	switch {
	case first.role == pronoun && !first.is(numeral), first.word == &demonstrative, first.text == "it's", first.text == "that's":
		return !c.hasRole(forbidden) && !c.mentions("is_fine_to") // "It is forbidden to …" stands by itself
	case first.zone == action && first.form == finite && first.isEnglish():
		return first.concept != "use" && first.concept != "need" && !first.is(settingVerb)
	}
	return first.text == "does" || first.text == "doesn't" || first.text == "there" && !c.is(modal)
}

// holdsElsewhere reports whether c is for cases that another sentence defines: "for other changes", "in these formats".
func (c *clause) holdsElsewhere() bool {
	return c.holds(func(t *token) bool {
		return (t.concept == "other" || t.word == &demonstrative) && (t.zone == place || t.zone == subject || t.zone == condition)
	})
}

// makeRoomForException marks the sentence before "Pages are the one exception."
func (r *reader) makeRoomForException() {
	for i := len(r.claims) - 1; i >= 0 && r.claims[i].span == r.claims[len(r.claims)-1].span; i-- {
		r.claims[i].mood |= departing
	}
}

// markTwoVersions notes a sentence that gives one thing two versions: it tells
// two cases apart in a way that was not understood.
func markTwoVersions(claims []claim) {
	for i := range claims {
		for j := range i {
			if a, b := &claims[i], &claims[j]; a.bound.version && a.slot == b.slot && a.bound != b.bound {
				a.mood, b.mood = a.mood|departing, b.mood|departing
			}
		}
	}
}

// add completes a claim whose terms are r.terms[from:].
func (r *reader) add(c claim, from int) {
	c.terms = r.terms[from:len(r.terms):len(r.terms)]
	r.claims, r.filters = append(r.claims, c), append(r.filters, r.filterOf(&c))
}

// reserve returns where the terms of a new claim start. Terms are cut from
// blocks that the claims keep, so they are never moved.
func (r *reader) reserve() int {
	const usualClaim, block = 24, 160 // in terms
	if cap(r.terms)-len(r.terms) < usualClaim {
		r.terms = make([]term, 0, block)
	}
	return len(r.terms)
}

// collect appends the terms of c that keep accepts.
func (r *reader) collect(c *clause, keep func(*token) bool) {
	for i := range c.tokens {
		t := &c.tokens[i]
		switch {
		case t.zone.isRemark() && t.zone != aside:
		case t.zone.isSubordinate() && (t.role == not || t.role == never || t.role != content && t.is(opposite)):
			r.terms = append(r.terms, term{id: negation, zone: t.zone})
		case t.role.isThing() || t.role == consent:
			if keep(t) {
				r.terms = append(r.terms, termOf(*t))
			}
		case (t.role == atMost || t.role == atLeast || t.role == over) && t.text != "" && keep(t):
			r.terms = append(r.terms, termOf(*t))
		}
	}
}

func (r *reader) imply(ids ...id) {
	for _, part := range ids {
		r.terms = append(r.terms, term{id: part, kind: isImplied})
	}
}
