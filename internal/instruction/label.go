package instruction

import "slices"

// labelLength returns how many tokens stand before a colon or a dash as a label, or 0.
func labelLength(tokens []token) int {
	const maxTokens, maxLabel = 14, 4 * wordWeight
	n := slices.IndexFunc(tokens[:min(len(tokens)-1, maxTokens)], func(t token) bool {
		return t.zone != aside && (t.role == colon || t.role == comma || t.role == pause)
	})
	if n <= 0 || tokens[n].role == comma {
		return 0
	}
	head := tokens[0]
	if tokens[n].role == pause {
		longDash := tokens[n].end-tokens[n].start > 1
		if entry := n == 1 && head.role == literal; !entry && (!longDash || tokens[n+1].role != number) {
			return 0 // only "`name` - what it is" and "Limit — 80" have labels
		}
	}
	if head.role == ifRole || head.role.isPreposition() {
		return n
	}
	// "Never use X: it breaks Y" is an order with a reason.
	size := sizeOf(tokens[:n])
	stated := slices.ContainsFunc(tokens[:n], func(t token) bool { return t.zone != aside && (t.role.isForce() || t.role == be || t.role == always) })
	commands := head.form == base && (head.role == link || head.is(opposite) || head.isVerb() && size > 2*wordWeight && !head.unspaced())
	if size > maxLabel || size > wordWeight && (stated || commands) {
		return 0
	}
	return n
}

// attachLabel makes the label of "Indentation: 2 spaces" the subject of what follows.
func attachLabel(clauses []clause, label []token) {
	for i := range clauses {
		c := &clauses[i]
		if i > 0 && !c.is(continued) || c.has(subject) || c.verb != nil && c.has(object) && !c.is(continued) {
			return
		}
		before := len(c.tokens)
		for _, t := range label {
			if (t.role <= consent || t.role == atMost || t.role == atLeast) && !t.is(signal) {
				if t.zone.isCore() {
					t.zone = subject
				}
				c.tokens = append(c.tokens, t)
			}
		}
		if len(c.tokens) > before {
			c.mood = c.mood&^guessed | labelled
			c.survey()
		}
	}
}
