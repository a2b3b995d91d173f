package instruction

import (
	"slices"
	"strings"
)

// vagueWord returns the word that leaves a sentence's order open, or nil if the
// sentence is no order or any part of it can be checked.
func vagueWord(clauses []clause, f *frame) *token {
	var open *token
	ordered := false
	// A tool's name does not make "Angular best practices" a list.
	unlisted := slices.ContainsFunc(clauses, func(c clause) bool {
		return slices.ContainsFunc(c.tokens, func(t token) bool { return t.fault == practice })
	})
	for i := range clauses {
		c := &clauses[i]
		if c.is(reported) {
			return nil
		}
		if i > 0 && (c.joint == colon || c.joint == pause) && c.is(referring) && !c.isOrder() {
			break // a reason
		}
		w, size, anchored := c.openness(unlisted)
		switch {
		case anchored && w != nil, c.spellsOut():
			return nil
		case w != nil:
			if ordered = ordered || c.commands(f, clauses); open == nil {
				open = w
			}
		case size > 0 || anchored || c.verb != nil && !c.verb.is(emptyVerb) && c.verb.role != link:
			if !c.is(continued) && (i+1 == len(clauses) || !clauses[i+1].is(continued)) || anchored || size > 2 {
				return nil
			}
			fallthrough
		default:
			ordered = ordered || c.commands(f, clauses)
			if c.has(object) && c.verb != nil && !c.is(continued) && c.isOrder() && (i > 0 && c.joint != and && c.joint != comma || i+1 < len(clauses) && clauses[i+1].joint == pause) {
				return nil
			}
		}
	}
	if !ordered {
		return nil
	}
	return open
}

// commands reports whether c tells the reader what to do, rather than describing.
func (c *clause) commands(f *frame, all []clause) bool {
	modal, reports := false, false
	for _, t := range c.tokens {
		if t.zone <= means {
			modal = modal || t.role == must || t.role == prefer || t.role == required || t.role == avoid || t.role == never
			reports = reports || t.role == completed
		}
	}
	switch {
	case c.force == permits || c.force == waives:
		return false
	case modal:
		return true
	case reports || f.kind&(describingHeading|chronicle) != 0:
		return false
	case c.is(imperative), c.tokens[0].text == "让":
		return true
	case c.has(subject) && !c.is(labelled):
		if c.verb != nil && c.verb.form == base && !slices.ContainsFunc(c.tokens, func(t token) bool { return t.zone == subject && t.role.isThing() && t.fault == 0 }) {
			return c.tokens[0].unspaced() || c.tokens[0].fault != 0 && !c.tokens[0].is(weak) && c.tokens[0].language != languages()[0] // an adverb before the verb
		}
		return c.tokens[0].unspaced() && (c.is(forced) && !c.is(copular) || c.verb != nil && len(all) == 1 && (c.verb.is(opposite) || c.verb.text == "保持" || slices.ContainsFunc(c.tokens, func(t token) bool { return t.fault == hedge || t.fault == manner })))
	}
	head := c.tokens[0]
	if i := slices.IndexFunc(c.tokens, func(t token) bool { return t.zone == object && t.role == content }); head.unspaced() && i >= 0 {
		head = c.tokens[i]
	}
	if head.text == "you" && c.verb != nil {
		return true
	}
	if head.role == always && len(c.tokens) > 1 {
		head = c.tokens[1]
	}
	switch {
	case head.role == be && head.form == base && slices.Contains([]string{"be", "stay", "remain", "sois", "soyez", "être", "rester", "reste", "restez", "будь", "будьте", "оставайся"}, head.text):
		return true
	case (head.fault == attitude || head.fault == hedge && head.unspaced() || head.fault == manner && head.unspaced()) && head.form == base && (len(all) == 1 || head.unspaced()):
		return head.language != languages()[0] || head.text != head.lemmas[0] || !slices.Contains(adjectives[:], head.text)
	case c.verb != nil && c.verb.form == base && c.verb.unspaced(), head.fault != 0 && !head.is(weak) && strings.Contains(head.text, "_") && c.is(universal):
		return true
	}
	return c.is(inherited) || f.kind&rulesHeading != 0 && c.verb == nil && !c.is(copular|labelled)
}

// adjectives are the words of attitude that do not make an order by standing first.
var adjectives = [...]string{"lazy", "creative", "innovative", "proactive", "pragmatic", "careful", "cautious", "judgment", "judgement"}

// spellsOut reports whether c gives a criterion, an example or a source.
func (c *clause) spellsOut() bool {
	return slices.ContainsFunc(c.tokens, func(t token) bool { return t.zone > reason && t.role.isThing() && t.fault == 0 })
}

// openness returns the first word that is vague where it stands, the size of
// what else the clause names at two for each specific word, and whether it
// names something that can be checked.
func (c *clause) openness(unlisted bool) (open *token, size int, anchored bool) {
	names, method := 0, 0
	purpose := false // "for readability" is a reason
	for i := range c.tokens {
		t := &c.tokens[i]
		if t.role.isPreposition() {
			purpose = t.role == forRole && c.has(object)
		}
		switch {
		case t.zone >= reason || t.role > consent && t.fault == 0 && !t.is(judging):
		case t.zone == condition && (t.fault == quality && !t.is(weak) || t.is(judging) || t.text == "too") && c.isOpenCondition() && (c.verb == nil || c.verb.role == link || c.verb.is(emptyVerb) || t.is(judging)):
			if open == nil {
				judgement := *t
				judgement.word = &openCondition
				open = &judgement
			}
		case t.fault != 0 && !purpose && (t.zone <= means || t.fault == hedge || t.zone == lacking || t.zone == later) && c.isVagueAt(i):
			if open == nil || open.is(weak) && !t.is(weak) {
				open = t
			}
		case t.role == number || t.role == consent:
			anchored = anchored || i == 0 || !c.tokens[i-1].is(versioned)
		case t.is(versioned) && (unlisted || i > 0 && c.tokens[i-1].fault == quality):
		case t.role == literal || t.is(codeSpan) || t.is(capital) && i > 0 && t.start > c.tokens[0].start && !t.is(work|generic) && t.fault == 0 || t.choice != nil && t.choice.kind != openChoice:
			if names++; t.zone == means && c.verb != nil && !c.verb.is(opposite) || t.is(command) {
				anchored = true
			}
		case t.zone == action, t.role == link, t.is(work | generic | emptyVerb | airy), t.fault != 0 && (purpose || !t.is(weak)):
		default:
			if size += t.weight(); t.zone == means && (c.verb == nil || c.verb.concept != "work" && c.verb.concept != "deal") || t.zone == lacking || t.zone == exception {
				method += t.weight()
			}
		}
	}
	if open == nil && !anchored && c.zones < 1<<condition && c.zones&^(1<<action) != 0 && !c.force.negative() {
		if t := c.emptyWord(size, names); t != nil {
			return t, 0, false
		}
	}
	if open == nil {
		return nil, size, anchored || names > 0
	}
	acts := c.verb != nil && c.verb.role != link && !c.verb.is(emptyVerb) && c.verb.fault == 0 // its verb is a specific action
	allowed := 4
	switch {
	case open.fault == attitude:
		if allowed = 6; acts && c.has(object) {
			allowed = 0
		}
		// "Be careful not to …" goes on to say what to do.
		method, anchored = 0, anchored || names > 0 && size > 0 || c.goesOnAfter(open)
	case open.fault == hedge && !open.is(weak):
		anchored = anchored || names > 0 && c.has(object) && c.verb != nil
	case open.fault == manner && !open.is(weak):
		allowed = 6
		anchored = anchored || names > 0 && acts
	case open.fault == practice:
		anchored = anchored || slices.ContainsFunc(c.tokens, func(t token) bool { return t.role == literal && t.zone < reason })
	case open.is(weak) && (open.fault == hedge || open.fault == manner):
		allowed = 0
		anchored = anchored || names > 0 || acts && c.has(object) && !c.onlyHas(open) || acts && open.fault == hedge || c.is(continued)
	case open.is(weak):
		allowed = 2
		anchored = anchored || acts && open.fault != degree || acts && size > 0 || names > 0 && !c.isPredicate(open)
	default:
		anchored = anchored || acts && size > 2 || names > 0 && open.zone == object && !c.isPredicate(open) && open.fault != virtue
	}
	return open, size, anchored || size > allowed || names > 1 || method > 0 && open.zone != means
}

// emptyWord returns the word that shows an order to be empty although none of
// its words is vague: "mind the edge cases", "follow the conventions".
func (c *clause) emptyWord(size, names int) *token {
	particular := slices.ContainsFunc(c.tokens, func(t token) bool {
		return t.role.isThing() && t.zone != action && !t.is(airy|generic) && t.fault == 0 && t.concept != "language"
	})
	for _, t := range c.tokens {
		// "用好 X" asks to use X well, whatever X is.
		if t.is(heeding) && t.zone <= action && (size == 0 && names == 0 || t.role == link && t.concept != "do" && size+2*names <= 2) ||
			t.is(airy) && !particular && c.verb != nil && (c.verb.role == link || c.verb.is(emptyVerb)) && !c.is(referring) {
			t.word = &mereAttention
			return &t
		}
	}
	return nil
}

// mereAttention stands for a verb that asks for nothing but attention.
var mereAttention = word{fault: attitude}

// openCondition stands for a condition that is a matter of opinion.
var openCondition = word{fault: hedge}

// isOpenCondition reports whether the condition of c is only a judgement, as "where it seems useful" is.
func (c *clause) isOpenCondition() bool {
	return !slices.ContainsFunc(c.tokens, func(t token) bool {
		return t.zone == condition && t.role.isThing() && t.fault == 0 && !t.is(judging|generic) && t.concept != "think" && t.concept != "get"
	})
}

// onlyHas reports whether t is all that stands beside the verb.
func (c *clause) onlyHas(t *token) bool {
	return !slices.ContainsFunc(c.tokens, func(other token) bool { return other.role.isThing() && other.zone != action && other.word != t.word })
}

// goesOnAfter reports whether an order of its own follows t.
func (c *clause) goesOnAfter(t *token) bool {
	for i := range c.tokens[:c.own-1] {
		if next := &c.tokens[i+1]; c.tokens[i].start >= t.start && (next.role == not || next.role == never || c.tokens[i].role == to && next.isVerb() && !next.is(work|emptyVerb) || next.role == which && i+3 < c.own) {
			return true
		}
	}
	return false
}

// isAimless reports whether c names nothing but the work at large, as "Optimize the code" does.
func (c *clause) isAimless() bool {
	return !c.force.negative() && !slices.ContainsFunc(c.tokens, func(t token) bool {
		return t.role.isThing() && t.fault == 0 && !t.is(generic) && t.concept != "design" && t.concept != "structure" && t.concept != "overall"
	})
}

// isPredicate reports whether t is said of a thing, as in "keep it simple", and
// does not pick one out, as in "simple cases".
func (c *clause) isPredicate(t *token) bool {
	for i := range c.tokens[:c.own] {
		if &c.tokens[i] == t {
			return i+1 == c.own || !c.tokens[i+1].role.isThing() && c.tokens[i+1].text != "的" || c.tokens[i+1].fault != 0 && c.isPredicate(&c.tokens[i+1])
		}
	}
	return true
}

// isVagueAt reports whether the word at i has its vague sense.
func (c *clause) isVagueAt(i int) bool {
	t := &c.tokens[i]
	if t.hyphenated && t.is(weak) || t.is(capital) && i > 0 && i+1 < len(c.tokens) && c.tokens[i+1].is(capital) && t.fault != practice {
		return false // part of a name
	}
	var next *token
	for j := i + 1; j < len(c.tokens) && j != c.own && next == nil; j++ {
		if n := &c.tokens[j]; n.role != filler || !n.unspaced() {
			next = n
		}
	}
	if t.text == "too" {
		return next != nil && next.role.isThing()
	}
	if !t.is(weak) {
		return true
	}
	switch {
	case t.is(aiming):
		return c.isAimless()
	case t.zone == action:
		return false // "clear the cache"
	case t.fault == hedge || t.fault == manner:
		return true
	case t.fault == virtue:
		return (next == nil || !next.role.isThing() || next.is(work|generic)) && (c.verb == nil || c.verb.is(emptyVerb|opposite) || c.verb.fault != 0)
	case next != nil && next.role.isThing():
		if next.hyphenated {
			return false
		}
		if t.language.code == "fr" && i > 0 && c.tokens[i-1].is(work) {
			return true
		}
		if t.zone == place && c.has(object) || (t.concept == "complex" || t.concept == "complicated") && !c.force.negative() {
			return false // it picks out where something is to be done
		}
		return next.fault != 0 || (next.is(work|airy) || next.is(versioned) && t.fault == quality) && (t.fault != degree || c.force.negative() || c.verb != nil && c.verb.is(adding) || c.force == suggests)
	}
	return t.zone <= object || t.zone == means || i > 0 && c.tokens[i-1].role == as
}
