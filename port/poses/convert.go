package poses

import (
	"errors"

	"github.com/bearing/bearing/space/space64"
)

// Frame describes one end of a conversion. Whatever is left zero takes its default.
type Frame struct {
	World  space64.Convention // the world's axes
	Local  space64.Convention // the poses' own axes
	Metres float64            // in one unit of length; 1 by default
}

// Options say what Convert does.
type Options struct {
	From, To Frame
	Format   Format // of the result; CSV by default
	Invert   bool   // invert the poses first
}

// Convert returns s in other axes, ready to be written in o.Format. It leaves s as it is.
func Convert(s *Set, o Options) (*Set, error) { return nil, errors.ErrUnsupported }
