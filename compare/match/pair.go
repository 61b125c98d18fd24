package match

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bearing/bearing/port/poses"
)

// Pair holds the indices of one pose in the two sets.
type Pair struct{ First, Second int }

// Pairing is the way in which poses were paired.
type Pairing string

// The pairings. Find takes the first of them that gives any pair.
const (
	ByName  Pairing = "name"  // ignoring extensions; a path also matches one that ends with it
	ByTime  Pairing = "time"  // the nearest, within 20 ms
	ByOrder Pairing = "order" // as far as the shorter file goes
)

// pair returns pairs in the first file's order. No pose is in two of them.
func pair(first, second *poses.Set) ([]Pair, Pairing) {
	if pairs := pairByName(first.Poses, second.Poses); len(pairs) > 0 {
		return pairs, ByName
	}
	if pairs := pairByTime(first, second); len(pairs) > 0 {
		return pairs, ByTime
	}
	pairs := make([]Pair, min(len(first.Poses), len(second.Poses)))
	for i := range pairs {
		pairs[i] = Pair{i, i}
	}
	return pairs, ByOrder
}

// pairByName leaves out a name that could mean several poses, as "1" could
// mean "left/1" or "right/1".
func pairByName(first, second []poses.Pose) (pairs []Pair) {
	a, b := indexNames(first), indexNames(second)
	for i, name := range a.names {
		if j := b.find(name); j >= 0 && a.find(b.names[j]) == i {
			pairs = append(pairs, Pair{i, j})
		}
	}
	return pairs
}

// A nameIndex finds poses by name. In its maps, -1 stands for several poses.
type nameIndex struct {
	names []string
	whole map[string]int
	tails map[string]int // by whatever follows a slash
}

func indexNames(list []poses.Pose) nameIndex {
	x := nameIndex{make([]string, len(list)), map[string]int{}, map[string]int{}}
	add := func(m map[string]int, name string, i int) {
		if _, taken := m[name]; taken {
			i = -1
		}
		m[name] = i
	}
	for i, p := range list {
		if p.Name == "" {
			continue
		}
		x.names[i] = plainName(p.Name)
		add(x.whole, x.names[i], i)
		for _, tail := range tails(x.names[i]) {
			add(x.tails, tail, i)
		}
	}
	return x
}

// find returns the one pose that name means, or -1.
func (x nameIndex) find(name string) int {
	if i, ok := x.whole[name]; ok {
		return i
	}
	if i, ok := x.tails[name]; ok {
		return i
	}
	for _, tail := range tails(name) {
		if i, ok := x.whole[tail]; ok {
			return i
		}
	}
	return -1
}

// tails returns what follows each slash of name, longest first.
func tails(name string) (list []string) {
	for {
		_, rest, ok := strings.Cut(name, "/")
		if !ok {
			return list
		}
		list, name = append(list, rest), rest
	}
}

// plainName returns a path with forward slashes, less its extensions. An extension
// has up to four characters and starts with a letter, so "12.345" keeps its digits.
func plainName(name string) string {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	for {
		extension := path.Ext(name)
		if len(extension) < 2 || len(extension) > 5 || !unicode.IsLetter(rune(extension[1])) || extension == path.Base(name) {
			return name
		}
		name = strings.TrimSuffix(name, extension)
	}
}

// pairByTime pairs the poses that are each other's nearest.
func pairByTime(first, second *poses.Set) (pairs []Pair) {
	const window = 0.020 + 1e-6 // seconds, and float64's rounding of a Unix time
	a, b := timeline(first), timeline(second)
	if len(b) == 0 {
		return nil
	}
	for _, s := range a {
		if t := nearest(b, s); math.Abs(t.seconds-s.seconds) <= window && nearest(a, t) == s {
			pairs = append(pairs, Pair{s.index, t.index})
		}
	}
	slices.SortFunc(pairs, func(p, q Pair) int { return cmp.Compare(p.First, q.First) })
	return pairs
}

type stamp struct {
	seconds float64
	index   int
}

// timeline returns the poses' times in order. Of several equal ones it keeps the first.
func timeline(set *poses.Set) (stamps []stamp) {
	for i := range set.Poses {
		text, ok := set.Seconds(i)
		if t, err := strconv.ParseFloat(text, 64); ok && err == nil {
			stamps = append(stamps, stamp{t, i})
		}
	}
	slices.SortStableFunc(stamps, func(s, t stamp) int { return cmp.Compare(s.seconds, t.seconds) })
	return slices.CompactFunc(stamps, func(s, t stamp) bool { return s.seconds == t.seconds })
}

func nearest(stamps []stamp, to stamp) stamp {
	i, _ := slices.BinarySearchFunc(stamps, to, func(s, t stamp) int { return cmp.Compare(s.seconds, t.seconds) })
	if i == len(stamps) || i > 0 && to.seconds-stamps[i-1].seconds <= stamps[i].seconds-to.seconds {
		i--
	}
	return stamps[i]
}
