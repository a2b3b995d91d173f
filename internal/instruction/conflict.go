package instruction

import (
	"math"
	"slices"
)

// conflicts reports whether two claims cannot both be followed.
func conflicts(a, b *claim) bool {
	return a.class == b.class && clash(a, b) && !apart(a, b) && !excepted(a, b) && !excepted(b, a)
}

// clash reports whether two claims of one class would conflict if they held in the same place.
func clash(a, b *claim) bool {
	switch a.class {
	case doing, asking:
		return forbids(a, b) || forbids(b, a)
	case choosing:
		return a.slot == b.slot && a.value != b.value && choicesClash(a, b)
	case counting:
		return amountsClash(a, b)
	case naming:
		return valuesClash(a, b)
	case ordering:
		return (a.mood|b.mood)&exclusive != 0 && sameStep(a, earlier, b, later) && sameStep(a, later, b, earlier) && sameZone(a, b, condition)
	}
	return false
}

// repeats reports whether two sentences say the same in the same place.
func repeats(a, b *claim) bool {
	if a.class != stating || b.class != stating || a.slot != b.slot || a.value != b.value {
		return false
	}
	narrower := func(a, b *claim) bool {
		return slices.ContainsFunc(a.frame.terms, func(t term) bool { return t.zone != theme && !b.covers(t.id) })
	}
	return !narrower(a, b) && !narrower(b, a)
}

func choicesClash(a, b *claim) bool {
	open := a.word.choice.kind == openChoice
	// "Use Redis" and "Use Postgres" may both hold, unless one says what for, or insists.
	if open && (a.mood|b.mood)&(labelled|exclusive|universal) == 0 {
		return sameSubject(a, b) && a.word.dimension == 0 && (a.word.choice.name == "language" || a.frame == b.frame)
	}
	if sameSubject(a, b) {
		return !a.isHint() || !b.isHint()
	}
	return !open && (leavesNoRoom(a, b) || leavesNoRoom(b, a))
}

// leavesNoRoom reports whether a is like "Use only pnpm", which rules out yarn whatever b wants it for.
func leavesNoRoom(a, b *claim) bool {
	soleTool := a.is(exclusive|universal) && a.word.choice.kind == toolChoice && b.isOrder()
	bothEverywhere := a.is(universal) && b.is(universal)
	specialCase := b.hasTerm(func(t term) bool {
		return t.zone == condition || t.dimension != 0 && t.dimension != artifacts || t.kind&isLiteral != 0
	})
	return a.force == demands && (soleTool || bothEverywhere) && !specialCase && !hasExtras(a, b) && !hasOwnScope(a, b)
}

var timeID = hash("time")

func amountsClash(a, b *claim) bool {
	return comparableAmounts(a, b) && (a.bound.excludes(b.bound) || rivalLimits(a, b)) && sameSubject(a, b)
}

// comparableAmounts lets a bare number stand for a count of anything, but not
// for a time or a size, whose unit would be a guess.
func comparableAmounts(a, b *claim) bool {
	if a.bound.version || b.bound.version {
		return a.bound.version == b.bound.version && a.slot == b.slot
	}
	unit := a.slot | b.slot
	return a.slot == b.slot || (a.slot == 0 || b.slot == 0) && unit != timeID && unit != sizeID
}

// excludes reports whether no number lies in both ranges.
func (x bound) excludes(y bound) bool {
	tolerance := 0.999999 // for rounding in the conversion of units
	if x.version {
		tolerance = 1
	}
	return x.high < y.low*tolerance || y.high < x.low*tolerance
}

// rivalLimits reports whether two limits on one side give one setting two
// values. An aim beside a hard limit does not.
func rivalLimits(a, b *claim) bool {
	x, y := a.bound, b.bound
	switch {
	case a.force != b.force:
		return false
	case math.IsInf(x.high, 1) || math.IsInf(y.high, 1):
		return x.high == y.high && x.low != y.low
	}
	// "Line length is 80" is a limit too.
	return x.high != y.high && (a.slot == charactersID || math.IsInf(x.low, -1) && math.IsInf(y.low, -1))
}

// sameStep reports whether step x of a is the same as step y of b. Words that
// both steps of a claim share, as "write" in "write tests, then write code", do not count.
func sameStep(a *claim, x zone, b *claim, y zone) bool {
	other := func(step zone) zone { return earlier + later - step }
	within := func(a *claim, x zone, b *claim, y zone) bool {
		shared := false
		for _, t := range a.terms {
			if t.zone != x || a.namesIn(other(x), t.id) {
				continue
			}
			if !b.namesIn(y, t.id) {
				return false
			}
			shared = shared || !b.namesIn(other(y), t.id)
		}
		return shared
	}
	return within(a, x, b, y) || within(b, y, a, x)
}
