package settings

import "fmt"

// Limits on one glob. Matching takes time in proportion to the number of
// patterns that its braces stand for.
const (
	MaxGlobLength       = 1024
	MaxGlobAlternatives = 256
)

// ErrGlobTooComplex is the error for a glob past those limits.
var ErrGlobTooComplex = fmt.Errorf("past the limit of %d characters and %d brace alternatives for a glob",
	MaxGlobLength, MaxGlobAlternatives)

// GlobTooComplex reports whether a glob is past the limits.
func GlobTooComplex(glob string) bool {
	if len(glob) > MaxGlobLength {
		return true
	}
	type group struct{ finished, current int } // counts of alternatives
	open := []group{{0, 1}}
	for i := 0; i < len(glob); i++ {
		top := &open[len(open)-1]
		switch c := glob[i]; {
		case c == '\\':
			i++
		case c == '{':
			open = append(open, group{0, 1})
		case c == ',' && len(open) > 1:
			*top = group{top.finished + top.current, 1}
		case c == '}' && len(open) > 1:
			open = open[:len(open)-1]
			if open[len(open)-1].current *= top.finished + top.current; open[len(open)-1].current > MaxGlobAlternatives {
				return true
			}
		}
	}
	return false
}
