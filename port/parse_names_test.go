package port_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/bearing/bearing/internal/check"
	"github.com/bearing/bearing/port"
)

func TestNamesThatCannotMatterArePassedOver(t *testing.T) {
	for _, text := range []string{"target: (1,2,3)", "SCNVector3Make(1,2,3)", "CFrame.new(1,2,3)", "Float32Array [1,2,3]", "XYZ(1,2,3)", "translate3d(1,2,3)"} {
		check.Equal(t, text, check.Must(port.ParseVector(text)), mgl64.Vec3{1, 2, 3})
	}
	for _, name := range []string{"XMMATRIX", "float4x4", "Transform", "world = "} {
		m := check.Must(port.ParseMatrix(name+"(0,1,0,0, -1,0,0,0, 0,0,1,0, 1,2,3,1)", port.AnyLayout))
		check.Equal(t, name, m, mgl64.Mat4{0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1})
	}
}

func TestNamesThatCanMatterAreRefused(t *testing.T) {
	for _, text := range []string{"Spherical(1,2,3)", "unit(vec3(1,2,3))", "pos_zyx = (1,2,3)"} {
		check.Equal(t, text, check.Err(port.ParseVector(text)) != nil, true)
	}
	for _, text := range []string{"Versor(0.8,0,0.6,0)", "quatWFirst: (0.8,0,0.6,0)", "Turn((0,1,0), (-1,0,0), (0,0,1))"} {
		check.Equal(t, text, check.Err(port.System{}.ParseRotation(text)) != nil, true)
	}
}

func TestLibrariesOrderTheirQuaternions(t *testing.T) {
	for _, text := range []string{
		"new Quaternionf(0,0.6,0,0.8)", "SCNQuaternion(0,0.6,0,0.8)", "osg::Quat(0,0.6,0,0.8)",
		"Ogre::Quaternion(0.8,0,0.6,0)", "pyquaternion.Quaternion(0.8,0,0.6,0)", "QQuaternion(0.8,0,0.6,0)",
	} {
		for _, s := range []port.System{{Quaternion: "xyzw"}, {Quaternion: "wxyz"}} {
			q := check.Must(s.ParseRotation(text))
			check.Near(t, text, q.V.Vec4(q.W), mgl64.Vec4{0, 0.6, 0, 0.8}, 1e-15)
		}
	}
}
