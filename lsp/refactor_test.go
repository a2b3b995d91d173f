package lsp

import (
	"os"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"qwenmd-ls/internal/testenv"
)

const refactoredProject = `
-- docs/style.md --
Use tabs.
@api/rest.md
-- docs/api/rest.md --
Version every route.
-- docs/testing.md --
Taken.
-- docs/open.md --
~~~
-- src/api/routes.ts --
export {}
-- .env --
A=1
-- notes.md --
Mine.
-- .gitignore --
notes.md
QWEN.local.md
`

func TestRefactorings(t *testing.T) {
	for _, test := range []struct{ name, before, cursor, title, after, created, text string }{
		{
			"extract", "# A\n\n## Testing\n\nAsk @alice.\n@docs/style.md\n### Unit\nFast.\n\n## B\n", "Testing", "Extract section to docs/testing-2.md",
			"# A\n\n## Testing\n\n@docs/testing-2.md\n\n## B\n", "docs/testing-2.md", "Ask @alice.\n@style.md\n### Unit\nFast.\n",
		},
		{"extract with CRLF", "# 规范\r\n用 tab。", "规范", "Extract section", "# 规范\r\n\r\n@docs/规范.md\r\n", "docs/规范.md", "用 tab。\r\n"},
		{
			"rule for the paths named", "# A\n\n## Routes\n\nSee `src/api/routes.ts`, `*.sql` and `npm test`.\n\n## B\n", "Routes", "Move section to .qwen/rules/routes.md",
			"# A\n\n## B\n", ".qwen/rules/routes.md", "---\npaths:\n  - \"src/api/**\"\n  - \"**/*.sql\"\n---\n\n## Routes\n\nSee `src/api/routes.ts`, `*.sql` and `npm test`.\n",
		},
		{"rule for a language", "A.\n# Python\n`docs`\n", "Python", "Move section", "A.\n", ".qwen/rules/python.md", "---\npaths:\n  - \"**/*.py\"\n---\n\n# Python\n`docs`\n"},
		{"rule without a clue", "A.\n# Tone\nBrief.\n", "Tone", "Move section", "A.\n", ".qwen/rules/tone.md", "---\npaths:\n  - \"**/*\"\n---\n\n# Tone\nBrief.\n"},
		{"inline a line", "A.\n@docs/style.md\nB.\n", "@docs", "Inline docs/style.md", "A.\n\nUse tabs.\n@docs/api/rest.md\n\nB.\n", "docs/style.md", "Use tabs.\n@api/rest.md\n"},
		{"inline in a sentence", "See @src/api/routes.ts\nnow.", "@src", "Inline", "See `src/api/routes.ts`\nnow.\n\n```ts\nexport {}\n```\n", "", ""},
		{"import a code span", "- Read `docs/style.md` first.\n", "Read", "Import docs/style.md", "- Read @docs/style.md first.\n", "", ""},
		{"import a link", "# A\nSee [the guide](docs/style.md).\n", "guide", "Import", "# A\nSee the guide @docs/style.md .\n", "", ""},
		{"import a bold word", "Follow **docs/style.md** here\n", "Follow", "Import", "Follow @docs/style.md here\n", "", ""},
		{"import in Chinese", "先阅读docs/style.md。\n", "先", "Import", "先阅读 @docs/style.md 。\n", "", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := startServer(t, refactoredProject)
			c.openWith("QWEN.md", test.before)
			c.choose("QWEN.md", test.cursor, test.title, "refactor")
			sameLines(t, []string{c.buffer("QWEN.md").Text}, test.after)
			if test.created != "" {
				sameLines(t, []string{testenv.Read(t, c.path(test.created))}, test.text)
			}
		})
	}
}

func TestRefactoringsNotOffered(t *testing.T) {
	c := startServer(t, refactoredProject)
	for _, test := range []struct{ name, text, cursor, title string }{
		{"QWEN.md", "# A\n@docs/style.md\n", "A", "Move section"},
		{"QWEN.md", "# A\n\n# B\nb\n", "A", " section to"},
		{"QWEN.md", "@.env\n", "@", "Inline"},
		{"QWEN.md", "@docs/style.md\n\nRead docs/api/rest.md or docs/gone.md\n", "Read", "Import "},
		{"QWEN.md", "Never edit docs/style.md\n", "Never", "Import "},
		{".qwen/QWEN.local.md", "# A\nMine.\n", "A", " section to"},
		{"README.md", "# A\nRead docs/testing.md\n", "A", " section to"},
	} {
		c.openWith(test.name, test.text)
		for _, action := range c.actions(test.name, test.cursor) {
			if strings.Contains(action.Title, test.title) {
				t.Errorf("%q is offered in %q", action.Title, test.text)
			}
		}
	}
}

func TestRefactoringsRefuseToChangeWhatLoads(t *testing.T) {
	chain := "-- a.md --\n@b.md\n-- b.md --\n@c.md\n-- c.md --\n@d.md\n-- d.md --\n@e.md\n-- e.md --\nE.\n"
	for _, test := range []struct{ text, cursor, title, message string }{
		{"# Deep\n@a.md\n", "Deep", "Extract", "whether Qwen imports e.md"},
		{"@docs/open.md\n\n@e.md\n", "@docs", "Inline", "whether Qwen imports e.md"},
		{"@notes.md\n", "@", "Inline", "git ignores notes.md but would share QWEN.md"},
	} {
		c := startServer(t, refactoredProject+chain)
		c.openWith("QWEN.md", test.text)
		c.choose("QWEN.md", test.cursor, test.title)
		c.message(protocol.MethodWindowShowMessage, test.message)
		if _, err := os.Stat(c.path("docs/deep.md")); err == nil || c.buffer("QWEN.md").Text != test.text {
			t.Errorf("%s changed something: %q", test.title, c.buffer("QWEN.md").Text)
		}
	}
}
