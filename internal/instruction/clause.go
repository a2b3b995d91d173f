package instruction

import (
	"slices"
	"strings"
	"unicode"
)

// zone is the part of a clause that a token belongs to.
type zone uint8

const (
	object zone = iota
	subject
	action
	place     // in X, for X
	means     // with X, as X
	condition // if X, that X
	later     // before X
	earlier   // after X
	exception // unless X
	lacking   // without X
	reason
	sample // such as X
	detail // that is, X
	aside  // (X)

	// Only the terms of a frame have these.
	scope // narrows where its rules hold
	theme // only says what they are about
)

func (z zone) isCore() bool        { return z <= action }
func (z zone) isPhrase() bool      { return z == place || z == means }
func (z zone) isSubordinate() bool { return condition <= z && z <= lacking }
func (z zone) isRemark() bool      { return reason <= z && z <= aside }

// force is what a clause asks for.
type force uint8

const (
	demands force = iota
	suggests
	permits
	waives
	discourages
	bans
)

func (f force) negative() bool { return f >= discourages }

// mood is what the small words of a clause add to it.
type mood uint32

const (
	forced     mood = 1 << iota // a word states the force
	imperative                  // it starts with a verb, or with a word of force
	guessed                     // its verb is no known verb
	copular
	universal
	exclusive
	emphatic
	unasked
	reported // it tells what was
	firstStep
	nextStep
	referring // its subject or object is a pronoun
	departing // it says that it departs from another rule
	optional  // one of several alternatives
	inherited // its force comes from a heading, a lead-in or a column
	labelled  // its subject is a label before a colon
	continued // it is one more item of the clause before
	nominal   // "no X", as against "do not X"
	adjacent  // its place is beside something else
	listed    // a line of a shell block
)

// clause is one verb with what belongs to it.
type clause struct {
	tokens []token // its own, then those that it shares with its neighbours
	own    int
	joint  role // what ties it to the clause before
	force  force
	mood   mood
	verb   *word
	zones  uint16 // bit z: a thing stands in zone z
	last   zone   // of its last thing
}

func (c *clause) is(m mood) bool  { return c.mood&m != 0 }
func (c *clause) has(z zone) bool { return c.zones&(1<<z) != 0 }
func (c *clause) hasCore() bool   { return c.verb != nil || c.has(subject) || c.has(object) }
func (c *clause) isOrder() bool   { return c.is(forced | imperative | inherited) }

// isFragment reports whether c is only a noun phrase.
func (c *clause) isFragment() bool { return c.verb == nil && !c.is(forced|copular) }

func (w *word) unspaced() bool { return w.language != nil && w.language.script == unicode.Han }

var zoneAfter = [...]zone{
	in: place, forRole: place, to: place, with: means, as: means, which: condition, ifRole: condition, unless: exception,
	without: lacking, before: later, after: earlier, because: reason, suchAs: sample, meaning: detail,
}

// readClause sorts tokens into zones and finds their force and verb.
func readClause(tokens []token, joint role) clause {
	c := clause{tokens: tokens[:len(tokens):len(tokens)], own: len(tokens), joint: joint}
	z, filled, core := object, false, 0 // filled: z holds a thing; core counts things outside phrases
	pivot, commands := -1, false        // the last word of force or copula; whether the clause starts with a verb
	acted := false                      // a verb has followed the pivot
	for i := range tokens {
		t := &tokens[i]
		if t.zone == aside {
			continue
		}
		switch r := t.role; {
		case r == phraseEnd:
			z = object
		case r == which && pivot == i-1 && i > 0 && z == object: // "make sure that"
		case in <= r && r <= meaning:
			if next := zoneAfter[r]; !z.isRemark() && (z <= means || next > condition) {
				z, filled = next, false
			}
		case z != object && filled && resumesMain(t, z, core, commands || pivot >= 0 && (acted || !t.unspaced())):
			z = object
		}
		t.zone = z
		switch r := t.role; {
		case r <= consent:
			if filled = true; z == object {
				commands = commands || core == 0 && t.isVerb() && t.form == base && !t.unspaced()
				acted = acted || pivot >= 0 && t.isVerb()
				core++
			}
		case z == object && (r.isForce() || r == be || r == cross || r == tick):
			if core == 0 && r != be {
				c.mood |= imperative
			}
			c.applyForce(t)
			if pivot < 0 || !commands || r != be || c.is(forced) || tokens[i-1].role.isThing() {
				pivot = i
			}
		case !z.isRemark():
			c.noteMood(r, z)
		}
	}
	c.findVerb(pivot)
	c.survey()
	return c
}

// resumesMain reports whether t ends a phrase that stands before the verb.
func resumesMain(t *token, z zone, core int, underWay bool) bool {
	switch {
	case z.isRemark():
		return false
	case t.role == must || t.role == never || t.role == required || t.role == forbidden:
		return z.isPhrase() || !underWay && t.role <= must
	case z.isPhrase() && (t.role.isForce() || t.role == be):
		return t.role != not || !underWay
	case z.isPhrase():
		return !underWay && (t.role == link && t.form <= finite || t.isVerb() && (t.unspaced() || core == 0 && t.form == base && t.language != languages()[0]))
	}
	foreign := t.language != nil && t.language.script != unicode.Latin
	return core == 0 && (t.role == always && z != lacking && z != earlier && z != later || foreign && t.role.isForce() && (t.role != not || len(t.text) > 4) ||
		foreign && !t.unspaced() && t.form == base && (t.isVerb() || t.role == consent))
}

func (c *clause) applyForce(t *token) {
	f := demands
	switch t.role {
	case be:
		c.mood |= copular
		return
	case never:
		c.mood |= emphatic
		f = bans
	case not:
		if f = bans; t.text == "no" {
			c.mood |= nominal
		} else if c.force == suggests {
			f = discourages
		}
	case forbidden, cross:
		f = bans
	case avoid:
		f = discourages
	case prefer:
		f = suggests
	case may:
		f = permits
	case needless:
		f = waives
	}
	// Negative words agree rather than cancel: "ne … jamais", "никогда не", "❌ Don't".
	if !c.force.negative() && (f != demands || !c.is(forced)) {
		c.force = f
	}
	c.mood |= forced
}

func (c *clause) noteMood(r role, z zone) {
	switch r {
	case always:
		c.mood |= universal
	case only:
		c.mood |= exclusive
	case freely:
		c.mood |= unasked
	case however:
		c.mood |= departing
	}
	if z != object {
		return
	}
	switch r {
	case past:
		c.mood |= reported
	case first:
		c.mood |= firstStep
	case then:
		c.mood |= nextStep
	case pronoun:
		c.mood |= referring
	}
}

// findVerb marks the verb, and the things before it as the subject.
func (c *clause) findVerb(pivot int) {
	tokens := c.tokens
	next := func(from int, ok func(*token) bool) int {
		for i := from; i < len(tokens); i++ {
			if t := &tokens[i]; t.zone == object && t.role <= consent && ok(t) {
				return i
			}
		}
		return -1
	}
	anything := func(*token) bool { return true }
	head := next(0, anything)
	for head >= 0 && tokens[head].isAdverb() && head+1 < len(tokens) && tokens[head+1].isVerb() && tokens[head+1].form == base {
		head++ // "Carefully review …"
	}
	if head < 0 {
		return
	}
	at := -1
	start := next(max(pivot+1, head), anything)
	if start >= 0 && tokens[start].isAdverb() && start+1 < len(tokens) && tokens[start+1].isVerb() {
		start++
	}
	negated := slices.IndexFunc(tokens, func(t token) bool { return t.role == halfNot && t.zone == object }) + 1
	switch {
	case negated > 0 && negated < pivot && tokens[negated].role <= link: // "ne commite jamais"
		at = negated
	case start < 0: // "X is forbidden"
		if t := tokens[head]; t.isVerb() && (t.form == gerund || t.form == base && t.language != languages()[0]) {
			at = head
		} else if at = next(head, func(t *token) bool { return t.role == link }); at < 0 && !c.is(forced) {
			markSubject(tokens[:pivot])
			return
		}
	case tokens[start].unspaced() || pivot >= 0 && tokens[pivot].unspaced():
		if at = start; tokens[at].role != link && (pivot < 0 || !tokens[at].isVerb()) {
			at = next(start, func(t *token) bool { return t.role == link || t.is(opposite) })
			if at < 0 || tokens[start].isVerb() && tokens[at].role != link {
				at = next(start, func(t *token) bool { return t.isVerb() })
			}
		}
		if i := slices.IndexFunc(tokens, func(t token) bool { return t.zone == means }); i > at && at >= 0 && tokens[at].role != link {
			at = max(at, next(i, func(t *token) bool { return t.isVerb() })) // the verb follows "按 X", "以 X"
		}
		if pivot >= 0 && tokens[pivot].role == be && !c.is(forced) {
			at = -1
		}
	case pivot >= 0:
		t := tokens[start]
		switch {
		case tokens[pivot].role == be:
			if (t.isVerb() || t.is(unknown)) && t.choice == nil && (t.form == participle || t.form == base && t.is(opposite|adding|placing) || !t.is(unknown) && t.concept != t.text && t.language == languages()[0] && t.form == base) {
				at = start
			}
		case t.isVerb() && !c.is(nominal) && t.form != finite && t.form != noun, t.role == link, t.isVerb() && start > head && t.form != noun:
			at = start
		}
	default:
		if at = next(start+1, func(t *token) bool { return t.role == link && t.form <= finite && !t.hyphenated }); at >= 0 {
			at = c.verbWithoutForce(start, at)
			break
		}
		if i := next(start+1, func(t *token) bool { return t.isVerb() && t.form == base }); i > 0 && i+1 < len(tokens) && tokens[i-1].form == finite && tokens[i-1].role == content && (!tokens[start].isVerb() || i == start+1) && tokens[i+1].role.isPreposition() {
			at = i // "tests run on X"
			break
		}
		at = c.verbWithoutForce(start, next(start+1, func(t *token) bool {
			return t.isVerb() && (t.form == finite || t.form == base && t.language.script != unicode.Latin) && (!tokens[start].isVerb() || tokens[start].form == noun)
		}))
	}
	// In "keep X enabled" the participle is the verb.
	if at >= 0 && tokens[at].is(opposite) && tokens[at].concept == "remove" {
		if i := next(at+1, func(t *token) bool { return t.role == link && t.form == participle }); i >= 0 {
			tokens[at].word, at, pivot = &marks[filler], i, -1
			c.verb, tokens[i].zone = tokens[i].word, action
			return
		}
	}
	if at < 0 {
		if pivot > head && start >= 0 {
			markSubject(tokens[:pivot])
		}
		return
	}
	markSubject(tokens[:at])
	// "用 X 写 Y" is "write Y with X".
	if tokens[at].concept == "use" && tokens[at].unspaced() && !tokens[at].is(opposite) {
		if i := next(next(at+1, anything)+1, func(t *token) bool { return t.isVerb() && t.unspaced() }); i > at+1 {
			for j := at; j < i; j++ {
				tokens[j].zone = means
			}
			if at == head {
				c.mood |= imperative
			}
			tokens[at].word, at = &marks[with], i
		}
	}
	c.verb, tokens[at].zone = tokens[at].word, action
	if at == head && c.verb.form == base && (pivot < 0 || tokens[pivot].role != be) && !c.startsWithSubject(at) {
		c.mood |= imperative
	}
}

// verbWithoutForce picks the verb of a clause with no "must" or "is": its first
// word, or a later one that makes the first a subject.
func (c *clause) verbWithoutForce(start, other int) int {
	t := c.tokens[start]
	switch {
	case t.role == link && t.form <= finite:
		return start
	case other >= 0 && !(t.isVerb() && c.tokens[other-1].role == filler) && (other+1 < len(c.tokens) || !t.isVerb() && (c.tokens[other].role == link || c.tokens[other].form == base)):
		return other
	case t.isVerb() && t.form == participle && (start == 0 && t.language == languages()[0] || start > 0 && c.tokens[start-1].is(person) && c.tokens[start-1].role == filler):
		c.mood |= reported
	case t.isVerb() && (t.form == base || t.form == finite && start+1 < len(c.tokens)):
		if start == 0 || c.tokens[start-1].role != filler || c.tokens[start-1].text != "the" && c.tokens[start-1].text != "a" && c.tokens[start-1].concept != "the" {
			return start
		}
	case t.is(unknown) && t.form == base && start+1 < len(c.tokens) && (start == 0 || c.tokens[start-1].role != filler):
		c.mood |= guessed
	}
	return -1
}

// startsWithSubject reports whether a pronoun stands before the verb, as in "it handles".
func (c *clause) startsWithSubject(at int) bool {
	return at > 0 && c.tokens[at-1].role == pronoun && c.tokens[at-1].zone <= subject
}

func (w *word) isAdverb() bool {
	return w.role == content && !w.is(verb) && (w.fault == manner || w.fault == hedge || w.concept == "manually" || len(w.text) > 5 && strings.HasSuffix(w.text, "ly") ||
		w.fault == quality && (w.unspaced() || strings.HasSuffix(w.text, "о")))
}

func markSubject(tokens []token) {
	for i := range tokens {
		if tokens[i].zone == object && !tokens[i].isAdverb() {
			tokens[i].zone = subject
		}
	}
}

// survey notes which zones hold a thing.
func (c *clause) survey() {
	c.zones = 0
	for i, t := range c.tokens {
		if t.role <= consent {
			c.zones |= 1 << t.zone
			if i < c.own && t.zone != aside {
				c.last = t.zone
			}
		}
	}
}

// share copies the tokens of other that stand in the zones that keep accepts.
func (c *clause) share(other *clause, keep func(zone) bool) {
	for _, t := range other.tokens {
		if keep(t.zone) {
			c.tokens = append(c.tokens, t)
		}
	}
	c.survey()
}

// moveTo puts the core of c in another zone.
func (c *clause) moveTo(z zone) {
	for i := range c.tokens[:c.own] {
		if c.tokens[i].zone.isCore() {
			c.tokens[i].zone = z
		}
	}
	c.verb = nil
	c.survey()
}
