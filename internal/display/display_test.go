package display

import "testing"

func TestDisplay(t *testing.T) {
	for got, want := range map[string]string{
		Printable("a\x1b[2J\tb\n\u202e\xff\u009b规"): "a�[2J b����规",
		Thousands(1234567):                          "1,234,567",
		Thousands(-123):                             "-123",
		Count(1, "fix"):                             "1 fix",
		Count(2, "fix"):                             "2 fixes",
		Count(1000, "memory"):                       "1,000 memories",
		Thousands(Width("e\u0301规😀")):               "5",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
