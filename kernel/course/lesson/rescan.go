package lesson

import "sync"

// Saving one edit parses the text before it and the text after it several times each, with at most
// another stamp in the front matter. Finding the tokens is most of that work, so the last few are kept.
var recent struct {
	sync.Mutex
	scans [3]scanned
	next  int
}

type scanned struct {
	start  int // of the body
	body   string
	tokens []token
}

// tokensOf returns scan(f), which the caller must not change.
func tokensOf(f *file) []token {
	recent.Lock()
	scans := recent.scans
	recent.Unlock()
	body := f.text[f.body:]
	for _, s := range scans {
		if s.start == f.body && s.body == body {
			return s.tokens
		}
	}
	tokens := scan(f)
	recent.Lock()
	defer recent.Unlock()
	recent.scans[recent.next], recent.next = scanned{f.body, body, tokens}, (recent.next+1)%len(scans)
	return tokens
}
