package chart

import "slices"

// ShareStyles gives each name one style in all the charts of a page, which no other name in any of its charts has.
func ShareStyles(charts []*Chart) {
	neighbours := map[string][]string{}
	for _, c := range charts {
		for _, s := range c.series {
			for _, other := range c.series {
				if !other.isOthers && other.name != s.name {
					neighbours[s.name] = append(neighbours[s.name], other.name)
				}
			}
		}
	}
	styles, uses := map[string]style{}, map[style]int{}
	for _, c := range charts {
		for i, s := range c.series {
			if _, known := styles[s.name]; !known && !s.isOthers && neighbours[s.name] != nil {
				styles[s.name] = leastUsedStyle(uses, func(wanted style) bool {
					return !slices.ContainsFunc(neighbours[s.name], func(name string) bool { has, ok := styles[name]; return ok && has == wanted })
				})
				uses[styles[s.name]]++
			}
			// A name that is always alone gets the plain first style.
			if c.series[i].style = styles[s.name]; s.isOthers {
				c.series[i].style = othersStyle
			}
		}
	}
}

func leastUsedStyle(uses map[style]int, isFree func(style) bool) style {
	best := othersStyle
	for s := style(0); s < mostSeries || best == othersStyle; s++ {
		if isFree(s) && (best == othersStyle || uses[s] < uses[best]) {
			best = s
		}
	}
	return best
}
