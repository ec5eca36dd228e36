package chart

import "fmt"

// style is how a series looks. Each has a hatching, a marker and dashes of its own, for readers who see no colour.
// Past the tenth, the colours come again with other shapes.
type style int

const othersStyle style = -1

var (
	// colors are dark and light by turns.
	colors = [mostSeries]string{"#3a76cc", "#f0a04b", "#2e9468", "#e8808f", "#7a5cc0", "#5cc2d9", "#a3672f", "#c9b83a", "#bb4f9e", "#8fbf5a"}
	// hatchings are strokes on a tile of 8 pixels.
	hatchings = [mostSeries]string{
		"", "M-2 2l4-4M0 8l8-8M6 10l4-4", "M1.2 2h1.6M5.2 6h1.6", "M-2 6l4 4M0 0l8 8M6-2l4 4", "M0 4h8",
		"M0 0l8 8M0 8l8-8", "M4 0v8", "M0 4h8M4 0v8", "M0 2h4M4 6h4", "M0 6l4-4 4 4",
	}
	// markers lie around the origin.
	markers = [mostSeries]string{
		"M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0z", "M-3.2-3.2h6.4v6.4h-6.4z", "M0-4l4.4 8h-8.8z", "M0-4.6l4.6 4.6-4.6 4.6-4.6-4.6z", "M0 4l4.4-8h-8.8z",
		"M-1.3-4.4h2.6v3.1h3.1v2.6h-3.1v3.1h-2.6v-3.1h-3.1v-2.6h3.1z", "M-4-4h8l-8 8h8z", "M4 0l-8 4.4v-8.8z", "M-4 0l8 4.4v-8.8z", "M-4.6-1.8h9.2v3.6h-9.2z",
	}
	dashes = [mostSeries]string{"none", "8 3", "2 2", "10 2 2 2", "4 3", "14 3", "8 2 2 2 2 2", "2 5", "12 3 5 3", "5 2 5 6"}
)

func (s style) color() string {
	if s == othersStyle {
		return "#b4bac4"
	}
	return colors[s%mostSeries]
}

func (s style) shape() int { return int(max(s, 0)+s/mostSeries) % mostSeries }

// pattern defines the fill of the style's areas.
func (s style) pattern(id string) string {
	ink := [2]string{"rgba(255,255,255,.85)", "rgba(0,0,0,.45)"}[s%2]
	return fmt.Sprintf(`<pattern id="%s" width="8" height="8" patternUnits="userSpaceOnUse"><rect width="8" height="8" fill="%s"/>`+
		`<path d="%s" fill="none" stroke="%s" stroke-width="1.3"/></pattern>`, id, s.color(), hatchings[s.shape()], ink)
}

func (s style) stroke() string {
	return fmt.Sprintf(`fill="none" stroke="%s" stroke-width="2" stroke-linejoin="round" stroke-dasharray="%s"`, s.color(), dashes[s.shape()])
}

func (s style) marker(x, y float64) string {
	return fmt.Sprintf(`transform="translate(%.1f %.1f)" d="%s" fill="%s"`, x, y, markers[s.shape()], s.color())
}
