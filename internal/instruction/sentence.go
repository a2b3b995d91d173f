package instruction

import "slices"

// maxSentence is the most tokens in a sentence that is analysed. Longer runs
// are data or lists of names, and sharing words among their clauses is quadratic.
const maxSentence = 160

// nextSentence returns the length of the first sentence of tokens.
func nextSentence(tokens []token, text string) int {
	depth, label := 0, false
	for i := range tokens {
		t := &tokens[i]
		if t.newLine && i > 0 && depth == 0 && startsLine(tokens, i, label, text) {
			return i
		}
		switch t.role {
		case opening:
			depth++
		case closing:
			depth = max(depth-1, 0)
		case colon:
			label = true
		case stop, question:
			if depth == 0 || i > maxSentence {
				return i + 1
			}
		}
	}
	return len(tokens)
}

// startsLine reports whether a line of a paragraph is a new statement although
// the one before has no full stop.
func startsLine(tokens []token, i int, label bool, text string) bool {
	t, previous := &tokens[i], &tokens[i-1]
	switch {
	case t.role == tick || t.role == cross:
		return true
	case !previous.role.isThing() && previous.role != closing:
		return false
	case t.unspaced():
		near := tokens[max(0, i-maxSentence):min(len(tokens), i+maxSentence)]
		return !slices.ContainsFunc(near, func(t token) bool { return t.role == stop }) && previous.end <= t.start && text[previous.end] <= ' '
	case !t.is(capital):
		return false
	}
	return t.role.isForce() || t.role == always || t.isVerb() && t.form == base && t.text != "go" ||
		label && slices.ContainsFunc(tokens[i:min(len(tokens), i+4)], func(t token) bool { return t.role == colon })
}

// settle decides the role of words that have several, and marks what stands in brackets.
func settle(tokens []token) {
	preferring, negated, depth, inline := false, false, 0, false
	for i := range tokens {
		t := &tokens[i]
		var next *word
		if i+1 < len(tokens) {
			next = tokens[i+1].word
		} else {
			next = &marks[stop]
		}
		if t.is(numeral) && t.role != number && (next.unit != nil || next.role == consent) {
			t.word = newNumber("1")
		}
		switch t.role {
		case opening:
			if depth++; depth == 1 {
				inline = next.role == unless || next.role == ifRole || next.role == only || next.role == not || next.role == never
				if inline {
					t.word = &marks[comma]
				}
			}
		case however:
			if t.asNoun != nil && (slices.ContainsFunc(tokens[:i], func(t token) bool { return t.role <= needless }) && next.role != colon || next.role.isThing()) {
				t.word = t.asNoun
			}
		case prefer:
			preferring = true
		case may:
			if i > 0 && tokens[i-1].role == without {
				t.word = &marks[consent] // "未经允许"
			}
		case in:
			if t.text == "on" && i > 0 && tokens[i-1].role == be && (next.role >= comma || next.role == with) {
				t.word = &switchedOn
			}
		case halfNot:
			negated = true
		case not, never:
			negated = false
			if i == 0 && t.text == "没有" && slices.ContainsFunc(tokens[1:], func(t token) bool { return t.role == not || t.role == never || t.role == forbidden }) {
				t.word = &marks[without]
			}
			if t.text == "not" && i > 1 && tokens[i-1].role.isThing() && next.form == participle {
				t.word = &notWhich
			}
		case which:
			if negated {
				t.word = &marks[only] // "ne … que"
			}
		case under:
			if t.word = &marks[in]; next.role == number {
				t.word = &marks[atMost]
			}
		case over:
			if next.role != number && preferring {
				t.word = &marks[instead]
			} else if next.role != number && t.text == "over" {
				t.word = &marks[in]
			}
		case to:
			if i > 0 && (tokens[i-1].role.isForce() || tokens[i-1].role == be) && next.role <= consent && t.language == languages()[0] {
				t.word = &marks[filler] // "not allowed to edit"
			} else if preferring && !next.isVerb() && t.language == languages()[0] {
				t.word = &marks[instead]
			}
		case as:
			if next.is(person) && next.role == filler || next.text == "you" {
				t.word = &plainIf // "as you see fit"
			}
		case consent:
			if i > 0 && tokens[i-1].role == number {
				t.word = &approvals
			}
		case pronoun:
			if t.is(numeral) || t.text == "it" || !next.role.isThing() {
				break
			}
			if next.is(generic | entity) {
				t.word = &marks[filler] // "this repository"
			} else if !next.isVerb() || i > 0 && tokens[i-1].isVerb() {
				t.word = &demonstrative
			}
		case content, link:
			if t.text == "off" && i > 0 && tokens[i-1].role == be {
				t.word = &switchedOff
			}
			if i == 0 && t.text == "go" && (next.role == filler || next.role.isPreposition() || next.fault != 0) {
				t.word = &goVerb
			}
			// A participle after a noun starts a phrase: "a test covering the fix", "built using make".
			if t.text == "using" && i > 1 && tokens[i-1].role.isThing() {
				t.word = &marks[with]
			} else if t.form == gerund && i > 1 && tokens[i-1].role.isThing() && next.role == filler && next.form == base && tokens[i-1].form != gerund && next.language == languages()[0] {
				t.word = &marks[in]
			}
		case first:
			if next.role.isThing() && i > 0 && tokens[i-1].role == filler && !t.unspaced() {
				t.word = &ordinal
			}
		}
		if depth > 0 && !inline {
			t.zone = aside
		}
		if t.role == closing {
			depth = max(depth-1, 0)
		}
	}
}

// notWhich is "not" as in "features not defined in the spec".
var notWhich = word{role: which, traits: opposite}

// goVerb is "Go" at the start of an order, where it is not the language.
var goVerb = word{role: link, concept: "go", traits: emptyVerb}

// switchedOn and switchedOff are "on" and "off" as in "telemetry is on".
var (
	switchedOn  = word{role: link, concept: "enable", form: participle}
	switchedOff = word{role: link, concept: "enable", form: participle, traits: opposite}
)

var (
	plainIf = word{role: ifRole}
	// approvals are counted, unlike the consent that an order waits for.
	approvals = word{id: 3, text: "approvals", concept: "approval", form: noun}
)

// ordinal is "first" as in "the first line".
var ordinal = word{id: 1, text: "first", concept: "first", form: noun}

// demonstrative is "these" as in "these types", which are not all types.
var demonstrative = word{id: 2, text: "these", concept: "these", form: noun, traits: work}

// clauses splits a sentence, and gives each clause the words that it shares
// with the others. The result lasts until the next call.
func (r *reader) clauses(tokens []token) []clause {
	all := r.parts[:0]
	start, joint := 0, stop
	remark := false // within an example or a reason, which a comma does not end
	for i := 0; i <= len(tokens); i++ {
		next := stop
		if i < len(tokens) {
			t := &tokens[i]
			next = t.role
			if t.zone == aside {
				continue
			}
			if next == suchAs || next == meaning || next == because && len(all)+i-start > 0 && !t.unspaced() {
				remark = true
			}
			bare := next == not && t.text == "not" && i > start+1 && tokens[i-1].role.isThing() && tokens[start].isVerb() && i+1 < len(tokens) && tokens[i+1].form != participle
			step := next == then && i > start && !t.unspaced() && i+1 < len(tokens) && tokens[i+1].role < comma
			if remark && next != pause || !bare && !step && next != comma && next != and && next != or && next != but && next != instead && next != pause && next != colon {
				continue
			}
			if bare || step {
				all = append(all, readClause(tokens[start:i], joint))
				start, joint = i, comma
				continue
			}
		}
		if remark = false; i > start {
			all = append(all, readClause(tokens[start:i], joint))
			joint = next
		} else if next != comma && joint != pause && len(all) > 0 || next == instead {
			joint = next // ", or"
		}
		start = i + 1
	}
	r.parts = all
	return joinClauses(all)
}

// joinClauses folds phrases into the clauses that they qualify, and completes
// the items of a list from their neighbours. It works in place.
func joinClauses(all []clause) []clause {
	done := all[:0]
	var front clause // phrases that stand before the clauses that they qualify
	group := 0       // where the clauses since the last pause start in done
	for i := range all {
		c := all[i]
		if c.joint == pause || c.joint == but {
			group = len(done)
		}
		var previous *clause
		if len(done) > group {
			previous = &done[len(done)-1]
		}
		last := i+1 == len(all) || all[i+1].joint == pause
		conjoined := c.joint == and || c.joint == or
		switch {
		case previous == nil && len(front.tokens) > 0 && !last && !c.is(forced) && (conjoined || c.isFragment() && c.hasCore() && !c.is(guessed) && all[i+1].joint != and):
			c.moveTo(front.last) // "When editing A, B or C, …"
			front.share(&c, anyZone)
			continue
		case !c.hasCore() && !c.is(forced|copular) && (c.joint != instead && !conjoined || previous == nil), c.opensTopic(all[i+1:], previous):
			c.moveTo(place)
			if previous != nil && !last && c.zones == 0 && c.mood == 0 {
				continue
			}
			if previous != nil && (last || c.has(exception) || c.has(lacking) || c.last.isRemark()) {
				for j := group; j < len(done); j++ {
					done[j].share(&c, anyZone)
					done[j].mood |= c.mood & (universal | exclusive | departing | unasked)
				}
				continue
			}
			if previous != nil || c.joint == pause {
				front, group = clause{}, len(done)
			}
			front.share(&c, anyZone)
			front.mood |= c.mood
			if c.zones != 0 {
				front.last = c.last
			}
			continue
		case previous != nil && conjoined && previous.last.isSubordinate() && !c.is(forced|imperative):
			c.moveTo(previous.last) // "… if A or B"
			previous.share(&c, anyZone)
			continue
		case previous != nil && c.joint != colon:
			c.follow(done[group:])
		case c.joint == instead:
			c.force, c.mood = bans, c.mood|forced|imperative
		}
		if !c.is(continued) {
			c.share(&front, anyZone)
		}
		c.mood |= front.mood & (universal | exclusive | departing | reported | firstStep | nextStep)
		done = append(done, c)
	}
	if len(done) == 0 && len(front.tokens) > 0 {
		done = append(done, front)
	}
	return done
}

func anyZone(zone) bool { return true }

// opensTopic reports whether c is a bare phrase that sets the scene for the
// next clause, as Chinese has it: "生产环境，禁止…".
func (c *clause) opensTopic(rest []clause, previous *clause) bool {
	return previous == nil && len(rest) > 0 && rest[0].joint == comma && c.isFragment() && c.tokens[0].unspaced() && rest[0].is(imperative) && !c.namesValue()
}

func (c *clause) namesValue() bool {
	return slices.ContainsFunc(c.tokens, func(t token) bool { return t.choice != nil && t.dimension == 0 || t.role == number })
}

// follow completes c from the clauses before it.
func (c *clause) follow(group []clause) {
	previous := &group[len(group)-1]
	conjoined := c.joint == and || c.joint == or
	switch {
	case previous.isFragment() && previous.joint == stop && conjoined && c.has(subject) && !previous.is(guessed):
		// "Variables and functions use camelCase."
		previous.moveTo(subject)
		previous.share(c, func(z zone) bool { return z != subject })
		previous.force, previous.mood, previous.verb = c.force, c.mood, c.verb
		return
	case c.verb == nil && !c.has(subject) && !c.is(copular) && (!c.is(forced) || c.force.negative() && !c.is(nominal)):
		c.continueList(group)
	default:
		bare := previous.verb != nil && previous.zones&^(1<<action|1<<subject) == 0
		if !c.is(forced) && !c.has(subject) && (c.joint == or || bare || conjoined && !previous.force.negative()) {
			c.force, c.mood = previous.force, c.mood|previous.mood&(forced|emphatic|universal|imperative)
		} else if conjoined && !c.is(forced) && previous.force.negative() {
			c.mood |= optional // the ban may or may not reach this far
		}
		if conjoined && previous.has(subject) && !previous.isOrder() && !c.is(forced) {
			c.mood &^= imperative // "It helps teams write X and follow Y."
		}
		if c.joint == instead {
			c.force, c.mood = bans, c.mood|forced
		}
		if bare && (conjoined || c.joint == comma) && !c.is(nextStep) && c.force == previous.force {
			// "Never edit or delete migrations."
			for i := len(group) - 1; i >= 0 && group[i].zones&^(1<<action|1<<subject) == 0; i-- {
				group[i].share(c, func(z zone) bool { return z != action && z != subject })
			}
		}
		if c.joint == comma && previous.isFragment() && previous.joint == stop && !previous.is(guessed) && !previous.namesValue() && c.verb != nil {
			// "The payroll system, though, stores local time."
			scene := *previous
			scene.tokens = slices.Clone(scene.tokens)
			scene.moveTo(place)
			c.share(&scene, anyZone)
		}
		if !c.has(subject) {
			c.share(previous, func(z zone) bool { return z == subject || z == place && !c.has(place) && previous.tokens[0].unspaced() })
		}
	}
	if conjoined {
		for i := range group {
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
