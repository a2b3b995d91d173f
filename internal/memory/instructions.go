package memory

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"qwenmd-ls/internal/git"
	"qwenmd-ls/internal/instruction"
	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/project"
	"qwenmd-ls/internal/settings"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/resolve"
)

// InstructionFile returns the path for ToQwen, ToLocal or ToGlobal. The
// project's file is the nearest one at or above the session's folder.
func (st *Store) InstructionFile(to string) string {
	name := "QWEN.md"
	if len(st.settings.FileNames) > 0 {
		name = st.settings.FileNames[0]
	}
	switch to {
	case ToLocal:
		return filepath.Join(st.root, ".qwen", "QWEN.local.md")
	case ToGlobal:
		return filepath.Join(st.settings.Global, name)
	}
	dir := st.settings.Dir
	for dir != st.root && !st.snap.Exists(filepath.Join(dir, name)) {
		dir = filepath.Dir(dir)
	}
	return filepath.Join(dir, name)
}

func (st *Store) rememberInFile(v *instruction.Vocabulary, to, text string) (Plan, error) {
	path := st.InstructionFile(to)
	item, escaped := st.listItem(path, text)
	plan, err := st.addItem(v, to, item)
	if escaped && plan.Change != nil {
		plan.Notes = append(plan.Notes, `An @ was written as \@, since Qwen would have taken it for an import.`)
	}
	return plan, err
}

// addItem plans adding a list item to an instruction file, unless it is there.
func (st *Store) addItem(v *instruction.Vocabulary, to, item string) (Plan, error) {
	path := st.InstructionFile(to)
	plan := Plan{Path: path, Message: "Remembered in " + st.Name(path) + "."}
	if err := st.guardFile(&plan, to, item); err != nil {
		return Plan{}, err
	}
	f, err := ReadInstructions(st.snap, path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		op := source.Create(path, item)
		op.Private = to != ToQwen
		plan.Change = append(plan.Change, op)
	case err != nil:
		return Plan{}, err
	case holds(v, f, item):
		plan.Message = "Already remembered in " + st.Name(path) + "; nothing was added."
	default:
		if plan.Change = append(plan.Change, source.Modify(f, insertion(f, item))); f.Open {
			plan.Notes = append(plan.Notes, "Save "+st.Name(path)+" for Qwen to see it.")
		}
	}
	return plan, nil
}

// ReadInstructions reads an instruction file that is about to be added to, or
// created. It refuses one that this would spoil or hide.
func ReadInstructions(s *source.Snapshot, path string) (*source.File, error) {
	f, err := s.Read(path)
	name := filepath.Base(path)
	if err == nil && (!utf8.ValidString(f.Text) || strings.Contains(f.Text, "\x00")) {
		return nil, refuse("%s is not UTF-8; nothing was written. Save it as UTF-8 first", name)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return f, err
	}
	switch l := project.Locate(s, filepath.Dir(path), name); {
	case l.Recased: // the two would be one file in a clone on macOS or Windows
		return nil, refuse("Qwen does not load %s; nothing was written. Rename it to %s first", l.Present, name)
	case l.Missing == 0:
		return nil, refuse("%s is a link to a file that does not exist; nothing was written. Mend or remove the link", name)
	}
	return nil, err
}

// holds reports whether f already says what item does. The same words do not
// count under a heading that reverses them.
func holds(v *instruction.Vocabulary, f *source.File, item string) bool {
	text := Unlisted(item)
	related := relateToFiles(v, []statement{{file: f}}, text)
	words := js.Collapse(text)
	return slices.ContainsFunc(related, func(r relation) bool { return !r.conflict }) ||
		slices.ContainsFunc(entriesOf(f.Text, source.Span{End: len(f.Text)}), func(e entry) bool {
			return js.Collapse(Unlisted(e.whole.In(f.Text))) == words &&
				!slices.ContainsFunc(related, func(r relation) bool { return e.whole.Contains(r.span.Start) })
		})
}

// guardFile checks that text may go to plan.Path, and adds to plan what keeps a
// personal file personal, and what keeps Qwen from reading it.
func (st *Store) guardFile(plan *Plan, to, text string) error {
	q, path := st.settings, plan.Path
	switch {
	case q.Off != "":
		plan.Notes = append(plan.Notes, "Qwen will not read it while "+q.Off+" is set.")
	case to != ToGlobal && !q.Trusted:
		plan.Notes = append(plan.Notes, "Qwen will not read it while this folder is not trusted.")
	}
	switch to {
	case ToQwen:
		if target := st.snap.RealDir(path); !source.Within(st.root, target) {
			return refuse("%s leads outside the project, to %s; nothing was written", st.Name(path), target)
		}
		return refuseSecret(text, "the text", st.Name(path))
	case ToGlobal:
		// A project can set context.fileName, and so choose this name.
		own := st.own()
		chosen := slices.ContainsFunc(own.FileNames, func(name string) bool { return filepath.Join(q.Global, name) == path })
		if !chosen && (filepath.Dir(path) != q.Global || filepath.Ext(path) != ".md") {
			return refuse("this project's context.fileName names %s as your global file; nothing was written", st.Name(path))
		}
		return nil
	}
	if err := st.refuseLink(path); err != nil {
		return err
	}
	if resolve.GitRoot(st.snap, q.Dir) == "" {
		plan.Notes = append(plan.Notes, "Qwen will not read it until this folder is in a git repository.")
	} else if tracked, _ := git.Tracked(st.snap, st.root, path); tracked {
		return refuse("git tracks %[1]s, so it is not personal; nothing was written. Run `git rm --cached %[1]s`", st.Name(path))
	}
	if st.ignored(path) {
		return nil
	}
	op, err := git.IgnoreOp(st.snap.Saved(), st.root, path)
	plan.Change, plan.Notes = append(plan.Change, op), append(plan.Notes, "It is now listed in "+st.Name(op.Path)+".")
	return err
}

// listItem returns text as one list item of the file at path. An @ that Qwen
// would replace with a file or an error is escaped.
func (st *Store) listItem(path, text string) (item string, escaped bool) {
	lines := strings.Split(text, "\n")
	for i, line := range lines[1:] {
		if line != "" {
			lines[i+1] = "  " + line
		}
	}
	if strings.Trim(lines[0], "- \t") == "" { // with the bullet it would be a rule
		lines[0] = `\` + lines[0]
	}
	item = "- " + strings.Join(lines, "\n") + "\n"
	var edits []source.Edit
	for _, ref := range resolve.References(source.NewFile(path, item)) {
		target := settings.Resolve(filepath.Dir(path), ref.Path)
		if _, err := st.snap.Stat(target); !errors.Is(err, fs.ErrNotExist) || !source.Within(filepath.Dir(path), target) || strings.Contains(ref.Path, "://") {
			edits = append(edits, source.Edit{Span: source.Span{Start: ref.Span.Start, End: ref.Span.Start}, Text: `\`})
		}
	}
	item, _ = source.ApplyEdits(item, edits) // insertions cannot overlap
	return item, edits != nil
}
