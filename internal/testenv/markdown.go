package testenv

import (
	"math/rand/v2"
	"strings"
)

// Markdown returns a random document of about so many blocks. It is dense with
// "@t.md" references and with the constructs on which parsers disagree, well
// formed or not, in several scripts and line ends.
func Markdown(r *rand.Rand, blocks int) string {
	g := generator{r}
	var text strings.Builder
	if r.IntN(10) == 0 {
		text.WriteString("\uFEFF")
	}
	if r.IntN(10) == 0 {
		text.WriteString("---\nname: " + g.prose() + "\n---\n")
	}
	for range blocks {
		text.WriteString(g.block(0) + g.pick("\n", "\n", "\n\n", "\n\n", "\n\n", "\n\n\n", "\n  \n", " \n"))
	}
	text.WriteString(g.pick("", "", g.prose()))
	end := g.pick("\n", "\n", "\n", "\n", "\r\n", "\r\n", "\r", "")
	if end != "" {
		return strings.ReplaceAll(text.String(), "\n", end)
	}
	return strings.Replace(text.String(), "\n", "\r\n", r.IntN(blocks+1))
}

type generator struct{ *rand.Rand }

func (g generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g generator) repeat(most int, separator string, part func() string) string {
	parts := make([]string, 1+g.IntN(most))
	for i := range parts {
		parts[i] = part()
	}
	return strings.Join(parts, separator)
}

func (g generator) prose() string {
	return g.repeat(4, " ", func() string {
		if g.IntN(5) == 0 {
			return g.pick("`", "``", "\\`", "*", "_", "~", "~~", "[", "]", "|", "<b>", "<a href=c>https://a.example`a @t.md b`</a>", "<i t=\"`\">", "<!-- ` -->", "x@t.md",
				"https://a.example/b", "见https://a.example，用`a @t.md b`", "~`a @t.md b`", "<https://a.example/`>", "[d]", "\t", "\xff")
		}
		return g.pick("@t.md", "@t.md", "@t.md", "`cat @t.md now`", "``a ` @t.md b``", "` @t.md `", "word", "Use tabs.", "规范说明", "😀", "é",
			"**a `b @t.md c` d**", "_a `b @t.md c`_", "[`a @t.md b`](c.md)", "![a](b.png \"c @t.md d\")", "~~a `b @t.md c`~~", "<code> @t.md </code>")
	})
}

func (g generator) lines() string { return g.repeat(3, "\n", g.prose) }

func (g generator) block(depth int) string {
	indent := g.pick("", "", "", "", "", "", " ", "   ")
	switch g.IntN(16 - 5*min(depth/2, 1)) {
	case 0, 1:
		return indent + g.pick("# ", "## ", "## ", "### ", "#", "####### ") + g.prose() + g.pick("", "", " ##")
	case 2:
		return g.lines() + "\n" + indent + g.pick("===", "---", "-")
	case 3:
		fence := g.pick("```", "```", "~~~", "````")
		return indent + fence + g.pick("", "sh", " a `b`") + "\n" + g.block(2) + "\n" + g.pick(fence, fence, fence, fence, "  "+fence, fence+"` ", "```")
	case 4:
		return g.pick("    ", "\t", "      ") + g.prose() + g.pick("", "\n    "+g.prose(), "\n\n    "+g.prose())
	case 5:
		return indent + g.pick("[d]: ", "[a long 标签]: ", "[e]:\n  ") + g.pick("https://a.example/docs", "<x y>") + g.pick("", "", " \"t\"", "\n 't'", " x")
	case 6:
		return g.pick("| a | "+g.prose()+" |\n|---|:-:|", "a | b\n-|-", "| a |\n|-|-|") + "\n" + g.repeat(2, "\n", func() string { return "| " + g.prose() + " | b |" })
	case 7:
		return indent + g.pick("<!-- "+g.lines()+g.pick(" -->", "\n\n# a\n-->"), "<div>\n"+g.lines(), "<details>", "</details>",
			"<pre>\n\n"+g.lines()+"\n</pre>", "<img src=\"a\">", "---", "* * *", "___")
	case 8, 9, 10:
		return indent + g.lines()
	case 11, 12:
		mark := indent + g.pick("> ", "> ", ">")
		return mark + strings.ReplaceAll(g.children(depth), "\n", "\n"+g.pick(mark, mark, mark, ""))
	}
	marker := indent + g.pick("- ", "- ", "* ", "+ ", "1. ", "12) ", "-\t", "-   ")
	return g.repeat(3, g.pick("\n", "\n", "\n\n"), func() string {
		under := strings.Repeat(" ", len(marker))
		return marker + strings.ReplaceAll(g.children(depth), "\n", "\n"+g.pick(under, under, under, "  ", "\t", ""))
	})
}

func (g generator) children(depth int) string {
	if g.IntN(2) == 0 {
		return g.lines()
	}
	return g.repeat(2, g.pick("\n", "\n\n"), func() string { return g.block(depth + 1) })
}
