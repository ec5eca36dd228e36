package sample

import "strings"

var (
	dramaStarts = strings.Fields("青瓦巷 雾江 北窗 柳桥镇 星砂 南渡口 竹影 半山城 云栖湾 老槐院")
	dramaEnds   = []string{"往事", "的夏天", "小厨娘", "探案录", "人家2", "风云 1937", "的来信 第 2 季", "护航队 3"}
)

func tvplayLines(o Options) lineFunc {
	r := newRand(o.Seed, tvplayStream)
	return func(line []byte, i int) []byte {
		drama := favourLow(r, len(dramaStarts)*len(dramaEnds))
		start, round := drama%len(dramaStarts), drama/len(dramaStarts)
		line = append(line, dramaStarts[start]...)
		line = append(line, dramaEnds[(start+round)%len(dramaEnds)]...)
		site := 1 + r.Int64N(5)
		if dirty(i, 400) {
			site = 9
		}
		views := skewed(r, 8, 25)
		line = appendNumber(appendNumber(line, '\t', site), '\t', views)
		if dirty(i-50, 600) {
			return line
		}
		// Favourites, comments, dislikes and likes, as one in so many views.
		for _, rarity := range [...]int64{2000, 1500, 20000, 1000} {
			line = appendNumber(line, '\t', r.Int64N(views/rarity+2))
		}
		return line
	}
}
