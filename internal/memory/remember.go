package memory

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"qwenmd-ls/internal/source"
)

// MaxTextSize is the size of the longest text that is remembered or searched for.
const MaxTextSize = 32 << 10

// The instruction files that a fact can go to, beside the tiers.
const (
	ToQwen   = "qwen"
	ToLocal  = "local"
	ToGlobal = "global"
)

// Destinations lists where a fact can go.
var Destinations = []string{"project", "user", "team", ToQwen, ToLocal, ToGlobal}

// Request is a fact to remember.
type Request struct {
	Text string `json:"text"`
	To   string `json:"to"`   // one of Destinations; by default the project tier
	Type string `json:"type"` // one of Types; inferred by default
	Pin  bool   `json:"pin"`
	// From is a file that holds the text already, and so is not compared with it.
	From string `json:"-"`
}

func checkText(text string) error {
	switch {
	case len(text) > MaxTextSize:
		return fmt.Errorf("the text is longer than the limit of %d KiB", MaxTextSize>>10)
	case !utf8.ValidString(text) || strings.Contains(text, "\x00"):
		return errors.New("the text is not UTF-8, the only encoding that Qwen reads")
	case Unlisted(text) == "":
		return errors.New("the text is empty")
	}
	return nil
}

// Remember plans storing a fact, and compares it with what the session loads.
func (st *Store) Remember(s Session, r Request) (plan Plan, err error) {
	if err := checkText(r.Text); err != nil {
		return plan, err
	}
	r.Text, r.To = Unlisted(r.Text), cmp.Or(r.To, Project.String())
	t, notTier := ParseTier(r.To)
	switch {
	case !slices.Contains(Destinations, r.To):
		return plan, fmt.Errorf("unknown destination %q; use one of %s", r.To, strings.Join(Destinations, ", "))
	case r.Type != "" && !slices.Contains(Types, r.Type):
		return plan, fmt.Errorf("unknown type %q; use one of %s", r.Type, strings.Join(Types, ", "))
	case notTier != nil && (r.Type != "" || r.Pin):
		return plan, errors.New("only a memory has a type or can be pinned; leave that out, or send it to project, user or team")
	}
	v := s.vocabularyFor(r.To)
	related := st.relate(v, s.Loaded, r.Text, r.From)
	if notTier != nil {
		plan, err = st.rememberInFile(v, r.To, r.Text)
	} else {
		plan, err = st.saved().rememberInTier(t, r, related)
	}
	plan.Notes = append(st.relationNotes(related, plan.Path), plan.Notes...)
	return plan, err
}

func (st *Store) rememberInTier(t Tier, r Request, related []relation) (Plan, error) {
	if t == Team {
		if err := refuseSecret(r.Text, "the text", "the team memory"); err != nil {
			return Plan{}, err
		}
	}
	var plan Plan
	twin := slices.IndexFunc(related, func(rel relation) bool { return !rel.conflict && rel.topic != nil && rel.topic.Tier == t })
	if twin < 0 && t == Project && !r.Pin {
		twin = slices.IndexFunc(related, func(rel relation) bool { return !rel.conflict && st.reachesAllSessions(rel.statement) })
	}
	switch {
	case twin < 0:
		op := st.createTopic(t, r, map[string]bool{})
		plan = Plan{Change: source.Change{op}, Path: op.Path, Message: "Remembered " + Audience(t) + " in " + st.Name(op.Path) + "."}
	case r.Pin && !related[twin].topic.Pinned():
		return st.Pin(related[twin].file.Path, true)
	default:
		path := related[twin].file.Path
		plan = Plan{Path: path, Message: "Already remembered in " + st.Name(path) + "; nothing was added."}
	}
	plan.Notes = st.unreadNotes(t, plan.Path)
	err := st.complete(&plan, "", t)
	return plan, err
}

// reachesAllSessions reports whether an instruction makes a project memory needless.
// One that is only in an editor's buffer does not.
func (st *Store) reachesAllSessions(s statement) bool {
	saved, err := st.snap.Saved().Read(s.file.Path)
	return s.everywhere && err == nil && strings.Contains(saved.Text, s.span.In(s.file.Text))
}

func (st *Store) createTopic(t Tier, r Request, planned map[string]bool) source.Op {
	kind := cmp.Or(r.Type, InferType(r.Text, t))
	folder := kind
	if r.Pin {
		folder = "pinned"
	}
	path := st.freePath(filepath.Join(st.dirs[t], folder), slugOf(r.Text), planned)
	return source.Create(path, headerFor(r.Text, kind)+r.Text+"\n")
}

// unreadNotes says why a memory at path will not reach those it is meant for.
func (st *Store) unreadNotes(t Tier, path string) (notes []string) {
	if why := st.WhyDisabled(t); why != "" {
		notes = append(notes, "Qwen will not read the "+t.String()+" memory while "+why+".")
	}
	switch {
	case t != Team:
	case !st.snap.Exists(filepath.Join(st.root, ".git")):
		notes = append(notes, "This folder is not in a git repository, so the team will not get it.")
	case st.ignored(path):
		notes = append(notes, "git ignores it, so the team will not get it; `qwenmd-ls check` says which rule to change.")
	}
	return notes
}

// Audience says who sees a tier's memories.
func Audience(t Tier) string {
	return [...]string{"for this project (private)", "for all my projects (private)", "for the team (shared through git)"}[t]
}
