package main

import (
	"io"

	"qwenmd-ls/diagnostics"
	"qwenmd-ls/internal/source"
)

// place is a range as people count: from 1, in characters, with the end excluded.
type place struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
}

func (s *session) place(f *source.File, span source.Span) place {
	start, end := f.Shown(span.Start, source.UTF32), f.Shown(span.End, source.UTF32)
	return place{s.rel(f.Path), start.Line + 1, start.Column + 1, end.Line + 1, end.Column + 1}
}

type jsonFinding struct {
	place
	Code     string        `json:"code"`
	Severity string        `json:"severity"`
	Message  string        `json:"message"`
	Related  []jsonRelated `json:"related"`
	Fixable  bool          `json:"fixable"` // by --fix
}

type jsonRelated struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func writeJSON(s *session, w io.Writer, findings []diagnostics.Finding) error {
	list := make([]jsonFinding, len(findings))
	for i, f := range findings {
		list[i] = jsonFinding{s.place(f.File, f.Span), f.Code, f.Severity.String(), f.Message, []jsonRelated{}, f.SafeFix() != nil}
		for _, r := range f.Related {
			list[i].Related = append(list[i].Related, jsonRelated{s.rel(r.File.Path), r.File.Line(r.Span.Start)})
		}
	}
	return printJSON(w, list)
}
