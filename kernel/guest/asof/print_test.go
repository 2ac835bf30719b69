package asof

import (
	"errors"
	"fmt"
	"math/big"
	"testing"
	"time"
)

// With a method pending that none of these values has, the stand-ins must do just what fmt does.
func TestStandInsAgreeWithFmt(t *testing.T) {
	Begin(0, map[string]int{"T.String": 1})
	defer Begin(0, nil)
	type inner struct{ D time.Duration }
	type word string
	type record struct {
		inner
		X     float64
		d     time.Duration
		Any   any
		Next  *record
		Bytes []byte
	}
	r := record{inner{5}, 1.5, 7, nil, nil, []byte("ab")}
	values := []any{
		nil, 3, -2.5, "50%", word("w"), true, r, &r, []any{1, "x", nil, time.Second}, [2]byte{1, 2}, (*record)(nil), []int(nil),
		map[int]string{10: "a", 9: "b"}, map[[2]bool]inner{{true}: {1}, {}: {2}}, errors.New("e"), big.NewInt(255), struct{}{}, 1 + 2i,
	}
	for _, v := range values {
		for _, format := range []string{
			"%v", "%+v", "%#v", "%T", "%-12T|", "%6v", "%.1v", "%%%v%%", "%v %v", "", "%[1]v %[1]T", "%[2]v", "%v %", "%v %!", "%v %[1]w",
			"%v %5", "%v %-", "é%+08.3vé", "%.v",
		} {
			if got, want := Sprintf(format, v), fmt.Sprintf(format, v); got != want {
				t.Errorf("%q of %#v: got %q, want %q", format, v, got, want)
			}
		}
		for _, format := range []string{"%*v %v", "%[3]v %[1]*[2]v", "%.*v %T"} {
			if got, want := Sprintf(format, 4, v, v), fmt.Sprintf(format, 4, v, v); got != want {
				t.Errorf("%q of %#v: got %q, want %q", format, v, got, want)
			}
		}
		if got, want := Sprint(v, v, 1)+Sprintln(v, v), fmt.Sprint(v, v, 1)+fmt.Sprintln(v, v); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if err := Errorf("%T: %w", r, errors.ErrUnsupported); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("%v does not wrap its cause", err)
	}
}

func TestWritten(t *testing.T) {
	const key = "0123456789abcdef01234567"
	for text, want := range map[string]string{
		"":                                    "",
		"map[main.Tǁ12]*main.Uǁ3{}":           "map[main.T]*main.U{}",
		"main.Box[cells/" + key + ".Tǁ2]":     "main.Box[main.T]",
		"ǁ, cells/12.go and cells/" + key[1:]: "ǁ, cells/12.go and cells/" + key[1:],
	} {
		if got := Written(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
