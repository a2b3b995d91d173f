package instruction

import "slices"

var testID, scriptID, fileID = hash("test"), hash("script"), hash("file")

// apart reports whether two claims hold in different places or cases.
func apart(a, b *claim) bool {
	// "In Python" against "in Go"; "(dev)" against "(production)".
	if ownDimensions(a, b)&ownDimensions(b, a) != 0 {
		return true
	}
	if a.names(demonstrative.id) && b.names(demonstrative.id) && !a.isOrder() && !b.isOrder() {
		return true // each describes its own "this method"
	}
	if a.class != doing {
		remarked := hasOwnRemark(a, b) && hasOwnRemark(b, a) && (!a.bound.version || a.frame == b.frame)
		if remarked || a.frame.conditional(b) || b.frame.conditional(a) {
			return true
		}
	}
	x, y := hasOwnScope(a, b), hasOwnScope(b, a)
	spelledOut := min(a.size(), b.size()) >= 3*wordWeight
	switch {
	case !x && !y:
		return false
	case x && y && a.describes() && b.describes():
		return true // each is about whatever its heading names
	case x && y:
		// Headings such as "Evaluation" may be topics or scopes. Claims that spell out their own subject do not lean on them.
		return !spelledOut || hasFirmScope(a, b) && hasFirmScope(b, a)
	case x:
		return underTests(b, a)
	}
	return underTests(a, b)
}

// describes reports whether c tells how something is. A limit or a version is a rule in any mood.
func (c *claim) describes() bool {
	return !c.isOrder() && c.size() > 0 && !c.bound.version && c.bound.low == c.bound.high
}

// ownDimensions returns, as bits, the dimensions in which a names a value that b does not.
func ownDimensions(a, b *claim) (set uint16) {
	for _, t := range a.terms {
		if t.dimension != 0 && t.zone < exception && !b.covers(t.id) {
			set |= 1 << t.dimension
		}
	}
	for _, t := range a.frame.terms {
		if t.dimension != 0 && t.dimension != artifacts && !b.covers(t.id) {
			set |= 1 << t.dimension
		}
	}
	return set
}

// hasOwnRemark reports whether a names something in brackets that b names nowhere.
func hasOwnRemark(a, b *claim) bool {
	return a.hasTerm(func(t term) bool {
		return t.zone == aside && !b.covers(t.id) && !b.hasTerm(func(u term) bool { return u.id == t.id })
	})
}

// hasOwnScope reports whether a heading or lead-in narrows a in a way that b does not share.
func hasOwnScope(a, b *claim) bool {
	return slices.ContainsFunc(a.frame.terms, func(t term) bool {
		restated := t.zone == scope && a.names(t.id)
		return t.zone != theme && !restated && !b.covers(t.id)
	})
}

// hasFirmScope is hasOwnScope without the headings that may be mere topics.
func hasFirmScope(a, b *claim) bool {
	return slices.ContainsFunc(a.frame.terms, func(t term) bool { return t.zone != theme && t.kind&isLoose == 0 && !b.covers(t.id) })
}

// underTests reports whether a stands under a heading on tests or scripts, and b
// does not. Those often have rules of their own, so against a narrow heading theirs is one too.
func underTests(a, b *claim) bool {
	return slices.ContainsFunc(a.frame.terms, func(t term) bool { return (t.id == testID || t.id == scriptID) && !b.covers(t.id) })
}

// conditional reports whether f sets a condition that other does not name.
func (f *frame) conditional(other *claim) bool {
	return slices.ContainsFunc(f.terms, func(t term) bool { return t.zone == condition && t.kind&isGeneric == 0 && !other.covers(t.id) })
}

// excepted reports whether a makes room for b, or says that it departs from the rule.
func excepted(a, b *claim) bool {
	twoExceptions := a.frame == b.frame && a.frame.kind&exceptional != 0
	switch {
	case a.is(departing) && !twoExceptions, a.force >= waives && a.class == doing && a.frame.conditional(b):
		return true
	case !a.hasZone(exception):
		return false
	}
	// Only a claim that insists on every case contradicts one with an exception.
	everyCase := b.is(universal|emphatic|exclusive) && !b.hasZone(condition) && !hasExtras(b, a) && !hasOwnScope(b, a)
	return !everyCase || a.hasTerm(func(t term) bool { return t.zone == exception && t.kind&isGeneric == 0 && b.covers(t.id) })
}
