package instruction

import "slices"

// frame is what a sentence inherits from the headings, lead-in lines, labels
// and table columns around it. It is immutable.
type frame struct {
	terms    []term
	near     int   // terms[near:] come from the innermost heading and what follows it
	verb     *word // of a lead-in such as "Never commit:"
	force    force
	forced   bool
	bounds   bool  // its numbers are upper limits
	kind     trait // the traits that headings have: rulesHeading and the like
	language int
}

// maxFrameTerms keeps a frame small under any depth of headings and lists.
const maxFrameTerms = 24

const (
	headingKinds = rulesHeading | describingHeading | historyHeading | sampleHeading | exceptional
	departures   = overriding | speaksLocally
	// chronicle marks a changelog, in which statements are history but orders still hold.
	chronicle = topic
)

func (f *frame) equal(other *frame) bool {
	return f == other || f.near == other.near && f.force == other.force && f.forced == other.forced &&
		f.kind == other.kind && f.language == other.language && slices.Equal(f.terms, other.terms)
}

func sameHeadings(a, b *frame) bool {
	return slices.Equal(a.terms[:min(len(a.terms), a.near+1)], b.terms[:min(len(b.terms), b.near+1)])
}

// isNarrow reports whether anything in f limits where its rules hold.
func (f *frame) isNarrow() bool {
	return slices.ContainsFunc(f.terms, func(t term) bool { return t.zone != theme })
}

// strictly returns f with every heading that may be a scope taken as one. That
// suits a statement of fact, which is most often about what its heading names.
func (f *frame) strictly() *frame {
	if !slices.ContainsFunc(f.terms, func(t term) bool { return t.kind&isLoose != 0 }) {
		return f
	}
	strict := *f
	strict.terms = slices.Clone(f.terms)
	for i := range strict.terms {
		strict.terms[i].kind &^= isLoose
	}
	return &strict
}

func (f *frame) setAside() bool { return f.kind&(historyHeading|sampleHeading) != 0 }

// inherit gives the force and verb of the frame to the clauses that lack their own.
func (f *frame) inherit(clauses []clause) {
	for i := range clauses {
		c := &clauses[i]
		if i > 0 && !c.is(continued) && c.joint != or {
			return
		}
		if c.is(forced) {
			if f.force.negative() && c.is(continued) && !clauses[0].is(forced) {
				c.mood |= optional // "Don't: use var instead of const"
			}
			continue
		}
		if f.forced {
			c.force, c.mood = f.force, c.mood|inherited
			if f.force.negative() {
				c.inheritBan()
			}
		}
		if first := &c.tokens[0]; f.forced && c.verb == nil && first.form == gerund && first.isVerb() && c.own > 1 {
			c.verb, first.zone = first.word, action // "Forbidden: calling X"
			c.survey()
		}
		if f.verb != nil && c.isFragment() && !c.is(guessed) {
			c.verb, c.mood = f.verb, c.mood|inherited
			c.tokens = append(c.tokens, token{word: f.verb, zone: action})
		}
	}
}

// inheritBan adjusts a clause that stands under a heading such as "Don't".
func (c *clause) inheritBan() {
	c.mood &^= optional
	switch {
	case c.has(subject) && !c.is(labelled) && (!c.isChinese() || c.is(copular) || c.hasRole(completed)):
		c.mood |= optional // a statement under a ban explains it
	case c.is(guessed | imperative):
		c.mood = c.mood&^inherited | forced | emphatic // as if "never" stood before its verb
	}
}
