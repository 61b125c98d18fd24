package repeat

import "github.com/bearing/bearing/classify"

func init() {
	listFunctions(
		classify.DotCross,
		classify.LocalSpace,
		classify.DotCross2,
		classify.LocalSpace2,
		classify.Azimuth2,
		classify.FromVectors,
		classify.FromMatrix,
		classify.FromView,
		classify.Sector,
		classify.ScreenMarker,
	)
	listMethods[classify.Observer]()
}
