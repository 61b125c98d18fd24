package neon

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/arch/arm64/arm64asm"

	"github.com/bearing/bearing/internal/gen/lower"
)

var wordLine = regexp.MustCompile(`WORD \$(\w+) // (.*)`)

// checkWord holds a line's word to its comment, by a disassembler.
func checkWord(t *testing.T, line string) {
	t.Helper()
	parts := wordLine.FindStringSubmatch(line)
	if parts == nil {
		t.Fatalf("%s has no text", line)
	}
	word, err := strconv.ParseUint(parts[1], 0, 32)
	if err != nil {
		t.Fatal(err)
	}
	instruction, err := arm64asm.Decode(binary.LittleEndian.AppendUint32(nil, uint32(word)))
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	// An orr of a register with itself is also called mov.
	if got := arm64asm.GNUSyntax(instruction); got != parts[2] && orrForMov(got) != parts[2] {
		t.Errorf("%s is really %s", strings.TrimSpace(line), got)
	}
}

func orrForMov(text string) string {
	return regexp.MustCompile(`^mov (\S+), (\S+)$`).ReplaceAllString(text, "orr $1, $2, $2")
}

// The encodings are read from the source, so that a new one cannot be left out.
func TestEncodingsAgainstADisassembler(t *testing.T) {
	text := read(t, "encoding.go")
	table := regexp.MustCompile(`encoding\{(\w+), "(.*?)"\}`).FindAllStringSubmatch(text, -1)
	if len(table) == 0 || len(table) != strings.Count(text, "encoding{") {
		t.Fatal("some encodings were not understood")
	}
	for _, row := range table {
		word, err := strconv.ParseUint(row[1], 0, 32)
		if err != nil {
			t.Fatal(err)
		}
		for _, floatSize := range []int{4, 8} {
			target := &target{Function: &lower.Function{FloatSize: floatSize}}
			for d := range 32 {
				m := 0
				if strings.Contains(row[2], "M") {
					m = (d + 19) % 32
				}
				checkWord(t, target.encode(encoding{uint32(word), row[2]}, d, (d+7)%32, m))
			}
		}
	}
}

func TestGeneratedWordsAgainstADisassembler(t *testing.T) {
	for _, pattern := range []string{"../../../*/kernels_arm64.s", "../../../*/*64/kernels_arm64.s"} {
		names, _ := filepath.Glob(pattern)
		if len(names) == 0 {
			t.Errorf("there is no %s", pattern)
		}
		for _, name := range names {
			for line := range strings.Lines(read(t, name)) {
				if strings.Contains(line, "WORD") {
					checkWord(t, line)
				}
			}
		}
	}
}

func read(t *testing.T, name string) string {
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
