package instruction

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// says reports whether a term belongs to the subject of a value, and is not
// just the verb that sets it.
func says(t *token) bool {
	return !(t.is(settingVerb) && t.zone <= means && (t.zone == action || t.isVerb() && t.form <= participle && t.form != finite && t.zone != subject && (t.zone != object || t.unspaced())) && t.dimension == 0)
}

// claimChoice adds the claim that c takes one value of a known set.
func (r *reader) claimChoice(base claim, c *clause) bool {
	if c.force > suggests || c.verb != nil && c.verb.is(opposite) && c.verb.concept != "remove" {
		return false
	}
	found := false
	for i := range c.tokens {
		t := &c.tokens[i]
		if t.choice == nil || !c.chooses(i) {
			continue
		}
		about := func(other *token) bool { return slices.Contains(t.choice.about, other.concept) }
		if slices.ContainsFunc(c.tokens, func(other token) bool {
			return other.choice == t.choice && other.id != t.id && other.zone <= means && other.zone != subject
		}) {
			continue
		}
		from := r.reserve()
		r.collect(c, func(other *token) bool {
			return other != t && other.role != number && says(other) && (!about(other) || other.dimension != 0 && t.choice.kind == openChoice && other.concept != "database") &&
				(other.choice == nil || other.choice.kind == openChoice || other.zone > means) && !(other.zone.isPhrase() && other.is(measure))
		})
		named := slices.ContainsFunc(r.terms[from:], term.counts) || slices.ContainsFunc(c.tokens, func(other token) bool { return other.word != t.word && about(&other) })
		switch kind := t.choice.kind; {
		case kind == toolChoice && !named && !c.isOrder() && c.verb == nil, kind == openChoice && !named && !c.isOrder() && !c.is(exclusive):
			continue
		case t.role == literal && !c.isOrder():
			continue
		}
		claim := base
		claim.class, claim.slot, claim.value, claim.word = choosing, t.choice.id, t.id, t.word
		if t.role == literal {
			claim.value = t.parts[len(t.parts)-1]
			claim.mood |= guessed
		}
		if named {
			claim.mood |= labelled
		} else {
			claim.mood &^= labelled
		}
		r.add(claim, from)
		found = true
	}
	return found
}

// chooses reports whether token i is offered as the value, and is not a thing
// that is acted on or a place where the clause holds.
func (c *clause) chooses(i int) bool {
	t := &c.tokens[i]
	open := t.choice.kind == openChoice
	linked := c.verb == nil || c.verb.role == link || c.verb.is(settingVerb) || slices.Contains(t.choice.about, c.verb.concept)
	if i+1 < len(c.tokens) && i+1 != c.own {
		// In "the German strings" it only tells which strings.
		next := &c.tokens[i+1]
		modifies := next.zone == t.zone && next.role.isThing() && next.role != number && !slices.Contains(t.choice.about, next.concept) && !next.is(settingVerb|setting) && (!next.is(generic) || next.concept == "file" || next.concept == "code" || next.concept == "repository")
		if modifies && (t.zone == place && !next.unspaced() || t.zone == subject || t.zone == object && (c.verb != nil && c.verb.role != link || t.dimension != 0)) {
			return false
		}
	}
	if t.dimension != 0 && slices.ContainsFunc(c.tokens, func(other token) bool {
		return other.zone <= means && (other.role == number || other.choice != nil && other.choice != t.choice && other.dimension == 0)
	}) {
		return false // "4 spaces in Python"
	}
	switch t.zone {
	case action:
		return true
	case object:
		return linked || c.verb.unspaced() && i > 0 && c.tokens[i-1].role == filler
	case subject:
		return !open && c.is(copular) && slices.ContainsFunc(c.tokens, func(other token) bool { return other.zone == object && slices.Contains(t.choice.about, other.concept) })
	case means:
		return true
	case place:
		j := i - 1
		for j > 0 && !c.tokens[j].role.isPreposition() {
			j--
		}
		if j >= 0 && c.tokens[j].role == forRole {
			return false
		}
		if t.dimension != 0 {
			return c.verb != nil && (c.verb.is(adding|settingVerb) || c.verb.concept == "reply") || c.verb == nil && c.is(copular)
		}
		return open || t.choice.kind == styleChoice || c.verb != nil && (c.verb.is(adding|settingVerb) || !c.has(object))
	}
	return false
}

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
		case t.concept == "line" && characters, t.concept == "indent", t.role != content && t.role != literal && (t.zone <= means || t == n):
		case u >= 0 && t == &c.tokens[u], t.is(measure) && !t.is(versioned), version && t == &c.tokens[name], t.zone == action && t.concept == "remove":
		default:
			return says(t)
		}
		return false
	})
	if version && !c.statesVersion(name) {
		r.terms = r.terms[:from]
		return false
	}
	subject := slices.ContainsFunc(r.terms[from:], term.counts)
	if !subject && !version && base.slot != hash("characters") && base.slot != hash("spaces") && (base.slot == 0 || !c.isOrder()) {
		return false
	}
	if base.slot == 0 && !c.isOrder() && !c.is(copular|labelled) && c.verb == nil && low && high && !slices.ContainsFunc(c.tokens, func(t token) bool { return t.is(setting) }) {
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

// claimLiteral adds the claim that a setting has a value that no vocabulary lists.
func (r *reader) claimLiteral(base claim, c *clause) {
	if c.force > suggests || c.verb != nil && c.verb.is(opposite) && c.verb.concept != "remove" || c.is(referring) {
		return
	}
	at := -1
	for i := range c.tokens[:c.own] {
		t := &c.tokens[i]
		name := t.role == literal || t.is(codeSpan) || t.role == content && t.is(capital) && i > 0 && (t.is(unknown) || t.choice != nil)
		if name && (t.zone == object || t.zone.isPhrase()) {
			if at >= 0 && (t.role == literal || c.tokens[at].role == literal) && c.tokens[at].zone == t.zone {
				return
			}
			if at < 0 || c.isValuePlace(i) && t.zone != c.tokens[at].zone {
				at = i
			}
		}
	}
	if at < 0 || !c.isValuePlace(at) {
		return
	}
	t := &c.tokens[at]
	end := at + 1
	for end < c.own && c.tokens[end].zone == t.zone && t.role != literal && (c.tokens[end].is(capital) || c.tokens[end].role == or) {
		end++
	}
	placed := t.is(pathLike) && (c.verb == nil && c.is(copular|labelled) && t.zone == place || c.verb != nil && c.verb.is(placing|opposite) && (t.zone != object || c.verb.unspaced()))
	single := slices.ContainsFunc(c.tokens, func(other token) bool { return other.is(setting) && other.zone <= means && other.word != t.word })
	if c.isFragment() && !c.is(labelled) || c.verb == nil && !c.is(copular|labelled) {
		return
	}
	used := c.verb != nil && c.verb.concept == "use" && c.isOrder() && t.zone != place
	switch {
	case placed:
		base.slot = hash("place")
	case t.is(command) && !c.is(labelled|copular) && t.zone != means:
		return
	case single || c.is(exclusive) || used || t.zone == means && c.isOrder() || c.is(copular) && c.is(forced):
		base.slot = hash("literal")
		if !single && !c.is(exclusive) {
			base.mood |= optional // a project could do both, but would hardly say so twice in the same words
		}
	default:
		return
	}
	from := r.reserve()
	value := id(0)
	r.collect(c, func(other *token) bool {
		for i := at; i < end; i++ {
			if other == &c.tokens[i] {
				value = value*31 + other.id
				return false
			}
		}
		return !(placed && (other.zone == action || other.concept == "directory")) && (says(other) || other.concept == "start" || other.concept == "end") && other.concept != "format"
	})
	if slices.ContainsFunc(r.terms[from:], func(t term) bool { return t.counts() && t.zone <= means }) {
		base.class, base.value, base.word = naming, value, t.word
		r.add(base, from)
	}
}

// isValuePlace reports whether token i stands where a value would.
func (c *clause) isValuePlace(i int) bool {
	t := &c.tokens[i]
	if i+1 < c.own {
		if next := &c.tokens[i+1]; next.zone == t.zone && next.role.isThing() && !next.is(setting|generic|settingVerb) && !(next.is(capital) && t.role != literal) && !next.unspaced() {
			return false
		}
	}
	j := i - 1
	for j >= 0 && (c.tokens[j].role == filler || c.tokens[j].role == only || c.tokens[j].is(setting) && c.tokens[j].zone == t.zone) {
		j--
	}
	if j < 0 {
		return c.is(labelled)
	}
	p := &c.tokens[j]
	return p.role == be || p.role.isPreposition() && p.role != forRole || p.zone == action && (p.role == link || p.is(setting|placing|settingVerb))
}

// sameLiteral reports whether two spellings may be one value: a folder and one
// inside it, or a name and a longer form of it.
func sameLiteral(a, b string) bool {
	trim := func(s string) string {
		return strings.ToLower(strings.TrimFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }))
	}
	x, y := trim(a), trim(b)
	return x != "" && y != "" && (strings.Contains(x, y) || strings.Contains(y, x))
}
