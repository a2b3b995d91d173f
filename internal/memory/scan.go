package memory

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"qwenmd-ls/internal/instruction"
	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/source"
)

// Limits on one tier. A link in a cloned repository may lead to a whole disk.
const (
	MaxEntries  = 10000 // files and folders
	MaxTierSize = 64 << 20
)

// Topic is a file that Qwen takes for a memory.
type Topic struct {
	Path                    string
	Rel                     string // from the tier's folder, with slashes
	File                    *source.File
	Tier                    Tier
	Name, Description, Type string
	Body                    source.Span
	ModTime                 time.Time
}

// Text returns the memory itself: its body, or its description if it has none.
func (t *Topic) Text() string { return cmp.Or(t.Body.In(t.File.Text), t.Description) }

// Full returns Text, below the description if that says something more. Qwen
// often puts the rule there, and only its reasons in the body.
func (t *Topic) Full() string {
	if !t.describesMoreThan(t.Text()) {
		return t.Text()
	}
	return t.Description + "\n" + t.Text()
}

// describesMoreThan reports whether the description has a word that text lacks,
// and is not just the topic's own text cut short or masked.
func (t *Topic) describesMoreThan(text string) bool {
	if t.Description == t.Text() || t.Description == summary(t.Text()) {
		return false
	}
	known := instruction.Terms(text)
	return slices.ContainsFunc(instruction.Terms(t.Description), func(term string) bool { return !slices.Contains(known, term) })
}

// Pinned reports whether the topic is closed to dreams.
func (t *Topic) Pinned() bool { return isPinned(t.Rel) }

func isPinned(rel string) bool {
	folder, _, ok := strings.Cut(rel, "/")
	return ok && strings.EqualFold(folder, "pinned")
}

// IsTopicName reports whether Qwen reads a file of this name in a memory folder.
func IsTopicName(name string) bool { return strings.HasSuffix(name, ".md") && name != IndexName }

// scan is what a tier's folder holds.
type scan struct {
	topics     []*Topic            // in the order of the index
	invisible  []*source.File      // named like topics, but skipped by Qwen
	unreadable []error             // of files that Qwen cannot read either
	leftovers  []string            // temporary files of ours
	err        error               // why the lists are incomplete
	index      func() *source.File // as Qwen would rebuild it
}

type scanKey struct {
	tier Tier
	dir  string
}

func (st *Store) scan(t Tier) *scan {
	s := &st.scans[t]
	s.once.Do(func() {
		if st.snap.Overlays(st.dirs[t]) {
			s.scan = st.walk(t)
			return
		}
		s.scan = source.Cached(st.snap, scanKey{t, st.dirs[t]}, func() *scan { return st.walk(t) })
	})
	return s.scan
}

// Topics returns the files of a tier that Qwen can see, in the order of its
// index. The caller may not change the result.
func (st *Store) Topics(t Tier) []*Topic { return st.scan(t).topics }

// Invisible returns the Markdown files of a tier that Qwen skips.
func (st *Store) Invisible(t Tier) []*source.File { return st.scan(t).invisible }

// Unreadable returns a sentence for each Markdown file of a tier that cannot be opened.
func (st *Store) Unreadable(t Tier) (notes []string) {
	for _, err := range st.scan(t).unreadable {
		notes = append(notes, fmt.Sprintf("Left out a file that cannot be read: %v.", err))
	}
	return notes
}

// Err tells why a tier could not be read in full.
func (st *Store) Err(t Tier) error { return st.scan(t).err }

func (st *Store) walk(t Tier) *scan {
	w := &walker{snap: st.snap, tier: t, scan: new(scan)}
	if err := w.folder(st.dirs[t], "", nil); err != nil {
		w.err = fmt.Errorf("cannot read the %s memory in %s: %w", t, st.dirs[t], err)
	}
	sortTopics(t, w.topics)
	topics, path := w.topics, st.IndexPath(t)
	w.index = sync.OnceValue(func() *source.File { return source.NewFile(path, buildIndex(t, topics)) })
	return w.scan
}

type walker struct {
	*scan
	snap          *source.Snapshot
	tier          Tier
	entries, size int
}

// folder follows links as Qwen does, but not into a folder it is already in.
func (w *walker) folder(dir, rel string, above []string) error {
	resolved := w.snap.RealDir(dir)
	if slices.Contains(above, resolved) {
		return nil
	}
	entries, err := w.snap.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if w.entries += len(entries); w.entries > MaxEntries {
		return fmt.Errorf("it holds more than the limit of %d files", MaxEntries)
	}
	for _, e := range entries {
		name := e.Name()
		switch at := dir + string(filepath.Separator) + name; {
		case !e.Type().IsRegular() && w.snap.IsDir(at):
			err = w.folder(at, rel+name+"/", append(above, resolved))
		case IsTopicName(name):
			err = w.file(at, rel+name)
		case strings.HasPrefix(name, ".qwenmd-") && strings.HasSuffix(name, ".tmp"):
			w.leftovers = append(w.leftovers, at)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) file(at, rel string) error {
	f, err := w.snap.Read(at)
	switch {
	case errors.Is(err, source.ErrTooLarge): // Qwen would read it, so our index would lack its line
		w.err = err
		return nil
	case err != nil:
		w.unreadable = append(w.unreadable, err)
		return nil
	}
	if w.size += len(f.Text); w.size > MaxTierSize {
		return fmt.Errorf("it holds more than the limit of %d MiB", MaxTierSize>>20)
	}
	topic := parseTopic(w.tier, rel, f)
	if topic == nil {
		w.invisible = append(w.invisible, f)
		return nil
	}
	if info, err := w.snap.Stat(at); err == nil {
		topic.ModTime = info.ModTime()
	}
	w.topics = append(w.topics, topic)
	return nil
}

// parseTopic returns nil for a file that Qwen skips.
func parseTopic(t Tier, rel string, f *source.File) *Topic {
	h, ok := ParseHeader(f.Text)
	kind := h.Value("type")
	if !ok || !slices.Contains(Types, kind) {
		return nil
	}
	return &Topic{
		Path: f.Path, Rel: rel, File: f, Tier: t, Type: kind, Body: h.Body,
		Name: h.Value("name", "title", "type"), Description: h.Value("description"),
	}
}

// sortTopics orders the team tier by path, so that every clone builds the same
// index, and the others by age.
func sortTopics(t Tier, topics []*Topic) {
	if t == Team {
		slices.SortFunc(topics, func(a, b *Topic) int { return js.Compare(a.Rel, b.Rel) })
		return
	}
	locale := sync.OnceValue(func() *collate.Collator { return collate.New(language.Und) })
	slices.SortFunc(topics, func(a, b *Topic) int {
		if order := cmp.Compare(milliseconds(b.ModTime), milliseconds(a.ModTime)); order != 0 {
			return order
		}
		return cmp.Or(locale().CompareString(path.Base(a.Rel), path.Base(b.Rel)), js.Compare(a.Rel, b.Rel))
	})
}

// milliseconds rounds as Node's mtimeMs does.
func milliseconds(t time.Time) float64 {
	return float64(float64(t.Unix())*1e3) + float64(t.Nanosecond())/1e6
}
