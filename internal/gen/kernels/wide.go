package kernels

// wide lists the kernels that also have a form in AVX-512, with the sizes of float at which
// scripts/model-avx512 estimates a gain of over 1.3 times. It leaves out the kernels that
// wait for memory, and the radar's filters, whose batches are too short to reach that form.
var wide = map[string][]int{
	"blendEachKernel":    {4},
	"boxesKernel":        {4, 8},
	"finiteKernel":       {4, 8},
	"instancesKernel":    {4, 8},
	"jointsKernel":       {4, 8},
	"localRowsKernel":    {4, 8},
	"matricesKernel":     {4},
	"missileAll2Kernel":  {4, 8},
	"missileAll3Kernel":  {4, 8},
	"missileEach2Kernel": {4, 8},
	"missileEach3Kernel": {4, 8},
	"mulMatricesKernel":  {4, 8},
	"nearestSpot2Kernel": {4, 8},
	"nearestSpot3Kernel": {4, 8},
	"outcodesKernel":     {4, 8},
	"productsKernel":     {4, 8},
	"sidesKernel":        {4, 8},
	"spheresKernel":      {4, 8},
	"stepAll2Kernel":     {4, 8},
	"stepAll3Kernel":     {4, 8},
	"stepEach2Kernel":    {4, 8},
	"stepEach3Kernel":    {4, 8},
	"toLocalKernel":      {4},
	"toWorldKernel":      {4, 8},
}
