package instruction

import (
	"slices"
	"strings"
	"unicode"
)

// findVerb marks the verb, and the things before it as the subject. The pivot
// is the last word of force or copula, or -1.
func (c *clause) findVerb(pivot int) {
	tokens := c.tokens
	head := c.next(0, everything)
	if head < 0 {
		return
	}
	for tokens[head].isAdverb() && head+1 < len(tokens) && tokens[head+1].isBareVerb() {
		head++ // "Carefully review …"
	}
	start := c.next(max(pivot+1, head), everything)
	if start >= 0 && tokens[start].isAdverb() && start+1 < len(tokens) && tokens[start+1].isVerb() {
		start++
	}
	var at int
	negated := slices.IndexFunc(tokens, func(t token) bool { return t.role == halfNot && t.zone == object }) + 1
	switch {
	case negated > 0 && negated < pivot && tokens[negated].role <= link: // "ne commite jamais"
		at = negated
	case start < 0: // "X is forbidden"
		if at = c.verbBeforeForce(head); at < 0 && !c.is(forced) {
			markSubject(tokens[:pivot])
		}
	case tokens[start].unspaced() || pivot >= 0 && tokens[pivot].unspaced():
		at = c.chineseVerb(start, pivot)
	case pivot >= 0:
		at = c.verbAfterForce(head, start, pivot)
	default:
		at = c.verbWithoutForce(start)
	}
	if at < 0 {
		if pivot > head && start >= 0 {
			markSubject(tokens[:pivot])
		}
		return
	}
	if state := c.keptState(at); state >= 0 {
		tokens[at].word = &marks[filler]
		c.verb, tokens[state].zone = tokens[state].word, action
		c.mood |= imperative
		return
	}
	if (tokens[at].keeps() || tokens[at].concept == "leave") && c.mentions("out_of") {
		tokens[at].word = &keepOut
	}
	markSubject(tokens[:at])
	if purpose := c.chinesePurpose(at); purpose >= 0 {
		for i := at; i < purpose; i++ {
			tokens[i].zone = means
		}
		if at == head {
			c.mood |= imperative
		}
		tokens[at].word, at = &marks[with], purpose
	}
	c.verb, tokens[at].zone = tokens[at].word, action
	passive := pivot >= 0 && tokens[pivot].role == be
	afterPronoun := at > 0 && tokens[at-1].role == pronoun && tokens[at-1].zone <= subject // "they handle"
	if at == head && c.verb.form == base && !passive && !afterPronoun || c.verb.is(commanding) && c.verb.language.script != unicode.Latin {
		c.mood |= imperative
	}
}

// next returns the first word from an index on that is outside any phrase and that ok accepts, or -1.
func (c *clause) next(from int, ok func(*token) bool) int {
	for i := from; i < len(c.tokens); i++ {
		if t := &c.tokens[i]; t.zone == object && t.role <= consent && ok(t) {
			return i
		}
	}
	return -1
}

func everything(*token) bool { return true }
func anyVerb(t *token) bool  { return t.isVerb() }
func anyLink(t *token) bool  { return t.role == link }

// verbBeforeForce finds the verb of "Editing X is forbidden".
func (c *clause) verbBeforeForce(head int) int {
	if t := c.tokens[head]; t.isVerb() && (t.form == gerund || t.form == base && !t.isEnglish()) {
		return head
	}
	return c.next(head, anyLink)
}

// chineseVerb finds the verb where no ending tells it from a noun.
func (c *clause) chineseVerb(start, pivot int) int {
	tokens, at := c.tokens, start
	if pivot >= 0 && tokens[pivot].role == be && !c.is(forced) {
		return -1
	}
	if tokens[start].role != link && (pivot < 0 || !tokens[start].isVerb()) {
		at = c.next(start, func(t *token) bool { return t.role == link || t.is(opposite) })
		if at < 0 || tokens[start].isVerb() && tokens[at].role != link {
			at = c.next(start, anyVerb)
		}
	}
	if i := slices.IndexFunc(tokens, func(t token) bool { return t.zone == means }); i > at && at >= 0 && tokens[at].role != link {
		at = max(at, c.next(i, anyVerb)) // the verb follows "按 X", "以 X"
	}
	return at
}

// chinesePurpose returns the second verb of "用 X 写 Y", which is "write Y with X", or -1.
func (c *clause) chinesePurpose(at int) int {
	first, tool := c.tokens[at], c.next(at+1, everything)
	if !first.unspaced() || first.is(opposite) || tool < 0 {
		return -1
	}
	code := c.tokens[tool].is(codeSpan)
	if first.concept != "use" && (first.concept != "run" || !code) {
		return -1
	}
	if code && tool+1 < len(c.tokens) && c.tokens[tool+1].is(character) {
		return tool + 1
	}
	return c.next(tool+1, func(t *token) bool { return t.isVerb() && t.unspaced() })
}

// verbAfterForce tells whether the word at start, after "must", "never" or "is", is a verb.
func (c *clause) verbAfterForce(head, start, pivot int) int {
	t, force := c.tokens[start], c.tokens[pivot]
	var acts bool
	switch {
	case force.role == be:
		// Irregular participles are listed as synonyms: "is built", "is kept".
		irregular := t.form == base && (t.is(opposite|adding|placing) || !t.is(unknown) && t.concept != t.text && t.isEnglish())
		mayBeVerb := t.isVerb() || t.is(unknown) || c.is(modal) && t.fault == 0 && t.form == participle // "must be counted"
		acts = mayBeVerb && t.choice == nil && (t.form == participle || irregular) && !c.followsArticle(start)
	case t.isVerb():
		acts = t.role == link || t.form != noun && (start > head || !c.is(nominal) && t.form != finite)
	default:
		acts = t.is(unknown) && t.form == base && force.role == must && head < pivot // "toasts must wobble"
	}
	if acts {
		return start
	}
	return -1
}

// followsArticle reports whether the word at i is made a noun, as in "the only formatter".
func (c *clause) followsArticle(i int) bool {
	if i > 0 && c.tokens[i-1].role == only {
		i--
	}
	return i > 0 && c.tokens[i-1].role == filler && c.tokens[i-1].is(article)
}

// verbWithoutForce picks the verb of a clause with no "must" or "is": its first
// word, or a later one that makes the first a subject.
func (c *clause) verbWithoutForce(start int) int {
	t, alone := c.tokens[start], start+1 == len(c.tokens)
	if t.role == link && t.form <= finite {
		return start
	}
	// Only a verb stands first and before an article: "Partition the table".
	if start == 0 && !alone && t.role == content && t.form == base && t.fault == 0 && t.isEnglish() && c.tokens[1].is(article) {
		return start
	}
	if start == 1 && !alone && c.tokens[0].text == "always" && t.is(unknown) && t.form == base {
		return start
	}
	if !alone && c.tokens[start+1].role == of && !t.is(commanding) && !t.isEnglish() && t.role == content && c.laterVerb(start) < 0 {
		return -1 // "Mesure de la charge"
	}
	if later := c.laterVerb(start); later >= 0 {
		return later
	}
	afterPerson := start > 0 && c.tokens[start-1].is(person) && c.tokens[start-1].role == filler
	switch {
	case t.isVerb() && t.form == participle && (start == 0 && t.isEnglish() || afterPerson): // "Added X", "We moved X"
		c.mood |= reported
	case t.isVerb() && (t.form == base || t.form == finite && !alone):
		if !c.followsArticle(start) {
			return start
		}
	case t.form == base && !alone && (t.is(unknown) && (start == 0 || c.tokens[start-1].role != filler) || start == 0 && c.nounMayBeVerb()):
		c.mood |= guessed
	}
	return -1
}

// nounMayBeVerb recognises "Count holidays against the balance" and "Branch from `main`".
func (c *clause) nounMayBeVerb() bool {
	first := c.tokens[0]
	return first.role == content && first.isEnglish() && first.fault == 0 && first.choice == nil && !first.is(versioned) &&
		c.holds(func(t *token) bool { return t.role == with || t.role == in })
}

// laterVerb returns a verb that has the words from start on as its subject, or -1.
func (c *clause) laterVerb(start int) int {
	tokens, first := c.tokens, c.tokens[start]
	at := c.next(start+1, func(t *token) bool { return t.role == link && t.form <= finite && !t.hyphenated })
	if at < 0 {
		i := c.next(start+1, func(t *token) bool { return t.isBareVerb() })
		if i > 0 && i+1 < len(tokens) && tokens[i+1].role.isPreposition() {
			if plural := tokens[i-1].form == finite && tokens[i-1].role == content; plural && (!first.isVerb() || i == start+1) {
				return i // "tests run on X"
			}
		}
		if first.isVerb() && first.form != noun {
			return -1
		}
		at = c.next(start+1, func(t *token) bool {
			return t.isVerb() && (t.form == finite || t.form == base && t.language.script != unicode.Latin)
		})
	}
	if at < 0 || first.isVerb() && tokens[at-1].role == filler {
		return -1
	}
	// A last word is more often a noun: "unit tests".
	if last := at+1 == len(tokens); last && (first.isVerb() || tokens[at].role != link && tokens[at].form != base) {
		return -1
	}
	return at
}

// keptState returns the real verb of "keep X enabled", "turn X off" or "check X into git", or -1.
func (c *clause) keptState(at int) int {
	if !c.tokens[at].takesState() {
		return -1
	}
	return c.next(at+1, func(t *token) bool {
		return (t.role == link || t.is(opposite)) && t.form == participle || t.is(opposite) && t.concept == "modify" || t.concept == "commit" && strings.Contains(t.text, "_")
	})
}

func (w *word) takesState() bool {
	return w.keeps() || slices.Contains([]string{"leave", "turn", "switch", "check", "track"}, w.concept)
}

// keepOut is the verb of "keep X out of Y" and "keep Y free of X".
var keepOut = word{role: link, concept: "add", traits: opposite}

// keeps reports whether w is the opposite of "remove".
func (w *word) keeps() bool { return w.is(opposite) && w.concept == "remove" }

func (w *word) isBareVerb() bool { return w.isVerb() && w.form == base }

func (w *word) isAdverb() bool {
	if w.role != content || w.is(verb) {
		return false
	}
	return w.fault == manner || w.fault == hedge || w.concept == "manually" || len(w.text) > len("apply") && strings.HasSuffix(w.text, "ly") ||
		w.fault == quality && (w.unspaced() || strings.HasSuffix(w.text, "о"))
}

func markSubject(tokens []token) {
	for i := range tokens {
		if tokens[i].zone == object && !tokens[i].isAdverb() {
			tokens[i].zone = subject
		}
	}
}
