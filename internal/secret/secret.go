// Package secret finds credentials in text and tells them from the far more
// common placeholders. It makes one pass and compiles no regular expression,
// because it runs on every keystroke and on every message.
package secret

import (
	"path"
	"slices"
	"strings"
	"sync"

	"qwenmd-ls/internal/source"
)

// Match is one credential. Span covers the part that must stay private.
type Match struct {
	Kind string // for people: "GitHub token", "password"
	Span source.Span
}

// Mask stands in for a credential in redacted text.
const Mask = "[redacted]"

// A detector looks closer wherever its trigger occurs, in any ASCII case. A
// match without a kind is a placeholder, which the scan steps over.
type detector struct {
	trigger string // at least three bytes
	match   func(text string, at int) (Match, bool)
}

// prefilter maps three bytes of text to the detectors that may start there.
type prefilter struct {
	slots   [1 << 13]uint8
	buckets [][]detector
}

func slotOf(a, b, c byte) uint32 {
	return (uint32(a) | uint32(b)<<8 | uint32(c)<<16 | 0x202020) * 2654435761 >> 19
}

var detectors = sync.OnceValue(func() *prefilter {
	f := &prefilter{buckets: make([][]detector, 1)}
	for _, d := range slices.Concat(shapeDetectors(), labelDetectors(), optionDetectors(), []detector{
		{pemBegin, matchPrivateKey}, {"://", matchURL},
	}) {
		slot := &f.slots[slotOf(d.trigger[0], d.trigger[1], d.trigger[2])]
		if *slot == 0 {
			*slot = uint8(len(f.buckets))
			f.buckets = append(f.buckets, nil)
		}
		f.buckets[*slot] = append(f.buckets[*slot], d)
	}
	return f
})

// Find returns the credentials in text, in order and without overlap.
func Find(text string) []Match {
	f := detectors()
	var found []Match
	for i := 0; i+2 < len(text); i++ {
		slot := f.slots[slotOf(text[i], text[i+1], text[i+2])]
		if slot == 0 {
			continue
		}
		for _, d := range f.buckets[slot] {
			if !hasPrefixFold(text[i:], d.trigger) {
				continue
			}
			if m, ok := d.match(text, i); ok {
				if m.Kind != "" {
					found = add(found, m)
				}
				if m.Span.Start == i {
					i = m.Span.End - 1
				}
				break
			}
		}
	}
	return found
}

// add keeps found in order. A value is seen first through its label and then
// by its own shape, which names it better.
func add(found []Match, m Match) []Match {
	for len(found) > 0 {
		last := found[len(found)-1]
		if last.Span.End <= m.Span.Start {
			break
		}
		if last.Span.Start < m.Span.Start {
			m.Kind = last.Kind
		}
		m.Span = source.Span{Start: min(m.Span.Start, last.Span.Start), End: max(m.Span.End, last.Span.End)}
		found = found[:len(found)-1]
	}
	return append(found, m)
}

// Redact returns text with [Mask] in place of each credential.
func Redact(text string) string {
	found := Find(text)
	if len(found) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, m := range found {
		out.WriteString(text[done:m.Span.Start])
		out.WriteString(Mask)
		done = m.Span.End
	}
	return out.String() + text[done:]
}

// File reports whether a file of this name exists to hold credentials.
func File(name string) bool {
	name = strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
	base, ext := path.Base(name), path.Ext(name)
	switch ext {
	case ".example", ".sample", ".template", ".dist", ".defaults", ".schema", ".pub", ".md", ".ts", ".js":
		return false
	case ".env", ".pem", ".key", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".kdbx", ".tfstate":
		return true
	}
	switch base {
	case ".envrc", ".netrc", "_netrc", ".pgpass", ".pypirc", ".htpasswd", ".git-credentials", ".dev.vars",
		"credentials", "credentials.json", "oauth_creds.json", "kubeconfig",
		"secrets.json", "secrets.yaml", "secrets.yml", "secrets.toml":
		return true
	}
	return slices.ContainsFunc([]string{".env.", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"}, func(prefix string) bool {
		return strings.HasPrefix(base, prefix)
	}) || slices.Contains([]string{".kube/config", ".docker/config.json"}, path.Join(path.Base(path.Dir(name)), base))
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// A class is a set of bytes.
type class func(byte) bool

func digit(c byte) bool      { return '0' <= c && c <= '9' }
func upper(c byte) bool      { return 'A' <= c && c <= 'Z' }
func lower(c byte) bool      { return 'a' <= c && c <= 'z' }
func letter(c byte) bool     { return upper(c) || lower(c) }
func alnum(c byte) bool      { return letter(c) || digit(c) }
func upperDigit(c byte) bool { return upper(c) || digit(c) }
func hex(c byte) bool        { return digit(c) || 'a' <= c && c <= 'f' }
func word(c byte) bool       { return alnum(c) || c == '_' || c == '-' }
func base64(c byte) bool     { return alnum(c) || c == '+' || c == '/' || c == '=' }

func inValue(c byte) bool {
	return ' ' < c && c < 0x7f && c != '"' && c != '\'' && c != '`' && c != '\\'
}

func oneOf(set string) class { return func(c byte) bool { return strings.IndexByte(set, c) >= 0 } }

// skip returns the end of the run of at most limit bytes of in that starts at i.
func skip(text string, i int, in class, limit int) int {
	for end := min(len(text), i+limit); i < end && in(text[i]); {
		i++
	}
	return i
}

func count(text string, in class) int {
	n := 0
	for i := range len(text) {
		if in(text[i]) {
			n++
		}
	}
	return n
}
