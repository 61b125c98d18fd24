package asset

import (
	"encoding/binary"
	"fmt"
	"math"
)

// eachItem calls visit with the numbers of each item in turn, a matrix by columns.
// Sparse items are in place, and normalized integers are scaled. The slice is reused,
// and visit may change it. It fails only if the asset's allowance of work is spent.
func (acc *accessor) eachItem(visit func(i int, item []float64)) error {
	if err := acc.asset.spend(&acc.asset.work, 4*int64(acc.count)*int64(acc.width), acc.asset.workAllowance()); err != nil {
		return err
	}
	item, s, next := make([]float64, acc.width), &acc.sparse, 0
	for i := range acc.count {
		switch {
		case next < s.count && s.index(next) == int64(i):
			acc.decode(item, s.values[next*acc.size:])
			next++
		case acc.data == nil:
			clear(item)
		default:
			acc.decode(item, acc.data[i*acc.stride:])
		}
		visit(i, item)
	}
	return nil
}

// eachIndex is eachItem for an accessor that must hold indices.
func (acc *accessor) eachIndex(visit func(i int, index uint32)) error {
	if acc.width != 1 || !acc.component.isIndex() || acc.normalized {
		return fmt.Errorf("accessor %d is used for indices, but does not hold single unsigned integers", acc.index)
	}
	return acc.eachItem(func(i int, item []float64) { visit(i, uint32(item[0])) })
}

// decode fills item from the bytes that data starts with.
func (acc *accessor) decode(item []float64, data []byte) {
	if acc.component == typeFloat32 {
		for k := range item {
			item[k] = float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*k:])))
		}
		return
	}
	for k, offset := range acc.offsets {
		bits := readUint(data[offset:], acc.component)
		x, largest := float64(bits), float64(math.MaxUint8)
		switch acc.component {
		case typeInt8:
			x, largest = float64(int8(bits)), math.MaxInt8
		case typeInt16:
			x, largest = float64(int16(bits)), math.MaxInt16
		case typeUint16:
			largest = math.MaxUint16
		}
		if acc.normalized {
			x = max(x/largest, -1)
		}
		item[k] = x
	}
}

func readUint(data []byte, c componentType) uint32 {
	switch c.size() {
	case 1:
		return uint32(data[0])
	case 2:
		return uint32(binary.LittleEndian.Uint16(data))
	}
	return binary.LittleEndian.Uint32(data)
}
