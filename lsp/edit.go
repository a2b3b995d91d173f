package lsp

import (
	"cmp"
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"qwenmd-ls/internal/source"
)

// workspaceEdit converts a change that only edits files that exist.
func (c *call) workspaceEdit(change source.Change) *protocol.WorkspaceEdit {
	result := &protocol.WorkspaceEdit{}
	for _, op := range change {
		edits := make([]protocol.TextEdit, len(op.Edits))
		for i, edit := range op.Edits {
			edits[i] = protocol.TextEdit{Range: c.rangeOf(op.Base, edit.Span), NewText: edit.Text}
		}
		if !c.client.documentChanges {
			if result.Changes == nil {
				result.Changes = map[uri.URI][]protocol.TextEdit{}
			}
			result.Changes[c.uriOf(op.Path)] = edits
			continue
		}
		versioned := &protocol.TextDocumentEdit{}
		versioned.TextDocument.URI = c.uriOf(op.Path)
		if doc := c.documentAt(op.Path); doc != nil {
			versioned.TextDocument.Version = &doc.version
		}
		for i := range edits {
			versioned.Edits = append(versioned.Edits, &edits[i])
		}
		result.DocumentChanges = append(result.DocumentChanges, versioned)
	}
	return result
}

// editor lets one command change open buffers.
type editor struct {
	s      *server
	edited bool // a buffer now differs from its file
}

func (e *editor) CanEdit() bool { return e.s.client.applyEdit }

func (e *editor) Edit(change source.Change) error {
	c, _ := e.s.current()
	e.edited = true
	for _, op := range change {
		if doc := c.documentAt(op.Path); doc == nil || doc.file.Text != op.Base.Text {
			return fmt.Errorf("cannot edit %s: it changed in the editor meanwhile", op.Path)
		}
	}
	var result protocol.ApplyWorkspaceEditResult
	if err := e.s.await(protocol.MethodWorkspaceApplyEdit, &protocol.ApplyWorkspaceEditParams{Edit: *c.workspaceEdit(change)}, &result); err != nil {
		return fmt.Errorf("the editor did not edit %s: %w", change[0].Path, err)
	}
	if !result.Applied {
		return fmt.Errorf("the editor did not edit %s: %s", change[0].Path, *cmp.Or(result.FailureReason, new("it gave no reason")))
	}
	return nil
}

func (e *editor) Gone(path string) {
	e.s.update(0, func(next *state) {
		if doc := next.documentAt(path); doc != nil {
			next.put(doc.uri, &document{uri: doc.uri, version: doc.version, file: doc.file, gone: true})
		}
	})
}
