package main

import "golang.org/x/sys/windows"

// systemLocale returns the display language, since Windows does not set LANG.
func systemLocale() string {
	names, err := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if err != nil || len(names) == 0 {
		return ""
	}
	return names[0]
}
