package diagnostics_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"

	"qwenmd-ls/diagnostics"
	"qwenmd-ls/internal/engine"
	"qwenmd-ls/internal/settings"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/internal/testenv"
)

// A fixture, testdata/CODE/NAME.txtar, is a small project that is checked as
// `qwenmd-ls check` would. Its files lie in a git repository; names that start
// with "~/" lie in the home folder, which is checked too. {ROOT} and {HOME} stand
// for those folders, and {} inside a word for nothing (to split a fake secret).
//
// A marker line says what is found on the line above it:
//
//	^^^^^ CODE: part of the message     the carets give the columns, in characters
//	^* CODE(info): part of the message  anywhere on the line; with its severity
//
// Any finding without a marker fails the test. The archive's comment is prose,
// but for lines that start with one of these directives:
//
//	@only CODE…          switch off all other rules
//	@nogit               no repository
//	@git ARGS…           run git in the project, before the check
//	@env NAME=VALUE
//	@crlf FILE, @bom FILE, @nonewline FILE    save the file that way
//	@bytes FILE "Go string"                   a file with those bytes
//	@link FILE TARGET                         a symbolic link
//	@uncovers CODE…      fixes may bring findings with these codes to light
//
// Every fix is applied to a copy, and must settle its finding and cause none. A
// file named "fix: TITLE PART: FILE" gives FILE's content after the first fix
// whose title holds TITLE PART; the content "(gone)" means that it is removed.
// There, ␍ stands for a carriage return, and a final ␄ for no last line end.
func TestFixtures(t *testing.T) {
	testenv.Home(t)
	names, _ := filepath.Glob("testdata/*/*.txtar")
	for _, name := range names {
		t.Run(strings.TrimSuffix(source.Rel("testdata", name), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			f := layOut(t, archive)
			findings := f.check()
			f.compare(findings)
			f.tryFixes(archive, findings)
		})
	}
}

type fixture struct {
	t          *testing.T
	root, home string
	setup      engine.Setup
	markers    []marker
	uncovers   []string
	afterFix   map[string]map[string]string // by part of a title, then by file
}

type marker struct {
	path                    string
	line, start, end        int // start is -1 for anywhere
	code, severity, message string
}

var markerLine = regexp.MustCompile(`^(\s*)(\^\*|\^+) ([a-z-]+)(?:\((\w+)\))?(?:: (.*))?$`)

func layOut(t *testing.T, archive *txtar.Archive) *fixture {
	base := testenv.Dir(t)
	f := &fixture{t: t, root: filepath.Join(base, "work", "project"), home: filepath.Join(base, "home"), afterFix: map[string]map[string]string{}}
	for _, dir := range []string{f.root, f.home} {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for _, file := range archive.Files {
		text := f.expand(string(file.Data))
		if rest, ok := strings.CutPrefix(file.Name, "fix: "); ok {
			i := strings.LastIndex(rest, ": ")
			if f.afterFix[rest[:i]] == nil {
				f.afterFix[rest[:i]] = map[string]string{}
			}
			f.afterFix[rest[:i]][f.path(rest[i+2:])] = text
			continue
		}
		testenv.Write(t, f.path(file.Name), f.withoutMarkers(f.path(file.Name), text))
	}
	if !strings.Contains(string(archive.Comment), "@nogit") {
		testenv.Git(t, f.root, "init", "--quiet", "--template=")
	}
	vars := testenv.Vars(f.home)
	f.setup = engine.Setup{Folders: []string{f.root}}
	for line := range strings.Lines(f.expand(string(archive.Comment))) {
		if strings.HasPrefix(line, "@") {
			f.obey(strings.TrimSpace(line), vars)
		}
	}
	f.setup.Env = settings.NewEnv(vars)
	return f
}

func (f *fixture) expand(text string) string {
	return strings.NewReplacer("{ROOT}", f.root, "{HOME}", f.home).Replace(emptyBraces.ReplaceAllString(text, "$1$2"))
}

// emptyBraces leaves alone the {} of JSON and code.
var emptyBraces = regexp.MustCompile(`([\w.-])\{\}([\w.-])`)

func (f *fixture) path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(f.home, rest)
	}
	return filepath.Join(f.root, name)
}

func (f *fixture) withoutMarkers(path, text string) string {
	var kept []string
	for line := range strings.Lines(text) {
		m := markerLine.FindStringSubmatch(strings.TrimSuffix(line, "\n"))
		if m == nil {
			kept = append(kept, line)
			continue
		}
		start := utf8.RuneCountInString(m[1])
		if m[2] == "^*" {
			start = -1
		}
		f.markers = append(f.markers, marker{path, max(1, len(kept)), start, start + len(m[2]), m[3], m[4], m[5]})
	}
	return strings.Join(kept, "")
}

func (f *fixture) obey(line string, vars map[string]string) {
	words := strings.Fields(line)
	resave := func(change func(string) string) {
		testenv.Write(f.t, f.path(words[1]), change(testenv.Read(f.t, f.path(words[1]))))
	}
	var err error
	switch words[0] {
	case "@only":
		f.setup.Config = onlyRules(words[1:]...)
	case "@git":
		testenv.Git(f.t, f.root, words[1:]...)
	case "@env":
		name, value, _ := strings.Cut(words[1], "=")
		vars[name] = value
	case "@crlf":
		resave(func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") })
	case "@bom":
		resave(func(text string) string { return source.BOM + text })
	case "@nonewline":
		resave(func(text string) string { return strings.TrimRight(text, "\r\n") })
	case "@bytes":
		var text string
		_, quoted, _ := strings.Cut(line, `"`)
		text, err = strconv.Unquote(`"` + quoted)
		testenv.Write(f.t, f.path(words[1]), text)
	case "@link":
		if err = os.MkdirAll(filepath.Dir(f.path(words[1])), 0o755); err == nil {
			err = os.Symlink(words[2], f.path(words[1]))
		}
	case "@uncovers":
		f.uncovers = append(f.uncovers, words[1:]...)
	}
	if err != nil {
		f.t.Fatalf("%s: %v", line, err)
	}
}

func (f *fixture) check() []diagnostics.Finding {
	report, err := engine.New(f.setup).Check(f.root, f.home)
	if _, broken := settings.LoadConfig(source.NewSnapshot(), f.root, nil); err != nil && (broken == nil || err.Error() != broken.Error()) {
		f.t.Fatal(err)
	}
	return report.Findings
}

func (f *fixture) describe(finding diagnostics.Finding) string {
	start, end := finding.File.Shown(finding.Span.Start, source.UTF32), finding.File.Shown(finding.Span.End, source.UTF32)
	carets := strings.Repeat(" ", start.Column) + strings.Repeat("^", max(1, end.Column-start.Column))
	return fmt.Sprintf("%s:%d\n%s\n%s %s(%s): %s", source.Rel(f.root, finding.File.Path), start.Line+1,
		finding.File.LineSpan(finding.Span.Start).In(finding.File.Text), carets, finding.Code, finding.Severity, finding.Message)
}

func (m marker) matches(f diagnostics.Finding) bool {
	line := f.File.LineSpan(f.Span.Start)
	start, end := f.File.Shown(f.Span.Start, source.UTF32), f.File.Shown(min(f.Span.End, line.End), source.UTF32)
	return m.path == f.File.Path && m.line == start.Line+1 && m.code == f.Code && strings.Contains(f.Message, m.message) &&
		(m.severity == "" || m.severity == f.Severity.String()) &&
		(m.start < 0 || m.start == start.Column && m.end == max(end.Column, start.Column+1))
}

func (f *fixture) compare(findings []diagnostics.Finding) {
	left := slices.Clone(findings)
	for _, m := range f.markers {
		if i := slices.IndexFunc(left, m.matches); i >= 0 {
			left = slices.Delete(left, i, i+1)
		} else {
			f.t.Errorf("missing at %s:%d: %s: %s", source.Rel(f.root, m.path), m.line, m.code, m.message)
		}
	}
	for _, finding := range left {
		f.t.Errorf("unexpected finding at %s", f.describe(finding))
	}
}

func (f *fixture) tryFixes(archive *txtar.Archive, findings []diagnostics.Finding) {
	unused := map[string]bool{}
	for part := range f.afterFix {
		unused[part] = true
	}
	for i := range findings {
		for j, fix := range findings[i].AllFixes() {
			copied := layOut(f.t, archive)
			before := copied.check()
			copied.apply(&before[i], before[i].AllFixes()[j])
			copied.requireProgress(before, before[i], fix.Title)
			for part := range unused {
				if strings.Contains(fix.Title, part) {
					delete(unused, part)
					copied.requireFiles(fix.Title, copied.afterFix[part])
				}
			}
		}
	}
	for part := range unused {
		f.t.Errorf("no fix has %q in its title", part)
	}
}

func (f *fixture) apply(finding *diagnostics.Finding, fix diagnostics.Fix) {
	view := engine.New(f.setup)
	if _, err := view.Perform(view.CursorAt(finding.File, finding.Span), engine.Action{Plan: fix.Plan}); err != nil {
		f.t.Errorf("fix %q: %v", fix.Title, err)
	}
}

// requireProgress goes by counts, since a fix moves lines and files.
func (f *fixture) requireProgress(before []diagnostics.Finding, fixed diagnostics.Finding, title string) {
	allowed := map[string]int{fixed.Code: -1}
	for _, finding := range before {
		allowed[finding.Code]++
	}
	for _, finding := range f.check() {
		if allowed[finding.Code]--; allowed[finding.Code] < 0 && !slices.Contains(f.uncovers, finding.Code) {
			f.t.Errorf("after the fix %q, too many %s findings are left, such as %s", title, finding.Code, f.describe(finding))
		}
	}
}

func (f *fixture) requireFiles(title string, files map[string]string) {
	for path, want := range files {
		got := "(gone)\n"
		if text, err := os.ReadFile(path); err == nil {
			got = string(text)
		}
		if want = strings.NewReplacer("␍", "\r", "␄\n", "").Replace(want); got != want {
			f.t.Errorf("after the fix %q, %s is\n%q\nwant\n%q", title, source.Rel(f.root, path), got, want)
		}
	}
}
