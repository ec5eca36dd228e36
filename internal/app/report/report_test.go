package report

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/gulisql/gulisql/internal/session"
)

func runFile(t *testing.T, path string) (*Notebook, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s, err := session.New(session.Options{Warehouse: t.TempDir(), Stderr: io.Discard})
	if err != nil {
		return nil, err
	}
	defer func() { _ = s.Close() }()
	notebook := Parse(path, string(text))
	return notebook, errors.Join(notebook.Run(t.Context(), s, nil, false)...)
}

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

// serve watches a notebook, and returns its address.
func serve(t *testing.T, path string) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	stopped := make(chan error)
	go func() {
		stopped <- Watch(t.Context(), listener, path, func() ([]byte, error) {
			notebook, err := runFile(t, path)
			if err != nil {
				return nil, err
			}
			return notebook.HTML()
		})
	}()
	t.Cleanup(func() { <-stopped })
	return "http://" + listener.Addr().String()
}

// layoutFaults lists the labels that are cut off or overlap, and anything else that a reader would trip on.
const layoutFaults = `(() => {
  const faults = [], charts = [...document.querySelectorAll("svg")].filter(svg => svg.getBoundingClientRect().width > 0);
  if (charts.length !== 13) faults.push(charts.length + " charts");
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  if (document.querySelectorAll("script").length > 0) faults.push("data became a script");
  if (performance.getEntriesByType("resource").length > 0) faults.push("the page fetches something");
  for (const link of document.querySelectorAll("nav a")) {
    if (document.querySelector(link.hash)?.textContent !== link.textContent) faults.push("a dead link: " + link.textContent);
  }
  for (const svg of charts) {
    const frame = svg.getBoundingClientRect(), texts = [...svg.querySelectorAll("text")], slack = 4;
    texts.forEach((text, i) => {
      const a = text.getBoundingClientRect();
      if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.top < frame.top - 1 || a.bottom > frame.bottom + 1) faults.push("cut off: " + text.textContent);
      for (const other of texts.slice(0, i)) {
        const b = other.getBoundingClientRect();
        if (a.left < b.right && b.left < a.right && a.top < b.bottom - slack && b.top < a.bottom - slack) faults.push(text.textContent + " overlaps " + other.textContent);
      }
    });
  }
  if (!charts[0].textContent.replaceAll(" ", "").includes('<script>alert(1)</script>&"quotes"')) faults.push("a label lost text");
  return faults;
})()`

func TestPageInABrowser(t *testing.T) {
	ctx := browser(t)
	page := filepath.Join(t.TempDir(), "hard.html")
	notebook, err := runFile(t, "testdata/hard.md")
	if err == nil {
		err = notebook.Write(page)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, width := range []int64{1280, 360} {
		if err := chromedp.Do(ctx, chromedp.EmulateViewport(width, 800), chromedp.Navigate("file:///"+strings.TrimPrefix(filepath.ToSlash(page), "/"))); err != nil {
			t.Fatal(err)
		}
		if faults, err := chromedp.Run(ctx, chromedp.Evaluate[[]string](layoutFaults)); err != nil || len(faults) > 0 {
			t.Errorf("%d pixels wide: %q, %v", width, faults, err)
		}
	}
}

func TestWatchReloadsTheBrowser(t *testing.T) {
	ctx := browser(t)
	path := filepath.Join(t.TempDir(), "mine.md")
	save := func(sql string) {
		if err := os.WriteFile(path, []byte("```sql\n"+sql+"\n```\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	save("select 6 * 7")
	if err := chromedp.Do(ctx, chromedp.Navigate(serve(t, path))); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"42", "1000"} {
		for shown := ""; shown != want; time.Sleep(50 * time.Millisecond) {
			shown, _ = chromedp.Run(ctx, chromedp.Evaluate[string](`document.querySelector("td").textContent`)) // fails in mid-reload
			if ctx.Err() != nil {
				t.Fatalf("the page shows %q, want %s", shown, want)
			}
		}
		save("select 10 * 10 * 10")
	}
}

func TestWatchServesOnlyThisMachinesNames(t *testing.T) {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, serve(t, "missing.md"), nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Host = "reports.example:80"
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	if _ = response.Body.Close(); response.StatusCode != http.StatusForbidden {
		t.Errorf("status %d", response.StatusCode)
	}
}
