package instruction

import (
	"slices"
	"unicode"
)

// Senses that a word has only beside certain others.
var (
	notWhich    = word{role: which, traits: opposite}                                     // "features not defined in the spec"
	goVerb      = word{role: link, concept: "go", traits: emptyVerb}                      // "Go with …", not the language
	switchedOn  = word{role: link, concept: "enable", form: participle}                   // "telemetry is on"
	switchedOff = word{role: link, concept: "enable", form: participle, traits: opposite} // "leave telemetry off"
	plainIf     = word{role: ifRole}                                                      // "as you see fit"
	ordinal     = word{id: 1, text: "first", concept: "first", form: noun}                // "the first line"
	// demonstrative is "these" as in "these types", which are not all types.
	demonstrative = word{id: 2, text: "these", concept: "these", form: noun, traits: work}
	// approvals are counted, unlike the consent that an order waits for.
	approvals = word{id: 3, text: "approvals", concept: "approval", form: noun}
)

// neighbours is a word in its sentence. At either end, its neighbour is a full stop.
type neighbours struct {
	before, after  []token
	previous, next *word
}

// settle decides the sense of words that have several, and marks what stands in brackets.
func settle(tokens []token) {
	depth, inline := 0, false
	for i := range tokens {
		t := &tokens[i]
		n := neighbours{tokens[:i], tokens[i+1:], &marks[stop], &marks[stop]}
		if i > 0 {
			n.previous = tokens[i-1].word
		}
		if i+1 < len(tokens) {
			n.next = tokens[i+1].word
		}
		switch {
		case t.is(numeral) && t.role != number && (n.next.unit != nil || n.next.role == consent):
			t.word = newNumber("1")
		case t.role == opening:
			if depth++; depth == 1 {
				// "(except in tests)" belongs to the sentence.
				if inline = slices.Contains([]role{unless, ifRole, only, not, never}, n.next.role); inline {
					t.word = &marks[comma]
				}
			}
		case t.role <= link:
			t.word = n.contentSense(t.word)
		case t.role >= in:
			t.word = n.jointSense(t)
		default:
			t.word = n.smallWordSense(t.word)
		}
		if depth > 0 && !inline {
			t.zone = aside
		}
		if t.role == closing {
			depth = max(depth-1, 0)
		}
	}
}

func withRole(roles ...role) func(token) bool {
	return func(t token) bool { return slices.Contains(roles, t.role) }
}

// follows reports whether an earlier word has one of some roles.
func (n *neighbours) follows(roles ...role) bool {
	return slices.ContainsFunc(n.before, withRole(roles...))
}

// followsPhrase reports whether the word follows a thing that does not open the sentence.
func (n *neighbours) followsPhrase() bool { return len(n.before) > 1 && n.previous.role.isThing() }

// givesState reports whether "on" or "off" would be a state here: "is on", "leave it off".
func (n *neighbours) givesState() bool {
	return n.previous.role == be || len(n.before) > 1 && n.before[0].takesState()
}

// placesBeside reports whether "above" or "below" would give a position here, and not a limit.
func (n *neighbours) placesBeside() bool {
	return (n.next.is(article) || n.next.role == content) && slices.ContainsFunc(n.before, func(t token) bool { return t.concept == "put" })
}

func (n *neighbours) contentSense(w *word) *word {
	switch {
	case w.text == "stop" && len(n.before) == 0 && n.next.form == gerund && n.next.isVerb(): // "Stop writing X"
		return &marks[not]
	case w.text == "zero" && n.previous.role == link && n.next.role == content: // "have zero dependencies"
		return &marks[not]
	case w.text == "off" && n.givesState():
		return &switchedOff
	case len(n.before) == 0 && w.text == "go" && (n.next.role == filler || n.next.role.isPreposition() || n.next.fault != 0):
		return &goVerb
	case w.form != gerund && w.text != "using" || !n.followsPhrase():
	case w.text == "using": // "built using make"
		return &marks[with]
	case n.next.role == filler && n.next.form == base && n.next.isEnglish() && n.previous.form != gerund: // "a test covering the fix"
		return &marks[in]
	}
	return w
}

func (n *neighbours) smallWordSense(w *word) *word {
	opens := len(n.before) == 0
	switch w.role {
	case however: // "throw an exception"
		afterWords := slices.ContainsFunc(n.before, func(t token) bool { return t.role <= needless })
		if w.asNoun != nil && (afterWords && n.next.role != colon || n.next.role.isThing()) {
			return w.asNoun
		}
	case may:
		if w.is(capital) && n.next.unspaced() { // "CAN 总线"
			return &word{role: literal, id: w.id, text: w.text, concept: w.text, form: noun}
		}
		if n.previous.role == without { // "未经允许"
			return &marks[consent]
		}
	case freely:
		if w.text == "go_ahead" && (n.previous.role.isThing() || n.previous.is(article)) { // "my go-ahead"
			return &marks[consent]
		}
	case not:
		if opens && w.text == "没有" && slices.ContainsFunc(n.after, withRole(not, never, forbidden)) { // "没有确认不得删除"
			return &marks[without]
		}
		if w.text == "not" && n.followsPhrase() && n.next.form == participle {
			return &notWhich
		}
	case under:
		if n.next.role == number {
			return &marks[atMost]
		}
		return &marks[in]
	case atMost:
		if w.text == "below" && n.placesBeside() {
			return &marks[after]
		}
	case then:
		if n.previous.role.isPreposition() && n.next.role == content { // "on later launches"
			return &demonstrative
		}
	case atLeast:
		if n.next.role == always { // "at least every 90 days"
			return &marks[atMost]
		}
	case over:
		if w.text == "above" && n.placesBeside() {
			return &marks[before]
		}
		if n.next.role != number && n.follows(prefer) {
			return &marks[instead]
		}
		if n.next.role != number && w.text == "over" {
			return &marks[in]
		}
	case consent:
		if n.previous.role == number || n.previous.is(person) && len(n.before) > 1 && n.before[len(n.before)-2].role == number {
			return &approvals
		}
		// "The consent dialog", "Approve refunds", "审批通过后"
		modifies := n.next.role == content && !n.next.is(person|generic) && (!n.next.isVerb() || !w.unspaced())
		ordered := w.form == base && w.is(verb) && (opens || n.previous.role.isForce())
		if w.asNoun != nil && (modifies || ordered || w.unspaced() && n.next.role == with) {
			return w.asNoun
		}
	case pronoun:
		return n.pronounSense(w)
	case first:
		if n.next.role.isThing() && (n.previous.role == filler || n.previous.role == in) && !w.unspaced() {
			return &ordinal
		}
	}
	return w
}

func (n *neighbours) pronounSense(w *word) *word {
	switch {
	case w.is(numeral) || w.text == "it" || !n.next.role.isThing():
	case n.next.is(generic | entity): // "this repository"
		return &marks[filler]
	case !n.next.isVerb() || n.previous.isVerb():
		return &demonstrative
	}
	return w
}

func (n *neighbours) jointSense(t *token) *word {
	switch t.role {
	case in:
		if t.text == "on" && n.givesState() && (n.next.role >= comma || n.next.role == with || n.next.role == in || n.next.role == forRole) {
			return &switchedOn
		}
	case which:
		if n.follows(halfNot) && !n.follows(not, never) { // "ne … que"
			return &marks[only]
		}
	case to:
		if !t.isEnglish() {
			break
		}
		if (n.previous.role.isForce() || n.previous.role == be) && (n.next.role <= consent || n.next.role == be) { // "not allowed to edit"
			return &marks[filler]
		}
		if n.follows(prefer) && !n.next.isVerb() { // "prefer X to Y"
			return &marks[instead]
		}
	case before:
		if n.next.role == number && t.text == "до" {
			return &marks[atMost]
		}
	case meaning:
		if t.text == "that_is" && n.previous.role.isThing() { // "code that is …"
			return &marks[which]
		}
		if n.next.fault != 0 && t.concept == "according_to" {
			return &marks[with]
		}
	case as:
		if n.next.is(person) && n.next.role == filler || n.next.text == "you" {
			return &plainIf
		}
	case pause:
		if t.end-t.start > 1 && n.dashEquates() {
			return &marks[be]
		}
	}
	return t.word
}

// dashEquates reports whether a dash stands for "is", as in "Кодировка выгрузки — UTF-8".
func (n *neighbours) dashEquates() bool {
	russian := len(n.before) > 0 && n.before[0].language != nil && n.before[0].language.script == unicode.Cyrillic
	predicated := func(t token) bool {
		return t.role.isForce() || t.role == be || t.role >= comma && t.role < stop || t.is(commanding) || t.isVerb() && t.form == finite
	}
	return russian && n.next.role != number && len(n.before) <= maxTitle && sizeOf(n.after) <= 2*wordWeight &&
		!slices.ContainsFunc(n.before, predicated) && !slices.ContainsFunc(n.after, predicated)
}
