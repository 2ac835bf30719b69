package docx

import (
	"slices"
)

// bounds is a rectangle, by its top left and bottom right corners.
type bounds struct{ from, to point }

func (b bounds) overlaps(other bounds) bool {
	const hair = 0.01 // the cells of two grids may touch
	return b.from.x+hair < other.to.x && other.from.x+hair < b.to.x && b.from.y+hair < other.to.y && other.from.y+hair < b.to.y
}

// boundsOf holds all the points of some outlines, with a margin around them.
func boundsOf(margin float64, outlines ...outline) bounds {
	from, to := outlines[0].start, outlines[0].start
	for _, o := range outlines {
		for _, p := range append(slices.Concat(o.steps...), o.start) {
			from, to = point{min(from.x, p.x), min(from.y, p.y)}, point{max(to.x, p.x), max(to.y, p.y)}
		}
	}
	return bounds{point{from.x - margin, from.y - margin}, point{to.x + margin, to.y + margin}}
}

// pathLook is all that is drawn of a path but its outlines.
type pathLook struct {
	fill, stroke string // as DrawingML
	width        float64
	dashed, grid bool
}

func (m mark) pathLook() pathLook {
	look := pathLook{fill: m.paint("fill"), stroke: m.paint("stroke"), grid: m.attributes["shape-rendering"] == "crispEdges"}
	if m.attributes["stroke"] != "none" {
		look.width, look.dashed = number(m.attributes["stroke-width"], 1), m.attributes["stroke-dasharray"] != ""
	}
	return look
}

// joined returns a figure's paths, with those that look alike made one wherever
// that cannot change what covers what. LibreOffice's time grows as the square of
// a document's shapes, and a figure of many panels repeats a few looks in each.
func joined(marks []mark) (paths []mark) {
	type shape struct {
		look  pathLook
		parts []bounds
	}
	var shapes []shape
	for _, m := range marks {
		if m.outlines == nil {
			continue
		}
		look := m.pathLook()
		area := boundsOf(look.width/2, m.outlines...)
		// It may sink as far as the last shape that it could cover.
		into := len(shapes)
		for i := len(shapes) - 1; i >= 0 && !slices.ContainsFunc(shapes[i].parts, area.overlaps); i-- {
			if shapes[i].look == look {
				into = i
			}
		}
		if into == len(shapes) {
			shapes, paths = append(shapes, shape{look: look}), append(paths, mark{attributes: m.attributes})
		}
		shapes[into].parts, paths[into].outlines = append(shapes[into].parts, area), append(paths[into].outlines, m.outlines...)
	}
	return paths
}

// apart sorts filled outlines into sets within which none overlaps another. Where two outlines
// of one path overlap, Word leaves a hole; and a path for each makes LibreOffice slow.
func apart(outlines []outline, margin float64) (sets [][]outline) {
	// These keep the time in proportion to the outlines.
	const largestSet, setsTried = 200, 16
	var areas [][]bounds
	for _, o := range outlines {
		area, i := boundsOf(margin, o), max(len(sets)-setsTried, 0)
		for i < len(sets) && (len(sets[i]) == largestSet || slices.ContainsFunc(areas[i], area.overlaps)) {
			i++
		}
		if i == len(sets) {
			sets, areas = append(sets, nil), append(areas, nil)
		}
		sets[i], areas[i] = append(sets[i], o), append(areas[i], area)
	}
	return sets
}
