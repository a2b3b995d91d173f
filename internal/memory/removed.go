package memory

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"qwenmd-ls/internal/source"
)

// removalVersion is the version of the format in docs/memory.md.
const removalVersion = 1

// Removal is a copy of what one command removed or overwrote.
type Removal struct {
	Version int        `json:"version"`
	Time    time.Time  `json:"time"`
	Action  string     `json:"action"`
	Files   []keptFile `json:"files"`

	ID   string `json:"-"`
	file *source.File
}

type keptFile struct {
	Path     string    `json:"path"`
	Modified time.Time `json:"modified,omitzero"`
	Text     string    `json:"text,omitempty"`
	Bytes    []byte    `json:"base64,omitempty"` // in place of a Text that is not UTF-8
	Left     string    `json:"left,omitempty"`   // the SHA-256 of what took its place
}

func (k keptFile) content() string { return k.Text + string(k.Bytes) }

// Paths returns the files that r would bring back.
func (r *Removal) Paths() (paths []string) {
	for _, k := range r.Files {
		paths = append(paths, k.Path)
	}
	return paths
}

func (st *Store) removalsDir() string { return filepath.Join(st.stateDir(), "removed") }

// keep plans the copy of the files that ops destroy.
func (st *Store) keep(action string, ops source.Change, now time.Time) (source.Change, error) {
	if len(ops) == 0 {
		return nil, nil
	}
	r := Removal{Version: removalVersion, Time: now.UTC(), Action: cmp.Or(action, "index")}
	for _, op := range ops {
		k := keptFile{Path: op.Path, Text: op.Before()}
		if !utf8.ValidString(k.Text) {
			k.Text, k.Bytes = "", []byte(k.Text)
		}
		if info, err := st.snap.Stat(op.Path); err == nil {
			k.Modified = info.ModTime().UTC()
		}
		if after, _ := op.After(); !op.Remove {
			k.Left = digest(after)
		}
		r.Files = append(r.Files, k)
	}
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return nil, err
	}
	if len(data) >= source.MaxFileSize {
		return nil, refuse("the copy kept for restore would be %w; nothing was changed. Remove fewer files at once", source.ErrTooLarge)
	}
	// The home folder may be a repository of dotfiles.
	change, err := st.ignoreAll(st.stateDir())
	id := r.Time.Format("20060102-150405-") + strings.ToLower(rand.Text()[:4])
	op := source.Create(filepath.Join(st.removalsDir(), id+".json"), string(data)+"\n")
	op.Private = true
	return append(change, op), err
}

// Removals returns what can be restored in this session's tiers, newest first,
// and a sentence for each copy that cannot be read.
func (st *Store) Removals() (removals []*Removal, notes []string) {
	entries, err := st.snap.ReadDir(st.removalsDir())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		notes = append(notes, fmt.Sprintf("Cannot list the copies: %v.", err))
	}
	for _, e := range entries {
		id, ok := strings.CutSuffix(e.Name(), ".json")
		if !ok {
			continue
		}
		path := filepath.Join(st.removalsDir(), e.Name())
		r, err := st.readRemoval(path)
		if err != nil {
			notes = append(notes, fmt.Sprintf("Skipped %s: %v.", st.Name(path), err))
		} else if r.ID = id; !slices.ContainsFunc(r.Files, st.foreign) {
			removals = append(removals, r)
		}
	}
	slices.SortFunc(removals, func(a, b *Removal) int { return b.Time.Compare(a.Time) })
	return removals, notes
}

func (st *Store) foreign(k keptFile) bool {
	_, ok := st.TierOf(filepath.Clean(k.Path))
	return !ok
}

func (st *Store) readRemoval(path string) (*Removal, error) {
	f, err := st.snap.Read(path)
	if err != nil {
		return nil, err
	}
	r := &Removal{file: f}
	if err = json.Unmarshal([]byte(f.Text), r); err == nil && r.Version != removalVersion {
		err = fmt.Errorf("its format is version %d, and this qwenmd-ls reads version %d", r.Version, removalVersion)
	}
	return r, err
}
