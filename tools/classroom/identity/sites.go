package identity

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/labbook/labbook/kernel/lazy"
)

var (
	// Moodle's marker is the same in every language and version.
	moodleName  = lazy.Regexp(`^((.*?)(?:_(\d+))?)_assignsubmission_[a-z]`)
	moodleGroup = lazy.Regexp(`(?i)^(?:[^-]*\b(?:group|team|gruppe|groupe|grupo)\b[^-]*|[^-]*组[^-]*)-`)
	// What Moodle calls a student under blind marking.
	participant     = lazy.Regexp(`(?i)^(?:participante?|partecipante|teilnehmer.*|参与者|參與者|参加者)$`)
	canvasName      = lazy.Regexp(`^(.+?)(_(?i:late))?_(\d+)_(?:(\d+)_.|(?:text|link)\.html$)`)
	canvasGroupName = lazy.Regexp(`^(.+?_\d{1,2})(_(?i:late))?_(\d{3,})_(?:(\d{3,})_.|(?:text|link)\.html$)`)
	canvasAnonName  = lazy.Regexp(`^()((?i:late)_)?anon_([A-Za-z0-9]+)_(?:(\d+)_.|(?:text|link)\.html$)`)
	// The word before the time is "attempt", in the site's language.
	blackboardName  = lazy.Regexp(`^(.+_.+?)_[^_\d]+_(\d{4}(?:-\d\d){5})(?:$|[_.])`)
	brightspaceName = lazy.Regexp(`^(\d+)-\d+ - (.+?) ?- (.*?\d{4}.*?)(?: - |$)`)
	brightspaceTime = lazy.Regexp(`^(\pL{3})\pL*\.? (\d+, \d{4}) (\d\d?)\D?(\d\d)\pZ?(\pL\pL)$`)
	userName        = lazy.Regexp(`^[a-z]+\d{1,4}$`)
)

// siteClaims returns what a site says of each of the names in one folder, where a site named them.
func (r *reader) siteClaims(children []node) []*Claim {
	claims := make([]*Claim, len(children))
	for _, layout := range []func([]node) []*Claim{r.moodle, r.blackboard, r.brightspace, r.canvas} {
		for i, c := range layout(children) {
			if claims[i] == nil && c != nil {
				c.Label, c.Unit = norm.NFC.String(c.Label), c.Label
				claims[i] = c
			}
		}
	}
	return claims
}

// fullName reads a name from a site, in which some universities put the student number.
func (r *reader) fullName(name string) Claim {
	var c Claim
	rest, likely := r.takeNumbers(&c, norm.NFKC.String(name))
	c.Numbers = slices.DeleteFunc(c.Numbers, func(number string) bool { return len(number) <= shortNumber && !slices.Contains(likely, number) })
	if c.Name = strings.Trim(rest, " -_()"); len(likely) == 1 {
		c.Number = likely[0]
	}
	return c
}

func (r *reader) moodle(children []node) []*Claim {
	claims := make([]*Claim, len(children))
	for i, child := range children {
		if m := moodleName().FindStringSubmatch(child.name()); m != nil {
			c := r.fullName(m[2])
			// In a group's assignment, the group and a hyphen stand before each member.
			if member := moodleGroup().ReplaceAllString(c.Name, ""); r.byName(c.Name) == nil {
				c.Name = member
			}
			if c.Site, c.Account, c.Label = Moodle, m[3], m[1]; participant().MatchString(c.Name) {
				c.Name = ""
			}
			claims[i] = &c
		}
	}
	return claims
}

func (r *reader) blackboard(children []node) []*Claim {
	claims := make([]*Claim, len(children))
	// The assignment's title and the user name may both hold underscores. The title is what all have in common.
	var title []string
	for _, child := range children {
		if m := blackboardName().FindStringSubmatch(child.name()); m != nil {
			parts := strings.Split(m[1], "_")
			if title == nil {
				title = parts[:len(parts)-1]
			}
			for len(title) >= len(parts) || !slices.Equal(title, parts[:len(title)]) {
				title = title[:len(title)-1]
			}
		}
	}
	for i, child := range children {
		if m := blackboardName().FindStringSubmatch(child.name()); m != nil {
			user := strings.Join(strings.Split(m[1], "_")[len(title):], "_")
			c := r.fullName(user)
			c.Site, c.Account, c.Label, c.Login, c.Name = Blackboard, user, user, user, ""
			c.Attempt, _ = strconv.ParseInt(strings.ReplaceAll(m[2], "-", ""), 10, 64)
			claims[i] = &c
		}
	}
	return claims
}

func (r *reader) brightspace(children []node) []*Claim {
	claims := make([]*Claim, len(children))
	for i, child := range children {
		if m := brightspaceName().FindStringSubmatch(child.name()); m != nil {
			c := r.fullName(m[2])
			// Some universities put the user name before the name.
			if user, name, _ := strings.Cut(m[2], " "); r.byName(c.Name) == nil && (userName().MatchString(user) || r.only("login", fold(user)) != nil) {
				c = r.fullName(name)
				c.Login = user
			}
			c.Site, c.Account, c.Label = Brightspace, m[1], m[2]+"_"+m[1]
			when := brightspaceTime().ReplaceAllString(m[3], "$1 $2 $3:$4 $5")
			if at, err := time.Parse("Jan 2, 2006 3:04 PM", strings.ToUpper(when)); err == nil {
				c.Attempt = at.Unix()
			}
			claims[i] = &c
		}
	}
	return claims
}

// SitesOwn reports whether the site wrote f, and no student: it is Brightspace's list of a download,
// or Blackboard's receipt for an attempt that has files too. The files are those of its download.
func SitesOwn(f *File, files []*File) bool {
	name := f.Path[len(f.Path)-1]
	receipt, isText := strings.CutSuffix(name, ".txt")
	isReceipt := isText && f.Claim.Site == Blackboard && blackboardName().FindString(name) == receipt+"."
	return f.Chapter == "" && (isReceipt || name == "index.html" && f.Claim.Site == "") && slices.ContainsFunc(files, func(g *File) bool {
		if isReceipt {
			return g != f && g.Claim.Account == f.Claim.Account && g.Claim.Attempt == f.Claim.Attempt
		}
		return g.Claim.Site == Brightspace && g.Claim.Scope == f.Claim.Scope
	})
}

// canvas has no marker, and students' own names such as lab_1_2023001_a.md have
// its shape. So the folder as a whole must be what Canvas would have made.
func (r *reader) canvas(children []node) []*Claim {
	claims := make([]*Claim, len(children))
	names, owners, copies := map[string]string{}, map[int64]string{}, map[string]int{}
	distinct, listed, marked, fitting, dated := map[string]bool{}, map[string]int{}, false, 0, 0
	for i, child := range children {
		c := r.canvasClaim(child.name())
		if c == nil {
			continue
		}
		if name, seen := names[c.Account]; seen && name != c.Name {
			return nil
		}
		// The members of a group that is marked one by one share their attachment.
		if owner, seen := owners[c.Attempt]; seen && c.Attempt != 0 && owner != c.Account && c.Attempt < 100 {
			return nil
		}
		attachment := strconv.FormatInt(c.Attempt, 10)
		if len(attachment) >= 8 && date().MatchString(attachment) {
			dated++
		}
		// One account's "attachments" that are several students' numbers are just that.
		if len(attachment) > shortNumber && r.byNumber(attachment) != nil && r.byName(c.Name) == nil {
			if listed[c.Account]++; listed[c.Account] > 1 {
				return nil
			}
		}
		claims[i], names[c.Account], owners[c.Attempt], distinct[c.Name] = c, c.Name, c.Account, true
		marked = marked || c.Late || c.Site == CanvasAnon || c.Attempt == 0 || r.byName(c.Name) != nil || r.only(string(Canvas), c.Account) != nil
		copies[c.Account] += min(len(child.copies()), 1)
		fitting++
	}
	several := false
	for _, n := range copies {
		several = several || n > 1
	}
	if dated == fitting || !marked && (2*fitting <= len(children) || len(distinct) == 1 && several) {
		return nil
	}
	return claims
}

func (r *reader) canvasClaim(name string) *Claim {
	site, m := CanvasAnon, canvasAnonName().FindStringSubmatch(name)
	if m == nil {
		site, m = Canvas, canvasName().FindStringSubmatch(name)
		// A group's name may end in its number, which is shorter than a user's id.
		if group := canvasGroupName().FindStringSubmatch(name); group != nil && (len(m[3]) <= 2 || len(group[1]) <= len(m[1])) {
			m = group
		}
		if m == nil || r.isNoise(strings.TrimRight(m[1], "_-0123456789")) || isDigits(m[1]) && len(m[1]) <= shortNumber {
			return nil
		}
		// Canvas pads no id, and has more attachments than users. In 张三_2023001_1_a.md the student counts their labs.
		if m[2] == "" && m[4] != "" && (m[3][0] == '0' || m[4][0] == '0' || len(m[3]) > shortNumber && len(m[4]) <= 2) {
			return nil
		}
	}
	c := r.fullName(m[1])
	c.Site, c.Account, c.Late, c.Label = site, m[3], m[2] != "", m[1]+"_"+m[3]
	if c.Attempt, _ = strconv.ParseInt(m[4], 10, 64); site == CanvasAnon {
		c.Label = "anon" + c.Label
	}
	return &c
}
