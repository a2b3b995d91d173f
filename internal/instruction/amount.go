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

// claimAmount adds the claim that something has a size, count or version.
func (r *reader) claimAmount(base claim, c *clause) bool {
	at, second := -1, -1
	for i := range c.tokens {
		if t := &c.tokens[i]; t.role == number && (t.zone <= means || t.zone == earlier) {
			switch {
			case at < 0:
				at = i
			case second < 0 && i <= at+2 && (i == at+1 || c.tokens[at+1].role == to) && t.value > c.tokens[at].value:
				second = i
			default:
				return false
			}
		}
	}
	if at < 0 || c.force == waives {
		return false
	}
	n, last := &c.tokens[at], max(at, second)
	u := -1
	for i := last + 1; i < len(c.tokens) && i <= last+2 && u < 0 && i != c.own; i++ {
		if c.tokens[i].unit != nil {
			u = i
		} else if c.tokens[i].role != filler {
			break
		}
	}
	if u < 0 && at > 0 && c.tokens[at-1].concept == "column" {
		u = at - 1
	}
	name := at - 1
	for name >= 0 && (c.tokens[name].is(measure) && !c.tokens[name].is(versioned) || c.tokens[name].role == be || c.tokens[name].role >= atMost && c.tokens[name].role <= orMore || c.tokens[name].role.isForce()) {
		name--
	}
	if name < 0 && c.is(labelled) {
		name = slices.IndexFunc(c.tokens, func(t token) bool { return t.is(versioned) })
	}
	version := u < 0 && name >= 0 && c.tokens[name].is(versioned)
	low, high, ok := c.limits(at, base.frame.bounds)
	if !ok {
		return false
	}
	value, top := n.value, c.tokens[last].value
	base.slot = 0
	if version {
		value, top = versionRange(n.text)
		if second >= 0 {
			_, top = versionRange(c.tokens[second].text)
		}
		base.slot, base.bound.version = c.tokens[name].id, true
	} else if u >= 0 {
		unit := c.tokens[u].unit
		value, top = value*unit.size, top*unit.size
		base.slot = hash(unit.measures)
	}
	base.bound.low, base.bound.high = value, top
	if !low {
		base.bound.low = math.Inf(-1)
	}
	if !high {
		base.bound.high = math.Inf(1)
	}
	from := r.reserve()
	characters := base.slot == hash("characters")
	r.collect(c, func(t *token) bool {
		switch {
		case t.is(soft):
			base.force = suggests
		case t.concept == "line_length" && base.slot != hash("lines"):
			base.slot = hash("characters")
		case t.concept == "indent" && u < 0:
			base.slot = hash("spaces")
		case version && (t.zone == means && t.start > n.start || t.is(entity) && t.dimension == 0): // "this service runs on Node 20 with Express"
		case t.concept == "line" && characters, t.concept == "indent", t.role != content && t.role != literal && (t.zone <= means || t == n):
		case u >= 0 && t == &c.tokens[u], t.is(measure) && !t.is(versioned), version && t == &c.tokens[name], t.zone == action && (t.concept == "remove" || t.concept == "install"):
		default:
			return says(t)
		}
		return false
	})
	for i := from; i < len(r.terms); i++ {
		if t := &r.terms[i]; t.id == fileID && t.zone.isCore() && (base.slot == hash("lines") || base.slot == hash("size")) {
			t.kind &^= isGeneric // a file's length is not a function's
		}
	}
	if version && !c.statesVersion(name) {
		r.terms = r.terms[:from]
		return false
	}
	subject := slices.ContainsFunc(r.terms[from:], term.counts)
	if !subject && !version && base.slot != hash("characters") && base.slot != hash("spaces") && (base.slot == 0 || !c.isOrder()) {
		return false
	}
	if base.slot == 0 && !c.isOrder() && !(c.is(guessed) && c.tokens[at].zone != object) && !c.is(copular|labelled) && c.verb == nil && low && high && !slices.ContainsFunc(c.tokens, func(t token) bool { return t.is(setting) }) {
		return false // "step 3", "404 page"
	}
	if base.force != suggests {
		base.force = demands
	}
	base.class, base.word = counting, n.word
	r.add(base, from)
	return true
}

// statesVersion reports whether the name before a number is the thing in use.
func (c *clause) statesVersion(name int) bool {
	if c.verb != nil && (c.verb.concept == "support" || c.verb.concept == "test" || c.verb.concept == "upgrade" || c.verb.concept == "remove") {
		return false
	}
	return c.tokens[name].zone != subject || c.verb == nil || c.is(forced)
}

// limits tells whether the number at i is a lower limit, an upper one, or both.
func (c *clause) limits(at int, capped bool) (low, high, ok bool) {
	limit := content
	for i, t := range c.tokens {
		if atMost <= t.role && t.role <= orMore && (t.zone <= means || t.zone == c.tokens[at].zone) && (limit == content || i < at) {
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

// versionRange returns the first and last version that start with text.
func versionRange(text string) (low, high float64) {
	parts := strings.Split(text, ".")
	for i := range 3 {
		low, high = low*1000, high*1000
		if i >= len(parts) {
			high += 999
		} else if n := newNumber(parts[i]); n != nil {
			low, high = low+n.value, high+n.value
		}
	}
	return low, high
}
