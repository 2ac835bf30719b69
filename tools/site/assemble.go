package main

import (
	"embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/engine/browser"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/site/enginefiles"
)

//go:embed assets
var assets embed.FS

const (
	serviceWorker = "offline.js"
	signature     = "// A labbook site."
	// projectPage stands among the chapters' folders for all of a learner's own notebooks.
	projectPage = "project"
)

// description is what a page's scripts know of the site. Its paths are from the site's root.
type description struct {
	Course      string                 `json:"course"`
	Workspace   string                 `json:"workspace"`
	Outlines    string                 `json:"outlines"`
	Chapters    []string               `json:"chapters"`
	MaxFile     int                    `json:"maxFile"`
	Engine      string                 `json:"engine"`
	Interpreter string                 `json:"interpreter"`
	Packs       string                 `json:"packs"`
	Scripts     string                 `json:"scripts"`
	Book        map[locale.Lang]string `json:"book"` // of this page
	Kernel      struct {
		File string `json:"file"`
		Size int    `json:"size"`
	} `json:"kernel"`
}

func assemble(c content, p programs) (folder, error) {
	site := folder{
		".nojekyll":             nil, // or GitHub Pages would take the site for Jekyll's input
		enginefiles.NoticesFile: p.notices,
	}
	d := description{Course: c.dir, Workspace: workspaceDir, Outlines: outlinesDir, MaxFile: event.MaxFile, Packs: addPacks(site, c)}
	d.Engine = site.addStatic("engine", p.engine) + "/"
	d.Interpreter = d.Engine + browser.InterpreterFile
	d.Kernel.File = site.addStatic("kernel", folder{"kernel.wasm.gz": p.kernel}) + "/kernel.wasm.gz"
	d.Kernel.Size = len(p.kernel)
	for _, ch := range c.chapters {
		if ch.name == projectPage {
			return nil, fmt.Errorf("the site keeps the name %q for learners' own notebooks: rename that chapter's folder", projectPage)
		}
		d.Chapters = append(d.Chapters, ch.name)
	}
	scripts, err := pageFiles(p.goScript)
	if err != nil {
		return nil, err
	}
	d.Scripts = site.addStatic("page", scripts)
	if err := addPages(site, c, d); err != nil {
		return nil, err
	}

	var kept [][2]any
	for _, name := range site.names() {
		if !strings.HasPrefix(name, ".") && !slices.Contains(p.onDemand, strings.TrimPrefix(name, d.Engine)) {
			kept = append(kept, [2]any{name, len(site[name])})
		}
	}
	script, _ := assets.ReadFile("assets/" + serviceWorker) // embedded files are always there
	site[serviceWorker] = fmt.Appendf(nil, "%s\nconst version = %s;\n\n%s", signature, asJSON(map[string]any{"id": site.digest(), "files": kept}), script)
	return site, site.checkLimits()
}

func asJSON(plainData any) []byte {
	data, _ := json.Marshal(plainData) // strings, numbers and what holds them always encode
	return data
}
