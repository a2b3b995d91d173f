package resolve

import (
	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
)

var documentKey source.Key[*markdown.Document]

// Document returns f parsed as Markdown. It shares the sections that did not
// change with the document of an earlier version of f.
func Document(f *source.File) *markdown.Document {
	return documentKey.Update(&f.Memo, func(previous *markdown.Document) *markdown.Document {
		return markdown.Parse(f.Text, previous)
	})
}
