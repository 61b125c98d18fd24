package poses

import (
	"encoding/csv"
	"fmt"
	"io"
	"strings"
)

func writeCSV(w io.Writer, s *Set, o WriteOptions) (notes []string, err error) {
	rest, ok := s.Attachment.(*table)
	if !ok {
		rest = &table{}
	}
	if len(rest.cells) != len(rest.names)*len(s.Poses) {
		return nil, fmt.Errorf("there are %d poses, but the other columns have %d rows", len(s.Poses), len(rest.cells)/len(rest.names))
	}
	hasNames, hasTimes := s.hasNames(), s.hasTimes()
	if hasTimes && s.timeDigits > 0 {
		notes = append(notes, "the column time is in "+timeUnits[s.timeDigits]+", as the input's was")
	}
	out := csv.NewWriter(w)
	var row []string
	write := func(name, time string, pose, others []string) error {
		row = row[:0]
		if hasNames {
			row = append(row, guarded(name))
		}
		if hasTimes {
			row = append(row, guarded(time))
		}
		row = append(row, pose...)
		for _, cell := range others {
			row = append(row, guarded(cell))
		}
		return out.Write(row)
	}
	pose := []string{"x", "y", "z", "qx", "qy", "qz", "qw"}
	if s.Quaternion == "wxyz" {
		copy(pose[3:], []string{"qw", "qx", "qy", "qz"})
	}
	if err := write("name", "time", pose, rest.names); err != nil {
		return nil, err
	}
	var digits []byte
	for i, p := range s.Poses {
		q := s.ordered(p.Rotation)
		for j, x := range [...]float64{p.Position[0], p.Position[1], p.Position[2], q[0], q[1], q[2], q[3]} {
			digits = appendNumber(digits[:0], x)
			pose[j] = string(digits)
		}
		if err := write(p.Name, p.Time, pose, rest.row(i)); err != nil {
			return nil, err
		}
		o.report(i+1, len(s.Poses))
	}
	out.Flush()
	return notes, out.Error()
}

// looksLikeFormula reports whether a spreadsheet would run text, or would if it
// were not for apostrophes before it.
func looksLikeFormula(text string) bool {
	text = strings.TrimLeft(text, "' ")
	if text == "" || !strings.ContainsRune("=+-@\t\r", rune(text[0])) {
		return false
	}
	_, err := parseNumber(text)
	return err != nil
}

// guarded returns a cell that a spreadsheet shows as text: a formula gets an apostrophe before it.
func guarded(text string) string {
	if looksLikeFormula(text) {
		return "'" + text
	}
	return text
}

// unguarded undoes guarded.
func unguarded(cell string) string {
	if strings.HasPrefix(cell, "'") && looksLikeFormula(cell) {
		return cell[1:]
	}
	return cell
}
