package console

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// play feeds a stream: "|" is a restart, "!" the end of the holding back, and
// any other word is printed.
func play(words string, complete bool) string {
	var screen strings.Builder
	s := &stream{Console: New(&screen, &screen, locale.English), holding: true}
	for word := range strings.FieldsSeq(words) {
		switch word {
		case "!":
			s.release()
		case "|":
			s.add(event.Event{Restart: true})
		default:
			s.add(event.Event{Text: word})
		}
	}
	s.finish(complete)
	return regexp.MustCompile(`\[Disregard.*\]\n`).ReplaceAllString(screen.String(), "AGAIN ")
}

func TestARestartShowsNothingTwice(t *testing.T) {
	for _, tc := range []struct {
		name, words string
		complete    bool
		want        string
	}{
		{"no restart", "a b", true, "ab\n"},
		{"while held back", "a x | a b ! c", true, "abc\n"},
		{"the same again", "a b ! c | ab c d", true, "abcd\n"},
		{"the runs part", "a ! b c | a x y", true, "abc\nAGAIN axy\n"},
		{"the second is shorter", "! a b | a", true, "ab\nAGAIN a\n"},
		{"the second is interrupted", "! a b | a", false, "ab\n"},
		{"the second is silent", "! a |", true, "a\nAGAIN "},
	} {
		if got := play(tc.words, tc.complete); got != tc.want {
			t.Errorf("%s: got %q, want %q", tc.name, got, tc.want)
		}
	}
}

// Whatever the two runs print, what follows the last notice is the second run.
func TestRunsAreNeverSpliced(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		words := make([]string, random.IntN(12))
		for i := range words {
			words[i] = []string{"a", "a", "b", "ab", "|", "!"}[random.IntN(6)]
		}
		line := strings.Join(words, " ")
		want := strings.NewReplacer(" ", "", "!", "").Replace(line[strings.LastIndex(line, "|")+1:])
		parts := strings.Split(play(line, true), "AGAIN ")
		if got := strings.TrimSpace(parts[len(parts)-1]); got != want {
			t.Fatalf("%q ends in %q, want %q", line, got, want)
		}
	}
}
