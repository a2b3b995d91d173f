package memory

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"qwenmd-ls/internal/display"
	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/source"
)

// dreamLockLife is the age at which Qwen takes its consolidation.lock for stale.
const dreamLockLife = time.Hour

// Dream plans the clean-up of tiers that needs no judgement: merging duplicates,
// repairing headers and rebuilding indexes. It describes each change in a
// sentence, and leaves pinned files alone.
func (st *Store) Dream(s Session, tiers ...Tier) (plan Plan, changes []string, err error) {
	st = st.saved()
	if pid := st.dreamer(); pid > 0 && slices.Contains(tiers, Project) {
		return plan, nil, refuse("Qwen Code (process %d) is cleaning up this memory now; nothing was changed. Try again when it is done", pid)
	}
	for _, t := range tiers {
		topics, repairs := st.repaired(t)
		texts := map[string]string{}
		for _, topic := range topics {
			texts[topic.Path] = topic.File.Text
		}
		for _, m := range merges(s.vocabularyFor(t.String()), topics) {
			delete(texts, m.dropped.Path)
			texts[m.kept.Path] = m.text
			repairs[m.dropped.Path] = "Merge " + st.Name(m.dropped.Path) + " into " + m.kept.Rel + ": “" + summary(m.dropped.Text()) + "”"
		}
		for _, topic := range topics {
			f, err := st.snap.Read(topic.Path)
			if err != nil {
				return Plan{}, nil, err
			}
			if text, kept := texts[topic.Path]; !kept {
				plan.Change = append(plan.Change, source.Remove(f))
			} else if op := source.Rewrite(f, text); text != f.Text {
				op.ModTime = topic.ModTime
				plan.Change = slices.Insert(plan.Change, 0, op) // a merge is written before its source goes
			}
			if sentence := repairs[topic.Path]; sentence != "" {
				changes = append(changes, sentence)
			}
		}
	}
	if err := st.complete(&plan, "dream", tiers...); err != nil {
		return Plan{}, nil, err
	}
	for _, op := range plan.Change {
		if filepath.Base(op.Path) == IndexName {
			changes = append(changes, "Rebuild "+st.Name(op.Path))
		}
	}
	plan.Message = "Nothing to clean up."
	if changes != nil {
		plan.Message = "Made " + display.Count(len(changes), "change") + "."
	}
	stamp := source.Create(st.dreamStamp(), time.Now().UTC().Format(time.RFC3339)+"\n")
	if f, err := st.snap.Read(stamp.Path); err == nil {
		stamp = source.Rewrite(f, stamp.Edits[0].Text)
	}
	stamp.Private = true
	plan.Change = append(plan.Change, stamp)
	return plan, changes, nil
}

// repaired returns a tier's topics as they will be with their headers mended,
// and a sentence for each mended path.
func (st *Store) repaired(t Tier) (topics []*Topic, repairs map[string]string) {
	repairs = map[string]string{}
	mend := func(f *source.File, fault *Fault) bool {
		rel := source.Rel(st.dirs[t], f.Path)
		if fault == nil || isPinned(rel) || st.linked(t, f.Path) {
			return false
		}
		text, _ := source.ApplyEdits(f.Text, []source.Edit{fault.Edit})
		topic := parseTopic(t, rel, source.NewFile(f.Path, text))
		info, err := st.snap.Stat(f.Path)
		if topic == nil || err != nil {
			return false
		}
		topic.ModTime = info.ModTime()
		topics, repairs[f.Path] = append(topics, topic), "Repair "+st.Name(f.Path)+": "+fault.Cause
		return true
	}
	for _, topic := range st.Topics(t) {
		if !mend(topic.File, FoldedValue(topic.File)) && !st.linked(t, topic.Path) {
			topics = append(topics, topic)
		}
	}
	for _, f := range st.Invisible(t) {
		mend(f, Diagnose(f, t))
	}
	return topics, repairs
}

// linked reports whether a file is in its tier only through a link. It then
// looks like a duplicate of its own target.
func (st *Store) linked(t Tier, path string) bool {
	return st.snap.RealDir(path) != filepath.Join(st.snap.RealDir(st.dirs[t]), source.Rel(st.dirs[t], path))
}

// dreamer returns the process that holds Qwen's consolidation.lock, or 0.
func (st *Store) dreamer() int {
	path := filepath.Join(filepath.Dir(st.dirs[Project]), "consolidation.lock")
	f, err := st.snap.Read(path)
	if err != nil {
		return 0
	}
	pid, _ := strconv.Atoi(js.Trim(f.Text))
	if info, err := st.snap.Stat(path); err != nil || pid <= 0 || time.Since(info.ModTime()) > dreamLockLife {
		return 0
	}
	process, err := os.FindProcess(pid) // only Windows fails for one that is gone
	if err != nil {
		return 0
	}
	defer func() { _ = process.Release() }()
	if runtime.GOOS != "windows" && process.Signal(syscall.Signal(0)) != nil {
		return 0
	}
	return pid
}

// dreamStamp is ours alone: a time in Qwen's meta.json would put off its own
// dream, in which a model prunes what we only list.
func (st *Store) dreamStamp() string {
	return filepath.Join(st.stateDir(), "dreams", digest(st.dirs[Project])[:16])
}

// LastDream returns when the project tier was last cleaned up, by Qwen or by
// us, or the zero time.
func (st *Store) LastDream() time.Time {
	var meta struct{ LastDreamAt time.Time }
	if f, err := st.snap.Read(filepath.Join(filepath.Dir(st.dirs[Project]), "meta.json")); err == nil {
		_ = json.Unmarshal([]byte(f.Text), &meta) // Qwen too takes a broken file for no dream
	}
	if f, err := st.snap.Read(st.dreamStamp()); err == nil {
		if ours, _ := time.Parse(time.RFC3339, strings.TrimSpace(f.Text)); ours.After(meta.LastDreamAt) {
			return ours
		}
	}
	return meta.LastDreamAt
}
