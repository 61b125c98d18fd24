package repeat

import "github.com/bearing/bearing/space"

func init() {
	listFunctions(
		space.Unit,
		space.Between,
		space.ParseEuler,
	)
	listMethods[space.Conversion]()
	listMethods[space.Euler]()
}
