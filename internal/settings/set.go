package settings

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"qwenmd-ls/internal/source"
)

// Set plans giving a dotted key a value in the settings file at path, which it
// creates if need be. Comments and layout stay. A broken file is refused.
func Set(s *source.Snapshot, path, key string, value any) (source.Op, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return source.Op{}, fmt.Errorf("%s: %w", key, err)
	}
	f, err := s.Read(path)
	missing := errors.Is(err, fs.ErrNotExist)
	if err != nil && !missing {
		return source.Op{}, err
	}
	if missing || strings.TrimSpace(strings.TrimPrefix(f.Text, source.BOM)) == "" {
		text := "{\n  " + nested(strings.Split(key, "."), string(encoded), "\n  ", "  ") + "\n}\n"
		if missing {
			return source.Create(path, text), nil
		}
		return source.Rewrite(f, text), nil
	}
	edits, err := setEdits(f, key, string(encoded))
	if err != nil {
		return source.Op{}, fmt.Errorf("%w; nothing was written, so correct that first", placed(f, err))
	}
	return source.Modify(f, edits...), nil
}

func setEdits(f *source.File, key, encoded string) ([]source.Edit, error) {
	doc := Parse(f)
	if err := doc.Fault(); err != nil {
		return nil, err
	}
	v, names := doc.Root, strings.Split(key, ".")
	for i, name := range names {
		if v.Type != Object {
			return nil, &Problem{Span: v.Span, Message: fmt.Sprintf("%q must be an object", strings.Join(names[:i], "."))}
		}
		if v.Member(name) == nil {
			return addMember(f, v, names[i:], encoded), nil
		}
		v = v.Member(name).Value
	}
	return []source.Edit{{Span: v.Span, Text: encoded}}, nil
}

// addMember appends to an object, in the layout of the members that it has.
func addMember(f *source.File, object *Value, names []string, encoded string) []source.Edit {
	var edits []source.Edit
	// The new member goes after any comments, which belong to what is above them.
	end := len(strings.TrimRight(f.Text[:object.Span.End-1], " \t\r\n"))
	gap := source.Span{Start: end, End: object.Span.End - 1}
	step := "  "
	if members := Parse(f).Root.Members; len(members) > 0 {
		step = cmp.Or(indentAt(f, members[0].NameSpan.Start), step)
	}
	outer := f.LineEnd() + indentAt(f, object.Span.Start)
	inner, closing := outer+step, outer
	if len(object.Members) > 0 {
		last := object.Members[len(object.Members)-1]
		edits = append(edits, source.Edit{Span: source.Span{Start: last.Value.Span.End, End: last.Value.Span.End}, Text: ","})
		inner, closing = f.LineEnd()+indentAt(f, last.NameSpan.Start), gap.In(f.Text)
		if !strings.Contains(object.Span.In(f.Text), "\n") {
			inner, step = " ", ""
		}
	}
	return append(edits, source.Edit{Span: gap, Text: inner + nested(names, encoded, inner, step) + closing})
}

func indentAt(f *source.File, offset int) string {
	line := f.LineSpan(offset).In(f.Text)
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// nested writes a member and the objects around it. Each of its lines starts
// with newLine, and one more step for each level.
func nested(names []string, encoded, newLine, step string) string {
	for depth, name := range slices.Backward(names) {
		if depth < len(names)-1 {
			start := newLine + strings.Repeat(step, depth)
			encoded = "{" + start + step + encoded + start + "}"
		}
		quoted, _ := json.Marshal(name) // a string always encodes
		encoded = string(quoted) + ": " + encoded
	}
	return encoded
}

// Move plans taking a member out of an object of f and giving its value to a
// dotted key, which may not be set already.
func Move(f *source.File, object *Value, m *Member, key string) (source.Op, error) {
	if Parse(f).Root.Get(key) != nil {
		return source.Op{}, fmt.Errorf("%s: %s is set already", f.Path, key)
	}
	text, err := source.ApplyEdits(f.Text, removeMember(f, object, m))
	if err != nil {
		return source.Op{}, err
	}
	edits, err := setEdits(source.NewFile(f.Path, text), key, m.Value.Span.In(f.Text))
	if err != nil {
		return source.Op{}, placed(f, err)
	}
	text, err = source.ApplyEdits(text, edits)
	return source.Rewrite(f, text), err
}

// removeMember deletes a member and one comma beside it, and keeps comments.
func removeMember(f *source.File, object *Value, m *Member) []source.Edit {
	data, _ := blankExtras(f.Text)
	span := source.Span{Start: m.NameSpan.Start, End: m.Value.Span.End}
	var edits []source.Edit
	comma := span.End + slices.IndexFunc(data[span.End:], func(c byte) bool { return c > ' ' })
	if data[comma] != ',' {
		comma = len(strings.TrimRight(string(data[:span.Start]), " \t\r\n")) - 1
	}
	if comma == span.End {
		span.End++
	} else if len(object.Members) > 1 {
		edits = append(edits, source.Edit{Span: source.Span{Start: comma, End: comma + 1}})
	}
	if lines := f.WholeLines(span); strings.TrimSpace(lines.In(f.Text)) == span.In(f.Text) {
		span = lines
	}
	return append(edits, source.Edit{Span: span})
}
