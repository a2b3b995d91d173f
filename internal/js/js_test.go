package js

import "testing"

func TestStrings(t *testing.T) {
	for _, c := range [][2]string{
		{Trim("\uFEFF\u3000a\u0085\n"), "a\u0085"},
		{TrimEnd(" a\u00A0"), " a"},
		{Collapse(" a \t\uFEFFb "), "a b"},
		{Head("a😀b", 2), "a\uFFFD"},
		{Head("a😀b", 3), "a😀"},
		{Head("é", 3), "é"},
		{Decode("a\xE4\xB8b"), "a\uFFFDb"},
		{Decode("\xF0\x9F\x98"), "\uFFFD"},
		{Decode("\xFF\xC0\x80"), "\uFFFD\uFFFD\uFFFD"},
		{Decode("\xED\xA0\x80"), "\uFFFD\uFFFD\uFFFD"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestCompare(t *testing.T) {
	ordered := []string{"", "B", "a", "ab", "中", "😀", "\uFF21"}
	for i := 1; i < len(ordered); i++ {
		if Compare(ordered[i-1], ordered[i]) >= 0 {
			t.Errorf("%q should come before %q", ordered[i-1], ordered[i])
		}
	}
}
