package memory

import (
	"qwenmd-ls/internal/instruction"
	"qwenmd-ls/resolve"
)

// Session is what memories are compared with, and the terms of the comparison.
type Session struct {
	Loaded     *resolve.Context
	Vocabulary *instruction.Vocabulary
}

// vocabularyFor returns the terms for a destination. One project's synonyms may
// not decide that a fact meant for all projects is needless.
func (s Session) vocabularyFor(to string) *instruction.Vocabulary {
	if to == User.String() || to == ToGlobal {
		return instruction.Builtin()
	}
	return s.Vocabulary
}
