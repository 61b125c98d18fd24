package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"
)

// readFile passes the named file, or standard input for "-", to read.
func readFile[T any](cmd *cobra.Command, name string, read func(io.Reader) (T, error)) (result T, err error) {
	in := cmd.InOrStdin()
	if name != "-" {
		f, err := os.Open(name)
		if err != nil {
			return result, err
		}
		defer func() { _ = f.Close() }() // it was only read
		in = f
	}
	if result, err = read(in); err != nil {
		return result, fmt.Errorf("%s: %w", fileName(name), err)
	}
	return result, nil
}

func fileName(name string) string {
	if name == "-" {
		return "standard input"
	}
	return name
}

// statInput describes the file that readFile would read. It returns nil if there
// is none to describe: readFile then says why, or reads a stream.
func statInput(cmd *cobra.Command, name string) fs.FileInfo {
	var info fs.FileInfo
	if name != "-" {
		info, _ = os.Stat(name)
	} else if f, ok := cmd.InOrStdin().(*os.File); ok {
		info, _ = f.Stat()
	}
	return info
}

// inputSize returns the size of the file that readFile would read, or 0 for a pipe and the like.
func inputSize(cmd *cobra.Command, name string) int64 {
	if info := statInput(cmd, name); info != nil && info.Mode().IsRegular() {
		return info.Size()
	}
	return 0
}

// checkInputSize refuses a file of more than limit bytes without reading it. A
// pipe has no size, so its reader must keep to the limit too.
func checkInputSize(cmd *cobra.Command, name string, limit int64) error {
	if inputSize(cmd, name) > limit {
		return fmt.Errorf("%s: it is larger than the limit of %d MiB", fileName(name), limit>>20)
	}
	return nil
}

// checkNotInput refuses an output that is the input, by any path or link, or as
// standard input.
func checkNotInput(cmd *cobra.Command, output, input string) error {
	in := statInput(cmd, input)
	if out, err := os.Stat(output); err == nil && in != nil && os.SameFile(in, out) {
		return fmt.Errorf("writing %s would replace the input, %s: choose another name", output, fileName(input))
	}
	return nil
}
