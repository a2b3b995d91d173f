package diagnostics

import (
	"fmt"
	"maps"
	"slices"

	"qwenmd-ls/internal/instruction"
	"qwenmd-ls/internal/source"
	"qwenmd-ls/resolve"
)

var _ = register(&Rule{
	Code:     "duplicate",
	Severity: Info,
	Summary:  "The same instruction is loaded twice.",
	Doc: `
A repeat costs tokens in every request, and the two copies drift apart when one
is edited. Sentences count as the same if they differ only in small words, word
forms, known synonyms or language:

    - Never commit secrets.
    - Do not commit credentials.

A file that repeats another wholesale gets one finding. Qwen Code loads both
QWEN.md and AGENTS.md, so neither needs to be a copy of the other.

## Fixes

Remove the repeat; for a whole copy, delete the file.

## What stays quiet

The same sentence under headings or rule paths that give it different scopes.
A shared instruction that your personal or global file also has: your team needs it.
`,
	Roles: Prose | Topic,
	Run:   checkDuplicates,
})

// A file repeats another wholesale if that many of its sentences, and that share of them, are there too.
const (
	wholesaleSentences = 5
	wholesaleShare     = 0.6
)

func checkDuplicates(p *Pass) {
	speakers := p.speakers()
	i := speakers.index(p.File)
	if i < 0 {
		return
	}
	own := &speakers.all[i]
	if own.copyOf >= 0 {
		reportCopy(p, own, &speakers.all[own.copyOf])
		return
	}
	shared := map[int][]source.Span{} // by the source that they repeat
	for _, pair := range own.repeats {
		if pair.Earlier.Source != i {
			shared[pair.Earlier.Source] = append(shared[pair.Earlier.Source], pair.Later.Span)
		}
	}
	original := -1 // the source that it repeats most, if it does so wholesale
	for _, j := range slices.Sorted(maps.Keys(shared)) {
		n, smaller := len(shared[j]), min(own.Sentences(), speakers.all[j].Sentences())
		if n >= wholesaleSentences && float64(n) >= wholesaleShare*float64(smaller) && n > len(shared[original]) {
			original = j
		}
	}
	if original >= 0 {
		other := speakers.all[original].file
		p.Report(Finding{
			Span: p.FirstLine(), Related: []Related{{File: other, Span: other.LineSpan(0), Message: "the file that it repeats"}},
			Message: fmt.Sprintf("this file repeats %d instructions of %s, and Qwen is sent both; keep them in one file", len(shared[original]), p.Name(other.Path)),
			MoreFixes: func() []Fix {
				return removalFix("Remove the instructions that "+p.Name(other.Path)+" already has", own, shared[original]...)
			},
		})
	}
	for _, pair := range own.repeats {
		if pair.Earlier.Source != original && !reportRepeat(p, speakers, pair) {
			return
		}
	}
}

func reportRepeat(p *Pass, speakers *speakers, pair instruction.Pair) bool {
	other := speakers.all[pair.Earlier.Source].file
	return p.Report(Finding{
		Span:    pair.Later.Span,
		Message: fmt.Sprintf("repeats %s at %s, so Qwen is sent it twice; remove one", quoteSentence(pair.Earlier.Span.In(other.Text)), p.Place(other, pair.Earlier.Span.Start)),
		Related: []Related{{File: other, Span: pair.Earlier.Span, Message: "the instruction that it repeats"}},
		Fixes:   removalFix("Remove this repeated instruction", &speakers.all[pair.Later.Source], pair.Later.Span),
	})
}

func reportCopy(p *Pass, own, original *speaker) {
	finding := Finding{
		Span: p.FirstLine(), Severity: Warning,
		Message: fmt.Sprintf("this file is a copy of %s, and Qwen is sent both; keep one", p.Name(original.file.Path)),
		Related: []Related{{File: original.file, Span: original.file.LineSpan(0), Message: "the file that it repeats"}},
	}
	for _, sp := range []*speaker{own, original} {
		// Deleting an import would leave its reference behind, and a file of wider reach serves other sessions too.
		sameReach := !own.narrower(original) && own.local == original.local
		// The same import in another folder names another file.
		ownImports := own.layer != original.layer && slices.ContainsFunc(sp.node.Imports, func(imp resolve.Import) bool { return imp.Node != nil })
		if sp.node.Kind != resolve.Imported && (sp == own || sameReach) && !ownImports {
			finding.Fixes = append(finding.Fixes, Fix{
				Title: "Delete " + p.Name(sp.file.Path),
				Plan:  func() (source.Change, error) { return source.Change{source.Remove(sp.file)}, nil },
			})
		}
	}
	p.Report(finding)
}
