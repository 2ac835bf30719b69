package export

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/render/prose"
	"github.com/labbook/labbook/tools/export/enclosure"
	"github.com/labbook/labbook/tools/notebook/bundle"
)

// The page is filled in without html/template, which keeps the linker from dropping
// unused methods, and so would add megabytes to what a browser fetches of the static site.
var (
	//go:embed report.html
	layout string
	//go:embed report.css
	reportStyle string
)

func (r report) html() ([]byte, error) {
	// These are safe as markup because prose and figure let none of the text's own through.
	var body strings.Builder
	for _, e := range r.Entries {
		class := strings.ToLower(string(e.Role))
		if e.KeepNext {
			class += " keep"
		}
		if e.Figure != nil {
			fmt.Fprintf(&body, "<figure>%s</figure>\n", e.Figure)
		} else if len(e.Blocks) > 0 {
			fmt.Fprintf(&body, "<div class=\"%s\">%s</div>\n", class, prose.BlocksHTML(e.Blocks))
		}
	}
	var code, katexStyle []byte
	var script string
	if strings.Contains(body.String(), `<span class="math`) {
		var err error
		if code, katexStyle, err = katex(); err != nil {
			return nil, err
		}
		script = "<script>" + string(code) + "</script>"
	}
	// The page may run its own script and no other, and may fetch nothing.
	hash := sha256.Sum256(code)
	title, header := r.Title, `<p class="title">`+html.EscapeString(r.Title)+"</p>\n"
	for _, subject := range r.Subjects {
		title += " · " + subject.String()
		header += `<p class="subject">` + subject.HTML() + "</p>\n"
	}
	header += "<dl>\n"
	for _, d := range r.Details {
		header += "<dt>" + html.EscapeString(d[0]) + "</dt><dd>" + html.EscapeString(d[1]) + "</dd>\n"
	}
	// A Replacer makes one pass, so nothing that it puts in is taken for another place to fill.
	return []byte(strings.NewReplacer(
		"{lang}", r.Lang.Tag(), "{generator}", enclosure.Generator, "{copies}", enclosure.Seal(r.Copies, nil),
		"{hash}", base64.StdEncoding.EncodeToString(hash[:]), "{title}", html.EscapeString(title), "{style}", string(katexStyle)+reportStyle,
		"{header}", header+"</dl>", "{body}", body.String(), "{script}", script,
	).Replace(layout)), nil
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
