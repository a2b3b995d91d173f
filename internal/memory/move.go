package memory

import (
	"path/filepath"
	"slices"
	"strings"

	"qwenmd-ls/internal/display"
	"qwenmd-ls/internal/instruction"
	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/resolve"
)

// AddedTitle heads the section in which Qwen Code once kept its memories.
const AddedTitle = "Qwen Added Memories"

// Topic returns the saved memory at path.
func (st *Store) Topic(path string) (*Topic, error) {
	if t, ok := st.TierOf(path); ok {
		resolved := st.snap.RealDir(filepath.Dir(path))
		for _, topic := range st.saved().Topics(t) {
			if filepath.Base(topic.Path) == filepath.Base(path) && st.snap.RealDir(filepath.Dir(topic.Path)) == resolved {
				return topic, nil
			}
		}
	}
	return nil, refuse("%s is not a memory that Qwen can see here; `qwenmd-ls memory list` shows those", st.Name(path))
}

// Pin plans moving a memory into the pinned folder of its tier, or out of it.
func (st *Store) Pin(path string, pinned bool) (Plan, error) {
	st = st.saved()
	topic, err := st.Topic(path)
	if err != nil {
		return Plan{}, err
	}
	folder, state := topic.Type, "unpinned"
	if pinned {
		folder, state = "pinned", "pinned"
	}
	if topic.Pinned() == pinned {
		return Plan{Path: topic.Path, Message: st.Name(topic.Path) + " is already " + state + "."}, nil
	}
	op := source.Move(topic.File, st.freePath(filepath.Join(st.dirs[topic.Tier], folder), stem(path), map[string]bool{}))
	op.ModTime = topic.ModTime
	plan := Plan{Change: source.Change{op}, Path: op.MoveTo, Message: "The memory is now " + state + ", in " + st.Name(op.MoveTo) + "."}
	err = st.complete(&plan, "")
	return plan, err
}

// Shorten plans giving a memory a name and a path that fit in its index line.
func (st *Store) Shorten(f *source.File) (source.Change, error) {
	t, _ := st.TierOf(f.Path)
	topic := parseTopic(t, st.Rel(t, f.Path), f)
	if topic == nil {
		return nil, refuse("%s is not a memory", st.Name(f.Path))
	}
	op, folder := source.Modify(f), topic.Type
	if topic.Pinned() {
		folder = "pinned"
	}
	if len(indexTarget(topic.Rel)) > 2*maxSlugBytes {
		op.MoveTo = st.freePath(filepath.Join(st.dirs[t], folder), slugOf(topic.Name), map[string]bool{})
	}
	if h, _ := ParseHeader(f.Text); source.Units(topic.Name) > 3*maxNameUnits {
		// The long name stays in the file, under a key that Qwen reads only in the absence of "name".
		span, named := h.Field("name")
		short := titleOf(topic.Name)
		if op.Edits = []source.Edit{{Span: span, Text: short + f.LineEnd() + "title: " + topic.Name}}; !named {
			op.Edits[0] = source.Edit{Span: source.Span{}.Shift(h.Lines.Start), Text: "name: " + short + f.LineEnd()}
		}
	}
	plan := Plan{Change: source.Change{op}}
	err := st.complete(&plan, "")
	return plan.Change, err
}

// Promote plans turning a memory into an instruction in the project's file.
func (st *Store) Promote(path string) (Plan, error) {
	topic, err := st.Topic(path)
	if err != nil {
		return Plan{}, err
	}
	text := topic.Full()
	if err := checkText(text); err != nil {
		return Plan{}, refuse("cannot promote %s: %w", st.Name(path), err)
	}
	plan, err := st.rememberInFile(instruction.Builtin(), ToQwen, Unlisted(text))
	if err != nil {
		return Plan{}, err
	}
	removal := Plan{Change: source.Change{source.Remove(topic.File)}}
	err = st.saved().complete(&removal, "promote")
	plan.Change, plan.Notes = append(plan.Change, removal.Change...), append(plan.Notes, removal.Notes...)
	plan.Message = "Moved the memory to " + st.Name(plan.Path) + "."
	return plan, err
}

// MoveToLocal plans moving whole lines of f to the personal file of the project.
func (st *Store) MoveToLocal(f *source.File, lines source.Span) (Plan, error) {
	if lines.Start == 0 && strings.HasPrefix(f.Text, source.BOM) {
		lines.Start = len(source.BOM)
	}
	moved := source.NewFile(f.Path, lines.In(f.Text))
	text, err := source.ApplyEdits(moved.Text, resolve.Rebase(st.snap, moved, st.InstructionFile(ToLocal)))
	if err != nil {
		return Plan{}, err
	}
	indent := text[:len(text)-len(strings.TrimLeft(text, " \t"))]
	text = js.Trim(strings.NewReplacer("\r\n"+indent, "\n", "\n"+indent, "\n", "\r\n", "\n").Replace(text))
	plan, err := st.addItem(instruction.Builtin(), ToLocal, text+"\n")
	if err != nil {
		return Plan{}, err
	}
	plan.Change = append(plan.Change, source.Modify(f, source.Edit{Span: lines}))
	plan.Message = "Moved to " + st.Name(plan.Path) + "."
	return plan, nil
}

// ConvertAdded plans turning each fact of an [AddedTitle] section of f into a
// memory, and removing the section.
func (st *Store) ConvertAdded(f *source.File, section source.Span, t Tier) (Plan, error) {
	saved := st.saved()
	if strings.HasPrefix(section.In(f.Text), source.BOM) {
		section.Start += len(source.BOM)
	}
	known := map[string]bool{} // only the very words count, since the source goes
	for _, topic := range saved.Topics(t) {
		known[js.Collapse(topic.Text())] = true
	}
	var plan Plan
	planned := map[string]bool{}
	for _, e := range entriesOf(f.Text, section) {
		text := Unlisted(e.whole.In(f.Text))
		if err := checkText(text); err != nil {
			return Plan{}, refuse("cannot convert %s:%d: %w", st.Name(f.Path), f.Line(e.whole.Start), err)
		}
		if !known[js.Collapse(text)] {
			known[js.Collapse(text)] = true
			plan.Change = append(plan.Change, saved.createTopic(t, Request{Text: text}, planned))
		}
	}
	if t == Team {
		if err := refuseSecret(section.In(f.Text), "the section", "the team memory"); err != nil {
			return Plan{}, err
		}
	}
	plan.Message = "Turned the section into " + display.Count(len(plan.Change), "memory") + " " + Audience(t) + "."
	plan.Notes = st.unreadNotes(t, st.IndexPath(t))
	err := saved.complete(&plan, "", t)
	plan.Change = slices.Concat(plan.Change, source.Change{source.Modify(f, source.Edit{Span: section})})
	return plan, err
}
