package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"html/template"
	"path"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/notebook"
	"github.com/labbook/labbook/tools/site/enginefiles"
)

// addPages adds each page's frame, its book and its plain text.
func addPages(site folder, c content, d description) error {
	home := page{site: site, root: "./", static: "./" + d.Scripts, description: d}
	err := home.add(c.home)
	within := func(name string) page {
		return page{site: site, dir: path.Join("chapter", name), chapter: name, root: "../../", static: "../../" + d.Scripts, description: d}
	}
	for _, ch := range c.chapters {
		p := within(ch.name)
		for name, data := range ch.pictures {
			site[path.Join(p.dir, name)] = data
		}
		err = cmp.Or(err, p.add(ch.book))
	}
	return cmp.Or(err, within(projectPage).add(nil))
}

// page is one of the site's folders. Its addresses are relative, so the site may stand at any path.
type page struct {
	site         folder
	dir, chapter string
	root, static string
	description  description
}

func (p page) add(b book) error {
	plain := "text.en.html"
	if b == nil {
		plain = p.root + plain
	}
	p.description.Book = map[locale.Lang]string{}
	for lang, messages := range b {
		p.description.Book[lang] = p.site.addStatic("book", folder{"book.json.gz": enginefiles.Gzip(asJSON(messages))}) + "/book.json.gz"
	}
	head, err := render("head.html", locale.English, map[string]any{"Site": p.description, "Static": p.static, "Plain": plain})
	if err != nil {
		return err
	}
	var frame bytes.Buffer
	err = notebook.Page{Lang: locale.English, Chapter: p.chapter, Root: p.root, Static: p.static, Head: template.HTML(head), NoScripts: true}.Write(&frame)
	p.site[path.Join(p.dir, "index.html")] = frame.Bytes()
	for lang, messages := range b {
		text, failure := p.plainText(lang, messages)
		p.site[path.Join(p.dir, "text."+string(lang)+".html")], err = text, cmp.Or(err, failure)
	}
	return err
}

// block is as much of the notebook's view of a chapter as the plain text shows.
type block struct {
	HTML template.HTML
	Cell *struct {
		Original string
		Printed  template.HTML
		Spoils   bool
	}
	Question *struct {
		Prompt, After  []block
		Cell           *block
		Options, Hints []struct {
			Summary string
			HTML    template.HTML
		}
	}
}

// plainText sets a page for a browser that cannot run labbook.
func (p page) plainText(lang locale.Lang, messages []message) ([]byte, error) {
	var view struct {
		Title    string
		Blocks   []block
		Chapters []struct {
			Name, Title, Summary string
			Number               int
		}
	}
	for _, m := range messages {
		if m.Kind == "chapter" || m.Kind == "reply" {
			if err := json.Unmarshal(asJSON(m.Body), &view); err != nil {
				return nil, err
			}
		}
	}
	return render("text.html", lang, map[string]any{"Lang": lang, "Root": p.root, "Static": p.static, "View": view})
}

func render(name string, lang locale.Lang, data any) ([]byte, error) {
	t, err := template.New(name).Funcs(template.FuncMap{"t": lang.Template}).ParseFS(assets, "assets/"+name)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = t.Execute(&text, data)
	return text.Bytes(), err
}
