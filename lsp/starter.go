package lsp

import "qwenmd-ls/internal/engine"

var _ = command("qwenmd.init", func(c *call, path string, args struct{ Yes bool }) (*engine.Starter, error) {
	starter, err := c.view.Starter(c.view.ScopeOf(path))
	if err != nil || starter.Offer && !args.Yes {
		return starter, err
	}
	return starter, c.view.WriteStarter(starter)
})
