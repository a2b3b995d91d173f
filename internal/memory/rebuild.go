package memory

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"time"

	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/source"
)

// Plan is a change, and what to tell the user once it is made.
type Plan struct {
	Change  source.Change
	Message string   // one sentence
	Path    string   // the file that it is about, if there is one
	Notes   []string // further sentences that deserve attention
}

// saved returns the store as Qwen sees it, without the editor's buffers.
func (st *Store) saved() *Store { return Open(st.snap.Saved(), st.settings) }

// IndexOp plans the rebuild of a tier's MEMORY.md alone. [Store.IndexChange]
// also keeps its hand edits.
func (st *Store) IndexOp(t Tier) (op source.Op, changed bool, err error) {
	return st.indexOp(t, st.Topics(t))
}

func (st *Store) indexOp(t Tier, topics []*Topic) (op source.Op, changed bool, err error) {
	if err := st.Err(t); err != nil {
		return op, false, err
	}
	if t == Team {
		if err := st.guardTeamIndex(topics); err != nil {
			return op, false, err
		}
	}
	path, text := st.IndexPath(t), buildIndex(t, topics)
	switch f, err := st.snap.Read(path); {
	case errors.Is(err, fs.ErrNotExist):
		op, changed = source.Create(path, text), text != "" || st.snap.IsDir(st.dirs[t])
	case err != nil:
		return op, false, err
	default:
		op, changed = source.Rewrite(f, text), f.Text != text
	}
	op.Private, op.ReplaceLink = t != Team, true
	return op, changed, nil
}

// IndexChange plans the rebuild of a tier's MEMORY.md, and keeps its hand edits
// for [Store.Restore]. It is empty if the index is current.
func (st *Store) IndexChange(t Tier) (source.Change, error) {
	plan, err := st.Reindex(t)
	return plan.Change, err
}

// Reindex is [Store.IndexChange] with a message.
func (st *Store) Reindex(t Tier) (Plan, error) {
	plan := Plan{Path: st.IndexPath(t), Message: "Rebuilt " + st.Name(st.IndexPath(t)) + "."}
	if err := st.complete(&plan, "", t); err != nil {
		return Plan{}, err
	}
	if len(plan.Change) == 0 {
		plan.Message = "The index of the " + t.String() + " memory is up to date."
	}
	return plan, nil
}

// complete turns a plan that changes topic files into one that is safe to carry
// out: guarded, after a copy of what it destroys, and followed by the index of
// each tier that it touches or that is named. The copy is listed as action;
// without one, the plan destroys nothing but hand edits of an index.
func (st *Store) complete(plan *Plan, action string, tiers ...Tier) error {
	var before, indexes, lost source.Change
	now := time.Now()
	for _, t := range Tiers {
		var ops source.Change
		for i := range plan.Change {
			op := &plan.Change[i]
			if in, ok := st.TierOf(op.Path); !ok || in != t {
				continue
			}
			// The index is ordered by time, so the time is settled here.
			if op.Private = t != Team; op.ModTime.IsZero() {
				op.ModTime = now
			}
			if err := st.guardOp(t, *op); err != nil {
				return err
			}
			if ops = append(ops, *op); action != "" && op.Base != nil && !st.linksOut(t, op.Path) {
				lost = append(lost, *op)
			}
		}
		if ops == nil && !slices.Contains(tiers, t) {
			continue
		}
		guard, err := st.guardTier(t)
		if err != nil {
			return err
		}
		topics, err := st.topicsAfter(t, ops)
		if err != nil {
			return err
		}
		index, changed, err := st.indexOp(t, topics)
		if err != nil {
			return err
		}
		if changed || ops != nil {
			before = slices.Concat(before, guard, st.sweep(t, now))
		}
		if changed {
			if indexes = append(indexes, index); st.handEdited(t, index) && !st.linksOut(t, index.Path) {
				lost = append(lost, index)
				plan.Notes = append(plan.Notes, st.Name(index.Path)+" had lines of its own; `qwenmd-ls memory restore` brings them back.")
			}
		}
		if len(topics) > MaxIndexLines && len(topics) > len(st.Topics(t)) {
			plan.Notes = append(plan.Notes, "Now "+Overflow(t, len(topics))+".")
		}
	}
	copies, err := st.keep(action, lost, now)
	plan.Change = slices.Concat(before, copies, plan.Change, indexes)
	return err
}

// sweep plans the removal of the temporary files that killed writers left in a
// tier, where git would offer to commit them.
func (st *Store) sweep(t Tier, now time.Time) (change source.Change) {
	for _, path := range st.scan(t).leftovers {
		f, err := st.snap.Read(path)
		if info, _ := st.snap.Stat(path); err == nil && now.Sub(info.ModTime()) > lockPatience && !st.linked(t, path) {
			change = append(change, source.Remove(f))
		}
	}
	return change
}

// topicsAfter returns the topics that a tier will have once ops are carried out.
func (st *Store) topicsAfter(t Tier, ops source.Change) ([]*Topic, error) {
	touched := map[string]bool{}
	var topics []*Topic
	for _, op := range ops {
		text, err := op.After()
		if err != nil {
			return nil, err
		}
		touched[st.Rel(t, op.Path)] = true
		if topic := parseTopic(t, st.Rel(t, op.Destination()), source.NewFile(op.Destination(), text)); topic != nil {
			topic.ModTime = op.ModTime
			topics = append(topics, topic)
		}
	}
	for _, topic := range st.Topics(t) {
		if !touched[topic.Rel] {
			topics = append(topics, topic)
		}
	}
	sortTopics(t, topics)
	return topics, nil
}

// handEdited reports whether a rebuild drops a line that no topic gives.
func (st *Store) handEdited(t Tier, rebuild source.Op) bool {
	known := map[string]bool{"": true}
	for line := range strings.Lines(st.Index(t) + "\n" + rebuild.Edits[0].Text + overflowNotice) {
		known[js.Trim(line)] = true
	}
	for line := range strings.Lines(rebuild.Before()) {
		if !known[js.Trim(line)] {
			return true
		}
	}
	return false
}
