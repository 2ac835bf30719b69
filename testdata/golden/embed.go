// Package golden holds the built-in chapters' golden files, one folder a
// chapter. The tests write them, and the grader compares answers with them.
package golden

import "embed"

// FS holds the chapters' folders.
//
//go:embed *
var FS embed.FS
