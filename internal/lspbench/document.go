package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"qwenmd-ls/internal/workload"
)

var errNotOffered = errors.New("not offered")

// document is a session's view of the one open file.
type document struct {
	pull        bool // diagnostics are requested rather than awaited
	incremental bool
	offered     map[string]json.RawMessage // server capabilities
	version     int
	text        atomic.Pointer[string]
	diagnostics []json.RawMessage // the latest set
	late        int               // publishes that followed the one that was timed
}

// initialize performs the handshake and returns the time from spawn to result.
func (s *session) initialize(pull bool, limit time.Duration) (time.Duration, error) {
	root := fileURI(s.w.root)
	m, _, err := s.call(limit, "initialize", obj{
		"processId": os.Getpid(), "rootUri": root, "capabilities": clientCapabilities(pull),
		"workspaceFolders":      []obj{{"uri": root, "name": "project"}},
		"initializationOptions": obj{},
	})
	if err != nil {
		return 0, err
	}
	var res struct{ Capabilities map[string]json.RawMessage }
	if err := json.Unmarshal(m.Result, &res); err != nil {
		return 0, err
	}
	s.pull, s.offered = pull, res.Capabilities
	var kind struct{ Change int } // textDocumentSync is a number or an object
	if json.Unmarshal(s.offered["textDocumentSync"], &kind.Change) != nil {
		_ = json.Unmarshal(s.offered["textDocumentSync"], &kind)
	}
	s.incremental = kind.Change == 2
	if pull && !s.offers("diagnosticProvider") {
		return 0, errNotOffered
	}
	s.send(notification("initialized", obj{}),
		notification("workspace/didChangeConfiguration", obj{"settings": settings}))
	return m.at.Sub(s.spawned), nil
}

func (s *session) offers(capability string) bool {
	v := string(s.offered[capability])
	return v != "" && v != "false" && v != "null"
}

// open returns the time from spawn to the file's first diagnostics. With
// unsure set, silence from a server that offers pull means it does not push.
func (s *session) open(unsure bool) (time.Duration, error) {
	s.version = 1
	s.text.Store(&s.w.text)
	limit := s.c.timeout
	if unsure = unsure && !s.pull && s.offers("diagnosticProvider"); unsure {
		limit = s.c.pushWait
	}
	_, end, err := s.diagnose(limit, notification("textDocument/didOpen", obj{"textDocument": obj{
		"uri": s.w.uri, "languageId": "markdown", "version": s.version, "text": s.w.text}}))
	if unsure && errors.Is(err, errTimeout) {
		err = errNotOffered
	}
	return end.Sub(s.spawned), err
}

// edit renames the missing file on the probe line to a name never used before
// and returns the time until the diagnostics mention that name.
func (s *session) edit() (time.Duration, error) {
	old := workload.ProbeLine(s.version)
	s.version++
	line := workload.ProbeLine(s.version)
	text := strings.Replace(*s.text.Load(), old, line, 1)
	s.text.Store(&text)
	change := obj{"text": text}
	if s.incremental {
		change = obj{"text": line, "range": s.w.probeRange()}
	}
	began, end, err := s.diagnose(s.c.timeout, notification("textDocument/didChange", obj{
		"textDocument": obj{"uri": s.w.uri, "version": s.version}, "contentChanges": []obj{change}}))
	return end.Sub(began), err
}

// diagnose sends a sync notification and waits for diagnostics that name the
// current probe, which no stale or cached set can do.
func (s *session) diagnose(limit time.Duration, sync []byte) (began, end time.Time, err error) {
	token := []byte(workload.ProbeName(s.version))
	var set struct {
		URI                string
		Diagnostics, Items []json.RawMessage
	}
	if !s.pull {
		previous := []byte(workload.ProbeName(s.version - 1))
		began = s.send(sync)
		m, err := s.await(limit, func(m *message) bool {
			if bytes.Contains(m.Params, previous) {
				s.late++
			}
			return bytes.Contains(m.Params, token) && json.Unmarshal(m.Params, &set) == nil &&
				uriPath(set.URI) == uriPath(s.w.uri)
		})
		if err != nil {
			return began, end, fmt.Errorf("waiting for diagnostics naming %s: %w", token, err)
		}
		s.diagnostics = set.Diagnostics
		return began, m.at, nil
	}
	params := obj{"textDocument": obj{"uri": s.w.uri}}
	m, began, err := s.call(limit, "textDocument/diagnostic", params, sync)
	// A stale or refused answer is asked for again while the clock runs.
	for (err == nil && !bytes.Contains(m.Result, token)) || errors.As(err, new(*rpcError)) {
		if time.Since(began) > limit {
			return began, end, fmt.Errorf("pulling diagnostics naming %s: %w", token, errTimeout)
		}
		time.Sleep(time.Millisecond)
		m, _, err = s.call(limit, "textDocument/diagnostic", params)
	}
	if err != nil {
		return began, end, err
	}
	err = json.Unmarshal(m.Result, &set)
	s.diagnostics = set.Items
	return began, m.at, err
}
