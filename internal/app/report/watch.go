package report

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"html"
	"io"
	"net"
	"net/http"
	"os"
	"sync/atomic"
	"time"
)

const pollInterval = 300 * time.Millisecond

// reloader is in the served page only, never in a written one.
const reloader = `<script>setInterval(async () => {
  const version = await fetch("/version").then(answer => answer.text(), () => %[1]q);
  if (version !== %[1]q) location.reload();
}, 300)</script></body>`

type edition struct {
	page    []byte
	version string
}

// Watch serves what build returns, and builds again whenever the file changes, until ctx ends.
func Watch(ctx context.Context, listener net.Listener, file string, build func() ([]byte, error)) error {
	var current atomic.Pointer[edition]
	publish := func() {
		page, err := build()
		if err != nil {
			page = []byte(`<!DOCTYPE html><meta charset="utf-8"><body><pre>` + html.EscapeString(err.Error()) + "</pre></body>")
		}
		version := rand.Text()
		current.Store(&edition{bytes.Replace(page, []byte("</body>"), fmt.Appendf(nil, reloader, version), 1), version})
	}
	seen := stamp(file)
	publish()
	server := &http.Server{Handler: handler(&current), ReadHeaderTimeout: time.Minute}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(listener) }()
	for {
		select {
		case <-ctx.Done():
			return server.Close()
		case err := <-stopped:
			return err
		case <-time.After(pollInterval):
		}
		// Some editors remove the file for a moment as they save.
		if now := stamp(file); now != seen && now != "" {
			seen = now
			publish()
		}
	}
}

func stamp(file string) string {
	info, err := os.Stat(file)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.ModTime(), info.Size())
}

func handler(current *atomic.Pointer[edition]) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		// Another site's name could be made to point at this machine.
		switch host, _, _ := net.SplitHostPort(r.Host); {
		case host != "localhost" && !net.ParseIP(host).IsLoopback():
			http.Error(w, "the report is served to this machine only", http.StatusForbidden)
		case r.URL.Path == "/version":
			_, _ = io.WriteString(w, current.Load().version)
		case r.URL.Path == "/":
			_, _ = w.Write(current.Load().page)
		default:
			http.NotFound(w, r)
		}
	}
}
