package instruction

import "slices"

// maxVagueSentence is the size of the longest sentence that can say nothing checkable.
const maxVagueSentence = 14 * wordWeight

// vagueWord returns the word that leaves a sentence's order open, or nil if the
// sentence is no order or any part of it can be checked.
func vagueWord(clauses []clause, f *frame) *token {
	if len(clauses) == 0 || clauses[0].leansOnContext() || clauses[0].tokens[0].text == "here" || clauses[0].tokens[0].form == finite && clauses[0].tokens[0].is(aiming) {
		return nil
	}
	var open *token
	ordered := false // the clause in hand, or the one that it continues, is an order
	// A tool's name does not make "Angular best practices" a list.
	unlisted := slices.ContainsFunc(clauses, func(c clause) bool { return c.holds(func(t *token) bool { return t.fault == practice }) })
	for i := range clauses {
		c := &clauses[i]
		if c.is(reported) || c.spellsOut() {
			return nil
		}
		if explains := c.joint == colon || c.joint == pause; i > 0 && explains && c.is(referring) && !c.isOrder() {
			break
		}
		s := c.substance(unlisted)
		if c.joint == colon && open != nil && s.open == nil && c.size() > 0 {
			return nil // "Compare fairly: same seed, …"
		}
		if c.is(copular) && c.has(subject) && s.open == nil {
			s.size = min(s.size, c.size()-wordWeight) // the other qualities have the same subject
		}
		// The "modern" of "elegant and modern" is one more quality, however weak.
		alsoVague := open != nil && s.open != nil && c.is(continued) && s.names == 0 && !c.hasRole(number) && s.size <= wordWeight
		if s.anchored && !alsoVague || s.open == nil && saysSomething(clauses, i, s.size) {
			return nil
		}
		ordered = c.commands(f, clauses) || ordered && !c.describes()
		if ordered && open == nil {
			open = s.open
		}
	}
	return open
}

// saysSomething reports whether a clause without a vague word asks for anything
// of its own. The "dependable drivers" of "solid, dependable drivers" does not.
func saysSomething(clauses []clause, i, size int) bool {
	c, last := &clauses[i], i+1 == len(clauses)
	if size > 0 || c.hasSpecificVerb() {
		inList := c.is(continued) || !last && clauses[i+1].is(continued)
		if !inList || size > wordWeight && (c.joint != comma || !last || size > 2*wordWeight) {
			return true
		}
	}
	// "Write the tests; keep them clean" starts with an order that stands by itself.
	apart := i > 0 && c.joint != and && c.joint != comma || !last && clauses[i+1].joint == pause
	return apart && c.has(object) && c.verb != nil && !c.is(continued) && c.isOrder()
}

// hasSpecificVerb tells "encrypt" from "use", "handle" and "improve".
func (c *clause) hasSpecificVerb() bool {
	return c.verb != nil && c.verb.role != link && !c.verb.is(emptyVerb) && c.verb.fault == 0
}

// spellsOut reports whether c gives a criterion, an example or a source.
func (c *clause) spellsOut() bool {
	if i := slices.IndexFunc(c.tokens, withRole(which)); i > 0 && i+2 < c.own {
		// "… that names the field"
		if verb, next := c.tokens[i+1], c.tokens[i+2]; verb.isVerb() && verb.fault == 0 && !verb.is(judging) && next.is(article) && sizeOf(c.tokens[i:]) > 2*wordWeight {
			return true
		}
	}
	return c.holds(func(t *token) bool { return t.zone > reason && t.role.isThing() && t.fault == 0 || t.role == meaning })
}

// substance is what a clause holds that is vague, and what it holds that is not.
type substance struct {
	open     *token // its vaguest word
	size     int    // of its specific words
	names    int    // how many literals, proper names and tools it has
	method   bool   // it says with or without what
	anchored bool   // something in it can be checked
}

// Words that stand for vagueness that no one word carries.
var (
	mereAttention = word{fault: attitude} // "mind the edge cases"
	openCondition = word{fault: hedge}    // "where it seems useful"
)

func standingFor(t token, w *word) *token {
	t.word = w
	return &t
}

// substance weighs the words of c. If unlisted, the names of tools do not count.
func (c *clause) substance(unlisted bool) (s substance) {
	worksWith := c.verb != nil && (c.verb.concept == "work" || c.verb.concept == "deal") // its "with" gives no method
	purpose := false                                                                     // "for readability" is a reason
	for i := range c.tokens {
		t := &c.tokens[i]
		if t.role.isPreposition() {
			purpose = t.role == forRole && c.has(object)
		}
		inOrder := t.zone <= means || t.zone == lacking || t.zone == later || t.fault == hedge
		switch {
		case t.zone >= reason || t.role > consent && t.fault == 0 && !t.is(judging):
		case t.zone == condition && c.judgesCondition(t):
			if s.open == nil {
				s.open = standingFor(*t, &openCondition)
			}
		case t.fault != 0 && !purpose && inOrder && c.isVagueAt(i):
			if s.open == nil || s.open.is(weak) && !t.is(weak) {
				s.open = t
			}
		case t.role == number || t.role == consent:
			s.anchored = s.anchored || i == 0 || !c.tokens[i-1].is(versioned)
		case t.is(versioned) && (unlisted || i > 0 && c.tokens[i-1].fault == quality): // "idiomatic Go"
		case c.isName(i):
			if i == 0 || !t.is(capital) || !c.tokens[i-1].is(capital) || !c.isName(i-1) { // "Framer Motion" is one
				s.names++
			}
			s.anchored = s.anchored || t.zone == means && c.verb != nil && !c.verb.is(opposite) && !worksWith || t.is(command) && !c.isAboutUsing()
		case t.zone == action, t.role == link, t.is(work | generic | emptyVerb | airy), t.fault != 0 && (purpose || !t.is(weak)):
		default:
			s.size += t.weight()
			s.method = s.method || t.zone == means && !worksWith || t.zone == lacking || t.zone == exception
		}
	}
	if s.open != nil {
		s.anchored = s.anchored || s.names > 1 || c.outweighs(s)
	} else if !s.anchored {
		s.open = c.emptyWord(s)
		s.anchored = s.open == nil && s.names > 0
	}
	return s
}

// isName reports whether token i is a literal, a proper name or a tool.
func (c *clause) isName(i int) bool {
	t := &c.tokens[i]
	proper := t.is(capital) && t.start > c.tokens[0].start && !t.is(work|generic) && t.fault == 0
	return t.role == literal || t.is(codeSpan) || proper || t.choice != nil && t.choice.kind != openChoice
}

// isAboutCustom recognises "follow the usual Git etiquette", whose object is a word such as "habits".
func (c *clause) isAboutCustom() bool {
	for _, t := range slices.Backward(c.tokens[:c.own]) {
		if t.zone == object && t.role.isThing() {
			return t.is(airy) && t.concept != "thing" && !c.hasSpecificVerb()
		}
	}
	return false
}

// isAboutUsing reports whether c says how to use a thing, as "Use `git stash` wisely" does, and not to run it.
func (c *clause) isAboutUsing() bool {
	uses := c.verb == nil || c.verb.concept == "use" || c.verb.fault != 0
	return uses && c.holds(func(t *token) bool { return !t.is(weak) && (t.fault == manner || t.fault == degree) })
}

// outweighs reports whether the rest of a clause is specific enough to make up for its vague word.
func (c *clause) outweighs(s substance) bool {
	open, acts, named := s.open, c.hasSpecificVerb(), s.names > 0
	exceeds := func(words int) bool { return s.size > words*wordWeight }
	switch {
	case open.fault == attitude: // "Be careful not to …" goes on to say what to do.
		return exceeds(3) || acts && c.has(object) && s.size > 0 && !c.isSoleObject(open) || named && exceeds(1) || c.goesOnAfter(open)
	case s.method && open.zone != means:
		return true
	case open.fault == practice, open.fault == quality && c.isAboutCustom():
		return exceeds(3) || c.holds(func(t *token) bool { return t.role == literal && t.zone < reason })
	case open.is(weak) && open.fault == hedge: // "Use pure functions where possible."
		return s.size > 0 || named || acts || c.is(continued)
	case open.is(weak) && open.fault == manner: // "Test it well", but "Read the logs carefully."
		return exceeds(1) || named || acts && c.has(object) && !c.onlyHas(open) || c.is(continued)
	case open.is(weak): // "Keep functions small", but "Delete small files."
		picksOut := !c.isPredicate(open) && (named || exceeds(1) && !open.unspaced() && !open.is(praising))
		return exceeds(2) || picksOut || acts && (open.fault != degree || s.size > 0)
	case open.fault == hedge:
		return exceeds(2) || named && c.has(object) && c.verb != nil
	case open.fault == manner:
		return exceeds(3) || named && acts && exceeds(0)
	}
	modifiesName := named && open.zone == object && !c.isPredicate(open) && open.fault != virtue && (acts || s.size > 0)
	return exceeds(3) || acts && exceeds(2) || modifiesName
}

// emptyWord returns the word that shows an order to be empty although none of
// its words is vague: "mind the edge cases", "follow the conventions".
func (c *clause) emptyWord(s substance) *token {
	if c.verb == nil || c.verb.form != base || c.isQualified() || c.zones == 1<<action || c.force.negative() {
		return nil
	}
	particular := c.holds(func(t *token) bool {
		return t.role.isThing() && t.zone != action && !t.is(airy|generic) && t.fault == 0 && t.concept != "language"
	})
	for _, t := range c.tokens {
		// "用好 X" asks to use X well, whatever X is.
		doesWell := t.role == link && t.concept != "do" && s.size+s.names*wordWeight <= wordWeight
		heeds := t.is(heeding) && t.zone <= action && (s.size == 0 && s.names == 0 || doesWell)
		if heeds || t.is(airy) && !particular && (c.verb.role == link || c.verb.is(emptyVerb) && !c.verb.unspaced()) && !c.is(referring) {
			return standingFor(t, &mereAttention)
		}
	}
	return nil
}

// judgesCondition reports whether t makes the condition of c a mere matter of opinion.
func (c *clause) judgesCondition(t *token) bool {
	opinion := t.fault == quality && !t.is(weak) || t.text == "too"
	if !t.is(judging) && (!opinion || c.hasSpecificVerb()) {
		return false
	}
	return !c.holds(func(t *token) bool {
		return t.zone == condition && t.role.isThing() && t.fault == 0 && !t.is(judging|generic) && t.concept != "think" && t.concept != "get" && t.word != &demonstrative
	})
}

// isSoleObject reports whether the verb acts on t alone, as in "hit the sweet spot".
func (c *clause) isSoleObject(t *token) bool {
	return !c.holds(func(other *token) bool { return other.role.isThing() && other.zone == object && other.word != t.word })
}

// onlyHas reports whether t and the work at large are all that stand beside the verb.
func (c *clause) onlyHas(t *token) bool {
	return !c.holds(func(other *token) bool { return other.role.isThing() && other.zone != action && other.word != t.word })
}

// goesOnAfter reports whether an order of its own follows t.
func (c *clause) goesOnAfter(t *token) bool {
	for i := range c.tokens[:max(c.own-1, 0)] {
		next := &c.tokens[i+1]
		infinitive := c.tokens[i].role == to && next.isVerb() && !next.is(work|emptyVerb)
		thatClause := next.role == which && i+3 < c.own
		if c.tokens[i].start >= t.start && (next.role == not || next.role == never || infinitive || thatClause) {
			return true
		}
	}
	return false
}

// isAimless reports whether c names nothing but the work at large, as "Optimize the code" does.
func (c *clause) isAimless() bool {
	return !c.force.negative() && !c.holds(func(t *token) bool {
		return t.role.isThing() && t.fault == 0 && !t.is(generic) && t.concept != "design" && t.concept != "structure" && t.concept != "overall"
	})
}
