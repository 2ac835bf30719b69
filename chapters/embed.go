//go:build !js

// Package chapters is the built-in course: one folder a chapter, with its
// lesson, answer key and figures.
package chapters

import "embed"

// FS holds the chapters' folders.
//
//go:embed [0-9]*
var FS embed.FS
