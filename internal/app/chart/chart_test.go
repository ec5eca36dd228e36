package chart

import (
	"context"
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/gulisql/gulisql/internal/dev/seeded"
	"github.com/gulisql/gulisql/internal/hive/types"
)

// build charts rows of x, y and s.
func build(t interface{ Fatal(...any) }, spec Spec, x types.Type, count int, row func(i int) []any) *Chart {
	b, err := NewBuilder(spec, []types.Column{{Name: "x", Type: x}, {Name: "y", Type: types.Double}, {Name: "s", Type: types.String}})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = b.Close() }()
	for i := range count {
		if err := b.Add(row(i)); err != nil {
			t.Fatal(err)
		}
	}
	c, err := b.Chart(context.Background())
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func buildRows(t *testing.T, spec Spec, x types.Type, rows ...[]any) *Chart {
	return build(t, spec, x, len(rows), func(i int) []any { return rows[i] })
}

func wantIn(t *testing.T, c *Chart, texts ...string) {
	t.Helper()
	all := c.File(720) + strings.Join(c.Notes, " ")
	for _, text := range texts {
		if !strings.Contains(all, text) {
			t.Errorf("the chart lacks %q; its notes are %q", text, c.Notes)
		}
	}
}

func TestPieSharesAreOfTheWholeResult(t *testing.T) {
	// More rows than the spool keeps in memory. The last is a fifth of the total.
	const small = 200_000
	c := build(t, Spec{Kind: "pie"}, types.String, small+1, func(i int) []any {
		if i == small {
			return []any{"top", small / 4.0, nil}
		}
		return []any{fmt.Sprint("video", i), 1.0, nil}
	})
	wantIn(t, c, "<title>top: 50000.0 (20.0%)</title>", fmt.Sprintf("<title>%d others: %[1]d (80.0%%)</title>", small-8), "250000 in all")
}

func TestStackKeepsItsHeight(t *testing.T) {
	for _, n := range []int{11, 30, mostRanked + 50} {
		c := build(t, Spec{Kind: "bar", Series: "s", Stacked: true}, types.String, n, func(i int) []any { return []any{"all", float64(i + 1), fmt.Sprint("s", i+1)} })
		wantIn(t, c, fmt.Sprintf("(total %d)", n*(n+1)/2), fmt.Sprintf("all, s%d: %[1]d.0", min(n, mostRanked)), "others")
	}
}

func TestLinesKeepTheLargestSeries(t *testing.T) {
	c := build(t, Spec{Kind: "line", Series: "s"}, types.String, 12, func(i int) []any { return []any{"a", float64(i), fmt.Sprint(i)} })
	if c.series[0].name != "2" || c.series[9].name != "11" {
		t.Errorf("the series are %v", c.series)
	}
	wantIn(t, c, "the 10 largest of 12 series")
}

func TestLabelsMergeIntoOneOrder(t *testing.T) {
	for rows, want := range map[string]string{
		"a:01-01 a:01-03 b:01-01 b:01-02 b:01-04":       "01-01 01-02 01-03 01-04",
		"a:Mon a:Wed a:Thu b:Mon b:Tue b:Wed b:Fri":     "Mon Tue Wed Thu Fri",
		"a:top b:top a:middle b:low":                    "top middle low",
		"a:2024-1-10 a:2024-1-8 b:2024-1-10 b:2024-1-9": "2024-1-8 2024-1-9 2024-1-10",
		"a:z a:y b:y b:z":                               "z y",
	} {
		for _, kind := range []string{"line", "bar"} {
			words := strings.Fields(rows)
			c := build(t, Spec{Kind: kind, Series: "s"}, types.String, len(words), func(i int) []any { return []any{words[i][2:], 1.0, words[i][:1]} })
			var got []string
			for _, p := range c.places {
				got = append(got, p.label)
			}
			if strings.Join(got, " ") != want {
				t.Errorf("%s of %s: got %q, want %s", kind, rows, got, want)
			}
		}
	}
}

func TestAxisFollowsTheValues(t *testing.T) {
	leap := time.Date(2024, 2, 28, 0, 0, 0, 0, time.UTC)
	for _, test := range []struct {
		x           types.Type
		first, last any
		distance    float64
	}{
		{types.Date, leap, leap.AddDate(0, 0, 2), 2 * day},
		{types.Timestamp, leap, leap.Add(1500 * time.Millisecond), 1.5},
		{types.String, "2024-02-28", "2024-03-01", 2 * day},
		{types.String, "20240228", "20240301", 2 * day},
		{types.String, "2024-02", "2024-03", 29 * day},
		{types.String, "2024-02-28 23:00:00", "2024-02-29 01:00:00", 2 * hour},
		{types.Bigint, int64(20240228), int64(20240301), 2 * day},
		{types.Bigint, int64(20240228), int64(20240299), 71},
		{types.Double, 2e7, 3e7, 1e7},
		{types.String, "2024-02-28", "later", 1},
	} {
		xs, _ := buildRows(t, Spec{Kind: "line"}, test.x, []any{test.first, 1.0, nil}, []any{test.last, 2.0, nil}).extents()
		if xs.size() != test.distance {
			t.Errorf("%v and %v are %v apart, want %v", test.first, test.last, xs.size(), test.distance)
		}
	}
}

func TestLinesBreakOnlyWhereAValueIsMissing(t *testing.T) {
	row := func(s string, x int64, y any) []any { return []any{x, y, s} }
	for name, test := range map[string]struct {
		rows [][]any
		runs int
	}{
		"NULL":             {[][]any{row("a", 1, 1.0), row("a", 2, nil), row("a", 3, 1.0)}, 2},
		"a long step":      {[][]any{row("a", 1, 1.0), row("a", 2, 1.0), row("a", 30, 1.0)}, 1},
		"another has it":   {[][]any{row("a", 1, 1.0), row("a", 3, 1.0), row("b", 1, 1.0), row("b", 2, 1.0), row("b", 3, 1.0)}, 2},
		"times of its own": {[][]any{row("a", 1, 1.0), row("a", 3, 1.0), row("b", 2, 1.0), row("b", 4, 1.0)}, 1},
	} {
		if runs := buildRows(t, Spec{Kind: "line", Series: "s"}, types.Bigint, test.rows...).unbrokenRuns(0); len(runs) != test.runs {
			t.Errorf("%s: %d runs, want %d", name, len(runs), test.runs)
		}
	}
}

func TestThinningKeepsTheRangeAndTheOutliers(t *testing.T) {
	const rows, spike = 60_000, 54_321
	for _, kind := range []string{"line", "scatter"} {
		c := build(t, Spec{Kind: kind}, types.Bigint, rows, func(i int) []any {
			return []any{int64(i), map[bool]float64{false: float64(i * 7919 % 1000), true: 3000}[i == spike], nil}
		})
		if xs, _ := c.extents(); len(c.points()) > mostPoints || xs.size() < rows*.99 {
			t.Errorf("%s: %d points over %v", kind, len(c.points()), xs)
		}
		wantIn(t, c, "54321, y: 3000.0</title>", "has 60000 points")
	}
}

func TestANameKeepsItsStyle(t *testing.T) {
	pie := func(names string) *Chart {
		return build(t, Spec{Kind: "pie"}, types.String, len(names), func(i int) []any { return []any{names[i : i+1], 1.0, nil} })
	}
	charts := []*Chart{pie("abcdefghij"), pie("klmnopqrst"), pie("akblcm"), pie("uabcdefghi"), pie("uj"), pie("j")}
	ShareStyles(charts)
	styles := map[string]style{}
	for _, c := range charts {
		var looks []style
		for _, s := range c.series {
			if earlier, seen := styles[s.name]; seen && earlier != s.style || slices.Contains(looks, s.style) {
				t.Errorf("%s has the style %d, after %d and beside %v", s.name, s.style, earlier, looks)
			}
			styles[s.name], looks = s.style, append(looks, s.style)
		}
	}
}

func TestAnyValuesMakeAPicture(t *testing.T) {
	numbers := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{0, -1, 1e15, 1e15 + 1, 5e-324, math.Inf(1), math.NaN()}))
	seeded.Check(t, func(t *rapid.T) {
		spec := Spec{Kind: rapid.SampledFrom(Kinds).Draw(t, "kind")}
		x := rapid.SampledFrom([]types.Type{types.Double, types.Timestamp, types.String}).Draw(t, "x")
		if spec.Kind == "scatter" && x.IsText() {
			x = types.Double
		}
		if spec.Kind == "bar" {
			spec.Horizontal, spec.Stacked = rapid.Bool().Draw(t, "horizontal"), rapid.Bool().Draw(t, "stacked")
		}
		if spec.Kind != "pie" && rapid.Bool().Draw(t, "series") {
			spec.Series = "s"
		}
		c := build(t, spec, x, rapid.IntRange(0, 14).Draw(t, "rows"), func(i int) []any {
			var label any = numbers.Draw(t, "number")
			if x.IsText() {
				label = rapid.String().Draw(t, "text")
			} else if x.IsTime() {
				label = time.UnixMicro(rapid.Int64Range(-6e16, 2.5e17).Draw(t, "time")).UTC()
			}
			return []any{label, numbers.Draw(t, "y"), fmt.Sprint(i)}
		})
		svg := c.File(320)
		var picture struct {
			Shapes []struct {
				Attributes []xml.Attr `xml:",any,attr"`
			} `xml:",any"`
		}
		if err := xml.Unmarshal([]byte(svg), &picture); err != nil {
			t.Fatal(err)
		} else if places := fmt.Sprint(picture); strings.Contains(places, "NaN") || strings.Contains(places, "Inf") {
			t.Fatal(svg)
		}
	})
}
