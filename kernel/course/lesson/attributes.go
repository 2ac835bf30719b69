package lesson

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/labbook/labbook/kernel/lazy"
)

// attributes are the key=JSON pairs of a fence or a marker.
type attributes struct {
	ID        string
	Tags      []string
	Points    float64
	Timeout   float64
	Tolerance float64
	Pin       map[string][2]float64
	Number    string
	Kind      Kind
	Optional  bool
	Correct   bool
	Assessed  bool
	Hidden    bool

	damaged bool
	code    string // a first line of code that was joined to the fence
}

var (
	attributeName = lazy.Regexp(`^([A-Za-z_][\w.-]*)\s*=\s*`)
	idLetters     = lazy.Regexp(`^[\pL\pN_][\pL\pN_.-]*$`)
)

// validID is strict, since ids become file names and command-line arguments.
// The length is not in the pattern, which would then take milliseconds to compile.
func validID(id string) bool { return utf8.RuneCountInString(id) <= 100 && idLetters().MatchString(id) }

// parseAttributes reads as many pairs as it can. Unknown keys are Jupytext's
// or another tool's, and are left alone. Pairs in which an editor or an input
// method changed the punctuation are read, and marked as damaged.
func parseAttributes(s string) attributes {
	a := parsePairs(s)
	if a.damaged && a.code == "" {
		a = parsePairs(strings.NewReplacer("“", `"`, "”", `"`, "‘", `"`, "’", `"`, "'", `"`, "＂", `"`, "＝", "=", "，", ",", "【", "[", "】", "]").Replace(s))
		a.damaged = true
	}
	return a
}

func parsePairs(s string) attributes {
	var a attributes
	fields := map[string]any{
		"id": &a.ID, "tags": &a.Tags, "points": &a.Points, "timeout": &a.Timeout, "tolerance": &a.Tolerance, "pin": &a.Pin,
		"number": &a.Number, "kind": &a.Kind, "optional": &a.Optional, "correct": &a.Correct, "assessed": &a.Assessed, "hidden": &a.Hidden,
	}
	for s = strings.TrimSpace(s); s != "" && !a.damaged; s = strings.TrimSpace(s) {
		m := attributeName().FindStringSubmatch(s)
		if m == nil {
			if a.damaged = true; codeStart().MatchString(s) || s == "{" || strings.Contains(s, "(") {
				a.code = s
			}
			break
		}
		field, known := fields[m[1]]
		if !known {
			field = new(json.RawMessage)
		}
		decoder := json.NewDecoder(strings.NewReader(s[len(m[0]):]))
		a.damaged = decoder.Decode(field) != nil
		s = s[len(m[0])+int(decoder.InputOffset()):]
	}
	if a.ID != "" && !validID(a.ID) {
		a.ID, a.damaged = "", true
	}
	return a
}

// cellAttributes returns the attributes of a fence's info string, and whether
// the fence is a cell.
func cellAttributes(info string) (attributes, bool) {
	words := strings.Fields(info)
	if len(words) < 2 || !strings.EqualFold(words[0], "go") {
		return attributes{}, false
	}
	rest := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(info), words[0]))
	return parseAttributes(rest), attributeName().MatchString(rest)
}
