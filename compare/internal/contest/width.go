package contest

// What depends on the width of the floats.

const roundoff = 0x1p-24
