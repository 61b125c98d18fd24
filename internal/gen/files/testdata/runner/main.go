// Command runner calls the kernels that are built with it, as its input asks, with
// each array against a page that cannot be touched. It writes back the calls as they end.
package main

import (
	"bytes"
	"encoding/gob"
	"hash/crc32"
	"log"
	"os"
	"reflect"
	"runtime/debug"
	"syscall"
	"unsafe"
)

type call struct {
	Kernel   string
	N        int
	Arrays   [][]byte // for each parameter; empty for an int, which is N
	Align    []int
	AtEnd    bool // whether the arrays end at a guard page, or start at one
	Passed   int  // or the length of a list of indices
	Doubtful uint32
	Sums     []uint32 // if given, an array that ends with its CRC-32C is not written back
}

const (
	room   = 1 << 16 // a whole number of pages everywhere
	margin = 64      // bytes on each side of an array, which must not change
)

var (
	rooms      [][]byte
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

func guarded(i int) []byte {
	for len(rooms) <= i {
		all, err := syscall.Mmap(-1, 0, 3*room, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
		must(err)
		must(syscall.Mprotect(all[room:2*room], syscall.PROT_READ|syscall.PROT_WRITE))
		rooms = append(rooms, all[room:2*room])
	}
	return rooms[i]
}

func (c *call) run() {
	defer func() {
		if fault := recover(); fault != nil {
			log.Fatalf("%s on %d items: %v", c.Kernel, c.N, fault)
		}
	}()
	var args []reflect.Value
	var placed, margins [][]byte
	for i, array := range c.Arrays {
		memory, start := guarded(i), 0
		if c.AtEnd {
			start = (room - len(array)) &^ (c.Align[i] - 1)
		}
		end := start + len(array)
		placed = append(placed, memory[start:end])
		margins = append(margins, memory[max(start-margin, 0):start], memory[end:min(end+margin, room)])
		copy(placed[i], array)
		word := uintptr(c.N)
		if len(array) > 0 {
			word = uintptr(unsafe.Pointer(&memory[start]))
		}
		args = append(args, reflect.ValueOf(word))
	}
	canary := bytes.Repeat([]byte{0xa5}, margin)
	for _, m := range margins {
		copy(m, canary)
	}
	if results := reflect.ValueOf(kernels[c.Kernel]).Call(args); len(results) > 0 {
		if c.Passed = int(results[0].Int()); len(results) > 1 {
			c.Doubtful = uint32(results[1].Uint())
		}
	}
	for _, m := range margins {
		if !bytes.HasPrefix(canary, m) {
			panic("it wrote beside an array")
		}
	}
	for i := range placed {
		copy(c.Arrays[i], placed[i])
		if c.Sums != nil && crc32.Checksum(placed[i], castagnoli) == c.Sums[i] {
			c.Arrays[i] = nil
		}
	}
	c.Sums = nil
}

func main() {
	debug.SetPanicOnFault(true)
	var calls []call
	must(gob.NewDecoder(os.Stdin).Decode(&calls))
	for i := range calls {
		calls[i].run()
	}
	must(gob.NewEncoder(os.Stdout).Encode(calls))
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
