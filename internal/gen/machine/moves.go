package machine

import "slices"

// This file moves values between real registers and the frame.

func (a *allocator) inRegister(r *Register) bool {
	_, ok := a.real[r]
	return ok
}

func (a *allocator) location(r *Register) Location {
	if a.inRegister(r) {
		return Location{Class: r.Class, Register: a.real[r]}
	}
	if !r.constant && !a.saved[r] {
		panic("machine: a value is used outside the body that computed it")
	}
	return a.memory(r)
}

func (a *allocator) locations(registers []*Register) (all []Location) {
	for _, r := range registers {
		all = append(all, a.location(r))
	}
	return all
}

// memory returns where r is saved. Values that are never live together share a slot.
func (a *allocator) memory(r *Register) Location {
	if r.constant {
		return Location{Class: r.Class, Kind: InConstants, Offset: r.offset}
	}
	if !r.hasSlot {
		overlaps := func(other *Register) bool { return other.first <= r.last && r.first <= other.last }
		i := slices.IndexFunc(a.slots, func(slot []*Register) bool { return !slices.ContainsFunc(slot, overlaps) })
		if i < 0 {
			i, a.slots = len(a.slots), append(a.slots, nil)
		}
		a.slots[i] = append(a.slots[i], r)
		r.offset, r.hasSlot = a.reserved+i*a.VectorBytes(), true
	}
	return Location{Class: r.Class, Kind: InFrame, Offset: r.offset}
}

func (a *allocator) move(to, from Location) {
	if to != from {
		a.lines = append(a.lines, a.Move(to, from))
	}
}

// holder returns the value in a real register, or nil.
func (a *allocator) holder(class Class, real int) *Register {
	for r, at := range a.real {
		if r.Class == class && at == real {
			return r
		}
	}
	return nil
}

// free returns a real register that r could have, if there is one.
func (a *allocator) free(r *Register) (real int, ok bool) {
	for _, real := range slices.Concat(r.hints, a.Registers(r.Class)) {
		if a.holder(r.Class, real) == nil {
			return real, true
		}
	}
	return 0, false
}

// take returns a real register for r, and frees one if it must.
func (a *allocator) take(r *Register) int {
	if real, ok := a.free(r); ok {
		return real
	}
	var victim *Register
	for _, real := range a.Registers(r.Class) {
		other := a.holder(r.Class, real)
		if !slices.Contains(a.busy, other) && (victim == nil || other.nextUse(a.position) > victim.nextUse(a.position)) {
			victim = other
		}
	}
	real := a.real[victim]
	a.evict(victim)
	return real
}

func (a *allocator) save(r *Register) {
	if !r.constant && !a.saved[r] {
		a.move(a.memory(r), a.location(r))
		a.saved[r] = true
	}
}

func (a *allocator) evict(r *Register) {
	a.save(r)
	delete(a.real, r)
	a.evicted = append(a.evicted, r)
}

func (a *allocator) load(r *Register) {
	if !a.inRegister(r) {
		a.moveTo(r, a.take(r))
	}
}

// moveTo puts r in one real register.
func (a *allocator) moveTo(r *Register, real int) {
	if a.holder(r.Class, real) != r {
		a.vacate(r.Class, real)
		a.move(Location{Class: r.Class, Register: real}, a.location(r))
		a.real[r] = real
	}
}

// vacate frees a real register, by moving its value to a free one or to memory.
func (a *allocator) vacate(class Class, real int) {
	r := a.holder(class, real)
	if r == nil {
		return
	}
	if other, ok := a.free(r); ok {
		a.moveTo(r, other)
	} else {
		a.evict(r)
	}
}

// restore brings about the state want for the values that live until a position.
func (a *allocator) restore(want state, position int) {
	want, evicted := want.clone(), a.evicted
	var misplaced []*Register
	for _, r := range a.all {
		_, wantsRegister := want.real[r]
		if r.last >= position && want.saved[r] {
			a.save(r)
		}
		if r.last >= position && wantsRegister {
			misplaced = append(misplaced, r)
		} else {
			delete(a.real, r)
			delete(want.real, r)
		}
	}
	for len(misplaced) > 0 {
		// Take a value whose register is free. If there is none they wait for each
		// other in a ring, which moveTo breaks.
		i := slices.IndexFunc(misplaced, func(r *Register) bool { return a.holder(r.Class, want.real[r]) == nil })
		i = max(i, 0)
		a.moveTo(misplaced[i], want.real[misplaced[i]])
		misplaced = slices.Delete(misplaced, i, i+1)
	}
	a.state, a.evicted = want, evicted
}
