package memory

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"qwenmd-ls/internal/display"
	"qwenmd-ls/internal/source"
)

// Restore plans bringing back the removal with the given id, or the latest. It
// never overwrites what was written since: the old file then goes beside the new.
func (st *Store) Restore(id string) (Plan, error) {
	st = st.saved()
	removals, notes := st.Removals()
	i := slices.IndexFunc(removals, func(r *Removal) bool { return id == "" || r.ID == id })
	if i < 0 {
		why := "there is nothing to restore for this project"
		if id != "" {
			why = "this project has no removal " + id + "; `qwenmd-ls memory restore --list` shows them"
		}
		return Plan{}, refuse("%s", strings.Join(append([]string{why}, notes...), ". "))
	}
	plan := Plan{Notes: notes}
	if removals[i].Action == "promote" {
		plan.Notes = append(plan.Notes, "The promoted text stays in the instruction file; remove it there.")
	}
	var indexes []keptFile
	var tiers []Tier
	var names []string
	planned := map[string]bool{}
	for _, k := range removals[i].Files {
		t, _ := st.TierOf(k.Path)
		path := k.Path
		if tiers = append(tiers, t); path == st.IndexPath(t) {
			indexes = append(indexes, k)
		} else if op, needed := st.restoreOp(k, planned); needed {
			plan.Change, path = append(plan.Change, op), op.Path
		}
		if t == Team {
			if err := refuseSecret(k.content(), st.Name(removals[i].file.Path), "the team memory"); err != nil {
				return Plan{}, err
			}
		}
		plan.Path, names = cmp.Or(plan.Path, path), append(names, st.Name(path))
	}
	if err := st.complete(&plan, "", tiers...); err != nil {
		return Plan{}, err
	}
	for _, k := range indexes {
		if err := st.restoreIndex(&plan, k); err != nil {
			return Plan{}, err
		}
	}
	plan.Change = append(plan.Change, source.Remove(removals[i].file))
	if plan.Message = "Restored " + display.Count(len(names), "file") + "."; len(names) <= 3 {
		plan.Message = "Restored " + strings.Join(names, ", ") + "."
	}
	return plan, nil
}

func (st *Store) restoreOp(k keptFile, planned map[string]bool) (op source.Op, needed bool) {
	switch f, err := st.snap.Read(k.Path); {
	case err == nil && f.Text == k.content():
		return op, false
	case err == nil && digest(f.Text) == k.Left:
		op = source.Rewrite(f, k.content())
	default:
		op = source.Create(st.freePath(filepath.Dir(k.Path), stem(k.Path), planned), k.content())
	}
	op.ModTime = k.Modified
	return op, true
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), ".md") }

// restoreIndex puts a hand-edited index in place of the rebuilt one, followed by
// the lines of the files that it does not name.
func (st *Store) restoreIndex(plan *Plan, k keptFile) error {
	i := slices.IndexFunc(plan.Change, func(op source.Op) bool { return op.Path == k.Path })
	if i < 0 {
		t, _ := st.TierOf(k.Path)
		op, _, err := st.IndexOp(t)
		if err != nil {
			return err
		}
		i, plan.Change = len(plan.Change), append(plan.Change, op)
	}
	edit := &plan.Change[i].Edits[0]
	old, rebuilt := source.NewFile(k.Path, k.content()), source.NewFile(k.Path, edit.Text)
	named := map[string]bool{}
	for _, link := range IndexLinks(old) {
		named[link.Target] = true
	}
	edit.Text = old.Text
	for _, link := range IndexLinks(rebuilt) {
		if line := rebuilt.LineSpan(link.Span.Start).In(rebuilt.Text); !named[link.Target] && !strings.HasSuffix(edit.Text, line) {
			edit.Text = strings.TrimSuffix(edit.Text, old.LineEnd()) + old.LineEnd() + line
		}
	}
	plan.Notes = append(plan.Notes, "The next rebuild, by Qwen or by qwenmd-ls, drops the index's own lines again; move them into a memory.")
	return nil
}
