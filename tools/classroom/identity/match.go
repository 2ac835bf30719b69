package identity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/roster"
)

// A match is whom one file points to, before it is weighed against the others.
type match struct {
	*File
	who       Person
	stated    Person // what its copy, or its account's copies, say
	chosen    string // the words that may be a name, in what the student called it
	key       string // "" while only a name is known
	listed    *roster.Student
	firm      bool // it rests on a number or an account, and not on a name or on what a copy says of itself
	confirmed bool // the teacher has given it to whom it pointed to anyway
	follows   bool // the teacher's decision on another file of its account
	apart     bool // it is kept from everyone else
	vague     bool // the number in its name may be nobody's, or anybody's slip

	others, inside []string // what may identify someone else, in its name and inside its folder
	how            mention  // of its student, in its name

	precedents []*match // the files of its name by whose decisions it is placed
}

// keepApart gives the file a row of its own, which it shares only with its account.
func (m *match) keepApart(why locale.Text) {
	if m.listed != nil {
		m.Likely = m.listed.Label()
	}
	m.key, m.listed, m.apart, m.stands, m.Doubt = "account:"+m.account(), nil, true, false, cmp.Or(m.Doubt, why)
}

// shownName leaves out a name that only the roster gave, for a number that is now in doubt.
func (m *match) shownName() string {
	written := []string{m.Claim.Name, m.Claim.Inner.Name, m.stated.Name}
	if m.apart && !slices.ContainsFunc(written, func(name string) bool { return compareNames(name, m.who.Name) == alike }) {
		return ""
	}
	return m.who.Name
}

// query asks about a file and leaves it with its student. One that is Settled counts as before meanwhile.
func (m *match) query(why locale.Text) {
	if !m.InDoubt() && !m.follows {
		m.Doubt, m.stands = why, m.Settled
	}
}

// ask is query on weak evidence that the number is wrong. The file counts as before meanwhile, so no mark moves.
func (m *match) ask(why locale.Text) {
	if !m.InDoubt() && !m.follows {
		m.Doubt, m.stands, m.vague = why, true, true
	}
}

// withhold keeps a file apart, unless it is Settled.
func (m *match) withhold(why locale.Text) {
	if m.Settled {
		m.query(why)
	} else {
		m.keepApart(why)
	}
}

func (d *directory) list(m *match, s *roster.Student, firm bool) {
	m.key, m.listed, m.firm = d.keys[s], s, firm
}

// match weighs a file's path, what it states of itself, and the roster.
func (d *directory) match(f *File, stated Person) *match {
	f.clearDoubt()
	c, listed := f.Claim, d.byNumbers(f.Claim.Numbers)
	m, own := d.byPath(f, listed)
	m.stated = stated
	if d.contradicts(m.who, stated) || c.Site != "" && m.who.Number == "" && d.unrelated(c.Name, stated) {
		m.Doubt = locale.F("the copy says that it is %s's, but it came as %s's", "作答文件中写的是 %s，但提交者是 %s", stated.label(), c.Label)
		// Words that name nobody known may be anything, so a stated number outweighs them.
		if c.Site == "" && m.who.Number == "" && stated.Number != "" && d.byName(m.who.Name) == nil && len(listed) == 0 {
			m.who = stated
			d.lookUp(m)
			return m
		}
	} else if own == nil {
		// A name that the roster or the site has is surer than one that was typed.
		if m.who.Number = cmp.Or(m.who.Number, stated.Number); stated.Name != "" && (m.who.Name == "" || c.Site == "" && d.byName(m.who.Name) == nil) {
			m.who.Name = stated.Name
		}
	}
	switch {
	case own != nil:
		d.list(m, own, true)
	case m.InDoubt() && c.Site == "":
		m.keepApart(m.Doubt)
	case c.Doubt != locale.Text{} && stated == Person{}:
		m.keepApart(c.Doubt)
	default:
		d.lookUp(m)
	}
	d.hint(m)
	return m
}

// byPath returns whom the path alone points to, and the student whose account the roster says it is.
// The listed are those whose numbers it has.
func (d *directory) byPath(f *File, listed []*roster.Student) (m *match, own *roster.Student) {
	c := f.Claim
	m = &match{File: f, who: c.Person}
	switch likeRosters := d.studentNumbers(c); {
	case len(listed) > 0:
		m.who.Number = listed[0].Number
	case c.Number == "" && len(likeRosters) == 1:
		m.who.Number = likeRosters[0]
	case date().MatchString(c.Number) && len(d.lengths) > 0 && !d.lengths[len(c.Number)]:
		m.who.Number = ""
	}
	if s := d.account(c); s != nil && (m.who.Number == "" || c.Site != "") {
		own, m.who = s, Person{s.Number, s.Name}
	}
	m.firm = m.who.Number != "" && !c.Relayed
	// A number on a file inside may be anything, unless the roster has it or there is nothing else to go by.
	if m.who.Number == "" && len(d.byName(m.who.Name)) != 1 && !c.Inner.Disagrees(m.who) && (d.byNumber(c.Inner.Number) != nil || m.who.Name == "" && c.Site == "") {
		m.who = Person{c.Inner.Number, cmp.Or(m.who.Name, c.Inner.Name)}
	}
	if c.Site == "" && own == nil {
		m.chosen, m.who.Name = m.who.Name, d.nameMeant(c, m.who)
	}
	return m, own
}

// nameMeant leaves out of a chosen name the words about the work, which must not make it another's name.
func (d *directory) nameMeant(c Claim, who Person) string {
	s := d.byNumber(who.Number)
	switch others, how := d.personal(c, who.Name, s); {
	case d.byName(who.Name) != nil || d.bySound(who.Name) != nil:
	case s != nil && s.Name != "" && (len(others) == 0 || how == wholly):
		return s.Name
	case s == nil && d.byName(strings.Join(others, " ")) != nil:
		return strings.Join(others, " ")
	case s == nil:
		codes, chinese := c.codes(), slices.ContainsFunc(others, hasFamilyName)
		return strings.Join(slices.DeleteFunc(strings.Fields(who.Name), func(word string) bool {
			return word == who.Number || who.Number != "" && slices.Contains(codes, fold(word)) || chinese && isHan(word) && c.isOrdinary(word) && !hasFamilyName(word)
		}), " ")
	}
	return who.Name
}

// account returns the student whose account the roster says handed a file in, or nil.
func (d *directory) account(c Claim) *roster.Student {
	s := d.only(string(c.Site), c.Account)
	if s != nil && (c.Site == Canvas || d.fits(s, c.Name)) {
		return s
	}
	// A user name such as ann is weak if others on the roster have that name, or could call a file so.
	called := d.byName(c.Login)
	if c.Site == "" {
		called = slices.Concat(called, d.find("word", fold(c.Login)))
	}
	if s = d.only("login", fold(c.Login)); s != nil && !slices.ContainsFunc(called, func(t *roster.Student) bool { return t != s }) {
		return s
	}
	return nil
}

func (d *directory) lookUp(m *match) {
	namesakes := d.byName(m.who.Name)
	if m.Claim.Site == Canvas {
		// Where the roster has Canvas's ids, a different id is a different student.
		namesakes = only(namesakes, func(s *roster.Student) bool { return s.Canvas == "" })
	}
	switch s := d.byNumber(m.who.Number); {
	case s != nil && (!d.fits(s, m.who.Name) || m.Claim.Site == Canvas && s.Canvas != ""):
		m.keepApart(locale.F("the roster has %s as %s, but the file is from %s", "名单中学号 %s 是 %s，而该文件来自 %s", s.Number, s.Name, m.Claim.Label))
	case s != nil:
		d.list(m, s, m.firm)
	case m.who.Number != "" && (len(namesakes) != 1 || namesakes[0].Number != ""):
		if m.key = "number:" + squash(m.who.Number); len(namesakes) > 0 {
			m.suggest(namesakes, locale.F("%s is not on the roster, which has that name as %s", "名单中没有学号 %s，同名的学生是 %s", m.who.Number, labels(namesakes)))
		}
	case len(namesakes) == 1:
		d.list(m, namesakes[0], false)
	case len(namesakes) > 1:
		m.keepApart(locale.F("the roster has both %s and %s", "名单中有 %s，也有 %s", namesakes[0].Label(), namesakes[1].Label()))
	case m.who.Name == "" && m.Claim.Site == "":
		m.keepApart(locale.F("nothing says whose it is", "无法得知它是谁的作业"))
	case m.who.Name == "":
		m.key = "account:" + m.account()
	}
}
