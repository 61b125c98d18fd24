package asset_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/bearing/bearing/port/asset"
)

func ExampleReadNodes() {
	nodes, err := asset.ReadNodes(strings.NewReader(`{"asset": {"version": "2.0"}, "nodes": [
		{"name": "hull", "scale": [-2, 1, 1], "children": [1]},
		{"name": "turret", "rotation": [0, 0, 0.3826834, 0.9238795]},
		{"name": "decal", "scale": [1, 1, 0]}]}`))
	if err != nil {
		log.Fatal(err)
	}
	for _, n := range nodes {
		fmt.Printf("%s: mirrored %t, sheared %t, flat %t\n", n.Name, n.Mirrored, n.Sheared, n.Flat)
	}
	// Output:
	// hull: mirrored true, sheared false, flat false
	// turret: mirrored true, sheared true, flat false
	// decal: mirrored false, sheared false, flat true
}
