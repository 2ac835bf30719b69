package main

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeInPage   = regexp.MustCompile("(?ms)^````.*?^````$|^```.*?^```$")
	codeInLine   = regexp.MustCompile("`[^`\n]+`")
	linkTarget   = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingLine  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchors = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestLinksLeadSomewhere(t *testing.T) {
	links := 0
	for path, text := range manual(t) {
		prose := codeInLine.ReplaceAllString(codeInPage.ReplaceAllString(text, ""), "")
		for _, found := range linkTarget.FindAllStringSubmatch(prose, -1) {
			link, err := url.Parse(found[1])
			if err == nil && link.IsAbs() {
				continue
			}
			links++
			if err != nil {
				t.Errorf("%s: %v", path, err)
				continue
			}
			target, err := os.ReadFile(filepath.Join(filepath.Dir(path), cmp.Or(link.Path, filepath.Base(path))))
			if err != nil {
				t.Errorf("%s: %v", path, err)
			} else if link.Fragment != "" && !slices.Contains(anchors(string(target)), link.Fragment) {
				t.Errorf("%s: %s leads to no heading", path, found[1])
			}
		}
	}
	if links == 0 {
		t.Error("the manual's links were not found")
	}
}

// anchors returns the names that GitHub gives to a page's headings.
func anchors(page string) (names []string) {
	for _, heading := range headingLine.FindAllStringSubmatch(codeInPage.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}
