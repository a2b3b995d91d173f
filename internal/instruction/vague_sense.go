package instruction

// isVagueAt reports whether the word at i has its vague sense.
func (c *clause) isVagueAt(i int) bool {
	t := &c.tokens[i]
	inName := t.is(capital) && i > 0 && i+1 < len(c.tokens) && c.tokens[i+1].is(capital) && t.fault != practice
	if inName || t.hyphenated && t.is(weak) || t.form == noun && t.isEnglish() && t.fault == quality { // "precision" is not "precise"
		return false
	}
	var next *token // the thing that it qualifies
	for j := i + 1; j < len(c.tokens) && j != c.own; j++ {
		if n := &c.tokens[j]; n.role != filler || !n.unspaced() {
			if n.role.isThing() {
				next = n
			}
			break
		}
	}
	switch {
	case t.text == "too":
		return next != nil
	case next != nil && c.namesKindWith(i):
		return false
	case !t.is(weak):
		return true
	case t.is(aiming):
		return t.form == base && c.isAimless() && (c.has(object) || c.joint == stop)
	case t.zone == action:
		return false // "clear the cache"
	case t.fault == hedge || t.fault == manner:
		return true
	case t.fault == virtue:
		return (next == nil || next.is(work|generic)) && (!c.hasSpecificVerb() || c.verb.is(opposite))
	case next != nil:
		return c.judgesThing(i, next)
	}
	return t.zone <= object || t.zone == means || i > 0 && c.tokens[i-1].fault == degree || i > 0 && c.tokens[i-1].role == as
}

// namesKindWith reports whether the word at i and the next are a term: "safe mode", "magic numbers", "可靠传输".
func (c *clause) namesKindWith(i int) bool {
	t, next := &c.tokens[i], &c.tokens[i+1]
	switch {
	case next.role != content || next.fault != 0:
		return false
	case next.concept == "mode" || next.concept == "edition":
		return true
	case t.fault == attitude:
		return t.is(technical)
	}
	adverb := t.unspaced() && next.isVerb()
	return t.is(technical) && !next.is(work|airy|generic) && !c.makesThing() && !adverb
}

// makesThing reports whether the verb is one such as "write" or "build".
func (c *clause) makesThing() bool {
	return c.verb != nil && (c.verb.is(adding) || c.verb.is(emptyVerb) && c.verb.is(settingVerb) && c.verb.concept != "run")
}

// judgesThing tells "write clean code" from "use a clean checkout", for the weak word at i.
func (c *clause) judgesThing(i int, thing *token) bool {
	t := &c.tokens[i]
	switch {
	case thing.hyphenated:
		return false
	case t.language.code == "fr" && i > 0 && c.tokens[i-1].is(work): // its adjectives follow their noun
		return true
	case t.zone == place && c.has(object), (t.concept == "complex" || t.concept == "complicated") && !c.force.negative():
		return false // it picks out where something is to be done
	case thing.fault != 0:
		return true
	case t.fault == degree: // "Avoid long functions", but "Long functions go last."
		return thing.is(work|airy) && (c.force.negative() || c.force == suggests || c.verb != nil && c.verb.is(adding))
	}
	if c.isAboutCustom() || t.is(praising) && c.tokens[0].is(commanding) && c.is(copular) { // "be a good guest"
		return true
	}
	return thing.is(work|airy|versioned) || t.is(praising) && c.makesThing()
}

// isPredicate reports whether t is said of a thing, as in "keep it simple", and
// does not pick one out, as in "simple cases".
func (c *clause) isPredicate(t *token) bool {
	for i := range c.tokens[:max(c.own-1, 0)] {
		if next := &c.tokens[i+1]; &c.tokens[i] == t {
			return !next.role.isThing() && next.text != "的" || next.fault != 0 && c.isPredicate(next)
		}
	}
	return true
}
