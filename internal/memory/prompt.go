package memory

import (
	"strings"

	"qwenmd-ls/internal/js"
	"qwenmd-ls/internal/source"
)

// The size of the fixed text in the memory prompt of Qwen Code 0.24.4. It uses
// a short form while every index is empty.
const (
	shortPromptUnits = 4312
	shortTeamUnits   = 652
	fullPromptUnits  = 14019
	fullTeamUnits    = 1354
	emptyIndexUnits  = 85  // stands in for an empty index
	cutIndexUnits    = 155 // about: the notice after a cut index holds its size
)

// PromptUnits returns what the memory prompt adds to Qwen's size estimate,
// without the blank line before it.
func (st *Store) PromptUnits() int {
	if !st.Enabled(Project) {
		return 0
	}
	units, short, full := 0, shortPromptUnits, fullPromptUnits
	empty := true
	for _, t := range Tiers {
		index := 0
		switch {
		case t != Team:
			index = st.savedIndexUnits(t)
		case st.Enabled(Team): // rebuilt at every start
			short, full = short+shortTeamUnits, full+fullTeamUnits
			index = loadedUnits(st.Index(Team))
		default:
			continue
		}
		if empty = empty && index == 0; index == 0 {
			index = emptyIndexUnits
		}
		units += index + 2*source.Units(st.dirs[t])
	}
	if empty {
		return units + short
	}
	return units + full
}

var loadedUnitsKey source.Key[int]

func (st *Store) savedIndexUnits(t Tier) int {
	f, err := st.snap.Read(st.IndexPath(t))
	if err != nil {
		return 0
	}
	return loadedUnitsKey.Get(&f.Memo, func() int { return loadedUnits(f.Text) })
}

func loadedUnits(index string) int {
	index = js.Trim(index)
	loaded := Loaded(index)
	if loaded != index {
		return source.Units(loaded) + cutIndexUnits
	}
	return source.Units(index)
}

// Loaded returns the start of a trimmed index that fits in Qwen's prompt.
func Loaded(index string) string {
	if lines := strings.SplitN(index, "\n", MaxIndexLines+1); len(lines) > MaxIndexLines {
		index = index[:len(index)-len(lines[MaxIndexLines])-1]
	}
	if source.Units(index) > MaxIndexUnits {
		return fitting(index)
	}
	return index
}
