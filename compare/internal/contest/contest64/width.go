package contest64

// What depends on the width of the floats.

const roundoff = 0x1p-53
