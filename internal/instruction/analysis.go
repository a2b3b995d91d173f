package instruction

import (
	"strings"
	"sync/atomic"

	"qwenmd-ls/internal/source"
	"qwenmd-ls/markdown"
)

// Analysis is what one document says. It is immutable.
type Analysis struct {
	Document *markdown.Document
	sections []*section
}

// cache is kept with a section's body. What a section says also depends on the
// headings above it and on the vocabulary, so each value notes what it came from.
type cache struct {
	heading atomic.Pointer[cachedHeading]
	content atomic.Pointer[cachedContent]
}

type cachedHeading struct {
	vocabulary   *Vocabulary
	outer, inner *frame
	by           opener
}

type cachedContent struct {
	vocabulary *Vocabulary
	*section
}

var cacheKey source.Key[*cache]

func cacheOf(body *markdown.Body) *cache {
	return cacheKey.Get(&body.Memo, func() *cache { return new(cache) })
}

var outermost frame

// shareSize is how many bytes of unread text are worth handing to another core.
const shareSize = 16 << 10

// Analyse reads a document. Sections that an earlier version had are not read
// again. If the document only holds for some files, globs are their patterns.
func (v *Vocabulary) Analyse(doc *markdown.Document, globs ...string) *Analysis {
	a := &Analysis{Document: doc, sections: make([]*section, len(doc.Sections))}
	frames := make([]*frame, len(doc.Sections))
	titles, title := 0, -1
	for i, s := range doc.Sections {
		if s.Level == 1 {
			titles, title = titles+1, i
		}
	}
	r := v.reader()
	top := r.readGlobs(globs)
	var unread []int
	size := 0
	for i, s := range doc.Sections {
		outer, by := top, byHeading
		if s.Parent >= 0 {
			outer = frames[s.Parent]
		}
		if titles == 1 && i == title {
			by = byTitle
		}
		c := cacheOf(s.Body)
		h := c.heading.Load()
		if h == nil || h.vocabulary != v || h.by != by || !h.outer.equal(outer) {
			h = &cachedHeading{v, outer, r.readHeading(s.Body, outer, by), by}
			c.heading.Store(h)
		}
		frames[i] = h.inner
		if known := c.content.Load(); known != nil && known.vocabulary == v && known.frame.equal(h.inner) {
			a.sections[i] = known.section
		} else {
			unread, size = append(unread, i), size+len(s.Text)
		}
	}
	v.release(r)
	shares := min(len(unread), 1+size/shareSize)
	source.Parallel(shares, func(share int) {
		r := v.reader()
		for _, i := range unread[len(unread)*share/shares : len(unread)*(share+1)/shares] {
			body := doc.Sections[i].Body
			a.sections[i] = r.readSection(body, frames[i])
			cacheOf(body).content.Store(&cachedContent{v, a.sections[i]})
		}
		v.release(r)
	})
	return a
}

// readGlobs returns the frame of a document for some files: the languages and
// tiers that its patterns name, as "web/**/*.ts" does.
func (r *reader) readGlobs(globs []string) *frame {
	if len(globs) == 0 {
		return &outermost
	}
	f := new(frame)
	for name := range strings.FieldsFuncSeq(strings.Join(globs, " "), func(c rune) bool { return !isLetter(c) }) {
		if w := r.word(0, name); w.dimension != 0 && len(f.terms) < maxFrameTerms {
			f.terms = append(f.terms, term{id: w.id, zone: theme, dimension: w.dimension})
		}
	}
	return f
}

func (r *reader) readHeading(body *markdown.Body, outer *frame, by opener) *frame {
	if len(body.Blocks) == 0 || body.Blocks[0].Kind != markdown.Heading {
		return outer
	}
	r.text, r.usual = body.Text, outer.language
	// A heading is too short to tell its language, so the start of the text under it has a say.
	if len(body.Blocks) > 1 && len(body.Blocks[1].Inlines) > 0 {
		sample := body.Blocks[1].Inlines[0]
		sample.Span.End = min(sample.Span.End, sample.Span.Start+40)
		r.lex([]markdown.Inline{sample})
		r.usual = r.latin
	}
	tokens := r.lex(body.Blocks[0].Inlines)
	tokens = frontPostpositions(r.sentence[:0], tokens[:min(len(tokens), maxSentence)])
	r.sentence = tokens
	settle(tokens)
	inner := outer.enter(tokens, by)
	inner.language = r.latin
	return inner
}

// Departs tells whether the document says that some rules override others, and
// whether it says that it speaks for its own folder.
func (a *Analysis) Departs() (overrides, local bool) {
	var says trait
	for _, s := range a.sections {
		says |= s.says
	}
	return says&overriding != 0, says&speaksLocally != 0
}

// Sentences returns how many sentences of the document could be found repeated.
func (a *Analysis) Sentences() (n int) {
	for _, s := range a.sections {
		for _, f := range s.filters {
			if f.class == stating {
				n++
			}
		}
	}
	return n
}

// Vague returns the orders that give no way to tell whether they were followed.
func (a *Analysis) Vague(yield func(Vague) bool) {
	for i, s := range a.sections {
		for _, found := range s.vague {
			if found.Span = found.Span.Shift(a.Document.Sections[i].Start); !yield(found) {
				return
			}
		}
	}
}
