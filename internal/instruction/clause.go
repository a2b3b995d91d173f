package instruction

import (
	"slices"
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
	modal     // a word of duty or permission, as against a mere "not"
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

// describes reports whether c tells how things are, with no word such as "must" or "allowed".
// Chinese states its rules that way too.
func (c *clause) describes() bool {
	return c.has(subject) && !c.is(modal|imperative|inherited|labelled) && !c.isChinese()
}

// isQualified reports whether c has a condition, an exception or a remark.
func (c *clause) isQualified() bool { return c.zones >= 1<<condition }

func (c *clause) isChinese() bool { return c.holds(func(t *token) bool { return t.unspaced() }) }

// holds reports whether c has a token that ok accepts.
func (c *clause) holds(ok func(*token) bool) bool {
	for i := range c.tokens {
		if ok(&c.tokens[i]) {
			return true
		}
	}
	return false
}

func (c *clause) hasRole(r role) bool   { return c.holds(func(t *token) bool { return t.role == r }) }
func (c *clause) hasTrait(x trait) bool { return c.holds(func(t *token) bool { return t.is(x) }) }

func (c *clause) mentions(concept string) bool {
	return c.holds(func(t *token) bool { return t.concept == concept && !t.zone.isRemark() })
}

// size is how much the clause's own words say, outside brackets.
func (c *clause) size() int { return sizeOf(c.tokens[:c.own]) }

func sizeOf(tokens []token) (n int) {
	for _, t := range tokens {
		if t.role <= consent && t.zone != aside {
			n += t.weight()
		}
	}
	return n
}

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
		case z != object && filled && resumesMain(tokens[i:], z, core == 0, commands || pivot >= 0 && (acted || !t.unspaced())),
			z != object && filled && core == 0 && startsSubject(tokens, i, z):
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

// resumesMain reports whether the first of some tokens ends a phrase in zone z
// that stands before the verb. The phrase is fronted if it opens the clause,
// and the clause is under way once it has a verb.
func resumesMain(tokens []token, z zone, fronted, underWay bool) bool {
	t := &tokens[0]
	nonLatin := t.language != nil && t.language.script != unicode.Latin
	// A Russian imperative may come last: "Выгрузку для банка (не) сохраняй".
	verb := tokens[min(len(tokens)-1, 1)]
	if t.role != not {
		verb = *t
	}
	switch {
	case z.isRemark():
		return false
	case nonLatin && !underWay && verb.is(commanding) && verb.isVerb() && z != condition:
		return true
	case t.role == must || t.role == never || t.role == required || t.role == forbidden:
		return z.isPhrase() || !underWay && t.role <= must
	case z.isPhrase() && (t.role.isForce() || t.role == be):
		return t.role != not || !underWay
	case z.isPhrase():
		return !underWay && (t.role == link && t.form <= finite || t.isVerb() && (t.unspaced() || fronted && t.form == base && !t.isEnglish()))
	case !fronted:
		return false
	case t.role == always:
		return z == condition || z == exception
	case t.role.isForce():
		return nonLatin && (t.role != not || len(t.text) > len("не")) // a bare 不 or не belongs to the condition
	}
	return nonLatin && !t.unspaced() && t.form == base && (t.isVerb() || t.role == consent)
}

// startsSubject recognises the article in "After sign-in the user must …", where a comma is missing.
func startsSubject(tokens []token, i int, z zone) bool {
	previous := tokens[i-1]
	return (z == earlier || z == later || z == place) && tokens[i].text == "the" && previous.role.isThing() && !previous.isVerb() &&
		slices.ContainsFunc(tokens[i:], withRole(must))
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
	if t.role != not && t.role != never || t.is(commanding) {
		c.mood |= modal
	}
	if t.role == forbidden || f == bans && c.is(modal) {
		c.mood |= emphatic // "must not" is as firm as "never"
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
