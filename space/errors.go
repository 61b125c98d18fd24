package space

import (
	"errors"
	"fmt"
)

// The errors of this package wrap one of these, for [errors.Is].
var (
	// ErrConvention reports axes that make no convention, a name that is
	// unknown, or the zero Convention.
	ErrConvention = errors.New("invalid convention")

	// ErrEuler reports text that is no Euler formula or preset, or the zero Euler.
	ErrEuler = errors.New("invalid Euler angles")

	// ErrEngine reports text that is no Engine, or the zero Engine.
	ErrEngine = errors.New("invalid engine")

	// ErrConversion reports text that is no Conversion.
	ErrConversion = errors.New("invalid conversion")
)

// These are made once, so that returning one does not allocate.
var (
	errInvalidAxis  = fmt.Errorf("%w: right, up or forward is not one of the six axes", ErrConvention)
	errRepeatedAxis = fmt.Errorf("%w: right, up and forward are not one each of x, y and z", ErrConvention)
)
