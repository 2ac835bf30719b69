package lesson

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
)

var (
	number = lazy.Regexp(`-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?`)
	// Tables are padded to the width of their numbers.
	padding = lazy.Regexp(`\s+|[-─]{2,}`)
)

// CompareOutput returns nil if got is the output that was once recorded as
// want, as nearly as two processors agree: the same words, and numbers within
// the cell's Tolerance. A cell with a Pin is held to its ranges instead.
func (c *Cell) CompareOutput(got, want string) error {
	if c.Pin != nil {
		return c.comparePins(got)
	}
	gotLines, wantLines := strings.Split(strings.TrimSpace(got), "\n"), strings.Split(strings.TrimSpace(want), "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if !sameLine(gotLines[i], wantLines[i], cmp.Or(c.Tolerance, 1e-9)) {
			return locale.F("line %d of the output is %q, not %q", "输出的第 %d 行是 %q，应为 %q", i+1, gotLines[i], wantLines[i])
		}
	}
	if len(gotLines) != len(wantLines) {
		return locale.F("the output has %d lines, not %d", "输出有 %d 行，应为 %d 行", len(gotLines), len(wantLines))
	}
	return nil
}

func sameLine(got, want string, tolerance float64) bool {
	words := func(s string) string { return padding().ReplaceAllString(number().ReplaceAllString(s, "0"), "") }
	return got == want || words(got) == words(want) &&
		slices.EqualFunc(number().FindAllString(got, -1), number().FindAllString(want, -1), func(a, b string) bool {
			x, _ := strconv.ParseFloat(a, 64)
			y, _ := strconv.ParseFloat(b, 64)
			return x == y || math.Abs(x-y) <= max(tolerance*max(1, math.Abs(y)), 1.01*min(lastPlace(a), lastPlace(b)))
		})
}

// lastPlace is the unit of a decimal's last digit, which the last bit can tip
// either way. Short decimals get no such allowance.
func lastPlace(decimal string) float64 {
	digits, exponent, _ := strings.Cut(strings.ToLower(decimal), "e")
	whole, fraction, _ := strings.Cut(digits, ".")
	if fraction == "" || len(strings.TrimLeft(whole+fraction, "-0")) < 5 {
		return 0
	}
	power, _ := strconv.Atoi(exponent)
	return math.Pow10(power - len(fraction))
}

func (c *Cell) comparePins(got string) error {
	for _, label := range slices.Sorted(maps.Keys(c.Pin)) {
		low, high := c.Pin[label][0], c.Pin[label][1]
		at := strings.LastIndex(got, label)
		if at < 0 {
			return locale.F("the output does not say %q", "输出中没有 %q", label)
		}
		found := number().FindString(got[at+len(label):])
		if x, err := strconv.ParseFloat(found, 64); err != nil || x < low || x > high {
			return locale.F("the number after %q is %q, not from %v to %v", "%q 之后的数是 %q，不在 %v 与 %v 之间", label, found, low, high)
		}
	}
	return nil
}
