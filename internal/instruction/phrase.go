package instruction

import "strings"

// joinPhrases replaces each run of tokens that the vocabulary lists as one entry.
func (x *lexer) joinPhrases() {
	tokens, kept := x.tokens, 0
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		if p := t.phraseOf(tokens[i+1:]); p != nil {
			i += len(p.rest)
			t.word, t.end = x.phrase(t.word, p.key), tokens[i].end
		}
		if i+1 < len(tokens) && isPrefix(t, tokens[i+1]) {
			i++
			t.word, t.end = prefixed(t.word, tokens[i].word), tokens[i].end
		}
		if t.text == "over" && i+1 < len(tokens) && tokens[i+1].hyphenated {
			t.word = x.word(0, "overly") // "over-abstract"
		}
		// In "read-only" or "on-call" the small word is part of a name.
		if t.role > consent && t.role < comma && t.text != "" && (t.hyphenated || i+1 < len(tokens) && tokens[i+1].hyphenated) {
			t.word = x.literal("-"+t.text, 0)
		}
		tokens[kept] = t
		kept++
	}
	x.tokens = tokens[:kept]
}

// isPrefix recognises the first part of "re-export", "auto-merge" and "non-root".
func isPrefix(t, next token) bool {
	if !next.hyphenated && !t.unspaced() {
		return false
	}
	if t.concept == "non" {
		return next.role == content
	}
	return next.isVerb() && (t.text == "re" || t.text == "pre" || t.text == "auto")
}

// prefixed returns the word that a prefix makes of w. To auto-merge is to merge.
func prefixed(prefix, w *word) *word {
	if prefix.text == "auto" {
		return w
	}
	return &word{id: w.id ^ prefix.id, form: w.form, traits: w.traits & verb, text: prefix.text + w.text, concept: prefix.concept + w.concept, language: w.language}
}

// phraseOf returns the longest phrase that w makes with the tokens after it, or nil.
func (w *word) phraseOf(after []token) *phrase {
	if w.seconds == 0 || len(after) == 0 || after[0].forms != 0 && after[0].forms&w.seconds == 0 && !after[0].unspaced() {
		return nil
	}
	for i := range w.phrases {
		if startsWith(after, w.phrases[i].rest) {
			return &w.phrases[i]
		}
	}
	return nil
}

func startsWith(tokens []token, parts []string) bool {
	if len(tokens) < len(parts) {
		return false
	}
	for i, part := range parts {
		if !tokens[i].matches(part) {
			return false
		}
	}
	return true
}

// phrase returns the word for an entry that starts with head, in head's form.
func (x *lexer) phrase(head *word, key string) *word {
	x.key = append(append(x.key[:0], key...), head.language.code...)
	x.key = append(x.key, byte(head.form))
	w := x.phrases[string(x.key)]
	if w == nil {
		w = x.vocabulary.newWord(head.language, key)
		w.form, w.phrases = head.form, nil
		x.phrases[string(x.key)] = w
	}
	return w
}

// joinQuotations makes one literal of each quotation: its words are mentioned, not meant.
func (x *lexer) joinQuotations() {
	tokens, kept := x.tokens, 0
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		if t.role == quote {
			end := i + 1
			for end < len(tokens) && tokens[end].role != quote {
				end++
			}
			if end == len(tokens) {
				continue
			}
			text := strings.Join(strings.Fields(x.text[t.end:tokens[end].start]), " ")
			t.word = &word{role: literal, id: hash(text), text: text, concept: text, traits: quoted, form: noun}
			if x.text[t.start] == '~' {
				t.word = &marks[phraseEnd]
			}
			t.end, i = tokens[end].end, end
		}
		tokens[kept] = t
		kept++
	}
	x.tokens = tokens[:kept]
}
