package lsp

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"golang.org/x/sync/errgroup"

	"qwenmd-ls/internal/engine"
	"qwenmd-ls/internal/settings"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/internal/testenv"
	"qwenmd-ls/internal/workload"
)

// fragments change a document's structure, its imports or its instructions.
var fragments = []string{
	"", "", "x", " ", "\n", "\n\n", "\r\n", "\r", "\t", "    ", "😀", "规范", "`", "\n```\n", "\n~~~\n", "<!--", "-->", "\n---\n", "\n===\n", "> ", "\n- ", "\n1. ",
	"\n# Don't\n", "\n## Frontend\n", "\n### Examples\n", "\n| Do | Don't |\n|---|---|\n", "\n[ref]: docs/a.md\n", "[ref]", "\n<div>\n",
	" @docs/a.md ", " @docs/a.md. ", " @AGENTS.md ", " @docs/gone.md ", " @QWEN.md ", " `src/gone.ts` ", " `npm run gone` ", " /home/dana/code/x ",
	"\n- Always use pnpm.\n", "\n- Never use pnpm.\n", "\n- Use yarn.\n", "\n- Format code nicely.\n", "\n- 不要使用 pnpm。\n", "\n- Max line length: 80\n", "\n- Max line length: 120\n",
	"\n<!-- qwenmd-disable-next-line -->\n",
}

// startWorkload starts a server on a generated project.
func startWorkload(t testing.TB, name string, seed uint64) *testClient {
	files, err := workload.Generate(name, seed)
	if err != nil {
		t.Fatal(err)
	}
	c := connect(t, "")
	for name, text := range files {
		testenv.Write(t, c.path(name), text)
	}
	c.initialize(capable)
	return c
}

// randomSpan lies between characters, and outside any CRLF, as an editor's do.
func randomSpan(r *rand.Rand, text string) source.Span {
	boundary := func(i int) int {
		for i = min(i, len(text)); i < len(text) && (!utf8.RuneStart(text[i]) || i > 0 && text[i-1:i+1] == "\r\n"); {
			i++
		}
		return i
	}
	start := boundary(r.IntN(len(text) + 1))
	length := []int{0, 0, 0, 1, 8, 60}[r.IntN(6)]
	if len(text) > 12<<10 {
		length *= 10
	}
	return source.Span{Start: start, End: boundary(start + length)}
}

func (c *testClient) editAtRandom(r *rand.Rand, name string) {
	c.edit(name, randomSpan(r, c.buffer(name).Text), fragments[r.IntN(len(fragments))])
}

// expectFresh waits until each file has the findings that a new engine makes on
// the same buffers.
func (c *testClient) expectFresh(names ...string) {
	c.t.Helper()
	view := engine.New(engine.Setup{Env: settings.OSEnv(), Folders: []string{c.root}})
	for _, name := range names {
		view = view.On(view.Snap.WithBuffer(&source.File{Path: c.path(name), Text: c.buffer(name).Text, Open: true}))
	}
	for _, name := range names {
		if c.serverText(name) != c.buffer(name).Text {
			c.t.Fatalf("the server has another text for %s", name)
		}
		findings, err := view.Findings(c.path(name))
		if err != nil {
			c.t.Fatal(err)
		}
		var want, got []string
		for _, f := range findings {
			want = append(want, fmt.Sprintln(rangeIn(f.File, f.Span), f.Code, f.Message))
		}
		u := c.uri(name)
		c.await(func() string {
			return fmt.Sprintf("the findings on %s\n%s\nbut it has\n%s", name, strings.Join(want, ""), strings.Join(got, ""))
		}, func() bool {
			got = nil
			for _, d := range c.published[u].Diagnostics {
				got = append(got, fmt.Sprintln(d.Range, d.Code, d.Message))
			}
			return c.published[u].Version == c.versions[u] && slices.Equal(got, want)
		})
	}
}

func startEditing(t *testing.T, seed uint64) (*testClient, []string) {
	c := startWorkload(t, "typical", seed)
	testenv.Write(t, c.path("AGENTS.md"), "# Agents\n\n- Always use pnpm.\n")
	testenv.Write(t, c.path("docs/a.md"), "# A\n")
	names := []string{"QWEN.md", "AGENTS.md"}
	for _, name := range names {
		c.open(name)
	}
	return c, names
}

func TestEditsGiveTheFindingsOfAFreshOpen(t *testing.T) {
	for seed := range uint64(6) {
		c, names := startEditing(t, seed)
		r := rand.New(rand.NewPCG(seed, 0))
		for range 60 {
			for range 1 + r.IntN(3) {
				c.editAtRandom(r, names[r.IntN(4)/3])
			}
			c.expectFresh(names...)
		}
	}
}

var soakSteps = flag.Int("soak", 1500, "how many steps TestSoak takes")

// TestSoak mixes edits, requests, cancellations and changes on disk.
func TestSoak(t *testing.T) {
	c, names := startEditing(t, 1)
	r := rand.New(rand.NewPCG(7, 0))
	methods := []string{
		protocol.MethodTextDocumentHover, protocol.MethodTextDocumentDefinition, protocol.MethodTextDocumentCompletion,
		protocol.MethodTextDocumentCodeAction, protocol.MethodTextDocumentDocumentSymbol, protocol.MethodTextDocumentDocumentLink,
		protocol.MethodTextDocumentInlayHint, protocol.MethodTextDocumentCodeLens, protocol.MethodTextDocumentSemanticTokensFull,
		protocol.MethodTextDocumentReferences, protocol.MethodTextDocumentDiagnostic,
	}
	var pending errgroup.Group
	pending.SetLimit(8)
	var heap, goroutines []int
	for step := 1; step <= *soakSteps; step++ {
		name := names[r.IntN(2)]
		switch n := r.IntN(100); {
		case n < 50:
			c.editAtRandom(r, name)
		case n < 88:
			method, params, f := methods[r.IntN(len(methods))], c.doc(name), c.buffer(name)
			at := rangeIn(f, randomSpan(r, f.Text))
			params["range"], params["position"], params["context"] = at, at.Start, obj{"diagnostics": []any{}}
			pending.Go(func() error {
				if err := c.try(method, params, nil); err != nil && !errors.Is(err, protocol.ErrRequestCancelled) {
					return fmt.Errorf("%s: %w", method, err)
				}
				return nil
			})
		case n < 96:
			c.notify(protocol.MethodCancelRequest, obj{"id": max(2, int(c.calls.Load())-r.IntN(3))})
		case n < 97:
			_ = os.Remove(c.path("docs/a.md"))
		case n < 99:
			testenv.Write(t, c.path("docs/a.md"), fragments[r.IntN(len(fragments))])
		default:
			text := c.buffer(name).Text
			c.close(name)
			c.openWith(name, text)
		}
		if step%(*soakSteps/10) == 0 {
			if err := pending.Wait(); err != nil {
				t.Fatal(err)
			}
			c.expectFresh(names...)
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			heap, goroutines = append(heap, int(memory.HeapAlloc>>10)), append(goroutines, runtime.NumGoroutine())
		}
	}
	t.Logf("live heap in KiB %v, goroutines %v", heap, goroutines)
	if slices.Min(heap[7:]) > slices.Max(heap[:3])+8<<10 || slices.Min(goroutines[7:]) > slices.Max(goroutines[:3])+5 {
		t.Error("memory or goroutines grow")
	}
}
