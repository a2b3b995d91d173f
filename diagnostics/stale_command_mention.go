package diagnostics

import (
	"path"
	"strings"

	"qwenmd-ls/internal/project"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
)

// taskMention is a script, target or recipe that a command names.
type taskMention struct {
	span    source.Span // of the name, in the section
	name    string
	runner  project.Runner
	block   int
	dir     string // where the command says it runs, or ""
	strict  bool   // its own line gives dir, so no other folder's tasks count
	implied bool   // it stands without "run", as in "npm test"
}

// sectionTasks is every task that a section mentions.
type sectionTasks struct {
	mentions []taskMention
	verdict  lastVerdict[[]staleTask]
}

var sectionTasksKey source.Key[*sectionTasks]

// tasksOf returns nil for a section that mentions none.
func tasksOf(body *markdown.Body) *sectionTasks {
	return sectionTasksKey.Get(&body.Memo, func() *sectionTasks {
		r := taskReader{text: body.Text}
		for i := range body.Blocks {
			block := &body.Blocks[i]
			r.block = i
			r.inlines(block.Inlines)
			for _, cell := range block.Cells {
				r.inlines(cell.Inlines)
			}
			if isShellBlock(block) {
				r.script(block.Span)
			}
		}
		if len(r.mentions) == 0 {
			return nil
		}
		return &sectionTasks{mentions: r.mentions}
	})
}

func isShellBlock(block *markdown.Block) bool {
	return block.Kind == markdown.Code && (block.Info == "" || inWordList(" sh bash zsh fish shell console shell-session terminal powershell pwsh cmd bat ", block.Info))
}

type taskReader struct {
	text     string
	block    int
	dir      string // where the "cd" commands so far lead
	lost     bool   // one of them cannot be followed
	mentions []taskMention
}

func (r *taskReader) inlines(inlines []markdown.Inline) {
	for i, inline := range inlines {
		switch {
		case inline.Label: // it names a page about the command
		case inline.Kind == markdown.CodeSpan:
			alone := taskReader{text: r.text, block: r.block, dir: folderBefore(r.text, inlines[:i]), mentions: r.mentions}
			alone.line(inline.Span)
			r.mentions = alone.mentions
		case inline.Kind == markdown.Text:
			r.prose(inline.Span)
		}
	}
}

// folderBefore returns the folder in "in the `web` directory, run", or "".
func folderBefore(text string, inlines []markdown.Inline) string {
	const farthest = 8 // runs
	for i := len(inlines) - 1; i > max(0, len(inlines)-farthest) && !strings.Contains(inlines[i].Span.In(text), ". "); i-- {
		name, after := inlines[i-1].Span.In(text), inlines[i].Span.In(text)
		if inlines[i-1].Kind == markdown.CodeSpan && (strings.HasPrefix(after, " directory") || strings.HasPrefix(after, " folder")) && isPathText(name) {
			return name
		}
	}
	return ""
}

// prose finds "npm run" in plain text, where only a usual script name is sure
// not to be the sentence's next word.
func (r *taskReader) prose(span source.Span) {
	for text := span.In(r.text); ; {
		_, after, ok := strings.Cut(text, "npm run ")
		if text = after; !ok {
			return
		}
		start := span.End - len(after)
		name := strings.TrimRight(after[:len(after)-len(strings.TrimLeftFunc(after, isTaskRune))], ".:")
		if isUsualScript(name) && !strings.HasPrefix(r.text[start+len(name):], ":*") {
			r.add(taskMention{runner: project.Node}, project.Word{Text: name, Span: source.Span{End: len(name)}}, start)
		}
	}
}

// script reads a shell block. It may or may not go on where the last one ended,
// which matters once that has left the repository.
func (r *taskReader) script(span source.Span) {
	r.dir = ""
	for line := range strings.Lines(strings.ReplaceAll(span.In(r.text), "\r", "\n")) {
		r.line(source.Span{Start: span.Start, End: span.Start + len(strings.TrimSuffix(line, "\n"))})
		span.Start += len(line)
	}
}

func (r *taskReader) line(span source.Span) {
	line := strings.TrimLeft(span.In(r.text), " \t>$")
	if !strings.ContainsAny(line, " \n") || !mayRunTask(line) || strings.Contains(line, " [-") { // the last is a synopsis
		return
	}
	// A code span may wrap.
	line = strings.ReplaceAll(strings.ReplaceAll(line, "\r", " "), "\n", " ")
	moved := false
	for _, words := range project.ShellCalls(line) {
		program, args := words[0].Text, words[1:]
		m := taskMention{dir: r.dir, strict: moved}
		var names []project.Word
		switch program {
		case "cd", "pushd":
			if r.lost = r.lost || len(args) != 1 || args[0].Text == "" || args[0].Text[0] == '/' || !isPathText(path.Join(r.dir, args[0].Text)+"/x"); !r.lost {
				moved, r.dir = r.dir == "", path.Join(r.dir, args[0].Text)
			}
		case "npm", "pnpm", "yarn", "bun":
			names = m.nodeScript(program, args)
		case "make":
			names = m.makeTargets(args)
		case "just":
			if m.runner = project.Just; len(args) > 0 && !strings.Contains(args[0].Text, ":") && !isEnglishAfterVerb(args[0].Text) {
				names = args[:1] // the rest may be its arguments
			}
		}
		for _, name := range names {
			if !r.lost {
				r.add(m, name, span.End-len(line))
			}
		}
	}
	// A line such as "cd <project>" is no valid shell.
	r.lost = r.lost || strings.HasPrefix(line, "cd <")
}

func mayRunTask(line string) bool {
	for _, program := range [...]string{"npm", "yarn", "bun", "make", "just", "cd ", "pushd "} {
		if strings.Contains(line, program) {
			return true
		}
	}
	return false
}

func isTaskRune(r rune) bool { return r == ':' || r != '/' && isProsePathRune(r) }

func (r *taskReader) add(m taskMention, name project.Word, offset int) {
	const generic = " script script-name scriptname name target task command cmd recipe x "
	text := name.Text
	if text == "" || text[0] == '-' || strings.ContainsFunc(text, func(c rune) bool { return !isTaskRune(c) }) || strings.Contains(text, ".") ||
		strings.HasSuffix(text, ":") || strings.HasSuffix(text, "-") || inWordList(generic, strings.ToLower(text)) || text == strings.ToUpper(text) || isPlaceholderName(text) {
		return
	}
	m.name, m.span, m.block = text, name.Span.Shift(offset), r.block
	// In "make test<N>" the word is only a part.
	if !strings.HasPrefix(r.text[m.span.End:], "<") {
		r.mentions = append(r.mentions, m)
	}
}

// isUsualScript reports whether name is a script's rather than a program's.
func isUsualScript(name string) bool {
	return strings.Contains(name, ":") || inWordList(" build test lint dev start format fmt typecheck type-check clean watch preview coverage e2e compile deploy ", name)
}

// nodeScript returns the script that a package manager's arguments run.
func (m *taskMention) nodeScript(manager string, args []project.Word) []project.Word {
	m.runner = project.Node
	var words []project.Word
	for i := 0; i < len(args) && args[i].Text != "--"; i++ {
		flag, value, joined := strings.Cut(args[i].Text, "=")
		isDir := inWordList(" --prefix -C --dir --cwd ", flag)
		switch {
		case flag == "--if-present" || flag == "-g" || flag == "--global":
			return nil
		case isDir || inWordList(" --filter -F --workspace workspace ", flag) || flag == "-w" && manager == "npm":
			if !joined && i+1 < len(args) {
				i++
				value = args[i].Text
			}
			if m.strict = isDir; isDir {
				if value == "" {
					return nil
				}
				m.dir = path.Join(m.dir, value)
			}
		case strings.HasPrefix(flag, "-"):
			m.strict = m.strict && !inWordList(" -r --recursive -w --workspaces -ws --ws ", flag)
		default:
			words = append(words, args[i])
		}
	}
	switch {
	case len(words) == 0:
		return nil
	case words[0].Text == "run" || words[0].Text == "run-script":
		// Yarn and Bun also run the programs of dependencies, and two scripts are built in.
		if len(words) > 1 && !inWordList(" env restart ", words[1].Text) && (manager == "npm" || manager == "pnpm" || isUsualScript(words[1].Text)) {
			return words[1:2]
		}
	case manager == "npm":
		if m.implied = true; words[0].Text == "test" || words[0].Text == "start" {
			return words[:1]
		}
	case isUsualScript(words[0].Text) && !inWordList(" bun:test bun:build pnpm:deploy pnpm:clean ", manager+":"+words[0].Text):
		return words[:1]
	}
	return nil
}

func (m *taskMention) makeTargets(args []project.Word) []project.Word {
	m.runner = project.Make
	var targets []project.Word
	for i := 0; i < len(args); i++ {
		switch text := args[i].Text; {
		case text == "-C" && i+1 < len(args) && args[i+1].Text != "":
			i++
			m.dir, m.strict = path.Join(m.dir, args[i].Text), true
		case strings.HasPrefix(text, "-") && !strings.HasPrefix(text, "-j") && !inWordList(" -s -k -n -B ", text): // it may name another file or folder
			return nil
		case isEnglishAfterVerb(text):
			return nil
		default:
			targets = append(targets, args[i])
		}
	}
	return targets
}

// isEnglishAfterVerb tells a sentence that begins with "make" or "just" from a command.
func isEnglishAfterVerb(word string) bool {
	return inWordList(" sure a an the it this that them your to and or is be of in for with as like use changes ", word)
}
