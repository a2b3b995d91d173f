package memory

import (
	"cmp"
	"fmt"
	"strings"

	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/source"
)

// IndexName is the name of each tier's index.
const IndexName = "MEMORY.md"

// Qwen's limits on an index. Lengths are in UTF-16 units.
const (
	MaxIndexLines = 200
	MaxIndexUnits = 25000
	maxLineUnits  = 150
	maxFieldUnits = 120
)

// alsoMark starts the list of the other files on a team line.
const alsoMark = " (also: "

// overflowNotice is part of the format: Qwen ends a cut index with it.
const overflowNotice = "\n\n> WARNING: MEMORY.md is too large; only part of it was written. " +
	"Keep index entries concise and move detail into topic files."

// Index returns a tier's MEMORY.md as Qwen would rebuild it.
func (st *Store) Index(t Tier) string { return st.Rebuilt(t).Text }

// Rebuilt is [Store.Index] as a file.
func (st *Store) Rebuilt(t Tier) *source.File { return st.scan(t).index() }

// Overflows reports whether Qwen cuts a tier's index for its size.
func (st *Store) Overflows(t Tier) bool { return strings.HasSuffix(st.Index(t), overflowNotice) }

func buildIndex(t Tier, topics []*Topic) string {
	var lines []string
	for _, group := range indexGroups(t, topics) {
		lines = append(lines, indexLine(group))
	}
	text := strings.Join(lines, "\n")
	if source.Units(text) <= MaxIndexUnits {
		return text
	}
	return fitting(text) + overflowNotice
}

// fitting returns the lines of an overlong index that Qwen keeps.
func fitting(text string) string {
	if end := strings.LastIndexByte(js.Head(text, MaxIndexUnits+1), '\n'); end > 0 {
		return text[:end]
	}
	return js.Head(text, MaxIndexUnits)
}

// indexGroups returns the topics of each line. Team topics with one
// description share a line.
func indexGroups(t Tier, topics []*Topic) (groups [][]*Topic) {
	lineOf := map[string]int{}
	for _, topic := range topics[:min(len(topics), MaxIndexLines)] {
		key := ""
		if t == Team {
			key = js.Trim(strings.TrimRight(js.Collapse(strings.ToLower(topic.Description)), ".,;:!?)]}'\"`"))
		}
		if i, ok := lineOf[key]; ok && key != "" {
			groups[i] = append(groups[i], topic)
			continue
		}
		lineOf[key] = len(groups)
		groups = append(groups, []*Topic{topic})
	}
	return groups
}

func indexLine(group []*Topic) string {
	first := group[0]
	line := "- [" + cmp.Or(indexField(first.Name), first.Type) + "](" + indexTarget(first.Rel) + ") — " +
		cmp.Or(indexField(first.Description), first.Type)
	var also []string
	for _, other := range group[1:] {
		also = append(also, indexTarget(other.Rel))
	}
	if also != nil {
		line += alsoMark + strings.Join(also, ", ") + ")"
	}
	return shorten(line, maxLineUnits)
}

func indexField(value string) string {
	value = strings.Map(func(r rune) rune {
		switch {
		case r < 0x20 || 0x7F <= r && r <= 0x9F:
			return ' '
		case 0x200B <= r && r <= 0x200F, 0x202A <= r && r <= 0x202E, 0x2066 <= r && r <= 0x2069, r == 0xFEFF:
			return -1
		case r == '`':
			return '\''
		}
		return r
	}, value)
	return shorten(js.Collapse(strings.ReplaceAll(value, "](", "] (")), maxFieldUnits)
}

func shorten(text string, units int) string {
	if source.Units(text) <= units {
		return text
	}
	return js.TrimEnd(js.Head(text, units-1)) + "…"
}

func indexTarget(rel string) string {
	runes := []rune(rel)
	var target strings.Builder
	for _, c := range []byte(string(runes[:min(len(runes), maxFieldUnits)])) {
		if isAlphanumeric(rune(c)) || strings.IndexByte("._~/-", c) >= 0 {
			target.WriteByte(c)
		} else {
			fmt.Fprintf(&target, "%%%02X", c)
		}
	}
	return target.String()
}

// IndexLine returns the line that f gets in its tier's index, or "" if Qwen skips it.
func (st *Store) IndexLine(f *source.File) string {
	t, ok := st.TierOf(f.Path)
	if topic := parseTopic(t, st.Rel(t, f.Path), f); ok && topic != nil {
		return indexLine([]*Topic{topic})
	}
	return ""
}
