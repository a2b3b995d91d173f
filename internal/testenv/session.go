package testenv

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

// Session returns a function that runs the real Qwen Code, installed at
// $QWEN_PACKAGE, in dir with home as its home folder. Its model is a loopback
// mock that answers "ok". The function returns the requests that the model got.
func Session(t testing.TB, home string) func(dir string, args ...string) []string {
	t.Helper()
	if os.Getenv("QWEN_PACKAGE") == "" {
		Missing(t, "Qwen Code ($QWEN_PACKAGE)")
	}
	var mu sync.Mutex
	var requests []string
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		mu.Lock()
		requests = append(requests, string(body))
		mu.Unlock()
		const answer = `{"id":"1","choices":[{"index":0,%q:{"role":"assistant","content":"ok"},"finish_reason":"stop"}]}`
		var request struct{ Stream bool }
		if json.Unmarshal(body, &request) == nil && request.Stream {
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprintf(w, "data: "+answer+"\n\ndata: [DONE]\n\n", "delta")
			return
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, answer, "message")
	}))
	t.Cleanup(model.Close)
	vars := Vars(home)
	Write(t, vars["QWEN_CODE_SYSTEM_SETTINGS_PATH"],
		`{"privacy": {"usageStatisticsEnabled": false}, "telemetry": {"enabled": false}, "general": {"enableAutoUpdate": false}}`)
	env := []string{"OPENAI_BASE_URL=" + model.URL + "/v1", "OPENAI_API_KEY=none", "OPENAI_MODEL=mock"}
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"} {
		vars[name] = ""
	}
	for name, value := range vars {
		env = append(env, name+"="+value)
	}
	node, entry := Tool(t, "node"), filepath.Join(os.Getenv("QWEN_PACKAGE"), "cli-entry.js")
	return func(dir string, args ...string) []string {
		t.Helper()
		Run(t, dir, env, node, append([]string{entry, "--auth-type", "openai"}, args...)...)
		mu.Lock()
		defer mu.Unlock()
		got := requests
		requests = nil
		return got
	}
}
