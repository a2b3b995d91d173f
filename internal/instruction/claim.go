package instruction

import (
	"slices"
	"strings"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
)

// term is one thing that a claim or a frame names.
type term struct {
	id        id
	zone      zone
	dimension uint8
	kind      termKind
}

type termKind uint8

const (
	isGeneric termKind = 1 << iota // it does not narrow the claim
	isLiteral
	isHalf    // one Chinese character
	isImplied // not written, but true of the claim: it can satisfy another claim and asks nothing itself
	isLoose   // a verb that says little: run, show, create
	isPath
)

// negation stands for a "not" inside a condition, and is mixed into opposite words.
const negation id = 0x9E3779B9

func termOf(t token) term {
	item := term{id: t.id, zone: t.zone, dimension: t.dimension}
	switch {
	case t.is(generic):
		item.kind = isGeneric
	case t.is(pathLike):
		item.kind = isLiteral | isPath
	case t.role == literal:
		item.kind = isLiteral
	case t.is(character):
		item.kind = isHalf
	}
	if t.is(opposite) && t.zone != action {
		item.id ^= negation
	}
	return item
}

// counts reports whether another claim must match t.
func (t term) counts() bool { return t.kind&(isGeneric|isImplied) == 0 && t.zone < exception }

func (t term) weight() int {
	if t.kind&isHalf != 0 {
		return 1
	}
	return 2
}

// class is the kind of thing that a claim says.
type class uint8

const (
	doing    class = iota // do X, or do not
	asking                // ask before X, or do not ask
	choosing              // for X, take one value of a known set
	counting              // X is so many
	naming                // X is this literal
	ordering              // X comes before Y
	stating               // a whole sentence, for finding repeats
)

// claim is one thing that a clause says, in a form that can be compared.
type claim struct {
	class class
	force force
	mood  mood
	block *markdown.Block
	span  [2]int32 // of the sentence
	frame *frame
	terms []term

	slot  id    // what is given a value: a choice, a unit, a kind of literal; or a sentence's fingerprint
	value id    // the value chosen or named
	word  *word // where the value came from
	bound bound

	// A claim can only conflict with one that has all that it needs, or that
	// needs only what it has. These are Bloom filters of the two sets.
	needs, has uint64
}

func (c *claim) is(m mood) bool { return c.mood&m != 0 }

func (c *claim) sentence() source.Span {
	return source.Span{Start: int(c.span[0]), End: int(c.span[1])}
}

// claimAll adds the claims of a sentence.
func (r *reader) claimAll(clauses []clause, site sentenceSite) {
	if len(clauses) == 0 {
		return
	}
	from := len(r.claims)
	base := claim{frame: site.frame, block: &r.blocks[site.block], span: [2]int32{int32(site.span.Start), int32(site.span.End)}}
	for i := range clauses {
		c := &clauses[i]
		if c.is(reported) || site.frame.kind&chronicle != 0 && !c.isOrder() {
			continue
		}
		// What follows a colon or a dash without being an order explains the order.
		if i > 0 && (c.joint == colon || c.joint == pause) && c.is(referring) {
			break
		}
		base.force, base.mood = c.force, c.mood
		if site.frame.kind&exceptional != 0 {
			base.mood |= departing
		}
		if r.claimConsent(base, clauses, i) {
			continue
		}
		r.claimOrder(base, clauses, i)
		if c.is(optional) {
			continue
		}
		if !r.claimAmount(base, c) {
			r.claimDeed(base, c)
		} else if c.verb != nil && c.verb.role != link && !c.verb.is(opposite|measure) && !c.force.negative() {
			// "Retry up to 3 times" also says to retry.
			rest := *c
			rest.tokens = slices.DeleteFunc(slices.Clone(c.tokens), func(t token) bool { return t.role == number || t.unit != nil || atMost <= t.role && t.role <= orMore })
			rest.own = min(rest.own, len(rest.tokens))
			r.claimDeed(base, &rest)
		}
		r.claimChoice(base, c)
		r.claimValue(base, c)
	}
	// A sentence that gives one thing two values tells two cases apart in a way that was not understood.
	for i := from; i < len(r.claims); i++ {
		for j := from; j < i; j++ {
			if a, b := &r.claims[i], &r.claims[j]; a.bound.version && a.slot == b.slot && a.bound != b.bound {
				a.mood, b.mood = a.mood|departing, b.mood|departing
			}
		}
	}
	r.claimSentence(base, clauses)
}

// add completes a claim whose terms are r.terms[from:].
func (r *reader) add(c claim, from int) {
	c.terms = r.terms[from:len(r.terms):len(r.terms)]
	c.eachNeed(func(key id) { c.needs |= bloom(key) })
	c.eachHas(func(key id) { c.has |= bloom(key) })
	r.claims = append(r.claims, c)
}

// reserve returns where the terms of a new claim start. Terms are cut from
// blocks that the claims keep, so they are never moved.
func (r *reader) reserve() int {
	if cap(r.terms)-len(r.terms) < 24 {
		r.terms = make([]term, 0, 160)
	}
	return len(r.terms)
}

// collect appends the terms of c that keep accepts.
func (r *reader) collect(c *clause, keep func(*token) bool) {
	for i := range c.tokens {
		t := &c.tokens[i]
		switch {
		case t.zone.isRemark() && t.zone != aside:
		case t.zone.isSubordinate() && (t.role == not || t.role == never || t.role != content && t.is(opposite)):
			r.terms = append(r.terms, term{id: negation, zone: t.zone})
		case t.role.isThing() || t.role == consent:
			if keep(t) {
				r.terms = append(r.terms, termOf(*t))
			}
		case (t.role == atMost || t.role == atLeast || t.role == over) && t.text != "" && keep(t):
			r.terms = append(r.terms, termOf(*t))
		}
	}
}

func everything(*token) bool { return true }

var createID = hash("creat")

// claimDeed adds the claim that something is to be done, or not.
func (r *reader) claimDeed(base claim, c *clause) {
	unspaced := c.tokens[0].unspaced() || c.tokens[c.own-min(c.own, 1)].unspaced()
	if i := slices.IndexFunc(c.tokens, token.isFlag); i >= 0 && c.force == bans && c.tokens[i].zone <= means && c.zones < 1<<condition && c.onlyToolsIn(place) {
		// "Never skip hooks with --no-verify" bans the flag, whatever it is used for.
		from := r.reserve()
		r.terms = append(r.terms, term{id: c.tokens[i].id, kind: isLiteral})
		r.add(base, from)
	}
	if c.verb == nil && !c.is(forced|inherited|guessed|universal) && !unspaced || c.is(referring) && !c.has(object) || !c.hasCore() {
		return
	}
	if c.verb != nil && c.verb.is(opposite) {
		switch {
		case base.force == permits:
			base.force = waives
		case base.force == waives:
			return
		case base.force.negative():
			base.force = demands
		default:
			base.force = bans
		}
		if c.verb.concept == "remove" && c.has(object) && (c.has(place) || c.has(means)) && !c.force.negative() && !c.isBare(place) {
			return // "keep X in Y" says where
		}
	}
	if base.force.negative() && c.is(exclusive) && !c.is(continued) {
		return // "not only X"
	}
	from := r.reserve()
	r.collect(c, func(t *token) bool {
		return t.zone != action || t.concept != "run" || !slices.ContainsFunc(c.tokens, func(t token) bool { return t.zone <= means && (t.is(codeSpan) || t.choice != nil) })
	})
	linked := c.verb == nil || c.verb.role == link
	for i := from; i < len(r.terms); i++ {
		t := &r.terms[i]
		switch {
		case t.zone == subject && linked && c.has(object):
			t.zone = place // "tests use mocks" is "use mocks in tests"
		case t.zone == action && (c.verb.is(settingVerb) || slices.Contains([]string{"show", "send", "print", "output", "reply"}, c.verb.concept)):
			t.kind |= isLoose
		}
	}
	for i := 1; i < len(c.tokens) && base.force.negative(); i++ {
		// "On any branch" does not narrow a ban.
		if t := &c.tokens[i]; t.zone == place && c.tokens[i-1].role == always && t.role == content && (t.dimension == 0 || t.concept == "branch") && (i+1 == len(c.tokens) || !c.tokens[i+1].role.isThing()) {
			for j := from; j < len(r.terms); j++ {
				if r.terms[j].id == t.id {
					r.terms[j].kind |= isGeneric
				}
			}
		}
	}
	if !base.force.negative() {
		if c.verb != nil && c.verb.is(adding) {
			r.terms = append(r.terms, term{id: createID, zone: action, kind: isImplied})
		}
		for _, t := range c.tokens {
			if t.zone <= means && (t.zone.isCore() || t.is(codeSpan)) {
				r.imply(t.parts)
			}
		}
	}
	if slices.ContainsFunc(r.terms[from:], func(t term) bool { return t.counts() && t.zone <= means }) {
		base.class, base.word = doing, c.verb
		r.add(base, from)
	}
}

func (t token) isFlag() bool {
	return t.role == literal && strings.HasPrefix(t.text, "-") && len(t.text) > 8 && !t.is(command)
}

// onlyToolsIn reports whether a zone names nothing but programs.
func (c *clause) onlyToolsIn(z zone) bool {
	return !slices.ContainsFunc(c.tokens, func(t token) bool {
		return t.zone == z && t.role.isThing() && !t.is(generic|versioned|command) && t.choice == nil
	})
}

// isBare reports whether the zone names nothing in particular, as "in the code" does.
func (c *clause) isBare(z zone) bool {
	return !slices.ContainsFunc(c.tokens, func(t token) bool { return t.zone == z && t.role.isThing() && !t.is(generic) })
}

func (r *reader) imply(ids []id) {
	for _, part := range ids {
		r.terms = append(r.terms, term{id: part, kind: isImplied})
	}
}

// claimConsent adds the claim that something needs the user's consent, or
// does not. It reports whether the clause says nothing else.
func (r *reader) claimConsent(base claim, clauses []clause, i int) bool {
	c := &clauses[i]
	at := slices.IndexFunc(c.tokens, func(t token) bool { return t.role == consent && !t.zone.isRemark() })
	deed, needed, whole := c, false, false
	inDeed := func(z zone) bool { return z <= condition }
	switch {
	case at < 0:
		if !c.is(unasked) && c.force != permits || c.force.negative() || !c.isOrder() && !c.tokens[0].unspaced() {
			return false
		}
		base.mood |= guessed
	case c.tokens[at].zone == lacking:
		needed, whole = c.force.negative(), c.force.negative()
	case c.tokens[at].zone == exception:
		if needed, whole = true, true; !c.force.negative() {
			return false
		}
	case c.tokens[at].zone > place || c.tokens[at].zone == place && c.verb != nil && !c.verb.is(person):
		z := c.tokens[at].zone
		if c.force.negative() != (z == later) {
			return false
		}
		needed, whole = true, true
		inDeed = func(other zone) bool { return other <= condition && other != z }
	default:
		needed, whole = !c.force.negative() && c.force != waives && c.force != permits, true
		names := func(t token) bool { return t.role.isThing() && !t.is(person|generic) && t.zone < exception }
		switch {
		case c.has(later):
			inDeed = func(z zone) bool { return z == later || z == condition || z == place }
		case slices.ContainsFunc(c.tokens[:c.own], names) || len(clauses) == 1:
		case i+1 < len(clauses) && (i == 0 || clauses[i+1].is(nextStep)):
			deed = &clauses[i+1]
		case i > 0:
			deed = &clauses[i-1]
		}
		if deed != c && deed.force.negative() && !needed {
			return true
		}
	}
	from := r.reserve()
	r.collect(deed, func(t *token) bool {
		return t.role != consent && !t.is(person) && (inDeed(t.zone) || !needed && t.zone == earlier) && t.concept != "run"
	})
	for j := from; j < len(r.terms); j++ {
		if t := &r.terms[j]; t.zone == later || t.zone == condition && !deed.has(action) {
			t.zone = object
		}
	}
	if !slices.ContainsFunc(r.terms[from:], term.counts) {
		return whole
	}
	if base.force = demands; needed {
		base.force = bans // on acting unasked
	} else {
		for _, t := range deed.tokens {
			r.imply(t.parts)
		}
	}
	base.class = asking
	r.add(base, from)
	return whole
}

// claimOrder adds the claim that one step comes before another.
func (r *reader) claimOrder(base claim, clauses []clause, i int) {
	c := &clauses[i]
	from := r.reserve()
	step := func(c *clause, in func(zone) bool, as zone) {
		start := len(r.terms)
		r.collect(c, func(t *token) bool { return in(t.zone) && t.concept != "run" })
		for j := start; j < len(r.terms); j++ {
			r.terms[j].zone = as
			r.terms[j].kind &^= isGeneric
		}
	}
	main := func(z zone) bool { return z <= means }
	switch {
	case c.is(nextStep) && i > 0 && !c.force.negative() && !clauses[i-1].force.negative():
		step(&clauses[i-1], func(z zone) bool { return main(z) && z != subject }, earlier)
		step(c, func(z zone) bool { return main(z) && z != subject }, later)
		if clauses[i-1].is(firstStep) {
			base.mood |= exclusive
		}
		c = &clauses[i-1]
	case c.has(later) != c.has(earlier) && c.hasCore() && (!c.force.negative() || c.has(later)):
		own, other := earlier, later
		if c.has(earlier) != c.force.negative() {
			own, other = later, earlier
		}
		step(c, main, own)
		step(c, func(z zone) bool { return z == earlier || z == later }, other)
		if c.force.negative() || c.is(firstStep|nextStep) {
			base.mood |= exclusive
		}
	default:
		return
	}
	r.collect(c, func(t *token) bool { return t.zone == condition || t.zone == exception })
	if c.verb == nil || !c.verb.is(repeatable) {
		base.mood |= exclusive // it is done once, so it cannot be on both sides
	}
	base.class, base.force = ordering, demands
	r.add(base, from)
}

// claimSentence adds the fingerprint by which repeats of a sentence are found.
func (r *reader) claimSentence(base claim, clauses []clause) {
	key, size := fingerprint(clauses)
	c := &clauses[0]
	if !c.isOrder() && (c.isFragment() || size < 8) || size < 4 || c.is(referring) && !c.has(object) || c.verb == nil && !c.is(forced) && size < 4 {
		return
	}
	base.class, base.force, base.mood, base.slot, base.value = stating, demands, c.mood, id(key), id(key>>32)
	r.add(base, len(r.terms))
}

// fingerprint hashes what clauses say, apart from their small words and
// synonyms. It also returns their size, at two for each word.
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
			case atMost <= t.role && t.role <= orMore, !t.zone.isCore() && t.role.isForce(), t.role == only, t.text == "from", t.role == pronoun, t.role == freely:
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
