package workload

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// prose writes seeded instruction files. They are tidy markdown wrapped at 80
// columns, so that style linters are not slowed by reporting on every line.
type prose struct{ *rand.Rand }

func newProse(seed uint64) prose { return prose{rand.New(rand.NewPCG(seed, 1))} }

func (p prose) pick(words []string) string { return words[p.IntN(len(words))] }

var slot = regexp.MustCompile(`\{[a-z]+\}`)

func (p prose) fill(template string) string {
	return slot.ReplaceAllStringFunc(template, func(name string) string {
		if name == "{n}" {
			return fmt.Sprint(2 + p.IntN(400))
		}
		return p.fill(p.pick(slots[name]))
	})
}

// sentence is nearly always a concrete rule; one in fifty is vague or a
// blanket preference that another may contradict.
func (p prose) sentence() string {
	if p.IntN(50) == 0 {
		return p.fill(p.pick(looseRules))
	}
	return p.fill(p.pick(rules))
}

// document writes about size bytes. Each ref is imported and linked once,
// spread evenly, and middle becomes a paragraph halfway down.
func (p prose) document(size int, refs []string, middle string) string {
	var b strings.Builder
	b.WriteString(p.fill("# Working on the {domain} {part}\n"))
	for section, placed := 1, 0; b.Len() < size || placed < len(refs); section++ {
		fmt.Fprintf(&b, "\n## %s (%d)\n\n", p.fill("The {domain} {part}: {topic}"), section)
		for placed < len(refs) && b.Len() >= placed*size/len(refs) {
			fmt.Fprintf(&b, "Details are in @%s\nand in [the %s guide](%s).\n\n", refs[placed], p.pick(domains), refs[placed])
			placed++
		}
		if middle != "" && b.Len() >= size/2 {
			b.WriteString(middle + "\n\n")
			middle = ""
		}
		p.section(&b)
	}
	return b.String()
}

func (p prose) section(b *strings.Builder) {
	switch p.IntN(8) {
	case 0:
		b.WriteString(p.fill("```bash\nnpm run {script} -- --filter {domain}\ngit diff --stat -- {source}\n```\n\n"))
	case 1:
		b.WriteString("| Setting | Value |\n| --- | --- |\n")
		for range 2 + p.IntN(3) {
			b.WriteString(p.fill("| `{domain}.{part}.limit` | {n} {unit} |\n"))
		}
		b.WriteString("\n")
	case 2, 3:
		b.WriteString(wrap(p.sentence()+" "+p.sentence(), "", "") + "\n")
	case 4:
		b.WriteString(wrap("**Note:** "+p.sentence(), "> ", "> ") + "\n")
	}
	numbered := p.IntN(5) == 0
	for i := range 2 + p.IntN(5) {
		if numbered {
			b.WriteString(wrap(p.sentence(), fmt.Sprintf("%d. ", i+1), "   "))
		} else {
			b.WriteString(wrap(p.sentence(), "- ", "  "))
		}
	}
}

func wrap(text, first, rest string) string {
	var b strings.Builder
	line := first
	for i, word := range strings.Fields(text) {
		switch {
		case i == 0:
		case len(line)+1+len(word) > 80:
			b.WriteString(line + "\n")
			line = rest
		default:
			line += " "
		}
		line += word
	}
	return b.String() + line + "\n"
}
