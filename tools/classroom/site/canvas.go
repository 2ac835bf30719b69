package site

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/identity"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/classroom/sheet"
)

// canvasID holds all term, so it may come from the roster or from any chapter.
func canvasID(r *record.Row) string {
	if s := r.Student.Listed; s != nil && s.Canvas != "" {
		return s.Canvas
	}
	if c := account(r, identity.Canvas); c != nil {
		return c.Account
	}
	for _, f := range r.Student.Files {
		if f.Claim.Site == identity.Canvas && r.Student.Owns(f) {
			return f.Claim.Account
		}
	}
	return ""
}

// canvasGradebook follows Canvas's lib/gradebook_importer.rb. That wants Student,
// ID and Section first, and finds students by ID. It would match a line with no
// ID by name, and a blank mark would clear the one it has, so neither is written.
func canvasGradebook(rows []*record.Row, lang locale.Lang) ([]byte, map[*record.Row]bool) {
	most, _ := rows[0].Chapter.Max(record.Total)
	t := append(sheet.Titled("Student", "ID", "SIS User ID", "SIS Login ID", "Section", rows[0].Chapter.Title.In(lang)),
		[]any{"Points Possible", nil, nil, nil, nil, most})
	owners, included := accounts(rows, canvasID), map[*record.Row]bool{}
	for _, r := range rows {
		if id := canvasID(r); owners[id] == r && ready(r) {
			t, included[r] = append(t, []any{r.Student.Name, id, nil, nil, nil, r.Sums().Total}), true
		}
	}
	if len(owners) == 0 && !slices.ContainsFunc(rows, func(r *record.Row) bool { return anonymousID(r) != "" }) {
		return nil, nil
	}
	return bytes.TrimPrefix(t.CSV(), []byte("\ufeff")), included
}

// canvasFeedback is for "Re-Upload Submissions", and follows infer_comment_context_from_filename in Canvas's
// app/models/abstract_assignment.rb. That takes the first two numbers between underscores for the
// user and the attachment that a file comments on, or after "anon" the anonymous id and the attachment.
func canvasFeedback(rows []*record.Row, pages map[*record.Row][]byte) map[string][]byte {
	entries := map[string][]byte{}
	for site, idOf := range map[identity.Site]func(*record.Row) string{identity.Canvas: canvasID, identity.CanvasAnon: anonymousID} {
		for id, r := range accounts(rows, idOf) {
			if c := account(r, site); c != nil && c.Account == id && c.Attempt != 0 {
				name := "anon"
				if site == identity.Canvas {
					name = strings.TrimLeft(strings.NewReplacer("_", "", " ", "").Replace(c.Name), "0123456789")
				}
				entries[fmt.Sprintf("%s_%s_%d_feedback.html", name, id, c.Attempt)] = pages[r]
			}
		}
	}
	return entries
}

// anonymousID holds for one assignment only.
func anonymousID(r *record.Row) string {
	if c := account(r, identity.CanvasAnon); c != nil {
		return c.Account
	}
	return ""
}
