//go:build !js

// Package golden holds the built-in chapters' golden files, one folder a
// chapter. The tests write them, and the grader compares answers with them.
package golden

import "embed"

// FS holds the pinned values of the checks. Only the tests need the rest.
//
//go:embed */*.check.golden
var FS embed.FS
