package instruction

import (
	"math"
	"slices"
)

func bloom(key id) uint64 {
	h := key * 0x85EBCA6B
	return 1<<(h>>26) | 1<<(h>>20&63)
}

// family is mixed into a claim's keys, so that only comparable claims meet.
func (c *claim) family() id { return id(c.class) * 0x27D4EB2F }

// eachNeed yields the keys that another claim must have to conflict with c.
// A claim to do something needs nothing: the ban finds it.
func (c *claim) eachNeed(yield func(id)) {
	switch c.class {
	case doing, asking:
		if c.force < waives {
			return
		}
	case stating, choosing:
		yield(c.slot)
		return
	case counting:
		if c.bound.version || !slices.ContainsFunc(c.terms, term.counts) {
			yield(c.slot ^ c.family())
			return
		}
	case naming, ordering:
	}
	for _, t := range c.terms {
		if t.counts() {
			yield(t.id ^ c.family())
		}
	}
}

// eachHas yields the keys by which other claims find c.
func (c *claim) eachHas(yield func(id)) {
	switch c.class {
	case doing, asking:
		if c.force >= waives {
			return
		}
	case stating, choosing:
		yield(c.slot)
		return
	case counting:
		yield(c.slot ^ c.family())
	case naming, ordering:
	}
	for _, t := range c.terms {
		if t.zone < exception {
			yield(t.id ^ c.family())
		}
	}
	for _, t := range c.frame.terms[c.frame.near:] {
		yield(t.id ^ c.family())
	}
}

// meets reports whether b has every key that a needs. It is the exact form of
// the filters and the index, so that both find the same pairs.
func (a *claim) meets(b *claim) bool {
	if a.needs == 0 || a.needs&^b.has != 0 || a.class != b.class {
		return false
	}
	all := true
	a.eachNeed(func(need id) {
		found := false
		if all {
			b.eachHas(func(key id) { found = found || key == need })
		}
		all = found
	})
	return all
}

// names reports whether c itself names a term.
func (c *claim) names(key id) bool {
	return slices.ContainsFunc(c.terms, func(t term) bool { return t.id == key && t.zone < exception })
}

// covers reports whether c, or what stands above it, names a term.
func (c *claim) covers(key id) bool {
	return c.names(key) || slices.ContainsFunc(c.frame.terms, func(t term) bool { return t.id == key })
}

func (c *claim) hasZone(z zone) bool {
	return slices.ContainsFunc(c.terms, func(t term) bool { return t.zone == z && t.kind&isImplied == 0 })
}

// conflicts reports whether two claims cannot both be followed.
func conflicts(a, b *claim) bool {
	if a.class != b.class || a.class == stating {
		return false
	}
	var clash bool
	switch a.class {
	case doing, asking:
		if b.force >= waives {
			a, b = b, a
		}
		clash = forbids(a, b)
	case choosing:
		clash = a.slot == b.slot && a.value != b.value && choicesClash(a, b)
	case counting:
		clash = amountsClash(a, b)
	case naming:
		clash = valuesClash(a, b)
	case ordering:
		clash = (a.mood|b.mood)&exclusive != 0 && sameStep(a, earlier, b, later) && sameStep(a, later, b, earlier) && sameZone(a, b, condition)
	case stating:
	}
	return clash && !apart(a, b) && !excepted(a, b) && !excepted(b, a)
}

// forbids reports whether ban rules out what deed asks for or allows.
func forbids(ban, deed *claim) bool {
	switch {
	case ban.force < waives || deed.force >= waives,
		ban.force == waives && (deed.force != demands || deed.is(listed) || !deed.is(forced|universal|imperative)),
		ban.force == discourages && (deed.force == permits || deed.is(listed)),
		!ban.isOrder() && !deed.isOrder(),
		deed.is(guessed) && deed.class == doing && ban.is(nominal|inherited):
		return false
	}
	verbal := false // the ban names an action, not just a thing
	own := false    // the deed itself names what is banned
	for _, t := range ban.terms {
		if t.counts() {
			verbal = verbal || t.zone == action && t.id != createID
			own = own || t.zone <= means && deed.names(t.id)
			if t.zone.isCore() && t.kind&isHalf == 0 && t.zone != subject && !deed.names(t.id) && deed.hasZone(object) && ban.class == doing && t.zone == action {
				return false
			}
		}
	}
	if !own || ban.hasZone(lacking) && (!deed.hasZone(lacking) || !sameZone(ban, deed, lacking)) || !sameZone(ban, deed, earlier) && ban.hasZone(earlier) || !sameZone(ban, deed, later) && ban.hasZone(later) ||
		ban.hasZone(condition) && deed.hasZone(condition) && !sameZone(ban, deed, condition) {
		return false
	}
	if deed.is(listed) {
		return !ban.hasZone(exception) && !slices.ContainsFunc(ban.terms, func(t term) bool {
			return t.counts() && !deed.names(t.id) && (t.kind&isLiteral != 0 || t.zone.isCore())
		}) &&
			slices.ContainsFunc(ban.terms, func(t term) bool {
				return t.kind&isLiteral != 0 || deed.word.choice != nil || t.zone == action && t.kind&isLoose == 0 || deed.word.role == content
			})
	}
	// A thing that is banned outright may not serve as a means either.
	instrument := !verbal && ban.class == doing && slices.ContainsFunc(deed.terms, func(t term) bool { return t.zone == means && t.counts() && ban.names(t.id) })
	narrower, halves := false, 0
	for _, t := range deed.terms {
		if !t.counts() || ban.covers(t.id) {
			continue
		}
		switch {
		case t.kind&isLiteral != 0 && t.zone == object && slices.ContainsFunc(deed.terms, func(part term) bool { return part.kind&isImplied != 0 && part.id != createID && ban.names(part.id) }):
		case t.zone == action && t.kind&isLoose != 0 && !verbal, instrument && t.zone.isCore():
		case (!verbal || len(ban.terms) == 1 && ban.is(emphatic)) && ban.class == doing && deed.word != nil && ban.names(deed.word.id) && t.zone.isCore(): // "No comments" and "Comment every function"
			narrower = true
		case t.zone.isCore():
			if halves++; t.kind&isHalf == 0 || halves > 1 || len(ban.terms) < 5 {
				return false
			}
		case t.zone == means && !instrument && !ban.hasZone(means) && !deed.is(universal) && ban.class == doing, t.kind&isPath != 0 && deed.word != nil && deed.word.is(placing):
			return false // it says how or where, should the thing be done
		default:
			narrower = true
			if t.zone == condition && !ban.is(emphatic|inherited|universal) && !deed.is(universal) || t.dimension != 0 && t.zone == place && deed.force == permits && !ban.is(universal) {
				return false
			}
		}
	}
	if ban.class == asking && deed.is(guessed) && narrower && !deed.is(unasked) {
		return false
	}
	return !narrower || !ban.hasZone(exception) && !deed.is(exclusive) && ban.force != waives && ban.block != deed.block && !hasOwnScope(ban, deed)
}

// sameZone reports whether two claims name the same things in a zone.
func sameZone(a, b *claim, z zone) bool {
	within := func(a, b *claim) bool {
		return !slices.ContainsFunc(a.terms, func(t term) bool {
			return t.zone == z && t.kind&(isGeneric|isImplied) == 0 && !slices.ContainsFunc(b.terms, func(u term) bool { return u.zone == z && u.id == t.id })
		})
	}
	return within(a, b) && within(b, a)
}

// extras counts the things that a names and b does not, at two for each word.
func extras(a, b *claim) int {
	n := 0
	for _, t := range a.terms {
		switch {
		case !t.counts() || b.covers(t.id):
		case (t.zone == later || t.zone == earlier) && !b.hasZone(later) && !b.hasZone(earlier) && a.class == choosing:
		case t.zone == condition && a.is(exclusive|universal) && !b.hasZone(condition) && t.dimension == 0 && t.kind&isLiteral == 0 && a.count(condition) <= 2:
		default:
			n += t.weight()
		}
	}
	return n
}

// size is how much c names, at two for each word.
func (c *claim) size() (n int) {
	for _, t := range c.terms {
		if t.counts() {
			n += t.weight()
		}
	}
	return n
}

func (c *claim) count(z zone) (n int) {
	for _, t := range c.terms {
		if t.zone == z {
			n++
		}
	}
	return n
}

func (c *claim) hasSubject() bool { return slices.ContainsFunc(c.terms, term.counts) }

// sameSubject reports whether two values are given to the same thing.
func sameSubject(a, b *claim) bool {
	if extras(a, b) > 0 || extras(b, a) > 0 {
		return false
	}
	if a.hasZone(condition) && b.hasZone(condition) && !sameZone(a, b, condition) || a.hasZone(earlier) && b.hasZone(later) || a.hasZone(later) && b.hasZone(earlier) {
		return false
	}
	// With no subject of its own, a value belongs to what its heading names: "Commits: wrap at 72".
	borrows := func(a, b *claim) bool {
		return !a.hasSubject() && slices.ContainsFunc(a.frame.terms[a.frame.near:], func(t term) bool { return t.dimension == artifacts && !b.covers(t.id) })
	}
	return a.class == choosing && a.word.choice.kind == toolChoice || a.bound.version || !borrows(a, b) && !borrows(b, a)
}

// artifacts is the dimension of the things that a project writes: the last of subjects.txt.
const artifacts = 7

func choicesClash(a, b *claim) bool {
	kind := a.word.choice.kind
	if kind == openChoice && !a.is(labelled) && !b.is(labelled) && !a.is(exclusive|universal) && !b.is(exclusive|universal) {
		return sameSubject(a, b) && (a.word.dimension == 0 && a.word.choice.name == "language" || a.frame == b.frame && a.word.dimension == 0)
	}
	if sameSubject(a, b) {
		return !a.is(guessed) || !b.is(guessed)
	}
	// "Use only pnpm" leaves no room for yarn, whatever yarn is wanted for.
	total := func(a, b *claim) bool {
		return kind != openChoice && extras(a, b) == 0 && a.force == demands && (a.is(exclusive|universal) && kind == toolChoice && b.isOrder() || a.is(universal) && b.is(universal)) &&
			!slices.ContainsFunc(b.terms, func(t term) bool {
				return t.zone == condition || t.dimension != 0 && t.dimension != artifacts || t.kind&isLiteral != 0
			}) && !hasOwnScope(a, b)
	}
	return total(a, b) || total(b, a)
}

func (c *claim) isOrder() bool { return c.is(forced | imperative | inherited) }

func amountsClash(a, b *claim) bool {
	x, y := a.bound, b.bound
	if x.version != y.version || a.slot != b.slot && (x.version || a.slot != 0 && b.slot != 0 || a.slot == hash("time") || b.slot == hash("time") || a.slot == hash("size") || b.slot == hash("size")) {
		return false
	}
	disjoint := x.high < y.low*0.999999 || y.high < x.low*0.999999
	if x.version {
		disjoint = x.high < y.low || y.high < x.low
	}
	// Two limits on one side give one setting two values, unless one is only an aim.
	sameSide := a.force == b.force && (math.IsInf(x.low, -1) && math.IsInf(y.low, -1) && x.high != y.high || math.IsInf(x.high, 1) && math.IsInf(y.high, 1) && x.low != y.low)
	// "Line length is 80" is a limit too.
	if a.slot == hash("characters") && a.force == b.force && !math.IsInf(x.high, 1) && !math.IsInf(y.high, 1) {
		sameSide = x.high != y.high
	}
	return (disjoint || sameSide) && sameSubject(a, b)
}

// sameStep reports whether a step of a is the same as a step of b. Words that
// both steps of a claim share, as "write" in "write tests, then write code", do not count.
func sameStep(a *claim, x zone, b *claim, y zone) bool {
	in := func(c *claim, z zone, key id) bool {
		return slices.ContainsFunc(c.terms, func(t term) bool { return t.zone == z && t.id == key })
	}
	within := func(a *claim, x zone, b *claim, y zone) bool {
		shared := false
		for _, t := range a.terms {
			if t.zone == x && !in(a, earlier+later-x, t.id) {
				if !in(b, y, t.id) {
					return false
				}
				shared = shared || !in(b, earlier+later-y, t.id)
			}
		}
		return shared
	}
	return within(a, x, b, y) || within(b, y, a, x)
}

// hasOwnScope reports whether a heading or lead-in narrows a in a way that b does not share.
func hasOwnScope(a, b *claim) bool {
	return slices.ContainsFunc(a.frame.terms, func(t term) bool {
		return t.zone != theme && !b.covers(t.id) && !(a.names(t.id) && t.zone == scope)
	})
}

var testID, scriptID, fileID = hash("test"), hash("script"), hash("file")

// apart reports whether two claims hold in different places or cases.
func apart(a, b *claim) bool {
	var ours, theirs uint16
	dimensions := func(a, b *claim, set *uint16) (noted bool) {
		for _, t := range a.terms {
			if t.dimension != 0 && t.zone < exception && !b.covers(t.id) {
				*set |= 1 << t.dimension
			}
			noted = noted || t.zone == aside && !b.covers(t.id) && !slices.ContainsFunc(b.terms, func(u term) bool { return u.id == t.id })
		}
		for _, t := range a.frame.terms {
			if t.dimension != 0 && t.dimension != artifacts && !b.covers(t.id) {
				*set |= 1 << t.dimension
			}
		}
		return noted
	}
	notes := dimensions(a, b, &ours)
	notes = dimensions(b, a, &theirs) && notes
	if ours&theirs != 0 || notes && a.class != doing && !a.bound.version {
		return true
	}
	if a.class != doing && (a.frame.conditional(b) || b.frame.conditional(a)) {
		return true
	}
	// Tests and scripts often have rules of their own, so against a narrow heading theirs is one too.
	narrow := func(a, b *claim) bool {
		return slices.ContainsFunc(a.frame.terms, func(t term) bool { return (t.id == testID || t.id == scriptID) && !b.covers(t.id) })
	}
	x, y := hasOwnScope(a, b), hasOwnScope(b, a)
	// Headings such as "Evaluation" may be topics or scopes. Claims that spell out their own subject do not lean on them.
	loose := func(a, b *claim) bool {
		return !slices.ContainsFunc(a.frame.terms, func(t term) bool { return t.zone != theme && t.kind&isLoose == 0 && !b.covers(t.id) })
	}
	if x && y && (loose(a, b) || loose(b, a)) && min(a.size(), b.size()) >= 6 {
		return false
	}
	return x && y || x && narrow(b, a) || y && narrow(a, b)
}

// conditional reports whether f sets a condition that other does not name.
func (f *frame) conditional(other *claim) bool {
	return slices.ContainsFunc(f.terms, func(t term) bool { return t.zone == condition && t.kind&isGeneric == 0 && !other.covers(t.id) })
}

// excepted reports whether a makes room for b, or says that it departs from the rule.
func excepted(a, b *claim) bool {
	if a.is(departing) && (a.frame != b.frame || a.frame.kind&exceptional == 0) {
		return true
	}
	if a.force >= waives && a.class == doing && a.frame.conditional(b) {
		return true
	}
	return a.hasZone(exception) && (b.hasZone(condition) || extras(b, a) > 0 || hasOwnScope(b, a) || !b.is(universal|emphatic|exclusive) ||
		slices.ContainsFunc(a.terms, func(t term) bool { return t.zone == exception && t.kind&isGeneric == 0 && b.covers(t.id) }))
}

// repeats reports whether two sentences say the same in the same place.
func repeats(a, b *claim) bool {
	if a.class != stating || b.class != stating || a.slot != b.slot || a.value != b.value {
		return false
	}
	differs := func(a, b *claim) bool {
		return slices.ContainsFunc(a.frame.terms, func(t term) bool { return t.zone != theme && !b.covers(t.id) })
	}
	return !differs(a, b) && !differs(b, a)
}
