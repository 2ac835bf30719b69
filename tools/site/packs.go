package main

import (
	"path"
	"strings"

	"github.com/labbook/labbook/tools/notebook"
	"github.com/labbook/labbook/tools/site/enginefiles"
)

// pack is files of the browser's file system that are fetched together, end to
// end. Any is fetched when one of its files is first read.
type pack struct {
	For      []string `json:"for"` // the pages that fetch it as they start: chapters, and "" for the home page
	File     string   `json:"file"`
	Contents [][2]any `json:"contents"` // each file's path and size
}

// addPacks adds all that labbook reads as files, and returns the path of their list.
func addPacks(site folder, c content) string {
	var packs []pack
	add := func(files folder, pages ...string) {
		p, whole := pack{For: append([]string{}, pages...), Contents: [][2]any{}}, []byte{}
		for _, name := range files.names() {
			p.Contents, whole = append(p.Contents, [2]any{name, len(files[name])}), append(whole, files[name]...)
		}
		p.File = site.addStatic("course", folder{"pack.gz": enginefiles.Gzip(whole)}) + "/pack.gz"
		packs = append(packs, p)
	}
	for i, ch := range c.chapters {
		lessons, rest := folder{}, folder{}
		for name, data := range ch.files {
			if strings.HasPrefix(path.Base(name), "README.") && path.Ext(name) == ".md" {
				lessons[name] = data
			} else {
				rest[name] = data
			}
		}
		add(rest, ch.name)
		// A page names the chapters before and after it.
		add(lessons, "", ch.name, c.chapters[max(i-1, 0)].name, c.chapters[min(i+1, len(c.chapters)-1)].name)
	}
	add(c.editions)
	katex := folder{} // for reports
	for name, data := range notebook.StaticFiles() {
		if strings.HasPrefix(name, "bundle/katex/") {
			katex["/"+name] = data
		}
	}
	add(katex)
	return site.addStatic("course", folder{"packs.json": asJSON(packs)}) + "/packs.json"
}
