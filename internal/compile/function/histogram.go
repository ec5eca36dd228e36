package function

import (
	"math"
	"slices"
	"sort"
)

// streamed is Ben-Haim and Tom-Tov's streaming histogram of some doubles, as Hive builds it:
// whenever there is a bin too many, the two nearest are joined at their centre of weight.
func streamed(values []float64, mostBins int64) (bins []bin) {
	const hiveSeed = 31183
	h := streamingHistogram{ties: newJavaRandom(hiveSeed)}
	for _, v := range values {
		if h.add(v); h.size > mostBins {
			h.mergeClosest()
		}
	}
	for _, run := range h.runs {
		bins = append(bins, run.bins...)
	}
	return bins
}

// streamingHistogram keeps its bins in short runs, so that a step looks at few of them.
type streamingHistogram struct {
	runs []binRun
	size int64
	ties *javaRandom
}

const longestRun = 64

type binRun struct {
	bins      []bin
	narrowest float64 // of the gaps after its bins; -1 if not known
}

// changed forgets the gaps that a change in a run may have moved.
func (h *streamingHistogram) changed(run int) {
	h.runs[run].narrowest, h.runs[max(0, run-1)].narrowest = -1, -1
}

func (h *streamingHistogram) add(x float64) {
	if h.runs == nil {
		h.runs = []binRun{{}}
	}
	r := sort.Search(len(h.runs)-1, func(r int) bool { return h.runs[r+1].bins[0].x > x })
	bins := h.runs[r].bins
	place := sort.Search(len(bins), func(i int) bool { return bins[i].x >= x })
	if place < len(bins) && bins[place].x == x {
		bins[place].y++
		return
	}
	bins = slices.Insert(bins, place, bin{x, 1})
	if len(bins) > longestRun {
		h.runs = slices.Insert(h.runs, r+1, binRun{slices.Clone(bins[longestRun/2:]), -1})
		bins = bins[:longestRun/2]
	}
	h.runs[r].bins = bins
	h.size++
	h.changed(r)
}

// after is the place of the bin that follows bin i of run r.
func (h *streamingHistogram) after(r, i int) (run, index int) {
	if i+1 < len(h.runs[r].bins) {
		return r, i + 1
	}
	return r + 1, 0
}

// closest finds the bin with the narrowest gap after it. Hive draws a lot for each gap that equals the narrowest so far.
func (h *streamingHistogram) closest() (run, index int) {
	narrowest, equals := math.Inf(1), 0.0
	for r := range h.runs {
		own := &h.runs[r]
		if own.narrowest > narrowest {
			continue
		}
		own.narrowest = math.Inf(1)
		for i, b := range own.bins {
			nextRun, next := h.after(r, i)
			if nextRun == len(h.runs) {
				break
			}
			gap := h.runs[nextRun].bins[next].x - b.x
			if gap < own.narrowest {
				own.narrowest = gap
			}
			if gap < narrowest || equals == 0 {
				run, index, narrowest, equals = r, i, gap, 1
			} else if gap == narrowest {
				if equals++; h.ties.float() <= 1/equals {
					run, index = r, i
				}
			}
		}
	}
	return run, index
}

func (h *streamingHistogram) mergeClosest() {
	r, i := h.closest()
	nextRun, next := h.after(r, i)
	a, b := h.runs[r].bins[i], h.runs[nextRun].bins[next]
	height := a.y + b.y
	h.runs[r].bins[i] = bin{float64(a.x*(a.y/height)) + float64(b.x/height*b.y), height}
	h.runs[nextRun].bins = slices.Delete(h.runs[nextRun].bins, next, next+1)
	h.size--
	h.changed(r)
	h.changed(nextRun)
	if len(h.runs[nextRun].bins) == 0 {
		h.runs = slices.Delete(h.runs, nextRun, nextRun+1)
	}
}
