package source

import (
	"sync"
	"sync/atomic"
)

// Memo holds values derived from the immutable thing it is part of: a file, a
// section, a snapshot. The zero value is ready, and safe for concurrent use.
type Memo struct {
	first atomic.Pointer[slot]
}

// slot is one derived value. Slots form a list that only grows at its head.
type slot struct {
	key     any
	next    *slot
	earlier atomic.Pointer[any] // the value for an earlier version, until done
	mu      sync.Mutex          // held while value is computed
	done    atomic.Bool
	value   any
}

// Key names one kind of derived value. Declare it as a package variable.
type Key[T any] struct {
	_ byte // keys are told apart by address, so they may not be empty
}

// Get returns the value that m holds for k, computing it on first use.
func (k *Key[T]) Get(m *Memo, compute func() T) T {
	return k.Update(m, func(T) T { return compute() })
}

// Update is Get for values that can be built from their predecessor. In a
// file's memo, compute receives the value last computed for an earlier version
// of that file, or the zero value. It must not change it.
func (k *Key[T]) Update(m *Memo, compute func(previous T) T) T {
	s := m.slot(k)
	if !s.done.Load() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if !s.done.Load() {
			var previous T
			if earlier := s.earlier.Load(); earlier != nil {
				previous, _ = (*earlier).(T)
			}
			s.value = compute(previous)
			s.done.Store(true)
			s.earlier.Store(nil)
		}
	}
	value, _ := s.value.(T)
	return value
}

func (m *Memo) slot(key any) *slot {
	for {
		first := m.first.Load()
		for s := first; s != nil; s = s.next {
			if s.key == key {
				return s
			}
		}
		if s := (&slot{key: key, next: first}); m.first.CompareAndSwap(first, s) {
			return s
		}
	}
}

// inherit offers the values of an earlier version to Update. It must be called
// before m is shared.
func (m *Memo) inherit(earlier *Memo) {
	for s := earlier.first.Load(); s != nil; s = s.next {
		latest := s.earlier.Load()
		if s.done.Load() {
			value := s.value // a copy, so that the old list can be freed
			latest = &value
		}
		m.slot(s.key).earlier.Store(latest)
	}
}
