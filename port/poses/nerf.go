package poses

import (
	"errors"
	"io"
)

// readNeRF reads a transforms.json from UTF-8 text without a byte order mark. It sets
// Poses, Attachment and Notes; Read sets the rest.
func readNeRF(r io.Reader) (*Set, error) { return nil, errors.ErrUnsupported }

// writeNeRF writes s as a transforms.json, and returns notes on its placeholders.
func writeNeRF(w io.Writer, s *Set, o WriteOptions) (notes []string, err error) {
	return nil, errors.ErrUnsupported
}
