// Package figure draws what cells plot, as SVG and as characters, from one geometry.
package figure

import (
	"bytes"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
)

const (
	margin    = 8
	maxStills = 6 // picked from a long animation
	maxWhole  = 9 // frames in one that is short enough to print whole
)

// grey is the colour of text and axes on a page that does not choose one. It can be read on white and on black.
const grey = `color="#727a84"`

// SVG draws a figure; one with frames becomes all of them side by side, or six if there are over nine.
//
// It has no background, no style and no id. Text and axes are in currentColor,
// which the root's color attribute sets to a grey. A page that puts it inline
// should override that with CSS, and one that links to it can serve it Themed.
func SVG(f *event.Figure, lang locale.Lang) []byte { return Wide.SVG(f, lang) }

// Layout is the width, in pixels, for which a figure is laid out. Its text is of the same size in each.
type Layout int

// The layouts.
const (
	Wide   Layout = 640
	Narrow Layout = 360 // for a phone, where a wide figure would shrink until its text could not be read
)

// SVG is the function SVG in this layout.
func (l Layout) SVG(f *event.Figure, lang locale.Lang) []byte {
	d := l.drawing(f, lang)
	if len(f.Panels) > 0 {
		return d.document(f.Title, d.group(f))
	}
	return d.single(f, fit(*f))
}

// Frame draws the nearest frame to i of an animated figure, on the axes that
// all its frames share. Any other figure is one frame.
func (l Layout) Frame(f *event.Figure, i int, lang locale.Lang) []byte {
	if !f.Animated || len(f.Panels) == 0 {
		return l.SVG(f, lang)
	}
	panels := panelsOf(f)
	common := fit(panels...)
	p := panels[min(max(i, 0), len(panels)-1)]
	p.Title = strings.Join(slices.DeleteFunc([]string{f.Title, p.Title}, func(s string) bool { return s == "" }), " · ")
	return l.drawing(&p, lang).single(&p, panelScales(&p, common))
}

// Themed returns a figure's file with text that is dark on a light page and light on a dark one.
// It is for a page that shows the file as an image, and whose colours follow
// its color-scheme. Any other file comes back as it is.
func Themed(svg []byte) []byte {
	root, rest, _ := bytes.Cut(svg, []byte(">"))
	if !bytes.Contains(root, []byte(grey)) {
		return svg
	}
	const style = `><style>svg{color:#4d4942}@media screen and (prefers-color-scheme:dark){svg{color:#d0ccc4}}</style>`
	return slices.Concat(root, []byte(style), rest)
}

// drawing is a picture being made from the top down.
type drawing struct {
	canvas
	lang  locale.Lang
	width float64
	notes []box // that are written so far
}

func (l Layout) drawing(f *event.Figure, lang locale.Lang) *drawing {
	d := &drawing{lang: lang, width: float64(l)}
	// Squeezed any further, a network would lose the weights that are written on it.
	if f.Network != nil {
		d.width = min(max(d.width, float64(labelledLayer*(len(f.Network.Weights)+1)+2*margin)), float64(Wide))
	}
	return d
}

// slot is the room for something: as far down from its top as it needs.
type slot struct{ left, right, top float64 }

func (s slot) width() float64  { return s.right - s.left }
func (s slot) centre() float64 { return (s.left + s.right) / 2 }

func (d *drawing) document(title string, bottom float64) []byte {
	d.element("</svg>\n")
	const head = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" role="img" ` + grey + ` fill="none" ` +
		`font-family="Helvetica, Arial, 'Liberation Sans', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif" ` +
		`font-size="%d" text-anchor="middle" stroke-linejoin="round">` + "\n<title>%s</title>\n%s"
	return fmt.Appendf(nil, head, int(d.width), tenths(margin-bottom)/10, smallText, html.EscapeString(render.Shorten(title, 200)), d.out.Bytes())
}

func (d *drawing) single(f *event.Figure, s *scales) []byte {
	room := slot{margin, d.width - margin, -margin}
	room.top = d.title(f.Title, titleText, room)
	room.top = d.legend(legendOf(f), room)
	room.top = d.contourKey(f, room)
	return d.document(f.Title, d.body(f, s, room))
}

// body draws a figure without its title and legend. Like all that draw in a slot, it returns where it ended.
func (d *drawing) body(f *event.Figure, s *scales, room slot) float64 {
	switch {
	case f.Heatmap != nil:
		return d.heatmap(f, room)
	case f.Images != nil:
		return d.images(f.Images, room)
	case f.Network != nil:
		return d.network(f.Network, room)
	case isSolid(f):
		return d.solid(f, s, room)
	}
	return d.plot(f, s, room)
}

func (d *drawing) group(f *event.Figure) float64 {
	panels := panelsOf(f)
	var common *scales
	if f.Animated {
		common = fit(panels...)
		if len(panels) > maxWhole {
			panels = stills(panels, maxStills)
		}
	}
	room := slot{margin, d.width - margin, -margin}
	room.top = d.title(f.Title, titleText, room)
	legend, shared := sharedLegend(panels)
	stacked := d.width < float64(Wide)
	if shared = shared && !stacked; shared {
		room.top = d.legend(legend, room)
	}
	room.top = d.contourKey(f, room)
	across := min(len(panels), 3)
	if len(panels) == 4 || len(panels) == 3 && !f.Animated && panels[0].Heatmap == nil && panels[0].Images == nil {
		across = 2
	}
	if stacked {
		across = 1
	}
	const gap = 12
	pitch := (room.width() + gap) / float64(across)
	bottom := room.top
	for row := range slices.Chunk(panels, across) {
		cell := func(i int, top float64) slot {
			left := room.left + pitch*(float64(i)+float64(across-len(row))/2)
			return slot{left, left + pitch - gap, top}
		}
		top := room.top
		for i := range row {
			end := d.title(row[i].Title, labelText, cell(i, room.top))
			if !shared {
				end = d.legend(legendOf(&row[i]), cell(i, end))
			}
			if row[i].Contour != f.Contour {
				end = d.contourKey(&row[i], cell(i, end))
			}
			top = min(top, end)
		}
		for i := range row {
			bottom = min(bottom, d.body(&row[i], panelScales(&row[i], common), cell(i, top)))
		}
		room.top = bottom - gap
	}
	return bottom
}

func (d *drawing) title(title string, size float64, room slot) float64 {
	style := styleOf(size, byMiddle)
	style.bold = size == titleText
	if title == "" {
		return room.top
	}
	for _, line := range wrapToFit(title, size, room.width()/1.08, 3) {
		d.text(line, style, xy{X: room.centre(), Y: room.top - size*0.65})
		room.top -= size * 1.3
	}
	return room.top - size*0.35
}
