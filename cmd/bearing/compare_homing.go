package main

import (
	"fmt"
	"strings"

	"github.com/bearing/bearing/compare"
)

// writeRadar gives each contestant a row, and each layout of targets a column.
func (r *compareReport) writeRadar(p *page) {
	if len(r.Radar) == 0 {
		return
	}
	var contestants []compare.Contestant
	tallies := map[compare.Contestant][]compare.HomingTally{}
	for _, t := range r.Radar {
		if tallies[t.Contestant] == nil {
			contestants = append(contestants, t.Contestant)
		}
		tallies[t.Contestant] = append(tallies[t.Contestant], t)
	}
	heading := []string{"which target?", "cases"}
	for _, t := range tallies[contestants[0]] {
		heading = append(heading, t.Scene)
	}
	rows := [][]string{append(heading, "differs by")}
	for _, contestant := range contestants {
		row, cases, causes := []string{string(contestant), ""}, 0, map[compare.Cause]int{}
		for _, t := range tallies[contestant] {
			row, cases = append(row, share(t.Differ, t.Cases)), cases+t.Cases
			for cause, n := range t.Causes {
				causes[cause] += n
			}
		}
		row[1] = grouped(cases)
		rows = append(rows, append(row, strings.Join(byCount(causes), "; ")))
	}
	p.blank()
	p.line("Answers of the radar that differ from an exact loop's")
	p.table("l"+strings.Repeat("r", len(heading)-1)+"l", rows)
}

func (r *compareReport) writeNavigation(p *page) {
	if len(r.Navigation) == 0 {
		return
	}
	rows := [][]string{{"which path?", "cases", "worst error", "differ", "by"}}
	for _, t := range r.Navigation {
		rows = append(rows, []string{string(t.Contestant) + ", " + t.Scene, grouped(t.Cases), fmt.Sprintf("%.1e", t.WorstError),
			share(t.Differ, t.Cases), strings.Join(byCount(t.Causes), "; ")})
	}
	p.blank()
	p.line("Navigation against its rule on gonum, and against a fine integration")
	p.table("lrrrl", rows)
}
