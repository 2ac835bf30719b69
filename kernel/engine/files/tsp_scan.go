package files

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// Limits on a TSPLIB file. Its largest instances have 85,900 cities, and 1,032 in a matrix.
const (
	maxCities       = 100_000
	maxMatrixCities = 2_000
	maxMagnitude    = 1e12 // of a number; distances are then far from overflowing
)

// The sections of a TSPLIB file that a symmetric instance may have.
const (
	coordinateSection = "NODE_COORD_SECTION"
	displaySection    = "DISPLAY_DATA_SECTION"
	weightSection     = "EDGE_WEIGHT_SECTION"
	fixedSection      = "FIXED_EDGES_SECTION"
	tourSection       = "TOUR_SECTION"
)

// tspFile is a TSPLIB file's keywords and numbers, not yet checked against each other.
type tspFile struct {
	keywords map[string]string
	sections map[string][]float64
}

// scanTSP reads up to EOF, or to the end if there is none. Published files
// differ in their spaces, colons and line breaks, so it depends on none of them.
func scanTSP(text string) (*tspFile, error) {
	f := &tspFile{map[string]string{}, map[string][]float64{}}
	section, number := "", 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		var err error
		if end := strings.IndexFunc(line+" ", func(r rune) bool { return r == ':' || r == '：' || unicode.IsSpace(r) }); end > 0 && !strings.ContainsAny(line[:1], "0123456789+-.") {
			key, value := strings.ToUpper(line[:end]), strings.TrimSpace(strings.TrimLeft(line[end:], ":： \t"))
			if key == "EOF" {
				break
			}
			section, err = f.keyword(key, value, section)
			if line = ""; section != "" {
				line = value
			}
		}
		if err == nil {
			err = f.numbers(section, line)
		}
		if err != nil {
			return nil, locale.F("line %d: %v", "第 %d 行：%v", number, err)
		}
	}
	return f, nil
}

// keyword notes one, and returns the section that it opens, if any.
func (f *tspFile) keyword(key, value, open string) (section string, err error) {
	switch key {
	case coordinateSection, displaySection, weightSection, fixedSection, tourSection:
		if _, seen := f.sections[key]; seen {
			return "", repeatedKeyword(key)
		}
		f.sections[key] = nil
		return key, nil
	case "NAME":
		f.keywords[key] = value
	case "TYPE", "DIMENSION", "EDGE_WEIGHT_TYPE", "EDGE_WEIGHT_FORMAT", "NODE_COORD_TYPE":
		// A remark may follow the value, as in "TYPE: TSP (M.~Hofmeister)".
		value = strings.ToUpper(value[:strings.IndexAny(value+" ", " \t(")])
		if earlier, seen := f.keywords[key]; seen && earlier != value {
			return "", repeatedKeyword(key)
		}
		f.keywords[key] = value
		return "", checkKeyword(key, value)
	case "COMMENT", "DISPLAY_DATA_TYPE":
	default:
		if strings.HasSuffix(key, "_SECTION") {
			return "", locale.F("%.40s is no part of a symmetric travelling salesman problem, the only kind that labbook reads",
				"%.40s 不属于对称旅行商问题，而 labbook 只读取这一类问题", key)
		}
		if open != "" {
			return "", notANumber(key)
		}
	}
	return "", nil
}

func repeatedKeyword(key string) error {
	return locale.F("%s is given twice; keep one instance in a file", "%s 出现了两次；一个文件只能包含一个算例", key)
}

func notANumber(word string) error {
	return locale.F("%.40q is not a number between -1e12 and 1e12; correct it", "%.40q 不是 -1e12 到 1e12 之间的数；请改正", word)
}

// checkKeyword refuses what cannot be read as soon as the file says so.
func checkKeyword(key, value string) error {
	metrics := []event.Metric{event.Euclidean, event.EuclideanUp, event.PseudoEuclidean, event.Geographical, event.Explicit}
	switch n, err := strconv.Atoi(value); {
	case key == "TYPE" && value != "TSP":
		return locale.F("its TYPE is %.40s; labbook reads only TSP, the symmetric travelling salesman problem",
			"文件的 TYPE 是 %.40s；labbook 只读取 TSP，即对称旅行商问题", value)
	case key == "EDGE_WEIGHT_TYPE" && !slices.Contains(metrics, event.Metric(value)):
		return locale.F("its EDGE_WEIGHT_TYPE is %.40s; labbook reads EUC_2D, CEIL_2D, ATT, GEO and EXPLICIT",
			"文件的 EDGE_WEIGHT_TYPE 是 %.40s；labbook 只读取 EUC_2D、CEIL_2D、ATT、GEO 和 EXPLICIT", value)
	case key == "NODE_COORD_TYPE" && value == "THREED_COORDS":
		return locale.F("its NODE_COORD_TYPE is THREED_COORDS; labbook reads only cities with two coordinates, or none",
			"文件的 NODE_COORD_TYPE 是 THREED_COORDS；labbook 只读取有两个坐标或没有坐标的城市")
	case key == "DIMENSION" && (err != nil || n < 1 || n > maxCities):
		return locale.F("its DIMENSION is %.40s; it must be a number of cities from 1 to the limit of %d",
			"文件的 DIMENSION 是 %.40s；它应是城市数，从 1 到上限 %d", value, maxCities)
	}
	return nil
}

// numbers adds a line to a section.
func (f *tspFile) numbers(section, line string) error {
	if line == "" {
		return nil
	}
	if section == "" {
		return locale.F("there are numbers before NODE_COORD_SECTION or EDGE_WEIGHT_SECTION; if this is a plain table, read it with lab.ReadTable",
			"数字出现在 NODE_COORD_SECTION 或 EDGE_WEIGHT_SECTION 之外；如果这是普通表格，请用 lab.ReadTable 读取")
	}
	values, limit := f.sections[section], 3*maxCities
	if section == weightSection {
		limit = maxMatrixCities * maxMatrixCities
	}
	before := len(values)
	for word := range strings.FieldsSeq(line) {
		if strings.EqualFold(word, "EOF") {
			break
		}
		v, err := strconv.ParseFloat(word, 64)
		if err != nil || !(math.Abs(v) <= maxMagnitude) || strings.ContainsAny(word, "_xX") {
			return notANumber(word)
		}
		if values = append(values, v); len(values) > limit {
			return locale.F("%s has more than the limit of %d numbers", "%s 中的数超过了 %d 个的上限", section, limit)
		}
	}
	if count := len(values) - before; count%3 != 0 && (section == coordinateSection || section == displaySection) {
		if line == "-1" { // which ends other sections, and in some files these too
			return nil
		}
		return locale.F("a city needs 3 numbers (its own, x and y), not %d; if the file was cut short, copy it again",
			"每个城市应有 3 个数（编号、x、y），而这里有 %d 个；如果文件不完整，请重新复制", count)
	}
	f.sections[section] = values
	return nil
}
