package instruction

import (
	"math"
	"slices"
	"strings"
)

// bound is the range that a claim allows a number.
type bound struct {
	low, high float64
	version   bool
}

// The slots of the units that are treated specially.
var charactersID, linesID, spacesID, sizeID = hash("characters"), hash("lines"), hash("spaces"), hash("size")

// amount is where a clause gives a number or a range. Its fields are indexes of tokens, or -1.
type amount struct {
	first, last int
	unit        int
	product     int // what it is a version of
}

// claimAmount adds the claim that something has a size, count or version, and reports whether it did.
func (r *reader) claimAmount(base claim, c *clause, alone bool) bool {
	a, ok := c.findAmount()
	if !ok || c.force == waives || a.product >= 0 && !c.statesVersion(a.product) {
		return false
	}
	isLow, isHigh, ok := c.limits(a.first, base.frame.bounds)
	if !ok {
		return false
	}
	base.slot, base.bound = c.measure(a)
	if !isLow {
		base.bound.low = math.Inf(-1)
	}
	if !isHigh {
		base.bound.high = math.Inf(1)
	}
	from := r.reserve()
	r.collect(c, func(t *token) bool { return !t.is(soft) && c.isMeasured(t, a, base.slot) })
	terms := r.terms[from:]
	for i := range terms {
		if t := &terms[i]; t.id == fileID && t.zone.isCore() && (base.slot == linesID || base.slot == sizeID) {
			t.kind &^= isGeneric // a file's length is not a function's
		}
	}
	// A version, a line length and an indentation need no subject, and nor does "Wait 5 seconds".
	selfEvident := base.bound.version || base.slot == charactersID || base.slot == spacesID || base.slot != 0 && c.isOrder()
	if !selfEvident && !c.namesSetting(terms) || base.slot == 0 && isLow && isHigh && c.merelyNumbers(a, alone) {
		r.terms = r.terms[:from]
		return false
	}
	if base.force != suggests {
		base.force = demands
	}
	if c.holds(func(t *token) bool { return t.is(soft) && !t.zone.isRemark() }) {
		base.force = suggests
	}
	base.class, base.word = counting, c.tokens[a.first].word
	r.add(base, from)
	return true
}

// findAmount reports false unless c has just one number or range.
func (c *clause) findAmount() (a amount, ok bool) {
	a = amount{-1, -1, -1, -1}
	for i := range c.tokens {
		t := &c.tokens[i]
		switch {
		case t.role != number || t.zone > means && t.zone != earlier:
		case a.first < 0 && t.hyphenated && i > 0 && !c.tokens[i-1].is(versioned): // "draft-04"
			return a, false
		case a.first < 0:
			a.first, a.last = i, i
		case a.last == a.first && (i == a.first+1 || i == a.first+2 && c.tokens[i-1].role == to) && t.value > c.tokens[a.first].value:
			a.last = i // "3–5", "3 to 5"
		default:
			return a, false
		}
	}
	if a.first < 0 {
		return a, false
	}
	if a.unit = c.unitOf(a); a.unit < 0 {
		a.product = c.productBefore(a.first)
	}
	// In "HTTP 3 is …" the number is part of a name.
	return a, c.tokens[a.first].zone != subject || a.unit >= 0 || a.product >= 0 || a.first == 0 || c.tokens[a.first-1].role.isLimit()
}

func (c *clause) unitOf(a amount) int {
	for i := a.last + 1; i < len(c.tokens) && i <= a.last+2 && i != c.own; i++ {
		if c.tokens[i].unit != nil {
			return i
		}
		if c.tokens[i].role != filler {
			break
		}
	}
	if a.first > 0 && c.tokens[a.first-1].concept == "column" {
		return a.first - 1
	}
	return -1
}

// productBefore returns the "Node" of "Node version must be at least 20", or -1.
func (c *clause) productBefore(at int) int {
	for i := at - 1; i >= 0; i-- {
		t := &c.tokens[i]
		if t.is(versioned) {
			return i
		}
		if joins := t.role == be || t.role == only || t.role == to || t.role == filler || t.role.isLimit() || t.role.isForce(); !joins && !t.is(measure) {
			return -1
		}
	}
	if !c.is(labelled) || c.mentions("line_length") || c.mentions("indent") {
		return -1
	}
	return slices.IndexFunc(c.tokens, func(t token) bool { return t.is(versioned) })
}

// measure returns what an amount measures, and its range in the base unit.
func (c *clause) measure(a amount) (slot id, b bound) {
	first, last := c.tokens[a.first], c.tokens[a.last]
	if a.product >= 0 {
		b.low, _ = versionRange(first.text)
		_, b.high = versionRange(last.text)
		b.version = true
		return c.tokens[a.product].id, b
	}
	b.low, b.high = first.value, last.value
	if a.unit >= 0 {
		u := c.tokens[a.unit].unit
		slot, b.low, b.high = hash(u.measures), b.low*u.size, b.high*u.size
	}
	switch {
	case slot != linesID && c.mentions("line_length"):
		slot = charactersID
	case a.unit < 0 && c.mentions("indent"):
		slot = spacesID
	}
	return slot, b
}

// isMeasured reports whether t tells what has the amount, rather than being part of the amount.
func (c *clause) isMeasured(t *token, a amount, slot id) bool {
	n := &c.tokens[a.first]
	switch {
	case t == n, t.role != content && t.role != literal && t.zone <= means, t.is(measure) && !t.is(versioned):
		return false
	case a.unit >= 0 && t == &c.tokens[a.unit], t.concept == "indent", slot == charactersID && (t.concept == "line" || t.concept == "line_length"):
		return false
	case t.zone == action && (t.concept == "remove" || t.concept == "install" || t.concept == "fix"): // "keep for 30 days", "fix at 42"
		return false
	case a.product >= 0:
		// "This service runs on Node 20 with Express."
		return t != &c.tokens[a.product] && (t.zone != means || t.start < n.start) && (!t.is(entity) || t.dimension != 0) && says(t)
	}
	return says(t)
}

// merelyNumbers reports whether a number without a unit counts things off: "step 3", "404 page", "Stage: 2 - stable".
func (c *clause) merelyNumbers(a amount, alone bool) bool {
	switch {
	case c.isOrder(), c.is(copular), c.is(guessed) && c.tokens[a.first].zone != object:
		return false
	case c.is(labelled):
		return !alone && !c.hasTrait(setting|measure)
	}
	return c.verb == nil && !c.hasTrait(setting)
}

// statesVersion reports whether the product at an index is the thing in use.
func (c *clause) statesVersion(product int) bool {
	if c.verb == nil {
		return true
	}
	if slices.Contains([]string{"support", "test", "upgrade", "remove"}, c.verb.concept) || c.describes() && c.verb.role != link && !c.verb.is(settingVerb) {
		return false
	}
	return c.tokens[product].zone != subject || c.is(forced)
}

// limits tells whether the number at an index is a lower limit, an upper one, or both.
// In a capped column every number is an upper one.
func (c *clause) limits(at int, capped bool) (low, high, ok bool) {
	limit := content
	for i, t := range c.tokens {
		if t.role.isLimit() && (t.zone <= means || t.zone == c.tokens[at].zone) && (limit == content || i < at) {
			limit = t.role
		}
	}
	negative := c.force.negative()
	switch {
	case limit == over && negative:
		return false, true, true
	case limit == over:
		// "Split files over 300 lines" picks files out; "coverage must be over 80%" sets a limit.
		return true, false, c.verb == nil || c.verb.role == link || c.verb.is(opposite)
	case limit == atMost || limit == orLess:
		return negative, !negative, true
	case limit != content:
		return !negative, negative, true
	case capped || c.verb != nil && c.verb.concept == "wrap" || c.force == permits:
		return false, true, !negative && (capped || c.force != permits)
	}
	return true, true, !negative
}

// withoutAmount returns what is left of "Retry up to 3 times", which also says to retry.
func (c *clause) withoutAmount() *clause {
	rest := *c
	rest.tokens = slices.DeleteFunc(slices.Clone(c.tokens), func(t token) bool { return t.role == number || t.unit != nil || t.role.isLimit() })
	rest.own = min(rest.own, len(rest.tokens))
	return &rest
}

// versionRange returns the first and last version that start with text.
func versionRange(text string) (low, high float64) {
	const radix = 1000 // of major, minor and patch
	parts := strings.Split(text, ".")
	for i := range 3 {
		low, high = low*radix, high*radix
		if i >= len(parts) {
			high += radix - 1
		} else if n := newNumber(parts[i]); n != nil {
			low, high = low+n.value, high+n.value
		}
	}
	return low, high
}
