// Package whole writes files whole or not at all, and never over an input.
package whole

import "io"

// File is one file of a folder.
type File struct {
	Name  string
	Write func(io.Writer) error
}
