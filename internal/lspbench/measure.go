package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

const warmups = 3 // unrecorded edits and requests before each series

// lane is one contender in one mode. A server gets a process per mode, because
// many stop pushing once the client says that it can pull.
type lane struct {
	command
	mode   string // push, pull or cli
	series map[string]*series
	live   *session
	onLink bool // the current method answers on links, not on @imports
	rssMB  float64
	exit   int
	err    error

	lastStart time.Duration // spawn to initialize result
	hung      int           // starts that never answered
}

func newLane(cmd command, mode string) *lane {
	return &lane{command: cmd, mode: mode, series: map[string]*series{}}
}

func (l *lane) record(metric string, d time.Duration) *series {
	if l.series[metric] == nil {
		l.series[metric] = new(series)
	}
	l.series[metric].add(d)
	return l.series[metric]
}

// interleave takes n samples from every lane, in a fresh order each round.
// A lane drops out when it fails, or has three samples and is over budget.
func interleave(c *config, lanes []*lane, metric string, n int, gap time.Duration, sample func(*lane, int) error) {
	order := rand.New(rand.NewPCG(c.seed, 0))
	for i := range n {
		for _, k := range order.Perm(len(lanes)) {
			l := lanes[k]
			if s := l.series[metric]; l.err != nil || s != nil && len(s.samples) >= 3 && s.total > c.budget {
				continue
			}
			time.Sleep(gap)
			if err := sample(l, i); err != nil {
				l.err = fmt.Errorf("%s: %w", metric, err)
			}
		}
	}
}

func measureServers(c *config, w *project) []result {
	var lanes []*lane
	for _, cmd := range c.servers {
		lanes = append(lanes, newLane(cmd, "push"), newLane(cmd, "pull"))
	}
	// The first start warms the file cache and finds out which modes exist.
	interleave(c, lanes, "firstDiagnostics", c.starts+1, c.gap, func(l *lane, i int) error {
		s, err := l.start(c, w, i == 0, i > 0)
		if err == nil {
			s.close()
		}
		return err
	})
	interleave(c, lanes, "open", 1, c.gap, func(l *lane, _ int) (err error) {
		l.live, err = l.start(c, w, false, false)
		return err
	})
	interleave(c, lanes, "edit", warmups+c.edits, c.gap, func(l *lane, i int) error {
		d, err := l.live.edit()
		if err == nil && i >= warmups {
			l.record("edit", d)
		}
		return err
	})
	time.Sleep(time.Second) // let work deferred by the edits finish
	best := bestLanes(lanes)
	for _, method := range methods {
		interleave(c, best, method, warmups+c.requests, c.gap/10, func(l *lane, i int) error {
			return l.request(method, i)
		})
	}
	for _, l := range lanes {
		if l.live != nil {
			l.rssMB = peakRSS(l.live.cmd.Process.Pid)
			l.live.close()
		}
	}
	var results []result
	for _, l := range best {
		results = append(results, summarize(w, l, lanes))
	}
	return results
}

// handshake spawns the server and initializes it. A start that never answers
// is counted and tried again, up to eight times running; once the server's pace
// is known, twenty times its last start (at least a second) counts as never.
func (l *lane) handshake(c *config, w *project) (*session, error) {
	for try := 1; ; try++ {
		limit := c.timeout
		if l.lastStart > 0 {
			limit = min(limit, max(time.Second, 20*l.lastStart))
		}
		s, err := spawn(c, w, l.argv)
		if err != nil {
			return nil, err
		}
		took, err := s.initialize(l.mode == "pull", limit)
		if err == nil {
			l.lastStart = took
			return s, nil
		}
		s.close()
		if !errors.Is(err, errTimeout) || try == 8 {
			return nil, err
		}
		l.hung++
	}
}

// start brings up a server, opens the file and waits for its diagnostics.
func (l *lane) start(c *config, w *project, first, record bool) (*session, error) {
	s, err := l.handshake(c, w)
	if err != nil {
		return nil, err
	}
	diagnosed, err := s.open(first)
	if err != nil {
		s.close()
		return nil, err
	}
	if record {
		l.record("initialize", l.lastStart)
		l.record("firstDiagnostics", diagnosed)
	}
	return s, nil
}

// request takes one sample. The first warm-up aims at an @import, and an empty
// answer moves the whole series to links.
func (l *lane) request(method string, i int) error {
	d, empty, err := l.live.request(method, i, i > 0 && l.onLink)
	var refusal *rpcError
	switch {
	case errors.As(err, &refusal) && refusal.Code == methodNotFound:
	case err != nil:
		return err
	case i == 0:
		l.onLink = empty
	case i >= warmups:
		if s := l.record(method, d); empty {
			s.empty++
		}
	}
	return nil
}

// bestLanes picks from each push and pull pair the one with the faster edits.
func bestLanes(lanes []*lane) []*lane {
	var best []*lane
	for i := 0; i < len(lanes); i += 2 {
		pick, pull := lanes[i], lanes[i+1]
		a, b := pick.series["edit"], pull.series["edit"]
		switch {
		case errors.Is(pull.err, errNotOffered):
		case pick.err != nil, pull.err == nil && a != nil && b != nil && b.quantile(0.5) < a.quantile(0.5):
			pick = pull
		}
		best = append(best, pick)
	}
	return best
}
