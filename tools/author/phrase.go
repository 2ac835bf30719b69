package author

import (
	"fmt"
	"go/scanner"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
)

// A phrase is a part of a cell that is translated as a piece: a string literal,
// a comment, or // comments that fill consecutive lines.
type phrase struct {
	text       string // as written, but a run of comments has no indentation
	start, end int    // in the cell's code
}

// phrases returns those of some code, and whether it holds nothing else and is well formed.
func phrases(code string) (all []phrase, only bool) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), nil, scanner.ScanComments)
	only = true
	inRun := false // the last phrase is a // comment that fills its line
	for pos, tok, text := s.Scan(); tok != token.EOF; pos, tok, text = s.Scan() {
		if tok != token.STRING && tok != token.COMMENT {
			only = only && text == "\n"
			continue
		}
		start := file.Offset(pos)
		fills := strings.HasPrefix(text, "//") && strings.TrimSpace(lineBefore(code, start)) == ""
		p := phrase{strings.TrimRight(text, " \t"), start, start + len(text)}
		if last := len(all) - 1; fills && inRun && strings.Trim(code[all[last].end:start], " \t") == "\n" {
			all[last].text, all[last].end = all[last].text+"\n"+p.text, p.end
		} else {
			all = append(all, p)
		}
		inRun = fills
	}
	return all, only && s.ErrorCount == 0
}

func lineBefore(code string, offset int) string {
	return code[strings.LastIndexByte(code[:offset], '\n')+1 : offset]
}

// reword returns code with each phrase replaced by what wording gives for it.
func reword(code string, wording func(string) string) string {
	var b strings.Builder
	at := 0
	all, _ := phrases(code)
	for _, p := range all {
		text := wording(p.text)
		if text == p.text {
			continue
		}
		if strings.HasPrefix(text, "//") {
			before := lineBefore(code, p.start)
			text = strings.ReplaceAll(text, "\n", "\n"+before[:len(before)-len(strings.TrimLeft(before, " \t"))])
		}
		b.WriteString(code[at:p.start] + text)
		at = p.end
	}
	return b.String() + code[at:]
}

var (
	// The space flag is left out, so that "5% of" holds no verb.
	verb = lazy.Regexp(`%%|%([-+#0]*)(\*|\d*)(\.(?:\*|\d*))?(?:\[(\d+)\])?([A-Za-z])`)
	word = lazy.Regexp(`[A-Za-z]{2}`)
)

func isComment(phrase string) bool { return strings.HasPrefix(phrase, "/") }

// content is what a reader sees of a phrase, apart from what its verbs print.
func content(phrase string) string {
	if plain, err := strconv.Unquote(phrase); err == nil {
		return verb().ReplaceAllString(plain, " ")
	}
	return phrase
}

// inEnglish reports whether a phrase has words, and no Chinese beside them.
func inEnglish(phrase string) bool {
	return word().MatchString(content(phrase)) && !strings.ContainsFunc(phrase, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}

// verbs lists how a format prints each argument. Widths are left out, since
// Chinese labels may need others.
func verbs(phrase string) (all []string) {
	plain, _ := strconv.Unquote(phrase)
	argument := 0
	for _, m := range verb().FindAllStringSubmatch(plain, -1) {
		if m[0] == "%%" {
			continue
		}
		argument += 1 + strings.Count(m[0], "*")
		if index, err := strconv.Atoi(m[4]); err == nil {
			argument = index
		}
		all = append(all, fmt.Sprintf("%%%s%s[%d]%s", strings.ReplaceAll(m[1], "-", ""), m[3], argument, m[5]))
	}
	slices.Sort(all)
	return all
}

// misfit returns why zh cannot take the place of the phrase en, if it cannot.
// Whatever passes changes no token of a cell but that one.
func misfit(en, zh string) error {
	parsed, only := phrases(zh)
	switch {
	case isComment(en) && (!only || len(parsed) != 1 || zh[:2] != en[:2]):
		return locale.F("the translation of a comment must be a comment that starts with %s", "注释的译文也必须是以 %s 开头的注释", en[:2])
	case !isComment(en) && (!only || len(parsed) != 1 || isComment(zh)):
		return locale.F("the translation of a string must be one Go string, in straight quotes", "字符串的译文必须是一个 Go 字符串，并使用英文引号")
	case strings.Contains(en, "TODO") && !strings.Contains(zh, "TODO"):
		return locale.F("the translation must keep the word TODO", "译文必须保留 TODO 一词")
	case !slices.Equal(verbs(en), verbs(zh)):
		return locale.F("the translation has the verbs %v and the English has %v: keep them, and write %%[2]d to change their order",
			"译文中的格式动词是 %v，而英文中是 %v：请保持一致；调换顺序可写成 %%[2]d", verbs(zh), verbs(en))
	case strings.HasSuffix(content(en), "\n") != strings.HasSuffix(content(zh), "\n"):
		return locale.F(`the translation must end in \n if the English does, and only then`, `英文以 \n 结尾时，译文也必须如此；反之亦然`)
	}
	return nil
}
