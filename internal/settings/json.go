package settings

import (
	"encoding/json"
	"strings"

	"github.com/tailscale/hujson"

	"qwenmd-ls/internal/source"
)

func standard(text string) ([]byte, error) {
	return hujson.Standardize([]byte(strings.TrimPrefix(text, source.BOM) + "\n"))
}

func decode(text string) (values map[string]any, err error) {
	data, err := standard(text)
	if err == nil {
		err = json.Unmarshal(data, &values)
	}
	return values, err
}
