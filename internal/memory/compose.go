package memory

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"qwenmd-ls/internal/instruction"
	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/secret"
	"qwenmd-ls/internal/source"
)

// Name and file name share an index line of 150 units with the description,
// which is all that Qwen's model sees of a team memory.
const (
	maxNameUnits = 28
	maxSlugBytes = 20
)

// summary returns text as one header value. Headers reach indexes, lists and
// file names, so they never hold a secret.
func summary(text string) string {
	// On one line, a label may meet a value that it had not before.
	text = secret.Redact(js.Collapse(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, secret.Redact(strings.ToValidUTF8(text, "\uFFFD")))))
	if text = text[bulletWidth(text):]; source.Units(text) > maxFieldUnits {
		return leading(text, maxFieldUnits-1) + "…"
	}
	return text
}

// leading returns at most units of text, in whole words where it has spaces.
func leading(text string, units int) string {
	if source.Units(text) <= units {
		return text
	}
	head := strings.TrimSuffix(js.Head(text, units), "\uFFFD")
	if end := strings.LastIndexByte(head, ' '); end > len(head)/2 && text[len(head)] != ' ' {
		head = head[:end]
	}
	return js.TrimEnd(head)
}

// titleOf leaves out what could end or escape the label of an index link.
func titleOf(description string) string {
	plain := strings.NewReplacer("[", "", "]", "", `\`, "", "<", "", ">", "", "`", "", "**", "").Replace(description)
	return cmp.Or(strings.Trim(leading(js.Collapse(plain), maxNameUnits), " #-.,;:。，；："), "Note")
}

// headerFor returns a header that describes text.
func headerFor(text, kind string) string {
	description := summary(text)
	return "---\nname: " + titleOf(description) + "\ndescription: " + description + "\ntype: " + kind + "\n---\n\n"
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// slugless has the words that are not worth their place in a file name.
const slugless = " a an the is are be to of in on at for and we our i s t always please http https " +
	"le la les l de des du d un une est sur pour toujours "

// slugOf returns a short ASCII file name. Any other character would take three
// to twelve units of the index line.
func slugOf(text string) string {
	folded := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(summary(text)))
	slug := ""
	for word := range strings.FieldsFuncSeq(folded, func(r rune) bool { return !isAlphanumeric(r) }) {
		if strings.Contains(slugless, " "+word+" ") || strings.HasSuffix(slug, "-"+word) {
			continue
		}
		if len(slug)+len(word) > maxSlugBytes {
			break
		}
		slug += "-" + word
	}
	if strings.Count(slug, "-") < 2 { // one word says little, and Windows reserves some
		slug = cmp.Or(slug, "-note") + "-" + digest(text)[:6]
	}
	return slug[1:]
}

// freePath returns an unused path in dir. planned holds the paths that the same
// change will take, and gains this one.
func (st *Store) freePath(dir, stem string, planned map[string]bool) string {
	for n, suffix := 2, ""; ; n, suffix = n+1, "-"+strconv.Itoa(n) {
		path := filepath.Join(dir, stem+suffix+".md")
		if _, err := st.snap.Lstat(path); err != nil && !planned[path] {
			planned[path] = true
			return path
		}
	}
}

// InferType returns the type of memory that text is, in a tier.
func InferType(text string, t Tier) string {
	lower := " " + strings.ToLower(js.Collapse(strings.ReplaceAll(text, "’", "'"))) + " "
	has := func(cues ...string) bool {
		return slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(lower, cue) })
	}
	switch {
	case t != Team && has(" i am ", " i'm ", " my name ", " my role ", " i work ", " i speak ", " the user is ",
		"我是", "我叫", "我负责", " je suis ", " je m'appelle ", " je travaille "):
		return "user"
	case has("http://", "https://"):
		return "reference"
	case instruction.IsOrder(text) || has(" prefer", " i like ", "我喜欢", "偏好", " je préfère "):
		return "feedback"
	case has(" dashboard", " tracker", " tracked in ", " wiki", " runbook", " documented ", " jira", " grafana", "看板", "文档在", " tableau de bord"):
		return "reference"
	case t == User:
		return "user"
	}
	return "project"
}
