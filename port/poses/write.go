package poses

import (
	"errors"
	"io"
)

// WriteOptions say how to write a set.
type WriteOptions struct {
	// Binary writes a COLMAP model as .bin files, not as text. Other formats ignore it.
	Binary bool

	// Progress, if not nil, is told now and then how many poses have been written.
	Progress func(done, total int)
}

// Write writes s to w in s.Format, and returns notes on the placeholders that it made up.
func Write(w io.Writer, s *Set, o WriteOptions) (notes []string, err error) {
	return nil, errors.ErrUnsupported
}

// Save writes s to a file, or for COLMAP into a folder, whole or not at all.
func Save(path string, s *Set, o WriteOptions) (notes []string, err error) {
	return nil, errors.ErrUnsupported
}
