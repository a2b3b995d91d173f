package memory

import (
	"errors"
	"io/fs"

	"qwenmd-ls/internal/source"
)

// IndexOp plans the rebuild of a tier's MEMORY.md.
func (st *Store) IndexOp(t Tier) (op source.Op, changed bool, err error) {
	if err := st.Err(t); err != nil {
		return op, false, err
	}
	f, err := st.snap.Read(st.IndexPath(t))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		op = source.Create(st.IndexPath(t), st.Index(t))
	case err != nil:
		return op, false, err
	default:
		op = source.Rewrite(f, st.Index(t))
	}
	op.Private, op.ReplaceLink = t != Team, true
	return op, op.Before() != st.Index(t), nil
}

// IndexChange plans the rebuild of a tier's MEMORY.md. It is empty if the index is current.
func (st *Store) IndexChange(t Tier) (source.Change, error) {
	op, changed, err := st.IndexOp(t)
	if !changed {
		return nil, err
	}
	return source.Change{op}, nil
}
