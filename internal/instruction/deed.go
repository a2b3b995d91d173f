package instruction

import (
	"slices"
	"strings"
)

var createID = hash("creat")

// claimDeed adds the claim that something is to be done, or not.
func (r *reader) claimDeed(base claim, c *clause) {
	r.claimBannedFlag(base, c)
	if !c.statesDeed() {
		return
	}
	if c.verb != nil && c.verb.is(opposite) {
		if base.force == waives || c.saysWhereToKeep() {
			return
		}
		if base.force = base.force.reversed(); c.verb.unspaced() {
			base.mood |= forced // "缓存默认关闭" is as much a rule as "缓存不开启"
		}
	}
	negative := base.force.negative()
	if negative && c.is(exclusive) && !c.is(continued) && !c.endsInBan() {
		return // "not only X"
	}
	from := r.reserve()
	// To run a program is to use it.
	program := c.holds(func(t *token) bool { return t.zone <= means && (t.is(codeSpan) || t.choice != nil) })
	r.collect(c, func(t *token) bool { return !program || t.zone != action || t.concept != "run" })
	terms := r.terms[from:]
	setsScene := c.subjectSetsScene()
	for i := range terms {
		switch t := &terms[i]; {
		case t.zone == subject && setsScene:
			t.zone = place
		case t.zone == action && c.verb.is(settingVerb|showing):
			t.kind |= isLoose
		}
	}
	if negative {
		c.widenAnyPlace(terms)
	} else {
		r.implyDeeds(c)
	}
	// "Do not start the task" is about a task that is named elsewhere.
	bareStart := c.verb != nil && (c.verb.concept == "run" || c.verb.concept == "start")
	if slices.ContainsFunc(r.terms[from:], func(t term) bool { return t.isMain() && (t.zone != action || !bareStart) }) {
		base.class, base.word = doing, c.verb
		r.add(base, from)
	}
}

// statesDeed reports whether c says that something is done, and to what.
func (c *clause) statesDeed() bool {
	chinese := c.tokens[0].unspaced() || c.tokens[max(c.own-1, 0)].unspaced() // its verb may be unlisted
	acts := c.verb != nil || c.is(forced|inherited|guessed|universal) || chinese
	if !acts || !c.hasCore() || c.is(referring) && !c.has(object) && !c.is(labelled) || c.deniesInPart() {
		return false
	}
	// "Lock files are not committed" is a rule. A longer account of what happens is not.
	const longestRule = 6 * wordWeight
	return !c.describes() || c.joint == stop && !c.isQualified() && c.size() <= longestRule && !c.foretells()
}

// endsInBan recognises "X 一律禁止", where 一律 is "without exception" and not "only".
func (c *clause) endsInBan() bool {
	i := slices.IndexFunc(c.tokens, withRole(only))
	return i >= 0 && i+1 < len(c.tokens) && c.tokens[i].unspaced() && c.tokens[i+1].role.isForce()
}

// deniesInPart recognises "not all tests …" and "don't read everything".
func (c *clause) deniesInPart() bool {
	return c.force.negative() && (c.mentions("everything") || len(c.tokens) > 1 && c.tokens[0].text == "not" && c.tokens[1].role == always)
}

// reversed returns the force that an opposite verb gives: "skip X" bans X.
func (f force) reversed() force {
	switch {
	case f == permits:
		return waives
	case f.negative():
		return demands
	}
	return bans
}

// saysWhereToKeep tells "keep logs in `var/`" from "keep the comments in old code".
func (c *clause) saysWhereToKeep() bool {
	if !c.verb.keeps() || !c.has(object) || c.force.negative() {
		return false
	}
	return c.holds(func(t *token) bool {
		return t.zone.isPhrase() && (t.role == literal || t.role == number || t.choice != nil)
	})
}

// subjectSetsScene reports whether "tests use mocks" can be read as "use mocks
// in tests". "The SDK writes inline styles" only tells what another does.
func (c *clause) subjectSetsScene() bool {
	if c.verb != nil && c.verb.role != link || !c.has(object) {
		return false
	}
	return !c.describes() || !c.holds(func(t *token) bool {
		return t.zone == subject && t.role.isThing() && !t.is(work|generic) && t.dimension == 0
	})
}

// widenAnyPlace marks the "branch" of "on any branch", which does not narrow a ban.
func (c *clause) widenAnyPlace(terms []term) {
	for i := 1; i < len(c.tokens); i++ {
		t, ends := &c.tokens[i], i+1 == len(c.tokens) || !c.tokens[i+1].role.isThing()
		if t.zone != place || c.tokens[i-1].role != always || t.role != content || !ends || t.dimension != 0 && t.concept != "branch" {
			continue
		}
		for j := range terms {
			if terms[j].id == t.id {
				terms[j].kind |= isGeneric
			}
		}
	}
}

// implyDeeds adds what c does besides: to add a thing creates it, and to run a command runs its parts.
func (r *reader) implyDeeds(c *clause) {
	if c.verb != nil && c.verb.is(adding) {
		r.terms = append(r.terms, term{id: createID, zone: action, kind: isImplied})
	}
	for _, t := range c.tokens {
		if t.zone.isCore() || t.zone <= means && t.is(codeSpan) {
			r.imply(t.parts...)
		}
	}
}

// claimBannedFlag lets "Never skip hooks with --no-verify" ban the flag, whatever it is used for.
func (r *reader) claimBannedFlag(base claim, c *clause) {
	if c.force != bans || c.describes() {
		return
	}
	// "When installing packages" is no real condition on a flag of the installer.
	conditional := c.holds(func(t *token) bool {
		return t.zone >= condition && t.zone < reason && t.role.isThing() && (t.zone != condition || !t.isVerb() && t.concept != "dependency")
	})
	i := slices.IndexFunc(c.tokens, token.isFlag)
	if i < 0 || conditional || c.tokens[i].zone > means || !c.onlyToolsIn(place) {
		return
	}
	from := r.reserve()
	r.terms = append(r.terms, term{id: c.tokens[i].id, kind: isLiteral})
	r.add(base, from)
}

// isFlag reports whether t is a command with arguments, or an option long enough
// to belong to one program, which --force is not.
func (t token) isFlag() bool {
	if t.is(command) {
		return (strings.Contains(t.text, " -") || strings.Count(t.text, " ") > 1) && t.zone == means
	}
	return t.role == literal && strings.HasPrefix(t.text, "-") && len(t.text) > len("--global")
}

// onlyToolsIn reports whether a zone names nothing but programs.
func (c *clause) onlyToolsIn(z zone) bool {
	return !c.holds(func(t *token) bool {
		return t.zone == z && t.role.isThing() && !t.is(generic|versioned|command) && t.choice == nil && t.concept != "git"
	})
}
