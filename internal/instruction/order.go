package instruction

import (
	"slices"
	"strings"
)

// commands reports whether c, one of all the clauses of a sentence, tells the
// reader what to do, rather than describing.
func (c *clause) commands(f *frame, all []clause) bool {
	switch {
	case c.force == permits || c.force == waives || c.hasRole(may) || c.tokens[0].text == "suppose":
		return false
	case c.statesDuty():
		return true
	case f.kind&(describingHeading|chronicle) != 0, c.holds(func(t *token) bool { return t.role == completed && t.zone <= means }):
		return false
	case c.foretells() || c.leansOnContext():
		return false
	case c.is(imperative), c.tokens[0].text == "让", c.tokens[0].text == "把":
		return true
	case c.has(subject) && !c.is(labelled):
		return c.commandsAfterSubject(len(all) == 1)
	}
	hedged := c.is(guessed) && c.has(condition) && c.hasTrait(judging) // "Parallelize it if it helps."
	// Only a verb takes such an adverb: "Lay out the screen thoughtfully."
	mannered := c.is(guessed) && c.holds(func(t *token) bool {
		return !t.is(weak) && (t.fault == manner || t.fault == practice && t.zone == means)
	})
	return hedged || mannered || c.opensLikeOrder(len(all) == 1) || c.is(inherited) || f.kind&rulesHeading != 0 && c.verb == nil && !c.is(copular|labelled)
}

// foretells reports whether c has a "will" or "would" that is not inside an order.
func (c *clause) foretells() bool { return c.tokens[0].zone != action && c.hasTrait(foretelling) }

// statesDuty reports whether c has a word such as "must". "The library aims to …" and "it usually …" have none.
func (c *clause) statesDuty() bool {
	reports := c.has(subject) && !c.isChinese() && c.tokens[0].role != prefer || c.leansOnContext() || c.foretells()
	return c.holds(func(t *token) bool {
		switch {
		case t.zone > means:
			return false
		case t.role == prefer || t.role == never:
			return !reports || t.role == prefer && c.is(copular) && !c.foretells() && !strings.Contains(t.text, "_") // "Small changes are preferred."
		}
		return t.role == must || t.role == required || t.role == avoid || t.role == not && t.is(commanding)
	})
}

// commandsAfterSubject finds the orders in which words stand before the verb: an
// adverb, or in Chinese the thing itself, as in "代码保持整洁".
func (c *clause) commandsAfterSubject(alone bool) bool {
	first := c.tokens[0]
	onlyAdverbs := !c.holds(func(t *token) bool { return t.zone == subject && t.role.isThing() && t.fault == 0 })
	if c.verb != nil && c.verb.form == base && onlyAdverbs {
		return first.unspaced() || first.fault != 0 && !first.is(weak) && !first.isEnglish()
	}
	if !c.isChinese() {
		return false
	}
	how := c.holds(func(t *token) bool {
		return t.fault == hedge || t.fault == manner || t.text == "一些" || t.text == "一点"
	})
	return c.is(forced) && !c.is(copular) || c.verb != nil && alone && (c.verb.is(opposite) || c.verb.text == "保持" || how)
}

// opensLikeOrder finds the orders that have no listed verb: "Be nice", "Think twice", "合理分配".
func (c *clause) opensLikeOrder(alone bool) bool {
	head := c.tokens[0]
	if i := slices.IndexFunc(c.tokens, func(t token) bool { return t.zone == object && t.role == content }); head.unspaced() && i >= 0 {
		head = c.tokens[i]
	}
	if head.text == "you" && c.verb != nil {
		return true
	}
	if i := slices.IndexFunc(c.tokens, withRole(be)); i > 0 && head.role.isPreposition() {
		head = c.tokens[i] // "With X, be careful"
	}
	if head.role == always && len(c.tokens) > 1 {
		head = c.tokens[1]
	}
	switch {
	case head.role == be:
		return head.form == base && head.is(commanding)
	case head.unspaced() && head.is(commanding): // an adjective, or an adverb if words follow
		return c.size() > wordWeight && (len(c.tokens) < 2 || c.tokens[1].text != "的") && alone
	case head.unspaced() && (head.fault == attitude || head.fault == hedge || head.fault == manner):
		return true
	case head.fault == attitude && head.form == base && (alone || strings.Contains(head.text, "_")):
		return !head.is(praising) // "Careful planning is …"
	}
	idiom := head.fault != 0 && !head.is(weak) && strings.Contains(head.text, "_")
	return c.verb != nil && c.verb.form == base && c.verb.unspaced() || idiom && c.is(universal)
}
