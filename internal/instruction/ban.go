package instruction

// forbids reports whether ban rules out what deed asks for or allows.
func forbids(ban, deed *claim) bool {
	if !forcesOppose(ban, deed) || !namesTheBanned(ban, deed) || !sameOccasion(ban, deed) {
		return false
	}
	if deed.is(listed) {
		return bansCommand(ban, deed)
	}
	narrower := false
	strays := 0 // Chinese characters that no word accounts for
	for _, t := range deed.terms {
		switch extra(ban, deed, t) {
		case anotherDeed:
			return false
		case stray:
			if strays++; strays > 1 || len(ban.terms) < 5 {
				return false
			}
		case specialCase:
			narrower = true
		case nothingMore:
		}
	}
	return !narrower || !meantAsException(ban, deed)
}

// forcesOppose reports whether the two say no and yes firmly enough.
func forcesOppose(ban, deed *claim) bool {
	switch {
	case ban.force < waives || deed.force >= waives, !ban.isOrder() && !deed.isOrder():
		return false
	case deed.is(guessed) && deed.class == doing && ban.is(nominal|inherited): // two bare phrases
		return false
	case !deed.isOrder() && ban.size() <= wordWeight && deed.size() > wordWeight: // one shared word, in a description
		return false
	case ban.force == waives: // "No need to X" disagrees only with "You must X"
		return deed.force == demands && !deed.is(listed) && deed.is(forced|universal|imperative)
	case ban.force == discourages: // "Avoid X" leaves room for "You may X"
		return deed.force != permits && !deed.is(listed)
	}
	return true
}

// namesTheBanned reports whether deed itself, rather than its heading, names what is banned.
func namesTheBanned(ban, deed *claim) bool {
	otherVerb := ban.class == doing && deed.hasZone(object) && ban.hasTerm(func(t term) bool {
		return t.counts() && t.zone == action && t.kind&isHalf == 0 && !deed.names(t.id)
	})
	return !otherVerb && ban.hasTerm(func(t term) bool { return t.isMain() && deed.names(t.id) })
}

// sameOccasion reports whether deed falls in the case that ban is for. "Always
// push" does not disagree with "Never push without testing".
func sameOccasion(ban, deed *claim) bool {
	shares := func(z zone) bool { return !ban.hasZone(z) || sameZone(ban, deed, z) }
	return shares(earlier) && shares(later) && shares(lacking) && (!ban.hasZone(lacking) || deed.hasZone(lacking)) && !differIn(ban, deed, condition)
}

// bansCommand reports whether ban names a line of a shell block, or part of it.
func bansCommand(ban, line *claim) bool {
	namesMore := ban.hasTerm(func(t term) bool {
		return t.counts() && !line.names(t.id) && (t.kind&isLiteral != 0 || t.zone.isCore())
	})
	knownProgram := line.word.choice != nil || line.word.role == content
	exact := knownProgram || ban.hasTerm(func(t term) bool { return t.kind&isLiteral != 0 || t.zone == action && t.kind&isLoose == 0 })
	return exact && !namesMore && !ban.hasZone(exception)
}

// bansAction reports whether c bans doing something, and not just a thing.
func (c *claim) bansAction() bool {
	return c.hasTerm(func(t term) bool { return t.counts() && t.zone == action && t.id != createID })
}

// addition is what a term of a deed adds to the ban that the deed is compared with.
type addition uint8

const (
	nothingMore addition = iota
	specialCase          // "Cache the invoices nightly" against "Never cache invoices"
	stray
	anotherDeed // "Cache the invoice totals"
)

func extra(ban, deed *claim, t term) addition {
	if !t.counts() || ban.covers(t.id) {
		return nothingMore
	}
	bansThing := !ban.bansAction()
	// A thing that is banned outright may not serve as a means either.
	asMeans := bansThing && ban.class == doing && deed.hasTerm(func(u term) bool { return u.zone == means && u.counts() && ban.names(u.id) })
	runsTheBanned := t.kind&isLiteral != 0 && t.zone == object &&
		deed.hasTerm(func(part term) bool { return part.kind&isImplied != 0 && part.id != createID && ban.names(part.id) })
	// "No comments" against "Comment every function".
	bansVerb := (bansThing || len(ban.terms) == 1 && ban.is(emphatic)) && ban.class == doing && deed.word != nil && ban.names(deed.word.id)
	saysHow := t.zone == means && !asMeans && !ban.hasZone(means) && !deed.is(universal) && ban.class == doing
	saysWhere := t.kind&isPath != 0 && deed.word != nil && deed.word.is(placing)
	switch {
	case runsTheBanned, bansThing && t.zone == action && t.kind&isLoose != 0, asMeans && t.zone.isCore():
		return nothingMore
	case t.zone.isCore() && bansVerb:
		return specialCase
	case t.zone.isCore() && t.kind&isHalf != 0:
		return stray
	case t.zone.isCore(), saysHow, saysWhere: // the last two hold only should the thing be done
		return anotherDeed
	case t.zone == condition && !ban.is(emphatic|inherited|universal) && !deed.is(universal): // a mild ban leaves room for a case
		return anotherDeed
	case t.zone == place && t.dimension != 0 && deed.force == permits && !ban.is(universal): // "You may mock in tests"
		return anotherDeed
	}
	return specialCase
}

// meantAsException reports whether a deed that is narrower than the ban may be an exception to it.
func meantAsException(ban, deed *claim) bool {
	merePermission := ban.class == asking && deed.is(guessed) && !deed.is(unasked)
	return merePermission || ban.hasZone(exception) || deed.is(exclusive) || ban.force == waives || ban.block == deed.block || hasOwnScope(ban, deed)
}
