package transform

import (
	"fmt"
	"reflect"

	"github.com/bearing/bearing/space"
)

// The errors that add a cause to an exported one are made once, here, so that a
// call that fails on every frame does not allocate.
var (
	errZeroConvention = fmt.Errorf("%w: the zero Convention has no axes", space.ErrConvention)
	errViewOverflow   = fmt.Errorf("the view overflows: %w", ErrNotFinite)
	errWorldOverflow  = fmt.Errorf("the world matrix overflows: %w", ErrNotFinite)
	errFlatParent     = fmt.Errorf("the parent's world: %w", ErrSingular)
	errFlatForward    = fmt.Errorf("the node's forward axis: %w", ErrSingular)
	errForeign        = fmt.Errorf("%w: it is another tree's", ErrUnknownNode)
	errRemoved        = fmt.Errorf("%w: it was removed", ErrUnknownNode)
	errForeignParent  = fmt.Errorf("the parent: %w", errForeign)
	errRemovedParent  = fmt.Errorf("the parent: %w", errRemoved)

	badTarget  = newDirectionErrors("target - position")
	badForward = newDirectionErrors("forward")
	badUp      = newDirectionErrors("up")
	badFrom    = newDirectionErrors("from")
	badTo      = newDirectionErrors("to")
)

// directionErrors are the errors of one argument that must be a direction.
type directionErrors struct{ notFinite, zero error }

func newDirectionErrors(name string) *directionErrors {
	return &directionErrors{
		notFinite: fmt.Errorf("%s: %w", name, ErrNotFinite),
		zero:      fmt.Errorf("%w: %s is zero", ErrNoDirection, name),
	}
}

// An indexedError says which of the nodes given to a batch call was refused, and
// why. Only a pointer becomes an error without allocating, so it is a pointer into
// indexedErrors, and its place there gives the index and the cause. That table is
// never read or written, and so takes address space but no memory.
type indexedError byte

var (
	indexedCauses = [...]error{errForeign, errRemoved, errWorldOverflow, ErrWorldNode, ErrNotFinite}
	indexedErrors [1 << 20][len(indexedCauses)]indexedError
)

// withIndex returns err as the error of the node at an index.
func withIndex(index int, err error) error {
	for i, cause := range indexedCauses {
		if err == cause && index < len(indexedErrors) { //nolint:errorlint // the very value, not one that wraps it
			return &indexedErrors[index][i]
		}
	}
	return fmt.Errorf("node %d: %w", index, err)
}

// offset returns how many entries of the table come before e.
func (e *indexedError) offset() int {
	return int(reflect.ValueOf(e).Pointer() - reflect.ValueOf(&indexedErrors).Pointer())
}

func (e *indexedError) Unwrap() error { return indexedCauses[e.offset()%len(indexedCauses)] }

func (e *indexedError) Error() string {
	return fmt.Sprintf("node %d: %v", e.offset()/len(indexedCauses), e.Unwrap())
}
