package resolve

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// IsUTF16 reports whether text starts with a byte-order mark of UTF-16. Qwen
// reads such a file as UTF-8 all the same.
func IsUTF16(text string) bool {
	return strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff")
}

// DecodeUTF16 converts a text for which [IsUTF16] holds, and reports whether nothing was lost.
func DecodeUTF16(text string) (decoded string, exact bool) {
	decoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().String(text)
	return decoded, err == nil && !strings.ContainsAny(decoded, "\x00\uFFFD")
}
