//go:build !windows

package main

// systemLocale is empty where the environment holds the locale.
func systemLocale() string { return "" }
