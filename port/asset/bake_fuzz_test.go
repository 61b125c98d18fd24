package asset_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/bearing/bearing/port/asset"
	"github.com/bearing/bearing/space/space64"
)

// FuzzConvert checks that a refusal changes nothing, and that a result can be read again.
func FuzzConvert(f *testing.F) {
	f.Add(bakedText(hardAsset("")))
	f.Add(bakedText(hardAsset(lightMembers)))
	f.Add(bakedText(hardAsset(pointerAnimation("/cameras/0/perspective/znear"))))
	mirror := bakeMust(space64.ParseConversion("(-y, z, x) * 100"))
	f.Fuzz(func(t *testing.T, content string) {
		a, err := asset.Read(strings.NewReader(content))
		var before, after bytes.Buffer
		if err != nil || a.WriteGLB(&before) != nil {
			return
		}
		_, refusal := a.Convert(mirror)
		if err := a.WriteGLB(&after); err != nil {
			t.Fatalf("writing the result: %v", err)
		}
		if refusal != nil && !bytes.Equal(before.Bytes(), after.Bytes()) {
			t.Fatalf("the asset changed, though it was refused: %v", refusal)
		}
		if _, err := asset.Read(&after); err != nil {
			t.Fatalf("reading the result: %v", err)
		}
	})
}
