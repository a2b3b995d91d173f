package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"time"
)

var errTimeout = errors.New("no answer in time")

// session is one running server process.
type session struct {
	c       *config
	w       *project
	cmd     *exec.Cmd
	ctx     context.Context
	kill    context.CancelCauseFunc
	spawned time.Time
	inbox   chan *message // responses and published diagnostics
	lastID  int

	writeMu sync.Mutex
	stdin   io.Writer

	document
}

func spawn(c *config, w *project, argv []string) (*session, error) {
	s := &session{c: c, w: w, inbox: make(chan *message, 4096)}
	s.ctx, s.kill = context.WithCancelCause(context.Background())
	s.cmd = newProcess(s.ctx, c, w, argv)
	var err error
	if s.stdin, err = s.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	stdout, err := s.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	s.spawned = time.Now()
	if err := s.cmd.Start(); err != nil {
		return nil, err
	}
	go s.read(bufio.NewReaderSize(stdout, 1<<16))
	go capMemory(s.ctx, c, s.cmd.Process.Pid, s.kill)
	return s, nil
}

func (s *session) close() {
	s.kill(context.Canceled)
	_ = s.cmd.Wait() // killed on purpose
}

func (s *session) read(r *bufio.Reader) {
	for {
		m, err := readMessage(r)
		if err != nil {
			s.kill(fmt.Errorf("reading from server: %w", err))
			return
		}
		if s.c.verbose {
			fmt.Fprintf(os.Stderr, "<- %s %s %.300s%.300s\n", m.ID, m.Method, m.Params, m.Result)
		}
		switch {
		case m.Method != "" && m.ID != nil:
			go s.answer(m)
		case m.Method == "" || m.Method == "textDocument/publishDiagnostics":
			select {
			case s.inbox <- m:
			case <-s.ctx.Done():
				return
			}
		}
	}
}

// send writes frames and returns the time at which it began. A server that
// stops reading is killed, which unblocks the write.
func (s *session) send(frames ...[]byte) time.Time {
	stuck := time.AfterFunc(s.c.timeout, func() { s.kill(errTimeout) })
	defer stuck.Stop()
	s.writeMu.Lock()
	defer s.writeMu.Unlock()
	began := time.Now()
	for _, f := range frames {
		if _, err := s.stdin.Write(f); err != nil {
			s.kill(err)
		}
	}
	return began
}

// await returns the first incoming message that match accepts.
func (s *session) await(limit time.Duration, match func(*message) bool) (*message, error) {
	deadline := time.After(limit)
	for {
		select {
		case m := <-s.inbox:
			if match(m) {
				return m, nil
			}
		case <-deadline:
			return nil, errTimeout
		case <-s.ctx.Done():
			return nil, context.Cause(s.ctx)
		}
	}
}

// call sends the frames in before, then a request. It returns the response and
// the time at which sending began.
func (s *session) call(limit time.Duration, method string, params any, before ...[]byte) (*message, time.Time, error) {
	s.lastID++
	id := strconv.Itoa(s.lastID)
	began := s.send(append(before, frame(obj{"id": s.lastID, "method": method, "params": params}))...)
	m, err := s.await(limit, func(m *message) bool { return string(m.ID) == id })
	if err == nil && m.Error != nil {
		err = m.Error
	}
	return m, began, err
}
