package poses

import (
	"errors"
	"io"

	"github.com/bearing/bearing/space/space64"
)

// ReadOptions say how to read a file. The zero value finds the format from the content.
type ReadOptions struct {
	Format Format

	// Euler is the meaning of a CSV's Euler angles, where its header does not fix
	// it. Without it, such a file is refused with ErrEuler.
	Euler *space64.Euler

	// Progress, if not nil, is told now and then how much of a file has been read.
	Progress func(done, total int)
}

// ErrEuler is the error of a table of Euler angles whose order and unit are not known.
var ErrEuler = errors.New("the file holds Euler angles, whose order and unit it does not say")

// Open reads the file, or the COLMAP folder, at path.
func Open(path string, o ReadOptions) (*Set, error) { return openCOLMAP(path, o) }

// Read reads one file of poses from r.
func Read(r io.Reader, o ReadOptions) (*Set, error) { return readNeRF(r) }
