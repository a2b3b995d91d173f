package source

// Overlays reports whether a buffer stands for, or hides, a file in dir. If
// none does, what is derived from that folder may be [Cached].
func (s *Snapshot) Overlays(dir string) bool {
	for path := range s.buffers {
		if Within(dir, path) {
			return true
		}
		if resolved, err := s.RealPath(path); err == nil && Within(s.RealDir(dir), resolved) {
			return true
		}
	}
	return false
}
