package memory

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/resolve"
)

// chatLog is the record of one session.
type chatLog struct {
	path    string
	key     string // of the folder in which the session ran
	modTime time.Time
}

// chatsBase returns the folder that holds every project's chat logs. Unlike
// memory, they stay put when QWEN_CODE_MEMORY_BASE_DIR is set.
func (st *Store) chatsBase() string {
	q := st.settings
	output, _ := q.String("advanced.runtimeOutputDir")
	return filepath.Join(q.Path(cmp.Or(q.Getenv("QWEN_RUNTIME_DIR"), output, q.Global)), "projects")
}

// chatLogs lists, newest first, the logs that may be this project's. Qwen files
// them under the session's own folder, not the git root.
func (st *Store) chatLogs() ([]chatLog, error) {
	base, key := st.chatsBase(), ProjectKey(st.root)
	projects, err := st.snap.ReadDir(base)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot list the chat logs: %w", err)
	}
	var logs []chatLog
	for _, project := range projects {
		if !strings.HasPrefix(project.Name()+"-", key+"-") {
			continue
		}
		for _, folder := range []string{"chats", "chats/archive"} {
			dir := filepath.Join(base, project.Name(), folder)
			entries, err := st.snap.ReadDir(dir)
			if err != nil && st.snap.IsDir(dir) {
				return nil, fmt.Errorf("cannot list the chat logs: %w", err)
			}
			for _, e := range entries {
				path := filepath.Join(dir, e.Name())
				if info, err := st.snap.Stat(path); err == nil && info.Mode().IsRegular() && filepath.Ext(path) == ".jsonl" {
					logs = append(logs, chatLog{path, project.Name(), info.ModTime()})
				}
			}
		}
	}
	slices.SortStableFunc(logs, func(a, b chatLog) int { return b.modTime.Compare(a.modTime) })
	return logs, nil
}

// ownsChat reports whether a message typed in cwd belongs to this project. The
// log's place does not tell: "shop/api" and "shop-api" have the same key.
func (st *Store) ownsChat(log chatLog, cwd string) bool {
	if !source.Within(st.root, cwd) {
		// A log that was moved here, with its session or its project, still names the old folder.
		return log.key == ProjectKey(st.root) && ProjectKey(cwd) != log.key
	}
	inner := resolve.GitRoot(st.snap, cwd)
	return inner == st.root || !source.Within(st.root, inner)
}
