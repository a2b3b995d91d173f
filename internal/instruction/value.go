package instruction

import (
	"slices"
	"strings"
	"unicode"
)

// The slots of a value that no vocabulary lists, the surest first.
const (
	placeSlot id = iota + 1 // where something goes
	nameSlot                // a literal or a proper name
	wordsSlot               // ordinary words
)

var startID, prefixID = hash("start"), hash("prefix")

// claimValue adds the claim that a setting has a value that no vocabulary lists.
// Most things can have two ("components use hooks", "components use props"), so
// the clause must show that this one cannot. The value's own words are the terms in zone sample.
func (r *reader) claimValue(base claim, c *clause) {
	if !c.setsValue() || c.is(referring) || !c.assigns() {
		return
	}
	p := c.bestValue()
	if p.slot == 0 {
		return
	}
	from := r.reserve()
	value := c.tokens[p.start:p.end]
	r.collect(c, func(t *token) bool {
		if t.concept == "format" {
			return false
		}
		for i := range value {
			if t == &value[i] { // "the `billing` queue" says what kind of value it is
				return t.is(setting) && len(value) > 1 && t.role != literal && p.slot != placeSlot && (p.slot == nameSlot || p.single && !c.decides(&p))
			}
		}
		return (p.slot != placeSlot || t.zone != action) && (says(t) || t.concept == "start" || t.concept == "end")
	})
	if terms := r.terms[from:]; !slices.ContainsFunc(terms, term.isMain) || !c.namesSetting(terms) {
		return
	}
	for i := from; i < len(r.terms); i++ {
		if t := &r.terms[i]; t.id == startID {
			t.id = prefixID // to start with X is to have that prefix
		}
	}
	for _, t := range value {
		if t.role.isThing() && (!t.is(setting|generic) || t.word == p.head) {
			item := termOf(t)
			item.zone, item.kind = sample, item.kind&^isGeneric
			r.terms = append(r.terms, item)
		}
	}
	if c.mentions("next_to") {
		base.mood |= adjacent
	}
	if !p.single {
		base.mood |= optional
	}
	base.value = id(p.relation())
	base.class, base.slot, base.word, base.spelling = naming, p.slot, p.head, spellingOf(p.head.text)
	r.add(base, from)
}

// assigns reports whether c has a verb, or something that stands for one.
func (c *clause) assigns() bool {
	return c.verb != nil || c.is(copular|labelled|guessed) || c.mentions("default") || c.has(means) && c.tokens[0].unspaced()
}

// namesSetting reports whether terms tell what has a value. "Default: 0" and
// "Type: string" do not: they are said of each entry in a list.
func (c *clause) namesSetting(terms []term) bool {
	return slices.ContainsFunc(terms, func(t term) bool {
		return t.counts() && !c.holds(func(own *token) bool { return own.id == t.id && own.is(attribute) })
	})
}

// valuesClash reports whether two claims give one setting different values.
func valuesClash(a, b *claim) bool {
	if a.force != b.force || !comparableValues(a, b) || !oneValueOnly(a, b) || describeEntries(a, b) {
		return false
	}
	return !sameValue(a, b) && sameSubject(a, b)
}

// comparableValues reports whether two values are of one kind, and not of a choice that is compared as such.
func comparableValues(a, b *claim) bool {
	x, y := a.word, b.word
	if x.choice != nil && x.choice.announces(y) || y.choice != nil && y.choice.announces(x) {
		return false // "a database" and "Postgres"
	}
	if a.slot == placeSlot || b.slot == placeSlot {
		// "In the config folder" may well be `config/`.
		return a.slot == b.slot && (x.is(pathLike) == y.is(pathLike) || x.choice != nil || y.choice != nil || a.is(adjacent) || b.is(adjacent))
	}
	switch {
	case x.is(command) != y.is(command), x.is(pathLike) != y.is(pathLike), x.choice != nil && y.choice != nil:
		return false
	case x.choice != y.choice && a.slot == wordsSlot && b.slot == wordsSlot:
		return a.is(copular) || b.is(copular)
	}
	return true
}

// oneValueOnly reports whether two claims show that their setting cannot have both values.
func oneValueOnly(a, b *claim) bool {
	if !a.is(optional) && !b.is(optional) {
		return true
	}
	// Orders that add to each other are alike in tone. One that insists, on so narrow a subject, leaves no room.
	insists := (a.mood|b.mood)&(modal|exclusive) != 0 && min(a.size(), b.size()) >= 2*wordWeight && a.block != b.block
	if a.slot == wordsSlot || b.slot == wordsSlot {
		return a.slot == b.slot && (a.mood|b.mood)&exclusive != 0 || insists && a.value == b.value
	}
	if !a.is(optional) || !b.is(optional) {
		return true
	}
	// Two orders name a tool for one job. "For the backend" is no job.
	job := slices.ContainsFunc(a.terms, func(t term) bool { return t.counts() && t.dimension == 0 })
	ordered := a.is(forced|imperative|inherited|guessed) && b.is(forced|imperative|inherited|guessed)
	return job && (insists || ordered && (a.word.role == literal) == (b.word.role == literal))
}

// describeEntries reports whether two claims are like "File: a.go" under each of many headings.
func describeEntries(a, b *claim) bool {
	return a.is(labelled) && b.is(labelled) && !a.isOrder() && !b.isOrder() && !sameHeadings(a.frame, b.frame) && (a.frame.isNarrow() || b.frame.isNarrow())
}

// sameValue reports whether one value may be the other, said at more length.
func sameValue(a, b *claim) bool {
	if (a.word.role == literal || b.word.role == literal) && sameLiteral(a, b) {
		return true
	}
	shared := 0
	for _, t := range a.terms {
		if t.zone == sample && slices.ContainsFunc(b.terms, func(u term) bool { return u.id == t.id && u.zone == sample }) {
			shared++
		}
	}
	x, y := a.count(sample), b.count(sample)
	return shared >= min(x, y) || shared > 0 && a.slot == wordsSlot && a.word.id == b.word.id && x != y
}

// spellingOf returns the letters and digits of a name in lower case, with a space around each run of them.
func spellingOf(name string) string {
	runs := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(runs) == 0 {
		return ""
	}
	return " " + strings.Join(runs, " ") + " "
}

// sameLiteral reports whether two spellings may be one value: a folder and one
// inside it, or a name and a longer form of it. `a-b` and `a_b` are two.
func sameLiteral(a, b *claim) bool {
	x, y := a.spelling, b.spelling
	if x == y || x == "" || y == "" {
		return strings.EqualFold(a.word.text, b.word.text)
	}
	return strings.Contains(x, y) || strings.Contains(y, x)
}
