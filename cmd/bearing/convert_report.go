package main

import (
	"fmt"
)

type convertReport struct {
	From       engineSettings `json:"from"`
	To         engineSettings `json:"to"`
	Points     [][]float32    `json:"points,omitempty"`
	Directions [][]float32    `json:"directions,omitempty"`
	Position   []float32      `json:"position,omitempty"`
	Rotation   []float32      `json:"rotation,omitempty"` // in To's order
	Angles     []float32      `json:"angles,omitempty"`
	Scale      []float32      `json:"scale,omitempty"`
	Matrix     []float32      `json:"matrix,omitempty"` // by columns
	Sheared    bool           `json:"sheared,omitempty"`
	Notes      []string       `json:"notes,omitempty"`
}

func (e engineSettings) describe() string {
	text := fmt.Sprintf("%s: %s, unit %s m, quaternions %s", e.Name, describe(e.Convention), tuple(e.Metres), e.Quaternion)
	if e.Local != e.Convention {
		text += fmt.Sprintf(", own axes %v", e.Local)
	}
	return text
}

func (r *convertReport) write(p *page) {
	p.line("from %s", r.From.describe())
	p.line("to   %s", r.To.describe())
	for _, note := range r.Notes {
		p.line("%s", note)
	}
	p.blank()
	var rows [][]string
	add := func(name, note string, numbers []float32, show func(...float32) string) {
		if numbers != nil {
			rows = append(rows, []string{name, show(numbers...), note})
		}
	}
	for _, point := range r.Points {
		add("point", "", point, formatExact)
	}
	for _, direction := range r.Directions {
		add("direction", "", direction, formatExact)
	}
	add("position", "", r.Position, formatExact)
	add("rotation", r.To.Quaternion, r.Rotation, formatDenoised)
	add("angles", fmt.Sprintf("%s: %v", r.To.arguments, r.To.Euler), r.Angles, formatDenoised)
	add("scale", "", r.Scale, tuple)
	for i, name := range []string{"matrix x axis", "       y axis", "       z axis"} {
		if r.Matrix != nil {
			add(name, "", r.Matrix[4*i:4*i+3], formatDenoised)
		}
	}
	p.table("lll", rows)
	if r.Sheared {
		p.line("The matrix is sheared, so the rotation and scale are only the nearest to it.")
	}
}
