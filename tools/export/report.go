package export

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"errors"
	"html"
	"html/template"
	"regexp"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/session"
	"github.com/labbook/labbook/kernel/workspace"
	"github.com/labbook/labbook/tools/notebook/bundle"
	"github.com/labbook/labbook/tools/script"
)

//go:embed report.html report.css
var layout embed.FS

// Generator is in every report, and tells one from a page of the user's own.
const Generator = `<meta name="generator" content="labbook">`

// Author is who a report is by. What is empty is left as a line to write on.
type Author struct {
	Name, StudentID, Date string
}

// report is the five sections that the course asks for.
type report struct {
	Author
	Lang       locale.Lang
	Title      string
	Summary    string
	Aims       template.HTML
	Method     []*part
	Results    []*part
	Reflection template.HTML
}

// part is a section of the method, or a question with all that follows from it.
type part struct {
	Heading string
	Pieces  []piece
}

// piece is one of: prose, an answer, the options of a question, or a cell.
type piece struct {
	Prose, Answer template.HTML
	Options       []lesson.Option
	Code          template.HTML
	Own           bool // the code is the learner's answer
	Output        []template.HTML
	Note          string
}

// Report returns the lab report as one HTML file that prints on A4.
func Report(w Work, by Author) ([]byte, error) {
	var body bytes.Buffer
	page, err := template.New("").Funcs(template.FuncMap{"pick": w.Lang.Pick, "inline": w.inline}).ParseFS(layout, "report.html")
	if err != nil {
		return nil, err
	}
	if err := page.ExecuteTemplate(&body, "body", w.report(by)); err != nil {
		return nil, err
	}
	style, err := layout.ReadFile("report.css")
	if err != nil {
		return nil, err
	}
	var code []byte
	if bytes.Contains(body.Bytes(), []byte(`<span class="math`)) {
		var katexStyle []byte
		if code, katexStyle, err = katex(); err != nil {
			return nil, err
		}
		style = append(katexStyle, style...)
	}
	// The page may run its own script and no other, and may fetch nothing.
	hash := sha256.Sum256(code)
	var out bytes.Buffer
	err = page.ExecuteTemplate(&out, "page", map[string]any{
		"Lang": w.Lang.Pick("en", "zh-Hans"), "Title": w.Title, "Generator": template.HTML(Generator),
		"Policy": "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'",
		"Style":  template.CSS(style), "Script": template.JS(code), "Body": template.HTML(body.String()),
	})
	return out.Bytes(), err
}

// katex returns the script that typesets the formulas, and its style sheet
// with the fonts inside.
func katex() (code, style []byte, err error) {
	code, err1 := bundle.Files.ReadFile("katex/katex.js")
	style, err2 := bundle.Files.ReadFile("katex/katex.css")
	licence, err3 := bundle.Files.ReadFile("katex/LICENSE")
	err = errors.Join(err1, err2, err3)
	style = regexp.MustCompile(`fonts/[\w-]+\.woff2`).ReplaceAllFunc(style, func(name []byte) []byte {
		font, failure := bundle.Files.ReadFile("katex/" + string(name))
		err = cmp.Or(err, failure)
		return []byte(dataURL("font/woff2", font))
	})
	const typeset = `
for (const f of document.querySelectorAll(".math"))
  katex.render(f.textContent, f, { displayMode: f.matches(".display"), throwOnError: false, strict: false });`
	return slices.Concat([]byte("/* KaTeX\n"), licence, []byte("*/\n"), code, []byte(typeset)), style, err
}

// report sorts the lesson into sections. A cell is a result of the last
// exercise that it needs, and part of the method if it needs none.
func (w Work) report(by Author) report {
	r := report{Author: by, Lang: w.Lang, Title: cmp.Or(w.Title, w.Chapter.Name), Summary: w.Summary}
	graph := session.New(session.Options{})
	defer graph.Close()
	graph.Set(w.Cells)
	results := map[string]*part{}
	step := &part{}
	for i, block := range w.Blocks {
		switch b := block.(type) {
		case *lesson.Prose:
			if i == 0 {
				opening, _, _ := strings.Cut("\n"+script.WithoutHeading(b.Text), "\n## ")
				r.Aims = w.prose(opening)
			}
			if at := strings.LastIndex("\n"+b.Text, "\n## "); at >= 0 {
				heading, _, _ := strings.Cut(b.Text[at+len("## "):], "\n")
				step = &part{Heading: heading}
			}
		case *lesson.Cell:
			home := step
			for _, id := range graph.Needs(b.ID) {
				home = cmp.Or(results[id], home)
			}
			if home == step && len(step.Pieces) == 0 {
				r.Method = append(r.Method, step)
			}
			home.Pieces = append(home.Pieces, w.cell(b, false))
		case *lesson.Question:
			if b.ID == workspace.Reflection {
				r.Reflection = w.prose(b.Answer)
				continue
			}
			results[b.ID] = w.question(b)
			if !b.Optional || w.answered(b) {
				r.Results = append(r.Results, results[b.ID])
			}
		}
	}
	return r
}

func (w Work) answered(q *lesson.Question) bool {
	return q.Answer != "" || q.Ticked() != nil || q.Cell != nil && w.outcome(q.Cell.ID).Status != script.Unanswered
}

func (w Work) question(q *lesson.Question) *part {
	p := &part{Heading: cmp.Or(q.Title, q.ID)}
	add := func(blocks []lesson.Block, withProse bool) {
		for _, block := range blocks {
			if c, ok := block.(*lesson.Cell); ok {
				p.Pieces = append(p.Pieces, w.cell(c, false))
			} else if prose, ok := block.(*lesson.Prose); ok && withProse {
				p.Pieces = append(p.Pieces, piece{Prose: w.prose(script.WithoutHeading(prose.Text))})
			}
		}
	}
	add(q.Prompt, true)
	switch {
	case !w.answered(q):
		p.Pieces = append(p.Pieces, piece{Options: q.Options, Note: w.Lang.Pick("Not answered.", "未作答。")})
	case q.Cell != nil:
		p.Pieces = append(p.Pieces, w.cell(q.Cell, true))
	default:
		p.Pieces = append(p.Pieces, piece{Options: q.Options, Answer: w.prose(q.Answer)})
	}
	add(q.After, false)
	return p
}

// prose is safe as markup because render lets none of the text's own through.
func (w Work) prose(markdown string) template.HTML {
	if strings.TrimSpace(markdown) == "" {
		return ""
	}
	// Pictures are put in afterwards, since render refuses a data URL of SVG.
	source := regexp.MustCompile(`<img src="[^"]*"`)
	return template.HTML(source.ReplaceAllStringFunc(render.HTML(markdown, nil), func(tag string) string {
		return `<img src="` + w.picture(tag[len(`<img src="`):len(tag)-1]) + `"`
	}))
}

func (w Work) cell(c *lesson.Cell, own bool) piece {
	o := w.outcome(c.ID)
	p := piece{Code: template.HTML(render.CodeHTML(c.Source)), Own: own, Note: o.Note.In(w.Lang)}
	text := func(class, s string) string {
		return `<pre class="` + class + `">` + "\n" + html.EscapeString(render.Clean(strings.TrimRight(s, "\n"))) + "</pre>"
	}
	for _, e := range o.Events {
		markup := text("output", render.Plain([]event.Event{e}))
		if f := script.FigureOf(e); f != nil {
			markup = "<figure>" + string(render.SVG(f, w.Lang)) + "</figure>"
		} else if e.Table != nil {
			markup = render.TableHTML(e.Table)
		}
		p.Output = append(p.Output, template.HTML(markup))
	}
	if o.Failure != nil {
		p.Output = append(p.Output, template.HTML(text("output failure", w.failure(o.Failure))))
	}
	return p
}

// inline is prose for a heading or an option, which is no paragraph.
func (w Work) inline(markdown string) template.HTML {
	// The word keeps a leading "1." from starting a list.
	markup := strings.TrimSpace(string(w.prose("x " + markdown)))
	return template.HTML(strings.TrimSuffix(strings.TrimPrefix(markup, "<p>x "), "</p>"))
}
