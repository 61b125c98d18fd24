package main

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/bearing/bearing/homing"
)

// inkOf skips the palette's orange, which beside its vermilion is hard to tell.
var inkOf = map[string]color.Color{simple: palette[0], limited: palette[1], leading: palette[2], avoiding: palette[3], navigating: palette[5]}

func points(path ...mgl32.Vec2) plotter.XYs {
	xys := make(plotter.XYs, len(path))
	for i, p := range path {
		xys[i] = plotter.XY{X: float64(p[0]), Y: float64(p[1])}
	}
	return xys
}

func marks(shape draw.GlyphDrawer, ink color.Color, at ...mgl32.Vec2) *plotter.Scatter {
	return &plotter.Scatter{XYs: points(at...), GlyphStyle: draw.GlyphStyle{Color: ink, Radius: vg.Points(3.5), Shape: shape}}
}

func (r *chaseReport) draw(name string) error {
	p := newPlot("Homing bullets: "+strings.Join(r.caption, "\n"), "x", "y")
	chaseTime := map[track]float64{} // how long each target is chased
	var targets []track
	for i, fl := range r.Flights {
		ink := inkOf[fl.Kind]
		line := &plotter.Line{XYs: points(fl.path...), LineStyle: draw.LineStyle{Color: ink, Width: vg.Points(1.6)}}
		p.Add(line)
		if fl.Outcome == homing.Hit.String() {
			p.Add(marks(draw.CircleGlyph{}, ink, mgl32.Vec2(fl.End)))
		} else {
			line.Dashes = []vg.Length{vg.Points(5), vg.Points(3)}
			line.XYs = points(firstLap(fl.path)...)
		}
		if label, turning := r.label(i); label != "" {
			p.Legend.Add(label, line)
			p.Legend.Add(turning)
		}
		if _, known := chaseTime[fl.target]; !known {
			targets = append(targets, fl.target)
		}
		chaseTime[fl.target] = max(chaseTime[fl.target], fl.Time)
	}
	start := marks(draw.BoxGlyph{}, color.Black, r.Flights[0].path[0])
	p.Add(start)
	p.Legend.Add("start", start)
	for i, t := range targets {
		course := &plotter.Line{XYs: points(t.path(chaseTime[t])...),
			LineStyle: draw.LineStyle{Color: color.Black, Width: vg.Points(0.8), Dashes: []vg.Length{vg.Points(1), vg.Points(2)}}}
		mark := marks(draw.CrossGlyph{}, color.Black, t.start.Position)
		p.Add(course, mark)
		if i == 0 {
			p.Legend.Add("target, and its track", course, mark)
		}
	}
	return savePicture(name, p, func(area draw.Canvas) { equalAxes(p, area) })
}

// firstLap cuts a path where it closes on its start, since further laps of an
// orbit would fill in its dashes.
func firstLap(path []mgl32.Vec2) []mgl32.Vec2 {
	for i := 8; i+1 < len(path); i++ {
		if step := path[1].Sub(path[0]).Len(); path[i].Sub(path[0]).Len() < step/100 && path[i+1].Sub(path[1]).Len() < step/100 {
			return path[:i+1]
		}
	}
	return path
}

// label returns the legend's two lines for the fan that flight i starts, if it does.
func (r *chaseReport) label(i int) (outcome, turning string) {
	first, size, hits, degrees := r.Flights[i], 0, 0, 0.0
	for k, fl := range r.Flights {
		if fl.Kind != first.Kind || fl.target != first.target {
			continue
		}
		if k < i {
			return "", ""
		}
		size++
		degrees += fl.Turning
		if fl.Outcome == homing.Hit.String() {
			hits++
		}
	}
	if size == 1 {
		return first.Kind + ": " + first.result(), fmt.Sprintf("after turning %.0f°", degrees)
	}
	return fmt.Sprintf("%s: %d of %d hit", first.Kind, hits, size), fmt.Sprintf("after turning %.0f° on average", degrees/float64(size))
}

// ticksEvery marks an axis in even steps. It keeps clear of the ends, where a label
// would take room from the data.
func ticksEvery(step float64) plot.TickerFunc {
	return func(low, high float64) (ticks []plot.Tick) {
		margin := (high - low) / 25
		for n := math.Ceil((low + margin) / step); n*step < high-margin; n++ {
			ticks = append(ticks, plot.Tick{Value: n * step, Label: tuple(n * step)})
		}
		return ticks
	}
}

// equalAxes widens p's ranges until a unit is as long on one axis as on the other.
func equalAxes(p *plot.Plot, area draw.Canvas) {
	x, y := (p.X.Min+p.X.Max)/2, (p.Y.Min+p.Y.Max)/2
	minSize := max(1e-3*(math.Abs(x)+math.Abs(y)), 1e-6) // so that a still picture has a size
	width, height := 1.06*max(p.X.Max-p.X.Min, minSize), 1.06*max(p.Y.Max-p.Y.Min, minSize)
	step := math.Pow(10, math.Floor(math.Log10(max(width, height)/3)))
	for _, factor := range []float64{2, 2.5} {
		if max(width, height)/step > 8 {
			step *= factor
		}
	}
	// plot widens an empty range to ±1, which a tiny step would fill with millions
	// of ticks. So the ranges are set before anything is measured.
	p.X.Min, p.X.Max = x-width/2, x+width/2
	p.Y.Min, p.Y.Max = y-height/2, y+height/2
	p.X.Tick.Marker, p.Y.Tick.Marker = ticksEvery(step), ticksEvery(step)
	for range 4 { // new ranges bring new labels, which change the room that is left
		size := p.DataCanvas(area).Size()
		unit := max(width/float64(size.X), height/float64(size.Y))
		p.X.Min, p.X.Max = x-unit*float64(size.X)/2, x+unit*float64(size.X)/2
		p.Y.Min, p.Y.Max = y-unit*float64(size.Y)/2, y+unit*float64(size.Y)/2
	}
}
