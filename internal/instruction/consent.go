package instruction

import "slices"

// consentRule is what a clause says about asking first.
type consentRule struct {
	deed   *clause // what needs consent, or does not
	zones  uint16  // those of deed that name it
	needed bool
	whole  bool // the clause says nothing else
}

// deedZones are where a clause names what is done, and when.
const deedZones = 1<<(condition+1) - 1

// claimConsent adds the claim that something needs the user's consent, or
// does not. It reports whether the clause says nothing else.
func (r *reader) claimConsent(base claim, clauses []clause, i int) bool {
	c := &clauses[i]
	at := slices.IndexFunc(c.tokens, func(t token) bool { return t.role == consent && !t.zone.isRemark() })
	var rule consentRule
	if at >= 0 {
		rule = readConsent(clauses, i, c.tokens[at].zone)
	} else if c.givesFreeHand() {
		rule = consentRule{deed: c, zones: deedZones}
		base.mood |= guessed
	}
	if rule.deed == nil {
		return rule.whole
	}
	if !rule.needed {
		rule.zones |= 1 << earlier // "Commit after each task without asking."
	}
	from := r.reserve()
	r.collect(rule.deed, func(t *token) bool {
		return rule.zones&(1<<t.zone) != 0 && t.role != consent && !t.is(person) && t.concept != "run"
	})
	if rule.deed.holds(func(t *token) bool {
		return t.zone.isCore() && rule.zones&(1<<t.zone) != 0 && t.role == link && t.is(opposite)
	}) {
		r.terms = append(r.terms, term{id: negation}) // "disable" is no more than "not" and "enable"
	}
	for j := from; j < len(r.terms); j++ {
		if t := &r.terms[j]; t.zone == later || t.zone == condition && !rule.deed.has(action) {
			t.zone = object // "Ask before X", "Ask when X"
		}
	}
	if !slices.ContainsFunc(r.terms[from:], term.counts) {
		return rule.whole
	}
	base.class, base.force = asking, bans // on acting unasked
	if !rule.needed {
		base.force = demands
		qualifiersAsConditions(r.terms[from:], rule.deed)
		for _, t := range rule.deed.tokens {
			r.imply(t.parts...)
		}
	}
	r.add(base, from)
	return rule.whole
}

// givesFreeHand reports whether c allows a deed without speaking of consent: "Push on your own."
func (c *clause) givesFreeHand() bool {
	return (c.is(unasked) || c.force == permits) && !c.force.negative() && (c.isOrder() || c.tokens[0].unspaced())
}

// readConsent reads clause i, which has a word of consent in zone z.
func readConsent(clauses []clause, i int, z zone) consentRule {
	c := &clauses[i]
	negative := c.force.negative()
	switch {
	case z == lacking: // "(Never) push without asking."
		return consentRule{deed: c, zones: deedZones, needed: negative, whole: negative}
	case z == exception && negative: // "Never push unless asked."
		return consentRule{deed: c, zones: deedZones, needed: true, whole: true}
	case z == exception:
		return consentRule{}
	case z > place || z == place && c.verb != nil && !c.verb.is(person): // "Push after approval", "Don't push before approval."
		if negative != (z == later) {
			return consentRule{}
		}
		return consentRule{deed: c, zones: (deedZones | 1<<later) &^ (1 << z), needed: true, whole: true}
	}
	rule := consentRule{deed: c, zones: deedZones, needed: c.force <= suggests, whole: true}
	namesDeed := slices.ContainsFunc(c.tokens[:c.own], func(t token) bool { return t.role.isThing() && !t.is(person|generic) && t.zone < exception })
	switch {
	case c.has(later): // "Ask before pushing."
		rule.zones = 1<<later | 1<<condition | 1<<place
	case namesDeed: // "Pushing needs approval."
	case i+1 < len(clauses) && (i == 0 || clauses[i+1].is(nextStep)): // "Ask, then push."
		rule.deed = &clauses[i+1]
	case i > 0: // "Push; no need to ask."
		rule.deed = &clauses[i-1]
	}
	if rule.deed != c && rule.deed.force.negative() && !rule.needed {
		rule.deed = nil
	}
	return rule
}

// qualifiersAsConditions makes "delete stale branches" a case of deleting
// branches, which a rule for any branch covers.
func qualifiersAsConditions(terms []term, c *clause) {
	for i := 0; i+1 < c.own; i++ {
		t, next := &c.tokens[i], &c.tokens[i+1]
		if t.zone > subject || next.zone != t.zone || t.role != content || next.role != content || t.is(character) || next.is(character|generic) {
			continue
		}
		if j := slices.IndexFunc(terms, func(item term) bool { return item.id == t.id }); j >= 0 {
			terms[j].zone = condition
		}
	}
}
