package instruction

import "slices"

// opener is the kind of text that opens a frame.
type opener uint8

const (
	byTitle opener = iota // the one top heading of a document, which names the project
	byHeading
	byLeadIn
	byItem // a list item that ends in a colon
	byLabel
)

// maxTitle is the most tokens in a line that names a subject, rather than being a sentence.
const maxTitle = 6

// title is the text that opens a frame: a heading, a lead-in or a label.
type title struct {
	clause
	by       opener
	sentence bool // "Never commit these:"
	instance bool // it names one of several things of a kind: "Auth service", "Runtime code"
	broad    bool // it heads rules on anything: the project's name, "Deployment notes"
}

func readTitle(tokens []token, by opener) title {
	tokens = tokens[:min(len(tokens), maxFrameTerms)]
	for i := range tokens {
		if tokens[i].zone != aside {
			tokens[i].zone = object
		}
	}
	h := title{clause: readClause(tokens, stop), by: by}
	h.sentence = by >= byLeadIn && h.verb != nil && (h.has(object) || h.has(subject) || h.is(forced))
	h.broad = by == byTitle && !h.hasTrait(entity)
	if len(tokens) == 0 {
		return h
	}
	h.instance = by == byItem && len(tokens) <= 3 && !h.is(forced) && !tokens[0].is(signal|rulesHeading)
	if tail := len(tokens) - 1; !h.sentence {
		last := tokens[tail]
		h.instance = h.instance || last.is(entity) && (tail > 0 || by >= byLeadIn) || tail > 0 && namesKind(tokens, by)
		h.broad = h.broad || last.is(miscellany)
	}
	return h
}

// namesKind reports whether a title of several words is like "Runtime code", "Draft invoices" or "Mode facile".
func namesKind(tokens []token, by opener) bool {
	first, previous, last := tokens[0], tokens[len(tokens)-2], tokens[len(tokens)-1]
	if previous.role != content || last.role != content {
		return false
	}
	plural := by == byHeading && last.form == finite && last.isEnglish() && !last.is(topic|miscellany|rulesHeading)
	return last.is(kindOf) || plural || first.is(kindOf) && !first.isEnglish() && !first.unspaced()
}

// enter returns the frame inside a heading, lead-in or label made of tokens.
func (f *frame) enter(tokens []token, by opener) *frame {
	inner := *f
	inner.terms = slices.Clone(f.terms[max(0, len(f.terms)-maxFrameTerms):])
	inner.near = max(0, f.near-len(f.terms)+len(inner.terms))
	if by <= byHeading {
		inner.near = len(inner.terms)
	}
	h := readTitle(tokens, by)
	var kind trait
	specific := false // it names a scope
	for _, t := range h.tokens {
		kind |= h.kindFrom(t)
		if item, ok := h.termFrom(t); ok {
			specific = specific || item.zone == scope && t.zone.isCore() && item.id != negation
			inner.terms = append(inner.terms, item)
		}
	}
	if by == byTitle {
		kind &= historyHeading | departures
	}
	if kind&rulesHeading != 0 {
		inner.kind &^= describingHeading
	} else if by == byLeadIn || by == byItem {
		inner.kind &^= rulesHeading
	}
	inner.kind |= kind &^ banningHeading
	if force, ok := h.forceFor(specific, kind&banningHeading != 0); ok {
		inner.force, inner.forced = force, true
	}
	if by >= byLeadIn && h.verb != nil && (h.sentence && (by != byLabel || h.is(forced)) || h.verb.role == link || h.verb.is(opposite)) && h.isOrder() {
		inner.verb = h.verb
	}
	return &inner
}

// names reports whether t is one of the words that say what a title is about.
func (h *title) names(t token) bool {
	return (t.role.isThing() || t.role == link && h.instance) && (!t.zone.isRemark() || t.zone == aside) && (!t.is(signal) || t.is(rulesHeading))
}

// kindFrom returns what a word of a title says of the text under it.
func (h *title) kindFrom(t token) trait {
	kind := t.traits & departures
	switch {
	case t.role == suchAs && t.concept == "example" || t.concept == "e.g" && len(h.tokens) == 1:
		kind |= sampleHeading
	case h.by == byLeadIn && (t.role == suchAs && t.text != "like" && t.start == h.tokens[len(h.tokens)-1].start || t.is(opposite) && h.describes()):
		kind |= sampleHeading // "…, for instance:", "The hook rejects this:"
	case t.role == past:
		kind |= historyHeading
	case t.role == however || t.role == unless:
		kind |= exceptional
	case !h.names(t) || h.sentence && !t.is(sampleHeading):
	case t.is(historyHeading) && t.is(topic):
		kind |= t.traits&(headingKinds|banningHeading)&^historyHeading | chronicle
	default:
		kind |= t.traits & (headingKinds | banningHeading)
	}
	return kind
}

// termFrom returns the term that a word of a title passes down, if any.
func (h *title) termFrom(t token) (item term, ok bool) {
	if t.role == link && t.is(opposite) || t.zone.isSubordinate() && t.role.isForce() {
		return term{id: negation, zone: scope}, true // "Disable X:", "When not in CI:"
	}
	if !h.names(t) || t.is(generic|rulesHeading) || t.concept == "following" || t.concept == "follow" {
		return item, false
	}
	item = termOf(t)
	if h.instance && t.concept == "dependency" {
		item.id ^= negation // "Libraries:" are a kind of project here, not what it depends on
	}
	known := t.dimension != 0 && !t.is(topic)
	subjectOfRules := t.is(topic|describingHeading|banningHeading|emptyVerb) || t.fault != 0 || h.broad || h.sentence && t.zone.isCore()
	switch {
	case (t.zone == later || t.zone == earlier) && h.by <= byHeading && t.is(topic):
		item.zone = theme // "Before review" is a checklist
	case t.zone.isSubordinate():
	case t.role == number && h.by <= byHeading && (t.start == h.tokens[0].start || h.by == byTitle && h.broad): // "2. Testing"
		return item, false
	case t.zone == action && h.sentence && !h.instance:
		return item, false
	case known, h.instance, t.zone == place && !h.sentence:
		item.zone = scope
	case subjectOfRules:
		item.zone = theme
	default:
		if item.zone = scope; h.by == byHeading && t.role == content {
			item.kind |= isLoose // "Evaluation" may be a scope or only a topic
		}
	}
	return item, true
}

// forceFor returns the force that a title passes down, if any. A specific title
// names a scope, and a banning one has a word such as "anti-patterns".
func (h *title) forceFor(specific, banning bool) (force, bool) {
	mixed := h.hasRole(and) || h.hasRole(or) // "Do and don't"
	if h.by == byTitle || h.by == byHeading && (mixed || h.has(subject) && h.has(object) || len(h.tokens) > maxTitle) {
		return demands, false
	}
	if i := slices.IndexFunc(h.tokens, func(t token) bool { return t.role == comma }); i >= 0 && !h.is(forced) && (h.by == byLeadIn || h.by == byItem) {
		if rest := readClause(slices.Clone(h.tokens[i+1:]), stop); rest.is(forced) {
			return rest.force, true // "In particular, never run:"
		}
	}
	// "Server not starting" and "Never force-push" are complete, and ban nothing below them.
	reports := h.force == bans && !h.is(modal|imperative) && h.has(subject)
	incomplete := h.by >= byLeadIn || !h.has(object) || h.verb == nil && !h.is(nominal) || !specific && (h.verb == nil || h.verb.role == link)
	switch {
	case h.is(forced) && incomplete && !reports:
		return h.force, true
	case banning:
		return bans, true
	}
	return demands, len(h.tokens) == 1 && (h.tokens[0].role == always || h.tokens[0].role == link) // "Always", "Do"
}
