package pasted

import (
	"regexp"
	"strings"
)

// meaning is what a name settles. An empty field is left open.
type meaning struct {
	kind    Kind
	labels  string // of numbers that have none of their own
	layout  Layout
	unit    string // deg or rad
	product string // of Euler angles, in the text form of space.Euler
	dialect dialect
	order   string // of Euler angles where the text names none
	refusal string
}

// A dialect is a way to read an order of Euler angles such as "ZXY".
type dialect string

const (
	blender dialect = "Blender"  // the first letter turns first, and the angles are x, y, z
	threeJS dialect = "three.js" // the last letter turns first, and the angles are x, y, z
	scipy   dialect = "scipy"    // as Blender in lower case and three.js in upper, with the angles in the letters' order
)

const (
	wFirst        = "w x y z"
	wLast         = "x y z w"
	pitchYawRoll  = "pitch yaw roll"
	rollPitchYaw  = "roll pitch yaw"
	unrealProduct = "Rz(a1)*Ry(-a0)*Rx(-a2)" // of pitch, yaw and roll
	rosProduct    = "Rz(a1)*Ry(a0)*Rx(a2)"   // likewise
)

// names is every name that is understood. The first row that fits counts.
var names = []entry{
	// Quaternions.
	row(`new Quaternion[df]|joml\.Quaternion[df]`, ``, meaning{kind: Quaternion, labels: wLast}), // Java's JOML, not Eigen
	row(`(Ogre|pyquaternion|Urho3D|boost\.math)\.[Qq]uaternion|QQuaternion|aiQuaternion`, `[({]#`, meaning{kind: Quaternion, labels: wFirst}),
	row(`SCNQuaternion|simd_quat[df]|simd_quaternion|Quat4[df]|osg\.Quat|MQuaternion|FbxQuaternion|D3DXQUATERNION|GLKQuaternionMake`, ``, meaning{kind: Quaternion, labels: wLast}),
	row(`glm\.[df]?(32|64)?quat|Quaternion[df]|Eigen\.Quaternion|Gf\.?Quat[dfh]|cv\.Quat[df]?|np\.quaternion|LQuaternion[df]?`, `[({]#`, meaning{kind: Quaternion, labels: wFirst}),
	row(`Quaternion[df]|Eigen\.Quaternion`, `[({][A-Za-z]`, meaning{refusal: "Eigen orders a quaternion's numbers by how they are passed: label them x, y, z and w"}),
	row(`mathutils\.Quaternion`, ``, meaning{kind: Quaternion, labels: wFirst}),
	row(`Quaternion`, `\(\(#`, meaning{kind: Quaternion, labels: wFirst}), // Blender
	row(`(THREE|BABYLON|UnityEngine|Godot|Numerics|tf2?|unreal|pc)\.Quat(ernion)?|FQuat(4[df])?|btQuaternion|PxQuat|from_xyzw|quaternion\.set|quat\.fromValues`, ``, meaning{kind: Quaternion, labels: wLast}),
	row(`^new|in`, `Quaternion[(\[]`, meaning{labels: wLast}), // C# and JavaScript; ROS's tf_echo
	row(`from_quat`, ``, meaning{kind: Quaternion, labels: wLast, dialect: scipy}),
	row(`(\w+_)?wxyz`, ``, meaning{kind: Quaternion, labels: wFirst}),
	row(`qvec`, ``, meaning{kind: Quaternion, labels: wFirst}), // COLMAP
	row(`(\w+_)?xyzw`, ``, meaning{kind: Quaternion, labels: wLast}),
	row(`d?quat|quaternion`, `\(#,#`, meaning{refusal: "libraries differ on whether w is first or last in it: label the numbers, or write glm.quat"}),
	row(`(?i)_?d?quat(ernion)?`, ``, meaning{kind: Quaternion}),

	// Euler angles.
	row(`unreal\.Rotator`, ``, meaning{kind: Angles, labels: rollPitchYaw, product: unrealProduct, unit: "deg"}),
	row(`FRotator(3[df])?`, ``, meaning{kind: Angles, labels: pitchYawRoll, product: unrealProduct, unit: "deg"}),
	row(`Rotator`, `\(#`, meaning{refusal: "Unreal's Python and C++ order its angles differently: write unreal.Rotator or FRotator"}),
	row(`Rotator`, ``, meaning{kind: Angles, product: unrealProduct, unit: "deg"}),
	row(`Quaternion\.Euler`, ``, meaning{kind: Angles, product: "Ry(a1)*Rx(a0)*Rz(a2)", unit: "deg"}), // Unity
	row(`THREE\.Euler`, ``, meaning{kind: Angles, dialect: threeJS, order: "XYZ", unit: "rad"}),
	row(`Euler`, `\([(\[x]`, meaning{kind: Angles, dialect: blender, order: "XYZ", unit: "rad"}),
	row(`_?Euler|_order|rotation\.set`, ``, meaning{kind: Angles, dialect: threeJS}),
	row(`from_euler`, `\([xyzXYZ]{3},`, meaning{kind: Angles, dialect: scipy}),
	row(`in`, `RPY`, meaning{kind: Angles, product: rosProduct}),
	row(`setRPY|quaternion_from_euler`, ``, meaning{kind: Angles, labels: rollPitchYaw, product: rosProduct, unit: "rad"}),
	row(`(?i)rpy`, ``, meaning{kind: Angles, labels: rollPitchYaw}),
	row(`(?i)ypr`, ``, meaning{kind: Angles, labels: "yaw pitch roll"}),
	row(`rotation_degrees|localEulerAngles|transform\.eulerAngles`, ``, meaning{kind: Angles, unit: "deg"}),
	row(`(?i)euler|(euler_?)?angles|rotation_euler`, ``, meaning{kind: Angles}),
	row(`QAngle`, ``, meaning{kind: Angles, labels: pitchYawRoll, unit: "deg"}),
	row(`(?i)deg(rees?)?`, `$|[^(]|\(#`, meaning{unit: "deg"}),
	row(`(?i)rad(ians?)?`, `$|[^(]`, meaning{unit: "rad"}),

	row(`(?i)(\w+_)?(rot(ation)?_?vec(tor)?|r_?vec)|Rodrigues|from_scaled_axis`, ``, meaning{kind: RotationVector}),

	// Matrices.
	row(`Transform(3D)?|Basis`, `\(Vector3`, meaning{kind: Matrix, layout: Columns}), // Godot's constructors
	row(`Transform(3D)?`, `\(Basis`, meaning{kind: Matrix}),
	row(`Transform(3D)?`, `\(#`, meaning{kind: Matrix, layout: RowsThenOrigin}), // Godot's scene files
	row(`Basis`, `\(#`, meaning{kind: Matrix, layout: Rows}),
	row(`Matrix4x4`, `\(newVector4`, meaning{kind: Matrix, layout: Columns}),    // Unity
	row(`[df]?mat[34](x[34])?`, `[({]`, meaning{kind: Matrix, layout: Columns}), // GLM and GLSL
	row(`mgl(32|64)\.Mat[34]|elements|fromArray|[xyzw]_axis`, ``, meaning{kind: Matrix, layout: Columns}),
	row(`THREE\.Matrix[34]`, `\(#`, meaning{kind: Matrix, layout: Rows}), // three.js, which stores by columns
	row(`Matrix`, `\([(\[][#(]`, meaning{kind: Matrix, layout: Rows}),    // Blender
	row(`Matrix [34]x[34]|from_matrix|matrix\w*\.set`, ``, meaning{kind: Matrix, layout: Rows}),
	row(`(?i)f?(mat|matrix)([34](x[34])?[df]?)?`, `[({](new)?[\w.:]*[Vv]ec`, meaning{refusal: "its vectors may be rows or columns: give the numbers alone, with their layout"}),
	row(`set`, ``, meaning{layout: Rows}),
	row(`(?i)[_f]?(mat|matrix)([34](x[34])?[df]?)?|matrix_?(world|local)|transform`, ``, meaning{kind: Matrix}),

	// Vectors, and names that settle nothing.
	row(`(?i)translation|(local)?position|pos|location|origin|(local)?scale|tvec|xyz`, ``, meaning{kind: Vector}),
	row(`(?i)(\w{0,4}|\w+_)(vec|vecbase|vector|vectorset|point|cartesian|float|double|half)([234][adfi]?|32|64|2d|3d)?(int|_netquantize\d*)?(\.new|\.fromValues)?|v[234]|simd[234]|c`, ``, meaning{}),
	row(`(?i)^new|in|struct|(as|nd)?array|tensor|list|tuple|data|order|(local)?rotation|orientation`, ``, meaning{}),
}

// telling matches a word that gives an order, a unit or other coordinates. A name that has
// one, and is not in the table, is refused.
var telling = regexp.MustCompile(`(?i)[wxyz]{3}|deg|rad|roll|pitch|yaw|heading|hpr|rpy|ypr|axis.?angle|angle.?axis|rot.?vec|rodrigues|mrp|scalar|[wr].?(first|last)|` +
	`spher(ic|e_?coord)|cylindr|polar|lat.?(lon|lng)|lon.?lat|geo(d|p|c|g)|carto|major|transpos|inver|conj|normali[sz]|negat`)

// options are the keyword arguments that are understood, without their spaces.
var options = map[string]meaning{
	"°":                  {unit: "deg"},
	"degrees=True":       {unit: "deg"},
	"degrees=False":      {unit: "rad"},
	"scalar_first=True":  {labels: wFirst},
	"scalar_first=False": {labels: wLast},
}

type entry struct {
	name, then *regexp.Regexp
	meaning
}

// row makes an entry for a name, under any package, that is followed by tokens whose
// [outline] starts with then.
func row(name, then string, m meaning) entry {
	return entry{regexp.MustCompile(`(?:^|\.)(?:` + name + `)$`), start(`(?:` + then + `)`), m}
}

var typeArguments = regexp.MustCompile(`<[^>]*>`)

// lookUp returns what a name means before the tokens that follow it.
func lookUp(name string, following []token) (meaning, bool) {
	name = strings.ReplaceAll(typeArguments.ReplaceAllString(name, ""), "::", ".")
	then := outline(following)
	for _, e := range names {
		if e.name.MatchString(name) && e.then.MatchString(then) {
			return e.meaning, true
		}
	}
	return meaning{}, false
}
