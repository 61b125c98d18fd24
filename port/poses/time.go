package poses

import (
	"fmt"
	"strconv"
	"strings"
)

// timeUnits names the unit that has so many digits more than seconds.
var timeUnits = map[int]string{3: "milliseconds", 6: "microseconds", 9: "nanoseconds"}

// Seconds returns the time of pose i in seconds, as text with all its digits. Times are in
// the unit that their column's name gives. Failing that, those of 13, 16 or 19 whole
// digits are milliseconds, microseconds or nanoseconds, and others seconds. It reports
// false if the pose has no time, or one that is not a number.
func (s *Set) Seconds(i int) (string, bool) {
	seconds, _, err := inSeconds(s.Poses[i].Time, s.timeDigits)
	return seconds, err == nil
}

// inSeconds moves the decimal point of a time to the left by so many digits or, for 0,
// by as many as its size suggests. It works on the text, since float64 has too few digits.
func inSeconds(time string, digits int) (seconds string, moved int, err error) {
	x, err := parseNumber(time)
	if err != nil {
		return "", 0, err
	}
	unsigned := strings.TrimLeft(time, "+-")
	sign := time[:len(time)-len(unsigned)]
	mantissa, exponentText, hasExponent := strings.Cut(strings.ToLower(unsigned), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	figures := strings.TrimLeft(whole+fraction, "0")
	point := len(figures) - len(fraction) // how many of the figures are before the point
	if x == 0 {
		return time, 0, nil
	}
	if hasExponent {
		exponent, err := strconv.Atoi(exponentText)
		if err != nil {
			return "", 0, fmt.Errorf("%.40q is not a number", time)
		}
		point += exponent
	}
	if digits == 0 && (point == 13 || point == 16 || point == 19) {
		digits = point - 10
	}
	switch point -= digits; {
	case digits == 0:
		return time, 0, nil
	case point <= 0:
		return sign + "0." + strings.Repeat("0", -point) + figures, digits, nil
	case point >= len(figures):
		return sign + figures + strings.Repeat("0", point-len(figures)), digits, nil
	}
	return sign + figures[:point] + "." + figures[point:], digits, nil
}
