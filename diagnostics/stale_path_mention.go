package diagnostics

import (
	"net/url"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
)

// maxMentionLength is the length of the longest text that is taken for a path.
const maxMentionLength = 300

// pathForm is how a path was written.
type pathForm uint8

const (
	pathInCode  pathForm = iota // a code span of its own
	pathInProse                 // plain text, or a script that a command runs
	pathInLink
	pathInTree
)

// pathMention is text that looks like a path.
type pathMention struct {
	span  source.Span // in the section
	path  string      // with slashes, and a final one if written so
	form  pathForm
	block int
	leads bool // it begins a list item or table row, as in a list of files
}

// sectionPaths is every path that a section mentions.
type sectionPaths struct {
	mentions []pathMention
	trees    []drawnTree
	verdict  lastVerdict[*pathVerdict]
}

var sectionPathsKey source.Key[*sectionPaths]

// pathsOf returns nil for a section that mentions none.
func pathsOf(body *markdown.Body) *sectionPaths {
	return sectionPathsKey.Get(&body.Memo, func() *sectionPaths {
		found := &sectionPaths{}
		for i := range body.Blocks {
			block := &body.Blocks[i]
			found.inlines(body, i, block.Inlines, block.Opens)
			for column, cell := range block.Cells {
				found.inlines(body, i, cell.Inlines, column == 0)
			}
			if block.Kind != markdown.Code {
				continue
			}
			if tree := parseDrawnTree(body.Text, block); len(tree) > 0 {
				found.trees = append(found.trees, drawnTree{i, tree})
			} else if isShellBlock(block) && !changesFolder(block.Span.In(body.Text)) {
				found.words(body, i, block.Span, true)
			}
		}
		if len(found.mentions)+len(found.trees) == 0 {
			return nil
		}
		return found
	})
}

func changesFolder(script string) bool {
	return strings.Contains(script, "cd ") || strings.Contains(script, "pushd ")
}

func (f *sectionPaths) inlines(body *markdown.Body, block int, inlines []markdown.Inline, opens bool) {
	for i, inline := range inlines {
		text := inline.Span.In(body.Text)
		m := pathMention{span: inline.Span, block: block, leads: opens && i == 0}
		switch {
		case inline.Label: // its destination is what counts
		case inline.Kind == markdown.Text:
			f.words(body, block, inline.Span, false)
		case inline.Kind == markdown.Destination:
			m.form, m.span.End = pathInLink, m.span.Start+strings.IndexAny(text+"#", "#?")
			if decoded, err := url.PathUnescape(m.span.In(body.Text)); err == nil && isPathText(strings.ReplaceAll(decoded, " ", "_")) {
				f.add(body, m, decoded)
			}
		case inline.Kind != markdown.CodeSpan:
		case strings.Contains(text, " "):
			if !changesFolder(text) {
				f.words(body, block, inline.Span, true)
			}
		default:
			// A line number or a symbol may follow.
			m.span.End = m.span.Start + strings.IndexAny(text+":", ":#")
			if text = strings.ReplaceAll(m.span.In(body.Text), `\`, "/"); (strings.Contains(text, "/") || hasFileExtension(text)) && isPathText(text) {
				f.add(body, m, text)
			}
		}
	}
}

// words finds file paths among other words. In a command only the script that
// it runs counts: an argument is as likely to be its output.
func (f *sectionPaths) words(body *markdown.Body, block int, span source.Span, command bool) {
	text := body.Text
	for at := span.Start; at < span.End; {
		slash := strings.IndexByte(text[at:span.End], '/')
		if slash < 0 {
			return
		}
		start := at + len(strings.TrimRightFunc(text[at:at+slash], isProsePathRune))
		at = span.End - len(strings.TrimLeftFunc(text[at+slash:span.End], isProsePathRune))
		word := strings.TrimRight(text[start:at], ".")
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		after, _ := utf8.DecodeRuneInString(text[at:])
		whole := (start == 0 || unicode.IsSpace(before) || strings.ContainsRune("(`：，（、", before)) && !strings.ContainsRune("*{<[$_/", after)
		if whole && hasFileExtension(word) && isPathText(word) && (!command || runsScript(text[max(span.Start, start-cueWindow):start], word)) {
			f.add(body, pathMention{span: source.Span{Start: start, End: start + len(word)}, form: pathInProse, block: block}, word)
		}
	}
}

func isProsePathRune(r rune) bool { return r < utf8.RuneSelf && isPathRune(r) }

// runsScript reports whether word is the program or script of a command that
// begins with before.
func runsScript(before, word string) bool {
	words := strings.Fields(strings.TrimPrefix(strings.TrimSpace(before[strings.LastIndexAny(before, "\r\n")+1:]), "$"))
	if len(words) == 0 {
		return inWordList(" .sh .py .ps1 .bat .rb .pl ", path.Ext(word))
	}
	return words[0][0] != '#' && inWordList(" python python3 node bash sh zsh ruby perl php tsx ts-node pwsh source run ", words[len(words)-1])
}

func (f *sectionPaths) add(body *markdown.Body, m pathMention, text string) {
	if m.path = text; !importedOnSameLine(body.Text, m) {
		f.mentions = append(f.mentions, m)
	}
}

// importedOnSameLine reports whether the line also has the path as an @import,
// which the import rules judge.
func importedOnSameLine(text string, m pathMention) bool {
	before, after := text[max(0, m.span.Start-cueWindow):m.span.Start], text[m.span.End:min(len(text), m.span.End+cueWindow)]
	after, _, _ = strings.Cut(after, "\n")
	for _, side := range []string{before[strings.LastIndexByte(before, '\n')+1:], after} {
		if !strings.Contains(side, "@") {
			continue
		}
		for word := range strings.FieldsSeq(side) {
			if word[0] == '@' && path.Clean(strings.TrimRight(word[1:], ".,;:)")) == path.Clean(m.path) {
				return true
			}
		}
	}
	return false
}

func isPathRune(r rune) bool {
	return 'a' <= r && r <= 'z' || r == '/' || r == '.' || r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// isPathText rules out globs, variables, placeholders, URLs and flags.
func isPathText(text string) bool {
	return len(text) <= maxMentionLength && strings.ContainsFunc(text, unicode.IsLetter) && text[0] != '-' &&
		!strings.ContainsFunc(text, func(r rune) bool { return !isPathRune(r) }) && !strings.Contains(text, "//") && !strings.Contains(text, "...")
}

// hasFileExtension tells "server.ts" from "server.port" and ".ts".
func hasFileExtension(name string) bool {
	const known = " md mdx mdc rst txt adoc json jsonc json5 yaml yml toml ini cfg conf xml properties csv sql proto graphql gql prisma tf " +
		"js jsx mjs cjs ts tsx mts cts vue svelte astro html css scss sass less py pyi ipynb go rs java kt kts gradle scala groovy swift m mm " +
		"c h cc cpp hpp cu cuh cs csproj fs rb erb php pl lua dart ex exs erl hs ml clj lisp el zig nim v r jl sol sh bash zsh ps1 bat cmd mk cmake nix tex " +
		"png jpg jpeg gif svg pdf "
	dot := strings.LastIndexByte(name, '.')
	return dot > 0 && name[dot-1] != '/' && len(name)-dot <= len(".properties") && inWordList(known, name[dot+1:])
}
