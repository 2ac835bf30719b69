//go:build !js

// Package chapters is the built-in course: one folder a chapter, with its
// lesson, answer key and figures.
package chapters

import "embed"

// FS holds the chapters' folders.
//
//go:embed [0-9]*
var FS embed.FS

// Editions holds the blank copies that earlier versions of labbook made, as
// editions/EDITION.md.gz. They tell a learner's work from the author's in a copy
// that has left the workspace in which it began.
//
//go:embed editions
var Editions embed.FS
