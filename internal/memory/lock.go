package memory

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// lockPatience is how long a writer waits for the one before it.
const lockPatience = 30 * time.Second

// Lock keeps this user's other qwenmd-ls processes and goroutines from writing
// memory until unlock is called or the process ends. It is not reentrant. Plan
// a change on a fresh snapshot taken after it.
func (st *Store) Lock() (unlock func(), err error) {
	if q := st.settings; q.Home == "" && q.Getenv("QWEN_HOME") == "" {
		return nil, errors.New("cannot find Qwen's folder, as the environment names no home folder; set HOME or QWEN_HOME")
	}
	dir := st.stateDir()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot lock the memory: %w", err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	lock := flock.New(filepath.Join(dir, "lock"))
	if _, err = lock.TryLockContext(ctx, 3*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("another qwenmd-ls has held %s for %v; try again when it is done", lock.Path(), lockPatience)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot lock the memory: %w", err)
	}
	return func() { _ = lock.Unlock() }, nil
}
