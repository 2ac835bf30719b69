package identity

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/labbook/labbook/kernel/lazy"
)

// Words that name a folder of students, or a piece of work, and not a person.
const (
	lateWords    = `late|resubmits?|resubmitted|resubmissions?|补交|迟交|重交|晚交`
	groupWords   = lateWords + `|class(?:es)?|sections?|submissions?|students|inbox|e?mails?|downloads?|week|batch|labs?|hw|homeworks?|assignments?|chapter|ch|作业|实验|附件|班级|第.{1,2}[章周次]`
	versionWords = `v|ver|version|final|first|second|third|last|latest|old|older|new|newer|later|draft|copy|backup|attempt|try|fixed|updated|revised|corrected|副本|最终版?|最新版?|修改版?|终稿|初稿|新版|旧版`
	workWords    = `labbook|work|workspace|reports?|answers?|solutions?|solved|exercises?|ex|notebook|code|src|readme|untitled|my|mywork|of|zh|en|archive|folder|document|desktop|新建|文件夹|文本文档|未命名|无标题|归档|桌面|报告|答案|源?代码|源码|学号|姓名|同学|计算智能|的`
	anyWord      = groupWords + "|" + versionWords + "|" + workWords
)

var (
	noiseWord       = lazy.Regexp(`^(?:` + anyWord + `)$`)
	hanNoise        = lazy.Regexp(`实验[一二三四五六七八九十]+|作业[一二三四五六七八九十]+|` + strings.Join(slices.DeleteFunc(strings.Split(anyWord, "|"), func(word string) bool { return !isHan(word) }), "|"))
	versionWord     = lazy.Regexp(`(?:^|[^a-z])(?:` + versionWords + `)(?:[ _.-]?\d+|$|[^a-z])`)
	workNumber      = lazy.Regexp(`(?:labs?|hw|homework|assignment|实验|作业)[ _-]?\d{1,2}(?:$|\D)`)
	groupWord       = lazy.Regexp(`^(?:` + groupWords + `)$|(?:班|年级|作业|实验)$`)
	lateWord        = lazy.Regexp(`(?i)(?:^|[^a-z])(?:` + lateWords + `)(?:$|[^a-z])`)
	token           = lazy.Regexp(`\d+|\p{Han}+|[^\d\p{Han}\pP\pS\pZ\pC]+(?:['’]\pL+)?`)
	wordOrCharacter = lazy.Regexp(`\p{Han}|\d+|[^\d\p{Han}\pP\pS\pZ\pC]+`)
	classSuffix     = lazy.Regexp(`^[班级届]`)
	counter         = lazy.Regexp(`\s*\((\d{1,2})\)$`) // as browsers and mail programs add to a second download
	chaoxing        = lazy.Regexp(`^([A-Za-z]{0,4}\d{3,}[A-Za-z]?)-(\D.*?)(?:-(\d{1,2}))?$`)
	date            = lazy.Regexp(`^20[2-9]\d(?:(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?:\d{4}|\d{6})?)?$`)
	dividedDate     = lazy.Regexp(`20[2-9]\d[-_.年](?:0?[1-9]|1[0-2])[-_.月](?:[12]\d|3[01]|0?[1-9])日?(?:[ _T-]\d\d[-_.:]?\d\d(?:[-_.:]?\d\d)?)?`)
	mailDomain      = lazy.Regexp(`@[a-z0-9-]+(?:\.[a-z]+)+`)
	extension       = lazy.Regexp(`(?i)(?:\.(?:tar|md|ipynb))?\.[a-z7][a-z0-9]{0,7}$`)
)

func stem(name string) string {
	if cut := extension().ReplaceAllString(name, ""); cut != "" {
		return cut
	}
	return strings.TrimSuffix(name, path.Ext(name))
}

// parse reads a name that a student chose.
func (r *reader) parse(unit string) Claim {
	c := Claim{Label: norm.NFC.String(unit), Unit: unit}
	text := norm.NFKC.String(unit)
	if m := counter().FindStringSubmatch(text); m != nil {
		c.Attempt, _ = strconv.ParseInt(m[1], 10, 64)
		text = strings.TrimSuffix(text, m[0])
	}
	if m := chaoxing().FindStringSubmatch(text); m != nil && !date().MatchString(m[1]) || m != nil && len(m[1]) > shortNumber {
		if m[3] != "" && len(r.nameIn(m[2])) > 0 && !r.isNoise(m[2][strings.LastIndexAny(m[2], "-_ ")+1:]) {
			c.Attempt, _ = strconv.ParseInt(m[3], 10, 64)
			text = m[1] + "-" + m[2]
		}
		c.Number = m[1]
	}
	c.Login = text
	if len(r.byName(text)) > 0 && !strings.ContainsAny(text, "0123456789") {
		c.Name = text
		return c
	}
	rest, likely := r.takeNumbers(&c, text)
	if len(likely) > 1 {
		likely = slices.DeleteFunc(likely, date().MatchString)
	}
	if len(likely) == 1 {
		c.Number = likely[0]
	} else if len(likely) > 1 || r.shared[c.Number] {
		c.Number, rest = "", rest+" "+strings.Join(likely, " ")
	}
	name := r.nameIn(rest)
	if c.Number != "" {
		c.Label = text
		name = slices.DeleteFunc(name, func(word string) bool {
			return r.shared[fold(word)] || isDigits(word) || strings.Contains(c.Number, word) && len(word) <= shortNumber
		})
	}
	c.Name = strings.Join(name, " ")
	return c
}

// takeNumbers notes the possible student numbers in text. It returns those that
// are long enough to be one without a roster's word for it, and the text without them.
func (r *reader) takeNumbers(c *Claim, text string) (rest string, likely []string) {
	if start, end := r.dividedNumber(text); end > 0 {
		number := text[start:end]
		c.Numbers = append(c.Numbers, number)
		rest, likely = r.takeNumbers(c, text[:start]+" "+text[end:])
		return rest, append(likely, number)
	}
	spans := token().FindAllStringIndex(text, -1)
	from := 0
	for i, span := range spans {
		start, end := span[0], span[1]
		digits := text[start:end]
		if !isDigits(digits) || len(digits) < 3 && digits != text {
			continue
		}
		if day := dividedDate().FindStringIndex(text[start:]); day != nil && day[0] == 0 || i+1 < len(spans) && classSuffix().MatchString(text[end:spans[i+1][1]]) {
			continue
		}
		if i > 0 && spans[i-1][1] == start {
			if prefix := text[spans[i-1][0]:start]; !isHan(prefix) && !r.isNoise(prefix) && (len(prefix) <= 2 || len(prefix) <= 4 && prefix == strings.ToUpper(prefix)) {
				start = spans[i-1][0]
			}
		}
		if i+1 < len(spans) && spans[i+1][0] == end && spans[i+1][1] == end+1 && !r.isNoise(text[end:end+1]) {
			end++
		}
		number := text[start:end]
		if start < from {
			continue
		} else if r.shared[number] {
			rest, from = rest+text[from:start]+" ", end
			continue
		}
		c.Numbers = append(c.Numbers, number)
		// The letters may be initials. In a short word, such as CS101, they are part of a course's code.
		if len(digits) > shortNumber && digits != number {
			c.Numbers = append(c.Numbers, digits)
		}
		if len(digits) > shortNumber || r.byNumber(number) != nil {
			likely, rest, from = append(likely, number), rest+text[from:start]+" ", end
		}
	}
	return rest + text[from:], slices.Compact(likely)
}

// dividedNumber finds a number that the roster writes in several parts, such as 21-12345 or CS/21/007.
func (r *reader) dividedNumber(text string) (start, end int) {
	const mostParts = 6
	spans := token().FindAllStringIndex(text, -1)
	for i, first := range spans {
		for _, last := range slices.Backward(spans[i+1 : min(i+mostParts, len(spans))]) {
			if s := r.only("number", squash(text[first[0]:last[1]])); s != nil && len(token().FindAllString(s.Number, -1)) > 1 {
				return first[0], last[1]
			}
		}
	}
	return 0, 0
}

func (r *reader) isNoise(word string) bool {
	return noiseWord().MatchString(fold(word)) || r.topics[fold(word)]
}

// nameIn returns the words of text that may name a person. Digits stay, as in
// student12, unless they count something else, as in lab1.
func (r *reader) nameIn(text string) (name []string) {
	for topic := range r.topics {
		if isHan(topic) {
			text = strings.ReplaceAll(text, topic, " lab ")
		}
	}
	tokens := token().FindAllString(hanNoise().ReplaceAllString(mailDomain().ReplaceAllString(dividedDate().ReplaceAllString(text, " "), " "), " lab "), -1)
	noiseAt := func(i int) bool { return i >= 0 && i < len(tokens) && r.isNoise(tokens[i]) }
	for i, word := range tokens {
		word = strings.TrimSuffix(strings.TrimSuffix(word, "'s"), "’s")
		if i > 0 && isDigits(tokens[i-1]) {
			word = strings.TrimLeftFunc(word, func(c rune) bool { return strings.ContainsRune("班级届组号", c) })
		}
		if word != "" && !noiseAt(i) && (!isDigits(word) || !noiseAt(i-1) && !noiseAt(i+1) && !date().MatchString(word) && !r.shared[word]) {
			name = append(name, word)
		}
	}
	return name
}

// isGroupName reports whether a folder is called after a class, a week or a piece of work.
func isGroupName(name string) bool {
	return slices.ContainsFunc(token().FindAllString(fold(name), -1), groupWord().MatchString)
}
