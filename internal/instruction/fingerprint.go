package instruction

import "qwenmd-ls/markdown"

// claimSentence adds the fingerprint by which repeats of a sentence are found.
func (r *reader) claimSentence(base claim, clauses []clause, site sentenceSite) {
	const shortestOrder, shortestStatement = 2 * wordWeight, 4 * wordWeight
	key, size := fingerprint(clauses)
	c := &clauses[0]
	if c.leansOnContext() || c.is(referring) && !c.has(object) || size < shortestOrder {
		return
	}
	// A short remark in an item or a cell is about that entry: "Defaults to 0."
	entry := base.block.Kind == markdown.Row || base.block.Opens && !site.leading
	statement := !c.isOrder() || c.describes()
	if statement && (entry || c.isFragment() || size < shortestStatement) || entry && c.verb == nil && c.size() < shortestOrder {
		return
	}
	base.class, base.force, base.mood, base.slot, base.value = stating, demands, c.mood, id(key), id(key>>32)
	r.add(base, len(r.terms))
}

// fingerprint hashes what clauses say, apart from their small words and
// synonyms. It also returns their size.
func fingerprint(clauses []clause) (key uint64, size int) {
	mix := func(h uint64, n uint64) uint64 { h = (h ^ n) * 0x9E3779B97F4A7C15; return h ^ h>>29 }
	for i := range clauses {
		c := &clauses[i]
		var zones [aside + 1]uint64
		negative := c.force.negative()
		for _, t := range c.tokens {
			z := t.zone
			if z == subject && c.verb != nil && c.verb.role == link {
				z = place
			}
			switch {
			case t.zone == action && t.is(opposite):
				if negative = !negative; t.concept == "use" {
					continue
				}
			case t.concept == "use" && !t.is(opposite), t.role == content && t.concept == "repository",
				t.concept == "user" && t.zone == subject && c.force == suggests:
				continue
			case t.role <= consent:
				size += t.weight()
			case t.role.isLimit(), !t.zone.isCore() && t.role.isForce(), t.role == only, t.text == "from", t.role == pronoun, t.role == freely:
				zones[z] = mix(zones[z], uint64(t.role))
				continue
			default:
				continue
			}
			zones[z] = mix(zones[z], uint64(termOf(t).id))
		}
		h := uint64(1)
		switch {
		case negative:
			h = 2
		case c.force == permits || c.force == waives:
			h = 1 + uint64(c.force)
		}
		h |= uint64(c.mood&(optional|reported|firstStep)) << 8
		for _, z := range zones {
			h = mix(h, z)
		}
		key = mix(key, h)
	}
	return key, size
}
