package main

import (
	"image"
	"image/color"
	"image/png"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bearing/bearing/internal/check"
)

func TestChaseByDefault(t *testing.T) {
	t.Chdir(t.TempDir())
	says(t, "chase", 0, "simple moving", "leading moving", "turn-limited still 0° no hit in 8 s", "orbit-avoiding still 0° hit at")
	check.Equal(t, "a legend", strings.Contains(readText("chase.svg"), "orbit-avoiding: hit at"), true)
}

func TestChaseTimes(t *testing.T) {
	r := decode[chaseReport](t, says(t, "chase --out= --json --kind Simple --target 100 0 --radius 10 --speed 50 --fps 7 --bullets 3", 0))
	check.Equal(t, "flights", len(r.Flights), 3)
	for _, fl := range r.Flights {
		check.Near(t, fl.Outcome, []any{fl.Time, fl.End}, []float64{1.8, 90, 0}, 1e-4)
	}
	says(t, "chase --out= --target -50,0 --lock-angle 30 --kind leading", 0, "no hit in 8 s, lost")
}

func TestAnOrbitIsDrawnRound(t *testing.T) {
	name := filepath.Join(t.TempDir(), "orbit.PNG")
	bearing(t, "", []string{"chase", "--target", "0,100", "--kind", "turn-limited", "--out", name}, 0, "no hit")
	picture := check.Must(png.Decode(strings.NewReader(readText(name))))
	var drawn image.Rectangle
	for x := range picture.Bounds().Dx() * 7 / 10 { // left of the legend
		for y := range picture.Bounds().Dy() {
			if color.RGBAModel.Convert(picture.At(x, y)) == palette[1] {
				drawn = drawn.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if drawn.Dx() < 200 || math.Abs(float64(drawn.Dx()-drawn.Dy())) > 3 {
		t.Errorf("the orbit is drawn %d by %d", drawn.Dx(), drawn.Dy())
	}
}

func TestChaseRefuses(t *testing.T) {
	for flags, cause := range map[string]string{
		"--duration -1": "negative", "--duration NaN": "finite", "--speed inf": "finite", "--duration 1e8": "too long",
		"--speed 1e9": "too long", "--fps 0": "more than zero", "--bullets 0": "--bullets", "--heading 0,0": "zero",
		"--kind smart": "one of", "--out a.gif": ".svg or .png", "--target-velocity 1,1": "--target", "--target 1,2,3": "not 2",
		"--out no/such/folder.svg": "no/such/folder.svg",
	} {
		says(t, "chase "+flags, 2, cause)
	}
}

func TestTinyChasesAreDrawn(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, flags := range []string{
		"--target 0,0", "--target 0,1e-7", "--target 1e-3,0", "--target 0,0 --target-velocity 1,1",
		"--target 0,0 --speed 0 --radius 0", "--position 4e8,0 --target 4e8,0", "--target 0,1e-45 --duration 1e-300",
	} {
		says(t, "chase "+flags, 0)
		if labels := strings.Count(readText("chase.svg"), "<text"); labels < 12 || labels > 40 {
			t.Errorf("%s: the picture has %d labels", flags, labels)
		}
	}
	says(t, "chase --target 0,0 --out still.png", 0, "hit at 0.00 s")
}

func TestAFanSharesThePicturesPoints(t *testing.T) {
	t.Chdir(t.TempDir())
	says(t, "chase --bullets 100 --duration 30 --fps 100 --position 0,1e6 --target 0,0", 0)
	// SVG starts each segment of a path with L, and the grid and marks have a few of their own.
	if segments := strings.Count(readText("chase.svg"), "L"); segments < maxPicturePoints/4 || segments > maxPicturePoints+1000 {
		t.Errorf("the picture has %d segments", segments)
	}
}
