package chart

import (
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

const (
	fontSize   = 13
	lineHeight = 16
)

// widths ignores the locale, so that a report is the same on every machine.
var widths = &runewidth.Condition{}

// textWidth is an upper guess, since the reader's font is not known.
func textWidth(text string) (pixels int) {
	for _, r := range text {
		switch {
		case widths.RuneWidth(r) == 2 || r >= 0x2000 || strings.ContainsRune("MWmw@%", r):
			pixels += fontSize
		case strings.ContainsRune(" .,:;!|'ijlI", r):
			pixels += 5
		case 'A' <= r && r <= 'Z':
			pixels += 10
		default:
			pixels += 8
		}
	}
	return pixels
}

// wrap breaks text into lines of a width, at spaces where it can.
func wrap(text string, width int) (lines []string) {
	for text != "" {
		end, space, used := 0, 0, 0
		for end < len(text) {
			r, size := utf8.DecodeRuneInString(text[end:])
			if r == ' ' {
				space = end
			}
			if used += textWidth(string(r)); used > width && end > 0 {
				break
			}
			end += size
		}
		if end < len(text) && space > end/2 {
			end = space
		}
		lines, text = append(lines, text[:end]), strings.TrimLeft(text[end:], " ")
	}
	return lines
}

// block measures labels that are wrapped to a width.
func block(labels []string, width int) (widest, mostLines int) {
	mostLines = 1
	for _, label := range labels {
		lines := wrap(label, width)
		for _, line := range lines {
			widest, mostLines = max(widest, textWidth(line)), max(mostLines, len(lines))
		}
	}
	return widest, mostLines
}

// textAt is the SVG for lines of text, the first with its baseline at y.
func textAt(x, y int, anchor string, lines ...string) (svg string) {
	for i, line := range lines {
		svg += fmt.Sprintf(`<text x="%d" y="%d" text-anchor="%s" fill="currentColor">%s</text>`, x, y+i*lineHeight, anchor, html.EscapeString(line))
	}
	return svg
}

// short writes a number with few digits: 1.25M.
func short(v float64) string {
	if math.Abs(v) < 1e4 {
		return withDigits(v, 4)
	}
	return withDigits(v, 3)
}

func withDigits(v float64, digits int) string {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	size := math.Abs(v)
	switch {
	case v == 0:
		return "0"
	case size >= 1e15 || size < 1e-4:
		return strconv.FormatFloat(v, 'g', -1, 64)
	case size < 1e4:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	thousands := int(math.Log10(size)+1e-9) / 3
	return withDigits(v/math.Pow(1000, float64(thousands)), digits) + "KMBT"[thousands-1:thousands]
}

// scale is an axis with round steps.
type scale struct{ low, high, step float64 }

func newScale(low, high float64, steps int) scale {
	if low == high {
		low, high = min(low, 0), max(high, 0)
	}
	if low == high {
		high = 1
	}
	rough := high/float64(steps) - low/float64(steps)
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if step*factor >= rough {
			step *= factor
			break
		}
	}
	return scale{math.Floor(low/step) * step, math.Ceil(high/step) * step, step}
}

func (s scale) ticks() int { return int(math.Round((s.high-s.low)/s.step)) + 1 }

func (s scale) label(v float64) string { return withDigits(math.Round(v/s.step)*s.step, 12) }
