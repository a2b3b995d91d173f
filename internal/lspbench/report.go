package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"text/tabwriter"
	"time"
)

type series struct {
	samples []time.Duration
	total   time.Duration
	empty   int
}

func (s *series) add(d time.Duration) {
	s.samples = append(s.samples, d)
	s.total += d
}

// quantile is the nearest-rank quantile in milliseconds. Below 100 samples the
// p99 is simply the slowest one.
func (s *series) quantile(q float64) float64 {
	sorted := slices.Sorted(slices.Values(s.samples))
	rank := int(math.Ceil(q * float64(len(sorted))))
	return float64(sorted[rank-1].Microseconds()) / 1000
}

type metric struct {
	MedianMs float64 `json:"medianMs"`
	P99Ms    float64 `json:"p99Ms"`
	N        int     `json:"n"`
	Empty    int     `json:"empty,omitempty"`
}

type result struct {
	Workload      string            `json:"workload"`
	Name          string            `json:"name"`
	Mode          string            `json:"mode"`
	Sync          string            `json:"sync,omitempty"`
	Diagnostics   int               `json:"diagnostics,omitempty"`
	LatePublishes int               `json:"latePublishes,omitempty"`
	HungStarts    int               `json:"hungStarts,omitempty"`
	PeakRSSMB     float64           `json:"peakRssMB,omitempty"`
	ExitCode      int               `json:"exitCode,omitempty"`
	Metrics       map[string]metric `json:"metrics"`
	Errors        []string          `json:"errors,omitempty"`
}

type report struct {
	Seed    uint64   `json:"seed"`
	CPUs    int      `json:"cpus"`
	Results []result `json:"results"`
}

// summarize merges a contender's lanes. Every plain metric is the better of its
// modes; editPush and editPull keep the two apart.
func summarize(w *project, best *lane, lanes []*lane) result {
	r := result{Workload: w.name, Name: best.name, Mode: best.mode, ExitCode: best.exit,
		PeakRSSMB: math.Round(best.rssMB*10) / 10, Metrics: map[string]metric{}}
	if s := best.live; s != nil {
		r.Sync, r.Diagnostics, r.LatePublishes = "full", len(s.diagnostics), s.late
		if s.incremental {
			r.Sync = "incremental"
		}
	}
	for _, l := range lanes {
		if l.name != best.name || (l.mode == "cli") != (best.mode == "cli") {
			continue
		}
		r.HungStarts += l.hung
		if l.err != nil && !errors.Is(l.err, errNotOffered) {
			r.Errors = append(r.Errors, l.mode+": "+l.err.Error())
		}
		for name, s := range l.series {
			m := metric{s.quantile(0.5), s.quantile(0.99), len(s.samples), s.empty}
			if old, ok := r.Metrics[name]; !ok || m.MedianMs < old.MedianMs {
				r.Metrics[name] = m
			}
			if name == "edit" {
				r.Metrics[map[string]string{"push": "editPush", "pull": "editPull"}[l.mode]] = m
			}
		}
	}
	return r
}

func (rep report) print(out io.Writer) {
	order := append([]string{"run", "initialize", "firstDiagnostics", "editPush", "editPull"}, methods...)
	for _, r := range rep.Results {
		if r.Mode == "cli" {
			fmt.Fprintf(out, "%s / %s: exit code %d\n", r.Workload, r.Name, r.ExitCode)
		} else {
			fmt.Fprintf(out, "%s / %s: best mode %s, %s sync, %d diagnostics, %d late publishes, %d hung starts, peak %.1f MiB\n",
				r.Workload, r.Name, r.Mode, r.Sync, r.Diagnostics, r.LatePublishes, r.HungStarts, r.PeakRSSMB)
		}
		t := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		for _, name := range order {
			if m, ok := r.Metrics[name]; ok {
				fmt.Fprintf(t, "  %s\t%.2f ms\tp99 %.2f\tn %d", name, m.MedianMs, m.P99Ms, m.N)
				if m.Empty > 0 {
					fmt.Fprintf(t, " (%d empty)", m.Empty)
				}
				fmt.Fprintln(t)
			}
		}
		t.Flush()
		for _, e := range r.Errors {
			fmt.Fprintln(out, "  FAILED", e)
		}
	}
}
