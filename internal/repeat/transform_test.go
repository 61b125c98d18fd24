package repeat

import "github.com/bearing/bearing/transform"

func init() {
	listFunctions(
		transform.Identity,
		transform.At,
		transform.Matrices,
		transform.Interpolate,
		transform.Decompose,
		transform.Inverse,
		transform.Compose2,
		transform.Mat4From2,
		transform.LookAt,
		transform.LookRotation,
		transform.YawPitch,
		transform.Follow,
		transform.RotationBetween,
		transform.RotateToward,
		transform.View,
		transform.Perspective,
		transform.OffAxis,
		transform.Orthographic,
		transform.Pinhole,
		transform.NewFrame,
	)
	listMethods[transform.Transform]()
	listMethods[transform.Frame]()
	listMethods[transform.Tree]()
}
