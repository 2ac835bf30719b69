package lesson

import (
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
)

// reader finds a learner's work in a copy. Its rule is that an answer which is
// out of its place is read as it was meant, and that a Problem then says so.
type reader struct {
	*Lesson
	chapter  *Lesson
	versions []*Lesson // the chapter, and its translations
	// sameEdition says that the copy began as the chapter, so that whatever differs is the learner's.
	sameEdition bool
	text        []*passage
	answering   map[*Cell]bool
	work        Work
}

func newReader(l, chapter *Lesson) *reader {
	r := &reader{Lesson: l, chapter: chapter, versions: []*Lesson{chapter}, text: l.passages(), answering: map[*Cell]bool{}}
	edition, _ := l.Other[EditionKey].(string)
	wanted, _ := chapter.Other[EditionKey].(string)
	if r.sameEdition = edition == wanted; chapter.versions != nil && (!r.sameEdition || edition == "") {
		r.versions = append(r.versions, chapter.versions()...)
	}
	for _, p := range r.text {
		own := p.text
		for _, v := range r.versions {
			if !p.marked && own != "" {
				own = v.wording().without(own, p.fenced)
			}
		}
		if p.own = strings.TrimSpace(own) != ""; p.own {
			p.text, p.shared = own, own != p.text
		}
	}
	return r
}

func (r *reader) flag(offset int, q *Question, message locale.Text) {
	r.work.Problems = append(r.work.Problems, Problem{r.file.line(offset), q.ID, message})
}

func (s span) holds(offset int) bool { return s.start <= offset && offset < s.end }

func (l *Lesson) questionAt(offset int) *Question {
	i, _ := slices.BinarySearchFunc(l.Questions, offset, func(q *Question, at int) int { return q.end - 1 - at })
	if i < len(l.Questions) && l.Questions[i].holds(offset) {
		return l.Questions[i]
	}
	return nil
}

// regions returns each stretch of the copy that is question q. It goes by the
// question's marker, or else by its heading.
func (r *reader) regions(q *Question) (found []span) {
	for i, t := range r.tokens {
		if t.name == "question" && t.ID == q.ID {
			found = append(found, r.regionFrom(i, q))
		}
	}
	if found != nil || q.Title == "" {
		return found
	}
	for i, t := range r.tokens {
		if t.name != headingToken || !r.inQuestion(t, q) {
			continue
		}
		// Two questions may have one heading.
		if other := r.questionAt(t.start); other == nil || r.chapter.Question(other.claimed) == nil {
			return []span{r.regionFrom(i, q)}
		}
	}
	return nil
}

// regionFrom ends a question at its closing marker. With none, it ends at the
// first heading or cell that the chapter has outside it.
func (r *reader) regionFrom(i int, q *Question) span {
	region := span{r.tokens[i].start, len(r.file.text)}
	for _, t := range r.tokens[i+1:] {
		if t.name == "/question" {
			return span{region.start, t.end}
		}
		elsewhere := r.inQuestion(t, nil) && !r.inQuestion(t, q)
		if elsewhere || t.name == "question" {
			region.end = min(region.end, t.start)
		}
		if elsewhere && t.name == headingToken || t.name == "question" {
			break
		}
	}
	return region
}

// inQuestion reports whether the chapter has this heading or cell in q, or anywhere if q is nil.
func (r *reader) inQuestion(t token, q *Question) bool {
	if t.name != headingToken && (t.name != cellToken || t.ID == "") {
		return false
	}
	return slices.ContainsFunc(r.versions, func(v *Lesson) bool {
		return slices.ContainsFunc(v.tokens, func(u token) bool {
			if u.name != t.name || u.ID != t.ID || t.name == headingToken && u.text != t.text {
				return false
			}
			return q == nil || v.Question(q.ID) != nil && v.Question(q.ID).holds(u.start)
		})
	})
}

func passagesIn(all []*passage, s span) []*passage {
	from := func(offset int) int {
		i, _ := slices.BinarySearchFunc(all, offset, func(p *passage, at int) int { return p.start - at })
		return i
	}
	return all[from(s.start):from(s.end)]
}

// added returns what the learner wrote in a region. In a copy of another
// edition, text that the chapter lacks may be the author's: it counts only if
// the question is otherwise as the chapter has it, or has grown.
func (r *reader) added(region span, q *Question) (own []*passage) {
	all := passagesIn(r.text, region)
	trusted := r.sameEdition || r.keepsOrExceeds(all, q)
	for _, p := range all {
		if p.own && !p.taken && (p.marked || r.sameEdition || trusted && !p.hint) {
			own = append(own, p)
		}
	}
	return own
}

func (r *reader) keepsOrExceeds(copied []*passage, q *Question) bool {
	if !slices.ContainsFunc(copied, func(p *passage) bool { return p.own && !p.marked && !p.hint }) {
		return false
	}
	asked := func(all []*passage) (gists []string) {
		for _, p := range all {
			if !p.hint && !p.marked {
				gists = append(gists, gist(p.text))
			}
		}
		return gists
	}
	// A paragraph that the learner added to has lost the chapter's part of its text.
	whole := gist(r.file.slice(span{copied[0].start, copied[len(copied)-1].end}))
	most := 0
	for _, v := range r.versions {
		if q := v.Question(q.ID); q != nil {
			gists := asked(passagesIn(v.wording().passages, q.span))
			if !slices.ContainsFunc(gists, func(g string) bool { return !strings.Contains(whole, g) }) {
				return true
			}
			most = max(most, len(gists))
		}
	}
	return len(asked(copied)) > most
}

// justAfter returns what the learner wrote straight after a region. An editor
// that hides comments shows no difference between there and inside it.
func (r *reader) justAfter(region span, q *Question) (own []*passage) {
	at := region.end
	for _, p := range passagesIn(r.text, span{at, len(r.file.text)}) {
		between := r.file.slice(span{min(at, p.start), p.start})
		if !p.own || p.taken || strings.TrimSpace(between) != "" || !p.fenced && strings.HasPrefix(p.text, "#") {
			break
		}
		own, at = append(own, p), p.end
	}
	// Prose in a copy of another edition may be the author's, unless what the chapter has there is still below it.
	prose := slices.IndexFunc(own, func(p *passage) bool { return !p.fenced })
	if prose >= 0 && !r.sameEdition && r.file.nextLine(at) != r.chapter.file.nextLine(q.end) {
		return own[:prose]
	}
	return own
}

// markdown returns the passage with its fence, which opens no cell.
func (p *passage) markdown() string {
	if p.fenced {
		language, _, _ := strings.Cut(p.info, " ")
		return strings.TrimSuffix(Fence(language, p.text), "\n")
	}
	return p.text
}
