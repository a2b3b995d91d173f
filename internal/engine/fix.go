package engine

import (
	"errors"
	"fmt"
	"slices"

	"qwenmd-ls/diagnostics"
	"qwenmd-ls/internal/source"
)

// maxFixRounds bounds how often fixes are applied and the files checked again.
// One fix can uncover another: a repaired import brings a new file in.
const maxFixRounds = 10

// Fixed is the result of applying safe fixes.
type Fixed struct {
	*Report          // what is left
	Count   int      // of fixes
	View    *View    // the files afterwards
	Paths   []string // of the files that were touched, sorted
}

// Fix applies the safe fixes under paths until none is left. Unless write is
// set, it does so only in the view that it returns.
func (v *View) Fix(write bool, paths ...string) (*Fixed, error) {
	fixed := &Fixed{View: v}
	var failures []error
	failed := map[string]bool{} // by file and title, so that each is tried once
	for round := 0; ; round++ {
		var err error
		fixed.Report, err = fixed.View.Check(paths...)
		batches := safeBatches(fixed.Findings, func(f *diagnostics.Finding) bool { return !failed[f.File.Path+f.SafeFix().Title] })
		if err != nil || len(batches) == 0 || round == maxFixRounds {
			slices.Sort(fixed.Paths)
			fixed.Paths = slices.Compact(fixed.Paths)
			return fixed, errors.Join(append(failures, err)...)
		}
		next := fixed.View.Snap
		for _, b := range batches {
			first := b.findings[0]
			if err = b.err; err == nil && write {
				err = fixed.View.applyFix(fixed.scopes[first.File.Path], b.change)
			} else if err == nil {
				var after *source.Snapshot
				if after, err = next.With(b.change); err == nil {
					next = after
				}
			}
			if err != nil {
				failures = append(failures, fmt.Errorf("cannot fix %s in %s: %w", first.Code, first.File.Path, err))
				for _, f := range b.findings {
					failed[f.File.Path+f.SafeFix().Title] = true
				}
				continue
			}
			fixed.Count += len(b.findings)
			for _, op := range b.change {
				fixed.Paths = append(fixed.Paths, op.Path, op.Destination())
			}
			// git reads the disk, so in a dry run it would ask for the same line again.
			if !write && b.change[0].Path != first.File.Path {
				failed[first.File.Path+first.SafeFix().Title] = true
			}
		}
		if write {
			next = next.Fresh()
		}
		fixed.View = v.On(next)
	}
}

// batch is one change that settles some findings.
type batch struct {
	findings []*diagnostics.Finding
	change   source.Change
	err      error
}

// safeBatches plans the safe fixes so that no two batches touch one file. Edits
// that lie apart in a finding's own file share a batch; any other clash waits
// for the next round.
func safeBatches(findings []diagnostics.Finding, wanted func(*diagnostics.Finding) bool) []*batch {
	var batches []*batch
	byPath := map[string]*batch{}
	for i := range findings {
		f := &findings[i]
		if f.SafeFix() == nil || !wanted(f) {
			continue
		}
		b := &batch{findings: []*diagnostics.Finding{f}}
		b.change, b.err = f.SafeFix().Plan()
		clash := slices.IndexFunc(b.change, func(op source.Op) bool { return byPath[op.Path] != nil || byPath[op.Destination()] != nil })
		switch {
		case b.err == nil && len(b.change) == 0:
		case clash < 0:
			batches = append(batches, b)
			for _, op := range b.change {
				byPath[op.Path], byPath[op.Destination()] = b, b
			}
		case b.editsOnly(f.File):
			byPath[f.File.Path].absorb(b, f.File)
		}
	}
	return batches
}

func (b *batch) editsOnly(f *source.File) bool {
	return b.err == nil && len(b.change) == 1 && b.change[0].Base == f && !b.change[0].Remove && b.change[0].MoveTo == ""
}

func (b *batch) absorb(other *batch, f *source.File) {
	if !b.editsOnly(f) {
		return
	}
	op := &b.change[0]
	for _, edit := range other.change[0].Edits {
		if slices.ContainsFunc(op.Edits, func(e source.Edit) bool { return e.Span.Touches(edit.Span) }) {
			return
		}
	}
	op.Edits = slices.Concat(op.Edits, other.change[0].Edits)
	b.findings = append(b.findings, other.findings...)
}

// FixAll returns the action that makes the safe edits within one file, or nil.
// Editors run it on save, so it never touches another file.
func (v *View) FixAll(f *source.File) *Action {
	findings, _ := v.Findings(f.Path)
	batches := safeBatches(findings, func(finding *diagnostics.Finding) bool {
		var b batch
		b.change, b.err = finding.SafeFix().Plan()
		return b.editsOnly(f)
	})
	if len(batches) == 0 {
		return nil
	}
	return &Action{Title: "Apply all safe qwenmd fixes in this file", Kind: FixAll, Plan: func() (source.Change, error) { return batches[0].change, nil }}
}
