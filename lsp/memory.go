package lsp

import (
	"cmp"
	"errors"
	"path/filepath"

	"qwenmd-ls/internal/display"
	"qwenmd-ls/internal/engine"
	"qwenmd-ls/internal/memory"
)

var _ = command("qwenmd.memory", func(c *call, path string, _ struct{}) (*engine.MemoryPanel, error) {
	return engine.NewMemoryPanel(c.view.ScopeOf(path)), nil
})

var _ = command("qwenmd.remember", func(c *call, path string, r memory.Request) (engine.MemoryOutcome, error) {
	return c.view.Remember(c.view.ScopeOf(path).Dir, r)
})

type forgetResult struct {
	engine.MemoryOutcome
	Matches []engine.Memory `json:"matches"`
}

var _ = command("qwenmd.forget", func(c *call, path string, args struct {
	engine.Forgetting
	Yes bool
},
) (forgetResult, error) {
	scope := c.view.ScopeOf(path)
	matches, _, err := args.Find(scope)
	result := forgetResult{Matches: engine.Memories(matches)}
	switch {
	case err != nil:
	case len(matches) == 0:
		result.MemoryOutcome = engine.NewMemoryOutcome(memory.Plan{Message: "No memory matches.", Notes: args.Elsewhere(scope)})
	case args.Yes:
		result.MemoryOutcome, err = c.view.Forget(scope.Dir, matches)
	default:
		result.MemoryOutcome = engine.NewMemoryOutcome(memory.Plan{Message: "Found " + display.Count(len(matches), "memory") + "."})
	}
	return result, err
})

var _ = command("qwenmd.dream", func(c *call, path string, args struct {
	Tier string
	Yes  bool
},
) (engine.DreamReport, error) {
	return c.view.Dream(c.view.ScopeOf(path).Dir, args.Tier, args.Yes)
})

var _ = command("qwenmd.pin", func(c *call, path string, args struct {
	Path   string
	Pinned *bool
},
) (engine.MemoryOutcome, error) {
	return c.view.Pin(c.view.ScopeOf(path).Dir, filepath.Clean(cmp.Or(args.Path, path)), args.Pinned == nil || *args.Pinned)
})

var _ = command("qwenmd.promote", func(c *call, path string, args struct{ Path string }) (engine.MemoryOutcome, error) {
	return c.view.Promote(c.view.ScopeOf(path).Dir, filepath.Clean(cmp.Or(args.Path, path)))
})

var _ = command("qwenmd.restore", func(c *call, path string, args struct{ ID string }) (engine.MemoryOutcome, error) {
	return c.view.Restore(c.view.ScopeOf(path).Dir, args.ID)
})

var _ = command("qwenmd.set", func(c *call, path string, args struct {
	Name, Scope string
	On          *bool
},
) (engine.MemoryOutcome, error) {
	if args.On == nil {
		return engine.MemoryOutcome{}, errors.New(`qwenmd.set needs a "name", and "on": true or false`)
	}
	return c.view.SetSwitch(c.view.ScopeOf(path).Dir, args.Name, *args.On, cmp.Or(args.Scope, "project"))
})
