package homing_test

// minRelativeRadius is the documented least radius, as a share of the lengths in a step.
const minRelativeRadius = 0x1p-22
