package report

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func browser(t *testing.T) context.Context {
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("no chromium on the PATH, so the page is not tested in a browser")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(2*time.Minute))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := context.WithTimeout(context.Background(), 4*time.Minute)
	ctx, closeProgram := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); closeProgram(); stop() })
	return ctx
}

func open(ctx context.Context, t *testing.T, page string, width int64) {
	check(t, chromedp.Do(ctx, chromedp.EmulateViewport(width, 800), chromedp.Navigate("file:///"+strings.TrimPrefix(filepath.ToSlash(page), "/"))))
}

func evaluate[T any](ctx context.Context, t *testing.T, script string) T {
	t.Helper()
	answer, err := chromedp.Run(ctx, chromedp.Evaluate[T](script))
	check(t, err)
	return answer
}

func TestNothingIsCutOrOverlaps(t *testing.T) {
	ctx := browser(t)
	findFaults, err := os.ReadFile("testdata/faults.js")
	check(t, err)
	for notebook, label := range map[string]string{"hard.md": `<script>alert(1)</script> & "quotes"`, "truth.md": "People & Blogs video-99"} {
		page := writePage(t, filepath.Join("testdata", notebook))
		for _, width := range []int64{1280, 700, 360} {
			open(ctx, t, page, width)
			if faults := evaluate[[]string](ctx, t, string(findFaults)); len(faults) > 0 {
				t.Errorf("%s, %d pixels wide: %q", notebook, width, faults)
			}
			if !evaluate[bool](ctx, t, fmt.Sprintf(`[...document.querySelectorAll("text")].some(e => e.checkVisibility() && e.textContent === %q)`, label)) {
				t.Errorf("%s, %d pixels wide: the label %s is not whole", notebook, width, label)
			}
		}
	}
}

type rectangle struct{ Left, Right, Top, Bottom float64 }

func (r rectangle) x() float64 { return (r.Left + r.Right) / 2 }
func (r rectangle) y() float64 { return (r.Top + r.Bottom) / 2 }

// shapes measures the marks, lines and ticks of the chart with that title. A mark is known by its hover text up to any total.
func shapes(ctx context.Context, t *testing.T, title string) map[string]rectangle {
	return evaluate[map[string]rectangle](ctx, t, fmt.Sprintf(`Object.fromEntries(
		[...[...document.querySelectorAll(".cell")].find(cell => cell.querySelector(".title")?.textContent === %q).querySelectorAll(".mark, .tick, polyline")]
		.filter(e => e.getBoundingClientRect().width > 0).map(e => {
			const r = e.getBoundingClientRect(), axis = e.matches(".x") ? "x " : e.matches(".y") ? "y " : "";
			return [e.matches("polyline") ? "line of " + e.points.length : axis + e.textContent.split(" (")[0], {Left: r.left, Right: r.right, Top: r.top, Bottom: r.bottom}];
		}))`, title))
}

func TestMarksAreToScale(t *testing.T) {
	ctx := browser(t)
	page := writePage(t, "testdata/truth.md")
	for _, width := range []int64{1280, 360} {
		open(ctx, t, page, width)
		var chart map[string]rectangle
		at := func(name string) rectangle {
			t.Helper()
			if _, found := chart[name]; !found {
				t.Fatalf("%d pixels wide: there is no %q in %v", width, name, chart)
			}
			return chart[name]
		}
		between := func(what string, got, from, to, share float64) {
			t.Helper()
			if want := from + share*(to-from); math.Abs(got-want) > 1.5 || math.Abs(to-from) < 50 {
				t.Errorf("%d pixels wide: %s is at %.1f, want %.1f between %.1f and %.1f", width, what, got, want, from, to)
			}
		}

		chart = shapes(ctx, t, "A missing day")
		first, last := at("2024-01-01, b: 15"), at("2024-01-05, b: 55")
		between("the second day", at("2024-01-02, b: 25").x(), first.x(), last.x(), 1.0/4)
		between("the start of the line after the gap", at("line of 3").Left, first.x(), last.x(), 2.0/4)

		chart = shapes(ctx, t, "A missing month")
		first, last = at("2024-01-01, views: 0"), at("2024-03-31, views: 900")
		between("March", at("2024-03-01, views: 600").x(), first.x(), last.x(), (31.0+29)/90)
		between("600", at("2024-03-01, views: 600").y(), first.y(), last.y(), 600.0/900)

		chart = shapes(ctx, t, "One value below zero")
		between("100000", at("views 400000, ratings: 100000").y(), at("y 0").y(), at("y 200K").y(), .5)
		between("400000", at("views 400000, ratings: 100000").x(), at("x 0").x(), at("views 1000000, ratings: 200000").x(), .4)
		if _, found := chart["y -50K"]; found {
			t.Errorf("%d pixels wide: the axis goes down to -50K for -1", width)
		}

		chart = shapes(ctx, t, "Thirty series")
		between("the top of the stack", at(fmt.Sprint("twice, 21 others: ", 21*22)).Top, at("y 0").y(), at("y 1000").y(), 30*31/1000.0)

		chart = shapes(ctx, t, "A missing year")
		between("2021", at("2021, n: 200").x(), at("2020, n: 100").x(), at("2024, n: 400").x(), 1.0/4)

		chart = shapes(ctx, t, "A hundred bars")
		longest := at("People & Blogs video-0, views: 900000")
		between("the last bar's end", at("People & Blogs video-99, views: 207000").Right, longest.Left, longest.Right, 207.0/900)
		if longest.Right-longest.Left < min(float64(width), 720)/2 {
			t.Errorf("%d pixels wide: the longest bar is only %v", width, longest)
		}
	}
}

func TestPaperLosesNothing(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("no pdftotext on the PATH, so the printed page is not read")
	}
	ctx := browser(t)
	open(ctx, t, writePage(t, "testdata/truth.md"), 1280)
	pdf, err := chromedp.Run(ctx, chromedp.PrintToPDF(chromedp.PDFPaper(chromedp.PaperA4), chromedp.PDFMargin(.4)))
	check(t, err)
	// Only the letters that lie on the sheet are read.
	text, err := exec.Command("pdftotext", "-raw", save(t, filepath.Join(t.TempDir(), "page.pdf"), string(pdf)), "-").Output()
	check(t, err)
	words := " " + strings.Join(strings.Fields(string(text)), " ") + " "
	wanted := []string{"Charts to measure Contents", "76543210", "76543212", "12345678901234567890123456789012345678", "2000000000005", strconv.Itoa(900000 - 7000*29)}
	for n := range 14 {
		wanted = append(wanted, strconv.Itoa(1000000000001+n))
	}
	for _, want := range wanted {
		if !strings.Contains(words, " "+want+" ") {
			t.Errorf("the paper lacks %s", want)
		}
	}
	for i, sheet := range strings.Split(strings.TrimSuffix(string(text), "\f"), "\f") {
		if strings.TrimSpace(sheet) == "" {
			t.Errorf("sheet %d is empty", i+1)
		}
		// Only the hundred bars have values that end in K beside such labels, and each of their pictures ends in its axis.
		if strings.Contains(sheet, "video-") && strings.Count(sheet, "K") > 5 && !strings.Contains(sheet, "800K") {
			t.Errorf("sheet %d has bars without their axis", i+1)
		}
	}
}
