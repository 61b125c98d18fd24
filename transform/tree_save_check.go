package transform

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
)

// Why a load is refused.
var (
	errNoSavedTree   = fmt.Errorf("%w: the data does not start with %q", ErrSavedTree, savedMagic)
	errSavedVersion  = fmt.Errorf("%w: it is not of version %d, so it is damaged or from a later bearing", ErrSavedTree, savedVersion)
	errSavedShort    = fmt.Errorf("%w: it is cut short", ErrSavedTree)
	errSavedLong     = fmt.Errorf("%w: it is longer than its header says", ErrSavedTree)
	errSavedWidth    = fmt.Errorf("%w: it is damaged: its floats are of no known width", ErrSavedTree)
	errSavedChecksum = fmt.Errorf("%w: it is damaged: the checksum does not match", ErrSavedTree)
	errSavedPose     = fmt.Errorf("%w: it is damaged: a pose is not finite or of no known kind", ErrSavedTree)
	errSavedLinks    = fmt.Errorf("%w: it is damaged: its nodes do not form a tree", ErrSavedTree)
	errSavedFree     = fmt.Errorf("%w: it is damaged: its list of free slots is wrong", ErrSavedTree)
	errSavedSingle   = fmt.Errorf("%w: it holds float32, so load it with package transform", ErrSavedTree)
	errSavedDouble   = fmt.Errorf("%w: it holds float64, so load it with package transform64", ErrSavedTree)
)

// savedTree reads a saved form in place, so that all of it can be checked before a
// tree is changed. Slots are unsigned here, which makes a negative one too large.
type savedTree struct {
	count, firstRoot, free                     uint32
	locals, parents, links, generations, forms []byte
}

// openSaved checks the header, the length and the checksum, and finds the arrays.
func openSaved(data []byte) (s savedTree, err error) {
	switch n := min(len(data), len(savedMagic)); {
	case string(data[:n]) != savedMagic[:n]:
		return s, errNoSavedTree
	case len(data) < headerBytes+checksumBytes:
		return s, errSavedShort
	case binary.LittleEndian.Uint16(data[versionAt:]) != savedVersion:
		return s, errSavedVersion
	}
	if width := int(binary.LittleEndian.Uint16(data[widthAt:])); width != floatBytes {
		switch width {
		case 4:
			return s, errSavedSingle
		case 8:
			return s, errSavedDouble
		}
		return s, errSavedWidth
	}
	s.count = binary.LittleEndian.Uint32(data[countAt:])
	s.firstRoot = binary.LittleEndian.Uint32(data[firstRootAt:])
	s.free = binary.LittleEndian.Uint32(data[freeAt:])
	end := len(data) - checksumBytes
	switch want := headerBytes + int64(s.count)*int64(slotBytes); {
	case int64(end) < want:
		return s, errSavedShort
	case int64(end) > want:
		return s, errSavedLong
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return s, errSavedChecksum
	case s.count >= math.MaxInt32:
		return s, errSavedLinks
	}
	rest := data[headerBytes:]
	take := func(each int) (array []byte) {
		array, rest = rest[:int(s.count)*each], rest[int(s.count)*each:]
		return array
	}
	s.locals, s.parents, s.links = take(recordBytes), take(parentBytes), take(linksBytes)
	s.generations, s.forms = take(generationBytes), take(formBytes)
	return s, nil
}

// wordOf returns a slot's entry in an array that has one 32-bit number a slot.
func wordOf(array []byte, slot uint32) uint32 {
	at := 4 * int(slot-1)
	return binary.LittleEndian.Uint32(array[at : at+4])
}

func (s *savedTree) linksOf(slot uint32) (first, next, previous uint32) {
	at := linksBytes * int(slot-1)
	b := s.links[at : at+linksBytes]
	return binary.LittleEndian.Uint32(b), binary.LittleEndian.Uint32(b[4:]), binary.LittleEndian.Uint32(b[8:])
}

// check refuses what no tree could have saved, since anybody can make a checksum
// match. queue has room for every slot and the world.
func (s *savedTree) check(queue []int32) error {
	if !finiteRecords(s.locals) {
		return errSavedPose
	}
	var nodes, reusable int
	for i, f := range s.forms {
		if f != 0 && form(f)&^(isMatrix-1) != isMatrix {
			return errSavedPose
		}
		slot := uint32(i + 1)
		generation := wordOf(s.generations, slot)
		if occupied(generation) {
			nodes++
			continue
		}
		first, next, previous := s.linksOf(slot)
		if wordOf(s.parents, slot) != 0 || first != 0 || previous != 0 || generation == retired && next != 0 {
			return errSavedFree
		}
		if generation != retired {
			reusable++
		}
	}
	switch {
	case !s.chainsFreeSlots(reusable):
		return errSavedFree
	case !s.formsTree(queue[:nodes+1]):
		return errSavedLinks
	}
	return nil
}

// chainsFreeSlots reports whether the free list has this many reusable slots, and ends.
func (s *savedTree) chainsFreeSlots(count int) bool {
	slot := s.free
	for range count {
		if slot == 0 || slot > s.count {
			return false
		}
		if generation := wordOf(s.generations, slot); occupied(generation) || generation == retired {
			return false
		}
		_, slot, _ = s.linksOf(slot)
	}
	return slot == 0
}

// formsTree reports whether the links lead from the world to just enough nodes to fill
// queue, and agree with the parents. A node can be listed only by its own parent, so to
// be met twice it must be in a list that loops, which overfills the queue.
func (s *savedTree) formsTree(queue []int32) bool {
	queue[0] = 0
	found := 1
	for i := 0; i < found; i++ {
		parent, child := uint32(queue[i]), s.firstRoot
		if parent != 0 {
			child, _, _ = s.linksOf(parent)
		}
		var earlier, last uint32
		for child != 0 {
			if child > s.count || found == len(queue) || wordOf(s.parents, child) != parent || !occupied(wordOf(s.generations, child)) {
				return false
			}
			_, next, previous := s.linksOf(child)
			if earlier == 0 {
				last = previous
			} else if previous != earlier {
				return false
			}
			queue[found] = int32(child)
			found++
			earlier, child = child, next
		}
		if earlier != last {
			return false
		}
	}
	return found == len(queue)
}

// finiteRecords reports whether saved records are finite. An exponent that is all ones
// is the only one that carries into the sign's place when one is added to it.
func finiteRecords(b []byte) bool {
	exponents := uint64(0x7f800000_7f800000)
	if floatBytes == 8 {
		exponents = 0x7ff00000_00000000
	}
	ones, signs := exponents&^(exponents<<1), exponents<<1&^exponents
	raised := func(word []byte) uint64 { return binary.LittleEndian.Uint64(word)&exponents + ones }
	var carries uint64
	for ; len(b) >= 48; b = b[48:] { // a record is a whole number of these
		carries |= raised(b) | raised(b[8:]) | raised(b[16:]) | raised(b[24:]) | raised(b[32:]) | raised(b[40:])
	}
	return carries&signs == 0
}
