package instruction

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// newLiteral describes a code span, a path or a dotted name.
func (v *Vocabulary) newLiteral(text string, traits trait) *word {
	fields := strings.Fields(text)
	text = strings.Join(fields, " ")
	if w := v.listedName(text, len(fields) > 1); w != nil {
		w.traits |= traits
		return w
	}
	en := languages()[0]
	w := &word{role: literal, text: text, concept: text, traits: traits, language: en, form: noun}
	name := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(text, "()"), "/"), "./"), "/**")
	w.id = hash(name)
	switch {
	case len(fields) > 1:
		v.describeCommand(w, fields)
	case strings.Contains(text, "/") && !strings.Contains(text, "://") && strings.ContainsFunc(text, unicode.IsLower):
		w.traits |= pathLike
	case isPlainWord(name):
		w.id = hash(en.stem(name))
	case name != "" && isDigit(name[0]):
		if n := newNumber(name); n != nil {
			return n
		}
	}
	return w
}

func isPlainWord(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < 'a' || r > 'z' })
}

// listedName returns the word for a literal that means what it means in prose,
// as `pnpm` and `git push` do, and `use` and `not` do not. Otherwise it returns nil.
func (v *Vocabulary) listedName(text string, phrase bool) *word {
	en := languages()[0]
	key := strings.ToLower(strings.ReplaceAll(text, " ", "_"))
	for _, key := range []string{key, strings.ReplaceAll(key, "-", "_")} {
		for _, x := range []*lexicon{v.own, en.lexicon()} {
			if e, ok := x.lookup(key); ok && e.role == content && e.traits&opposite == 0 {
				w := &word{text: text, language: en}
				v.define(w, x, key)
				if w.choice != nil || w.is(versioned) || phrase || strings.Contains(key, ".") || x == v.own {
					w.traits &^= verb | generic | work | weak
					w.fault, w.role = 0, content
					return w
				}
			}
		}
	}
	return nil
}

// maxCommandFields is how many words of a command are read.
const maxCommandFields = 8

// describeCommand gives a command its parts: what a ban on part of it could
// name. The last is its program.
func (v *Vocabulary) describeCommand(w *word, fields []string) {
	en := languages()[0]
	tool := v.newLiteral(fields[0], codeSpan)
	global := slices.Contains(fields, "-g") || slices.Contains(fields, "--global")
	fields = fields[:min(len(fields), maxCommandFields)]
	for i, field := range fields {
		beginning := strings.Join(fields[:i+1], " ")
		w.parts = append(w.parts, hash(beginning))
		if listed := v.listedName(beginning, true); i > 0 && listed != nil {
			w.parts = append(w.parts, listed.id)
		}
		switch {
		case field[0] == '-' && len(field) > len("-rf"):
			w.parts = append(w.parts, hash(field))
		case i > 0 && isPlainWord(field) && (fields[0] == "git" || tool.choice != nil && field == "install"):
			// `git push origin main` pushes to main.
			w.parts = append(w.parts, hash(en.stem(field)))
		}
	}
	if rest := wrappedCommand(fields); len(rest) > 0 {
		inner := v.newLiteral(strings.Join(rest, " "), codeSpan)
		w.parts = append(append(w.parts, inner.parts...), inner.id)
	}
	w.traits |= command
	w.parts = append(w.parts, hash(en.stem(fields[0])))
	if tool.choice != nil {
		w.parts = append(w.parts, tool.id)
		if tool.choice.kind == toolChoice && !global {
			w.choice, w.concept = tool.choice, tool.concept
		}
	}
}

// wrappedCommand returns the command that another runs, as `npx jest` and `uv run pytest` do, or nil.
func wrappedCommand(fields []string) []string {
	switch {
	case slices.Contains([]string{"sudo", "npx", "bunx", "uvx"}, fields[0]):
		return fields[1:]
	case fields[1] == "exec" && (fields[0] == "bundle" || fields[0] == "pnpm"), fields[1] == "run" && (fields[0] == "uv" || fields[0] == "poetry"):
		return fields[2:]
	}
	return nil
}

var pairAsFraction = strings.NewReplacer("x", ".", ":", ".")

// newNumber reads "80", "1,000", "0.5", "3e-4", "3.12.1", "16x16" or "09:30", and returns nil for anything else.
func newNumber(text string) *word {
	if strings.Trim(strings.Replace(text, "e-", "", 1), "0123456789.,x:") != "" {
		return nil
	}
	if _, group, ok := strings.Cut(text, ","); ok && len(group)%len(",000") == len("000") {
		text = strings.ReplaceAll(text, ",", "")
	}
	text = strings.ReplaceAll(text, ",", ".")
	// A pair is told from other pairs as a fraction. A version of three parts has no value, and is compared as text.
	value, _ := strconv.ParseFloat(pairAsFraction.Replace(text), 64)
	return &word{role: number, id: hash(text), text: text, concept: text, value: value, form: noun}
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
