package diagnostics

import "qwenmd-ls/internal/memory"

// Session returns what the memory commands compare with, so that they judge as the rules do.
func (s *Scope) Session() memory.Session {
	return memory.Session{Loaded: s.Context, Vocabulary: s.vocabulary()}
}
