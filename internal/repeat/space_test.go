package repeat

import "github.com/bearing/bearing/space"

func init() {
	listFunctions(
		space.Unit,
		space.Between,
		space.ParseEuler,
		space.Engines,
	)
	listThrough(space.ParseConversion, func(c space.Conversion) (space.Conversion, error) {
		return space.ParseConversion(c.String())
	})
	listMethods[space.Conversion]()
	listMethods[space.Euler]()
	listFunctions(space.ParseEngine)
	listMethods[space.Engine]()
}
