//go:build !js

package notebook

import (
	"embed"
	"html/template"
	"io"
	"io/fs"
	"path"
	"sync"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/notebook/bundle"
)

//go:embed assets
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(assets, "assets/*.html")) })

// style is all the style sheets as one, since a browser pays for each request.
var style = sync.OnceValue(func() (all template.CSS) {
	sheets, _ := fs.Glob(assets, "assets/css/*.css") // embedded files are always there
	for _, name := range sheets {
		sheet, _ := assets.ReadFile(name)
		all += template.CSS(sheet)
	}
	return all
})

// Page is the frame of a chapter's page or of the home page, which its script fills.
type Page struct {
	Lang    locale.Lang
	Chapter string // "" for the home page
	Root    string // the address of the home page
	Static  string // the address of the StaticFiles, with no final slash
	Nonce   string
	Head    template.HTML // comes before the page's own scripts
	Opening template.HTML // is shown until they have run
	// NoScripts leaves out the page's modules and KaTeX, for a Head that loads them in its own way.
	NoScripts bool
}

// Style returns the page's style sheet.
func (Page) Style() template.CSS { return style() }

// Modules lists the page's scripts among the StaticFiles.
func (Page) Modules() []string {
	modules, _ := fs.Glob(assets, "assets/js/*.js") // the pattern is valid
	return modules
}

// Write writes the page as HTML.
func (p Page) Write(w io.Writer) error { return templates().ExecuteTemplate(w, "page.html", p) }

// StaticFiles returns the scripts, fonts and licences that pages load, by slash path.
func StaticFiles() map[string][]byte {
	files := map[string][]byte{}
	for prefix, from := range map[string]embed.FS{"": assets, "bundle/": bundle.Files} {
		_ = fs.WalkDir(from, ".", func(name string, _ fs.DirEntry, _ error) error { // embedded files are always there
			if data, err := from.ReadFile(name); err == nil && path.Ext(name) != ".html" && path.Dir(name) != "assets/css" {
				files[prefix+name] = data
			}
			return nil
		})
	}
	return files
}

// MediaType returns the type of the files with an ending, or "" if pages load no such files.
func MediaType(ending string) string { return mediaTypes[ending] }
