// Package engine works out an engine's conventions from numbers that the engine itself
// computed, and checks them against what you expect.
//
// A [Capture] holds such numbers, as rows of inputs and results. [Read] takes one from
// a file written by a script from "bearing probe", and [Record] makes one by calling a
// Go engine's functions. [Infer] reports the conventions that the rows show, and
// [Verify] compares them with a [Profile] of what you expect.
//
// Nothing is guessed. A property that the rows leave open is reported as undecided,
// with the measurement that would decide it.
package engine
