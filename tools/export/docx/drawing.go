package docx

import (
	"fmt"
	"math"
	"strings"
)

// Drawings are measured in English Metric Units.
const (
	emuPerTwip  = 635
	emuPerPoint = 20 * emuPerTwip
	emuPerPixel = 9525
	// A figure of 640 pixels is 125 mm wide, and its labels are about 8 points.
	figureWidth   = 125 * 36000
	tallestFigure = 190 * 36000
	inkColor      = "222222"
)

// Figure draws one of labbook's SVG figures as a group of Word's own shapes.
// WPS and older versions of Word do not show SVG, and a bitmap would need a
// Chinese font inside labbook; as shapes, the labels are text in the reader's fonts.
func (d *Document) Figure(svg []byte) error {
	f, err := parseFigure(svg)
	if err != nil {
		return err
	}
	d.write("<w:p>%s", format{style: "Figure"}.xml())
	d.drawFigure(f)
	d.write("</w:p>\n")
	return nil
}

// fitted returns the scale at which something is as wide as wanted, if there is room.
func (d *Document) fitted(size point, wanted float64) float64 {
	room := textWidth - 400
	if d.room > 0 {
		room = d.room
	}
	return min(wanted/size.x, float64(room*emuPerTwip)/size.x, tallestFigure/size.y)
}

func (d *Document) nextID() int {
	d.ids++
	return d.ids
}

// openDrawing starts a drawing that stands in the line like a letter.
func (d *Document) openDrawing(width, height int, description, kind string) {
	d.write(`<w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent cx="%d" cy="%d"/><wp:effectExtent l="0" t="0" r="0" b="0"/>`+
		`<wp:docPr id="%d" name="Figure %[3]d" descr="%s"/><wp:cNvGraphicFramePr/><a:graphic><a:graphicData uri="%s">`, width, height, d.nextID(), escape(description), kind)
}

const closeDrawing = `</a:graphicData></a:graphic></wp:inline></w:drawing>`

// canvas draws a figure's marks at a scale.
type canvas struct {
	*Document
	size  point
	scale float64
}

func (c canvas) emu(length float64) int { return int(math.Round(length * c.scale)) }

func (d *Document) drawFigure(f figure) {
	c := canvas{d, f.size, d.fitted(f.size, figureWidth)}
	width, height := c.emu(f.size.x), c.emu(f.size.y)
	d.write(`<w:r><mc:AlternateContent><mc:Choice Requires="wpg">`)
	d.openDrawing(width, height, f.title, groups)
	d.write(`<wpg:wgp><wpg:cNvGrpSpPr/><wpg:grpSpPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="%d" cy="%d"/><a:chOff x="0" y="0"/><a:chExt cx="%[1]d" cy="%[2]d"/></a:xfrm></wpg:grpSpPr>`, width, height)
	// A group is only as large as its shapes, so one that cannot be seen holds the margins.
	c.openShape(point{}, f.size, 0, "")
	d.write(blankRectangle + `</wps:spPr><wps:bodyPr/></wps:wsp>`)
	for _, m := range joined(f.marks) {
		c.path(m)
	}
	var level []mark
	for _, m := range f.marks {
		switch {
		case strings.TrimSpace(m.text) == "":
		case m.turned != 0:
			c.turnedLabel(m)
		default:
			level = append(level, m)
		}
	}
	for _, layer := range layersOf(rowsOf(level)) {
		c.layer(layer)
	}
	d.write(`</wpg:wgp>%s</mc:Choice><mc:Fallback/></mc:AlternateContent></w:r>`, closeDrawing)
}

const blankRectangle = `<a:prstGeom prst="rect"><a:avLst/></a:prstGeom><a:noFill/><a:ln><a:noFill/></a:ln>`

func (c canvas) openShape(from, to point, degrees int, flags string) {
	c.write(`<wps:wsp><wps:cNvPr id="%d" name="Shape %[1]d"/><wps:cNvSpPr%s/><wps:spPr><a:xfrm%s><a:off x="%d" y="%d"/><a:ext cx="%d" cy="%d"/></a:xfrm>`,
		c.nextID(), flags, when(degrees != 0, fmt.Sprintf(` rot="%d"`, (degrees+360)%360*60000)), c.emu(from.x), c.emu(from.y), c.emu(to.x-from.x), c.emu(to.y-from.y))
}

func colorOf(paint string) string {
	if paint == "currentColor" || paint == "none" {
		return inkColor
	}
	return strings.ToUpper(paint[1:])
}

// paint returns the fill for the SVG attribute "fill" or "stroke".
func (m mark) paint(part string) string {
	if m.attributes[part] == "none" {
		return "<a:noFill/>"
	}
	opacity := min(max(number(m.attributes[part+"-opacity"], 1)*number(m.attributes["opacity"], 1), 0), 1)
	return fmt.Sprintf(`<a:solidFill><a:srgbClr val="%s">%s</a:srgbClr></a:solidFill>`,
		colorOf(m.attributes[part]), when(opacity < 1, fmt.Sprintf(`<a:alpha val="%.0f"/>`, opacity*100000)))
}

func (c canvas) path(m mark) {
	const fineness = 20 // of a path's own coordinates, to a pixel
	look, area := m.pathLook(), boundsOf(0, m.outlines...)
	from, to := area.from, point{max(area.to.x, area.from.x+1), max(area.to.y, area.from.y+1)} // a level line has no height to scale by
	c.openShape(from, to, 0, "")
	filled := m.attributes["fill"] != "none"
	opening := fmt.Sprintf(`<a:path w="%.0f" h="%.0f"%s>`, (to.x-from.x)*fineness, (to.y-from.y)*fineness, when(!filled, ` fill="none"`))
	command := func(name string, points ...point) {
		c.write("<a:%s>", name)
		for _, p := range points {
			c.write(`<a:pt x="%.0f" y="%.0f"/>`, (p.x-from.x)*fineness, (p.y-from.y)*fineness)
		}
		c.write("</a:%s>", name)
	}
	// The cells of a grid never overlap, and apart they would show seams.
	sets := [][]outline{m.outlines}
	if filled && !look.grid {
		sets = apart(m.outlines, look.width/2)
	}
	c.write(`<a:custGeom><a:avLst/><a:gdLst/><a:ahLst/><a:cxnLst/><a:rect l="0" t="0" r="r" b="b"/><a:pathLst>`)
	for _, set := range sets {
		c.write("%s", opening)
		for _, o := range set {
			command("moveTo", o.start)
			for _, step := range o.steps {
				if len(step) == 1 {
					command("lnTo", step...)
				} else {
					command("cubicBezTo", step...)
				}
			}
			c.write("%s", when(o.closed || filled, "<a:close/>"))
		}
		c.write("</a:path>")
	}
	c.write(`</a:pathLst></a:custGeom>%s<a:ln w="%d" cap="flat">%s%s<a:round/></a:ln></wps:spPr><wps:bodyPr/></wps:wsp>`, look.fill,
		c.emu(look.width), look.stroke, when(look.dashed, `<a:prstDash val="dash"/>`))
}
