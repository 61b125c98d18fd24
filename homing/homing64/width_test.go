package homing64_test

// minRelativeRadius is the documented least radius, as a share of the lengths in a step.
const minRelativeRadius = 0x1p-48

// generalLength is a heading's length that only the general path takes.
const generalLength = 0x1p450
