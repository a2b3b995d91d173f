package instruction

import "strings"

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
	case t.role == literal, t.is(codeSpan) && strings.Contains(t.text, " "): // `git push`, although it is listed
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
	return wordWeight
}

// isMain reports whether t counts, and stands outside any condition.
func (t term) isMain() bool { return t.counts() && t.zone <= means }
