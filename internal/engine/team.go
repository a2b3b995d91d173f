package engine

import (
	"context"
	"fmt"

	"qwenmd-ls/internal/memory"
	"qwenmd-ls/internal/source"
)

// Sync shares the team memory of the session in dir through git. It uses the
// network, so only an explicit command may call it.
func (v *View) Sync(ctx context.Context, dir string) (memory.Synced, error) {
	scope := v.Scope(dir)
	if err := scope.Settings.Err; err != nil {
		return memory.Synced{}, err
	}
	// What would be published is the saved file, not what the user is looking at.
	disk := source.NewSnapshot()
	for _, topic := range scope.Memory.Topics(memory.Team) {
		if !topic.File.Open {
			continue
		}
		if saved, err := disk.Read(topic.Path); err != nil || saved.Text != topic.File.Text && saved.Text != source.BOM+topic.File.Text {
			return memory.Synced{}, fmt.Errorf("save %s first: it has unsaved changes", scope.Name(topic.Path))
		}
	}
	synced, err := scope.Memory.Sync(ctx)
	synced.Notes = redacted(synced.Notes)
	return synced, err
}

// Suggest reads the chat logs of the project in dir for things to remember.
func (v *View) Suggest(ctx context.Context, dir string) (memory.Suggestions, error) {
	// A view of its own, so that the server does not go on watching every log.
	scope := v.Fresh().Scope(dir)
	if err := scope.Settings.Err; err != nil {
		return memory.Suggestions{}, err
	}
	return scope.Memory.Suggest(ctx, scope.Context)
}
