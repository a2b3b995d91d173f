package instruction

import "slices"

// joinClauses folds phrases into the clauses that they qualify, and completes
// the items of a list from their neighbours. It works in place.
func joinClauses(all []clause) []clause {
	j := joiner{done: all[:0]}
	for i := range all {
		c := all[i]
		j.add(&c, all[i+1:])
	}
	if len(j.done) == 0 && len(j.front.tokens) > 0 {
		return append(j.done, j.front)
	}
	return j.done
}

type joiner struct {
	done  []clause
	group int    // where the clauses since the last pause start in done
	front clause // phrases that stand before the clauses that they qualify
}

func (j *joiner) add(c *clause, rest []clause) {
	if c.joint == pause || c.joint == but {
		j.group = len(j.done)
	}
	var previous *clause
	if len(j.done) > j.group {
		previous = &j.done[len(j.done)-1]
	}
	last := len(rest) == 0 || rest[0].joint == pause
	mere := !c.hasCore() && !c.is(forced|copular) // it is only a phrase
	switch {
	case previous == nil && len(j.front.tokens) > 0 && !last && c.extendsPhrase(&rest[0]):
		c.moveTo(j.front.last)
		j.front.share(c, anyZone)
		return
	case mere && (previous == nil || c.joint != instead && !c.isConjoined()), previous == nil && c.opensTopic(rest):
		j.addPhrase(c, previous != nil, last)
		return
	case previous != nil && c.isConjoined() && previous.last.isSubordinate() && !c.is(forced|imperative):
		c.moveTo(previous.last) // "… if A or B"
		previous.share(c, anyZone)
		return
	case previous != nil && c.joint != colon:
		c.follow(j.done[j.group:])
	case c.joint == instead:
		c.force, c.mood = bans, c.mood|forced|imperative
	case previous != nil && previous.describes() && !previous.is(exclusive) && c.is(imperative) && !c.is(referring):
		c.shareAs(previous, condition) // "The user has not opted in: send nothing."
	}
	if len(j.done) > 0 && c.is(imperative) && c.is(referring) && c.verb != nil && c.zones == 1<<action {
		c.resolvePronoun(&j.done[len(j.done)-1])
	}
	if !c.is(continued) {
		c.share(&j.front, anyZone)
	}
	c.mood |= j.front.mood & (universal | exclusive | departing | reported | firstStep | nextStep)
	j.done = append(j.done, *c)
}

// addPhrase gives a phrase to the clauses before it if it ends them, and otherwise keeps it for those after it.
func (j *joiner) addPhrase(c *clause, follows, last bool) {
	c.moveTo(place)
	switch {
	case follows && !last && c.zones == 0 && c.mood == 0:
	case follows && (last || c.has(exception) || c.has(lacking) || c.last.isRemark()):
		for i := j.group; i < len(j.done); i++ {
			j.done[i].share(c, anyZone)
			j.done[i].mood |= c.mood & (universal | exclusive | departing | unasked)
		}
	default:
		if follows || c.joint == pause {
			j.front, j.group = clause{}, len(j.done)
		}
		j.front.share(c, anyZone)
		j.front.mood |= c.mood
		if c.zones != 0 {
			j.front.last = c.last
		}
	}
}

// shareAs copies the core of other into zone z of c.
func (c *clause) shareAs(other *clause, z zone) {
	moved := *other
	moved.tokens = slices.Clone(other.tokens)
	moved.moveTo(z)
	c.share(&moved, anyZone)
}

// resolvePronoun gives "never edit them" the one thing that the clause before it names.
func (c *clause) resolvePronoun(previous *clause) {
	if previous.has(subject) == previous.has(object) || previous.zones&^(1<<object|1<<subject|1<<action) != 0 {
		return
	}
	for _, t := range previous.tokens {
		if t.role.isThing() && t.zone <= subject {
			t.zone = object
			c.tokens = append(c.tokens, t)
		}
	}
	c.mood &^= referring
	c.survey()
}

func (c *clause) isConjoined() bool { return c.joint == and || c.joint == or }

// extendsPhrase reports whether c is the B or C of "When editing A, B or C, …".
func (c *clause) extendsPhrase(next *clause) bool {
	return !c.is(forced) && (c.isConjoined() || c.isFragment() && c.hasCore() && !c.is(guessed) && next.joint != and)
}

func anyZone(zone) bool { return true }

// opensTopic reports whether c is a bare phrase that sets the scene for the
// next clause, as Chinese has it: "生产环境，禁止…".
func (c *clause) opensTopic(rest []clause) bool {
	return len(rest) > 0 && rest[0].joint == comma && c.isFragment() && c.tokens[0].unspaced() && rest[0].is(imperative) && !c.namesValue() && !c.is(firstStep)
}

func (c *clause) namesValue() bool {
	return slices.ContainsFunc(c.tokens, func(t token) bool { return t.choice != nil && t.dimension == 0 || t.role == number })
}

// follow completes c from the clauses before it.
func (c *clause) follow(group []clause) {
	previous := &group[len(group)-1]
	switch {
	case previous.isOpeningNoun() && c.isConjoined() && c.has(subject):
		// "Variables and functions use camelCase."
		previous.moveTo(subject)
		previous.share(c, func(z zone) bool { return z != subject })
		previous.force, previous.mood, previous.verb = c.force, c.mood, c.verb
		return
	case c.verb == nil && !c.has(subject) && !c.is(copular) && (!c.is(forced) || c.force.negative() && !c.is(nominal)):
		c.continueList(group)
	default:
		c.takeForce(previous)
		c.shareArguments(group)
	}
	if !c.isConjoined() {
		return
	}
	for i := range group {
		// The end of "Use A or B in tests" holds for A too.
		other := &group[i]
		other.share(c, func(z zone) bool {
			return !other.has(z) && (z.isSubordinate() || z.isPhrase() && c.is(continued) && !other.has(place) && !other.has(means))
		})
		if c.joint == or && !c.force.negative() && (i == len(group)-1 || group[i+1].is(continued)) {
			other.mood |= optional
			c.mood |= optional
		}
	}
}

// isOpeningNoun reports whether c is a noun phrase that opens its sentence.
func (c *clause) isOpeningNoun() bool { return c.isFragment() && c.joint == stop && !c.is(guessed) }

// lacksObject reports whether c is the "never edit" of "Never edit or delete migrations."
func (c *clause) lacksObject() bool { return c.zones&^(1<<action|1<<subject) == 0 }

// takeForce gives c the force of the clause before it, where that reaches.
func (c *clause) takeForce(previous *clause) {
	if !c.is(forced) {
		reaches := c.joint == or || previous.verb != nil && previous.lacksObject() || c.isConjoined() && !previous.force.negative()
		if reaches && !c.has(subject) {
			c.force, c.mood = previous.force, c.mood|previous.mood&(forced|modal|emphatic|universal|imperative)
		} else if c.isConjoined() && previous.force.negative() {
			c.mood |= optional // the ban may or may not reach this far
		}
	}
	if c.isConjoined() && previous.has(subject) && (previous.describes() || !previous.isOrder() && !c.is(forced)) {
		c.mood &^= imperative // "It helps teams write X and follow Y."
	}
	if c.joint == instead {
		c.force, c.mood = bans, c.mood|forced
	}
}

// shareArguments lends c's object to the verbs before it, and borrows their subject.
func (c *clause) shareArguments(group []clause) {
	previous := &group[len(group)-1]
	if previous.verb != nil && (c.isConjoined() || c.joint == comma) && !c.is(nextStep) && c.force == previous.force {
		for i := len(group) - 1; i >= 0 && group[i].lacksObject(); i-- {
			group[i].share(c, func(z zone) bool { return z != action && z != subject })
		}
	}
	if c.joint == comma && previous.isOpeningNoun() && !previous.namesValue() && c.verb != nil {
		c.shareAs(previous, place) // "The payroll system, though, stores local time."
	}
	if !c.has(subject) {
		c.share(previous, func(z zone) bool { return z == subject || z == place && !c.has(place) && previous.tokens[0].unspaced() })
	}
}

// continueList makes a whole clause of an item such as "or yarn" or "not tabs",
// by putting it in the place of the item before.
func (c *clause) continueList(group []clause) {
	previous := &group[len(group)-1]
	if c.joint == instead {
		c.force, c.mood = bans, c.mood|forced
		if previous.force.negative() {
			c.mood |= optional
		}
	}
	contrast := c.is(forced)
	if !contrast {
		c.force = previous.force
	}
	c.mood = c.mood&^guessed | continued | previous.mood&^(exclusive|nominal)
	if c.has(object) && !c.has(place) && !c.has(means) {
		z := previous.last
		if z == action || contrast && previous.has(object) && (previous.verb == nil || previous.verb.role == link) {
			z = object
		}
		for _, t := range previous.tokens {
			if t.choice != nil && slices.ContainsFunc(c.tokens, func(own token) bool { return own.choice == t.choice }) {
				z = t.zone
			}
		}
		if z != action {
			c.moveTo(z)
		}
	}
	own := c.zones
	c.share(previous, func(z zone) bool { return own&(1<<z) == 0 && !z.isRemark() })
	c.verb = previous.verb
}
