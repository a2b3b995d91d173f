package instruction

import (
	"slices"

	"qwenmd-ls/internal/source"
)

// Standing returns the sentences of a chat message that state a lasting
// preference or correction. Requests for the task at hand, questions, code and
// quoted text are left out.
func Standing(message string) []string {
	var spans []source.Span
	doc, _ := Builtin().readText(message, func(span source.Span, tokens []token, clauses []clause) {
		if isStanding(tokens, clauses) {
			spans = append(spans, span)
		}
	})
	var sentences []string
	for _, span := range spans {
		if _, b := blockAt(doc, span.Start); b != nil && !b.Quoted {
			sentences = append(sentences, span.In(message))
		}
	}
	return sentences
}

func isStanding(tokens []token, clauses []clause) bool {
	marked, habit := false, false
	for i, t := range tokens {
		switch {
		case t.is(passing):
			return false
		case t.concept == "remember" && slices.ContainsFunc(tokens[:i], func(t token) bool { return t.is(person) || t.role == not }):
			// "I don't remember" asks nothing.
		case t.is(lasting):
			marked = true
		case t.is(habitual), t.role == never:
			habit = true
		}
	}
	return slices.ContainsFunc(clauses, func(c clause) bool {
		switch {
		case c.is(reported) || c.zones == 0:
			return false
		case marked && (c.verb != nil || c.is(forced|copular) || c.has(condition)): // "From now on …", "Remember that …"
			return true
		case c.is(referring) && !c.has(object):
			return false
		}
		return habit && c.statesHabit(clauses) || c.statesPreference(len(clauses) > 1)
	})
}

// isAboutSpeaker reports whether the subject of c is "I" or "we".
func (c *clause) isAboutSpeaker() bool {
	return c.tokens[0].role == filler && c.tokens[0].is(person) && !c.has(subject) && c.verb != nil
}

// statesHabit tells "always sign commits" and "we always sign" from "the build always fails".
func (c *clause) statesHabit(all []clause) bool {
	return c.isAboutSpeaker() || c.commands(&outermost, all) && (!c.has(subject) || c.hasRole(must) || c.tokens[0].unspaced())
}

// statesPreference recognises "I prefer tabs" and "No, we use pnpm, not npm."
func (c *clause) statesPreference(contrasted bool) bool {
	if c.force == suggests && !c.has(subject) && c.mentions("prefer") {
		return true
	}
	chosen := c.holds(func(t *token) bool { return t.choice != nil && t.choice.kind != openChoice })
	return chosen && (c.force.negative() && (c.is(continued) || contrasted) || c.is(exclusive) || c.isAboutSpeaker() && c.verb.concept == "use")
}
