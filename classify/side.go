package classify

import "strings"

// Side is where a target lies in an observer's own frame: at most one of Front
// and Behind, one of Right and Left, and one of Above and Below. An axis has
// neither bit while the target is in its dead zone, so a target dead ahead is
// just Front, and one at the observer's own position is zero.
type Side uint8

// The sides.
const (
	Front Side = 1 << iota
	Behind
	Right
	Left
	Above
	Below

	// Invalid is the answer for input that is not finite or defines no axes, such as a
	// zero forward. It is never combined with another side.
	Invalid
)

// Has reports whether s has every side in all. Invalid has no other side.
func (s Side) Has(all Side) bool { return s&all == all }

// String returns the sides in words, such as "front right", or "none" or "invalid".
func (s Side) String() string {
	switch {
	case s == 0:
		return "none"
	case s >= Invalid:
		return "invalid"
	}
	var words []string
	for i, word := range [...]string{"front", "behind", "right", "left", "above", "below"} {
		if s.Has(1 << i) {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}
