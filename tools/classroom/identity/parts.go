package identity

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/tools/classroom/pinyin"
	"github.com/labbook/labbook/tools/classroom/roster"
)

// familyNames holds the first characters of the common Chinese family names, and of nicknames.
const familyNames = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫雷龙黎史陶贺毛段郝顾龚邵万覃武钱戴严欧莫孔向常汤康易乔赖施洪辛柯庄温季俞章鲁葛伍申尤毕聂丛焦柳邢岳齐梅庞樊兰殷颜倪牛翟安阎傅萧司诸小阿老張劉陳楊黃趙吳孫馬羅鄭謝許鄧韓馮葉蘇呂盧"

var (
	// These words can be parts of names, so they stay in a name, but alone they point to nobody.
	plainWord = lazy.Regexp(`^(?:and|for|by|the|to|with|go|md|txt|html|word|done|finished|completed?|submit|submitted|resend|resent|edit|edited|fix|project|tasks?|part|practical|tutorial|sheet|fall|autumn|spring|term|semester|group|team|shiyan|zuoye|baogao|` +
		`one|two|three|four|five|six|seven|eight|nine|ten|feb|mar|apr|sept?|oct|nov|dec|worksheet|coursework|computational|intelligence|neural|nets?|networks?|` +
		`ai|ci|cs|ml|nn|(?:mon|tues|wednes|thurs|fri|satur)day|(?:section|group|class|team)[a-h]|` +
		`提交|上机|完成|已完成|更正|重发|程序|任务|周[一二三四五六日](?:[上下]午|晚上?)?|.+(?:班|学院|专业|科学|工程|技术|设计|导论|老师|教授|助教))$`)
	// A course or a class is called by a few capitals or characters, and a number.
	code = lazy.Regexp(`(?:(?:^|\PL)(?:([A-Z]{2,4})|([a-z]{2}))[ _-]?|(\p{Han}+))(\d{3,}|\d+班)`)
	// A teacher's name stands after a title, and initials may stand apart.
	titled   = lazy.Regexp(`(?i)\b(?:prof|professor|dr) \pL+`)
	initials = lazy.Regexp(`\b([A-Z]) ([A-Z])\b`)
	umlauts  = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue")
	joiners  = lazy.Regexp(`^[和与及跟帮替代给的交]+|[和与及跟帮替代给的交]+$`)
)

// A vocabulary is the text of the lessons. A word that they use is about the work.
type vocabulary struct {
	text  string
	words map[string]bool // only those in small letters and short ones in capitals count, since the others may be people's names
}

func newVocabulary(text string) vocabulary {
	v := vocabulary{text, map[string]bool{}}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isWordRune(r) }) {
		v.words[word] = true
	}
	return v
}

// among returns the words of a name that the lessons use.
func (v vocabulary) among(name string) []string {
	return slices.DeleteFunc(words(name), func(word string) bool {
		characters := []rune(joiners().ReplaceAllString(word, ""))
		// Chinese runs several words together, of which one is enough unless a name may lead them.
		for i := 2; i <= len(characters) && isHan(word) && !hasFamilyName(string(characters)); i++ {
			if strings.Contains(v.text, string(characters[i-2:i])) {
				return false
			}
		}
		return !v.words[word] && (len(word) > 3 || !v.words[strings.ToUpper(word)]) && (!isHan(word) || !strings.Contains(v.text, string(characters)))
	})
}

func (c Claim) isOrdinary(word string) bool { return slices.Contains(c.Ordinary, word) }

// A mention is how much of a student's name a file's name has.
type mention int

const (
	unmentioned mention = iota
	partly
	wholly
)

// personal returns the words of a chosen name that may point to a person other than s, who may be nil.
// Beside the whole name of s there is less room for doubt, so fewer words count.
func (d *directory) personal(c Claim, name string, s *roster.Student) (others []string, how mention) {
	if s != nil && SameName(name, s.Name) {
		return nil, wholly
	}
	name = initials().ReplaceAllString(titled().ReplaceAllString(name, " "), "$1$2")
	var own []string
	for _, word := range words(hanNoise().ReplaceAllString(name, " ")) {
		part, beside := d.ownPart(word, s)
		if others = append(others, beside...); part != "" {
			own, how = append(own, part), partly
		}
	}
	if whole := strings.Join(own, " "); own != nil && (slices.Contains(own, squash(s.Name)) || SameName(whole, s.Name) || soundAlike(whole, s.Name)) {
		how = wholly
	}
	codes := c.codes()
	return slices.DeleteFunc(others, func(word string) bool {
		length := utf8.RuneCountInString(word)
		switch {
		case length < 2 || digitsIn(word) != "":
			return true
		case d.find("word", word) != nil || d.find("pinyin", word) != nil:
			return false
		case plainWord().MatchString(word) || noiseWord().MatchString(word) || slices.Contains(codes, word):
			return true
		case isHan(word):
			return c.isOrdinary(word) || !hasFamilyName(word) && how == wholly && c.Number != ""
		}
		// A lesson's BP is nobody, but TH may be someone's initials. Max is a word too, and so is the Green of Ann Green.
		capitals := length <= 3 && strings.Contains(name, strings.ToUpper(word))
		if c.isOrdinary(word) {
			return capitals || how == wholly || how == unmentioned && length > 4
		}
		return capitals && length == 2 && how == wholly
	}), how
}

// codes returns the words and the numbers that call a course or a class, as in CS101 and 软件2301.
func (c Claim) codes() (parts []string) {
	for _, m := range code().FindAllStringSubmatch(c.Login, -1) {
		if !sameNumber(m[4], c.Number) && !date().MatchString(m[4]) && !hasFamilyName(m[3]) {
			parts = append(parts, fold(m[1]+m[2]+m[3]), m[4])
		}
	}
	return parts
}

func hasFamilyName(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return strings.ContainsRune(familyNames, first)
}

func isLikeChineseName(word string) bool {
	return hasFamilyName(word) && utf8.RuneCountInString(word) <= 3
}

// ownPart divides a word into what is of the name of s, and the rest.
func (d *directory) ownPart(word string, s *roster.Student) (own string, beside []string) {
	if s == nil {
		return "", []string{word}
	}
	name := squash(s.Name)
	if before, after, found := strings.Cut(word, name); found && isHan(name) {
		beside = []string{joiners().ReplaceAllString(before, ""), joiners().ReplaceAllString(after, "")}
		// One more character makes another name, as in 王伟 and 王伟东.
		if utf8.RuneCountInString(beside[0]+beside[1]) == 1 {
			return "", []string{word}
		}
		return name, beside
	}
	var parts [][]string
	for _, part := range words(s.Name) {
		if parts = append(parts, pinyin.Syllables(part)...); !isHan(part) {
			parts = append(parts, []string{part})
		}
	}
	// Xiao and Ming are parts of Xiaoming, and 小明 is of 王小明.
	end := func(part string) bool {
		return strings.HasSuffix(part, word) || !isHan(word) && strings.HasPrefix(part, word)
	}
	typed := words(umlauts.Replace(norm.NFC.String(strings.ToLower(s.Name)))) // Müller is also Mueller
	if len(word) > 1 && spells(word, parts, false) || slices.Contains(append(typed, words(s.Name)...), word) || soundAlike(word, s.Name) || d.only("login", word) == s ||
		len(word) > 2 && d.find("word", word) == nil && slices.ContainsFunc(words(s.Name), end) {
		return word, nil
	}
	return "", []string{word}
}

// spells reports whether a word is made of a name's parts or their initials, each at most once, as
// zhangsf and alee are. Each part has several spellings. A word for the work may follow, as in annleehw.
func spells(word string, parts [][]string, begun bool) bool {
	if begun && (word == "" || noiseWord().MatchString(word)) {
		return true
	}
	for i, part := range parts {
		for _, spelling := range part {
			for _, start := range []string{spelling, spelling[:1]} {
				if rest, ok := strings.CutPrefix(word, start); ok && len(parts) <= mostNameParts && spells(rest, slices.Delete(slices.Clone(parts), i, i+1), true) {
					return true
				}
			}
		}
	}
	return false
}

// mostNameParts bounds the orders that spells tries.
const mostNameParts = 8

// studentNumbers returns the numbers in a name that are on the roster, or look like those that are.
func (d *directory) studentNumbers(c Claim) []string {
	return only(c.Numbers, func(n string) bool {
		like := d.lengths[len(n)] && len(n) > 2 || len(digitsIn(n)) > 5 && (d.lengths[len(n)-1] || d.lengths[len(n)+1])
		// Some universities' numbers read as dates, but in the year of enrolment.
		dated := date().MatchString(n) && (len(n) == 4 || d.find("start", n[:4]) == nil)
		return d.byNumber(n) != nil || like && !dated && (len(n) > shortNumber || !slices.Contains(c.codes(), n))
	})
}
