package instruction

import "slices"

// maxSentence is the most tokens in a sentence that is analysed. Longer runs
// are data or lists of names, and sharing words among their clauses is quadratic.
const maxSentence = 160

// nextSentence returns the length of the first sentence of tokens.
func nextSentence(tokens []token, text string) int {
	depth, label := 0, false
	for i := range tokens {
		t := &tokens[i]
		if t.newLine && i > 0 && depth == 0 && startsLine(tokens, i, label, text) {
			return i
		}
		switch t.role {
		case opening:
			depth++
		case closing:
			depth = max(depth-1, 0)
		case colon:
			label = true
		case stop, question:
			if depth == 0 || i > maxSentence {
				return i + 1
			}
		}
	}
	return len(tokens)
}

// startsLine reports whether a line of a paragraph is a new statement although
// the one before has no full stop.
func startsLine(tokens []token, i int, label bool, text string) bool {
	t, previous := &tokens[i], &tokens[i-1]
	switch {
	case t.role == tick || t.role == cross:
		return true
	case !previous.role.isThing() && previous.role != closing:
		return false
	case t.unspaced():
		near := tokens[max(0, i-maxSentence):min(len(tokens), i+maxSentence)]
		return !slices.ContainsFunc(near, func(t token) bool { return t.role == stop }) && previous.end <= t.start && text[previous.end] <= ' '
	case !t.is(capital):
		return false
	}
	orders := t.role.isForce() || t.role == always || t.isBareVerb() && t.text != "go"
	const longestLabel = 4
	return orders || label && slices.ContainsFunc(tokens[i:min(len(tokens), i+longestLabel)], withRole(colon))
}

// clauses splits a sentence, and gives each clause the words that it shares
// with the others. The result lasts until the next call.
func (r *reader) clauses(tokens []token) []clause {
	all := r.parts[:0]
	start, joint := 0, stop
	remark := false // within an example or a reason, which a comma does not end
	for i := range tokens {
		t := &tokens[i]
		if t.zone == aside || t.role <= consent {
			continue
		}
		remark = remark || t.role == suchAs || t.role == meaning || t.role == because && (len(all) > 0 || i > start) && !t.unspaced()
		switch {
		case remark && t.role != pause:
		case t.role.isJoint():
			if i > start {
				all = append(all, readClause(tokens[start:i], joint))
				joint = t.role
			} else if t.role != comma && joint != pause && len(all) > 0 || t.role == instead {
				joint = t.role // ", or"
			}
			start, remark = i+1, false
		case lacksComma(tokens[start:], i-start):
			all = append(all, readClause(tokens[start:i], joint))
			start, joint = i, comma
		}
	}
	if start < len(tokens) {
		all = append(all, readClause(tokens[start:], joint))
	}
	r.parts = all
	return joinClauses(all)
}

// lacksComma reports whether a new clause starts at token i: "use tabs not spaces", "build then test".
func lacksComma(tokens []token, i int) bool {
	if i == 0 || i+1 == len(tokens) {
		return false
	}
	t, next := &tokens[i], &tokens[i+1]
	if t.role == then {
		return (!t.unspaced() || slices.ContainsFunc(tokens[:i], withRole(first))) && next.role < comma
	}
	return t.role == not && t.text == "not" && i > 1 && tokens[i-1].role.isThing() && tokens[0].isVerb() && next.form != participle
}
