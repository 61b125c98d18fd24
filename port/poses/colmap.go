package poses

import (
	"errors"
	"io"

	"github.com/bearing/bearing/internal/whole"
)

// openCOLMAP reads the model in a folder, or the one that an images file belongs to.
// It sets Poses, Quaternion, Attachment, Notes and Files; Open sets the rest, and puts
// the path before an error.
func openCOLMAP(path string, o ReadOptions) (*Set, error) { return nil, errors.ErrUnsupported }

// readCOLMAP reads an images file alone, text or binary, from a stream.
func readCOLMAP(r io.Reader) (*Set, error) { return nil, errors.ErrUnsupported }

// colmapFiles returns the files of the model that holds s, and notes on its placeholders.
// Save refuses a folder that holds files of a model other than these.
func colmapFiles(s *Set, o WriteOptions) (files []whole.File, notes []string, err error) {
	return nil, nil, errors.ErrUnsupported
}
