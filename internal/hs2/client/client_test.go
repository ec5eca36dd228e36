package client

import (
	"context"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

func open(t *testing.T, login *Login) *Engine {
	e := New(login, "", map[string]string{}, io.Discard)
	t.Cleanup(func() { _ = e.Close() })
	return e
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want an error with %q", err, part)
	}
}

// ending is a result, as far as it came.
type ending struct {
	columns []types.Column
	rows    [][]any
	ended   bool
}

func (r *ending) read(rows vector.Rows, err error) error {
	if rows == nil {
		return err
	}
	r.columns = rows.Columns()
	err = vector.EachRow(rows, func(row []any) error {
		r.rows = append(r.rows, slices.Clone(row))
		return nil
	})
	r.ended = err == nil
	return err
}

func TestHiveGetsAStatementAsWritten(t *testing.T) {
	server, result := &fake{}, &ending{}
	const query = "select n, n /* twice */\nfrom t"
	if err := result.read(open(t, &Login{Address: server.start(t, nil)}).Execute(t.Context(), query)); err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(result.rows); got != "[[1 1] [<nil> <nil>] [1 1] [<nil> <nil>]]" || !result.ended || server.heard() != query {
		t.Errorf("rows %s, ended %v, and the server heard %q", got, result.ended, server.heard())
	}
	if second := result.columns[1]; second.Name != "n" || second.Qualified != "t.n" {
		t.Errorf("second column %+v", second)
	}
}

func TestPassword(t *testing.T) {
	address := (&fake{password: "s3cret"}).start(t, nil)
	err := open(t, &Login{Address: address, Password: "wrong-one"}).Connect(t.Context())
	if wantError(t, err, "refused the login of ann: Error validating the login"); strings.Contains(err.Error(), "wrong-one") {
		t.Errorf("the password is in %q", err)
	}
	asked := 0
	login := &Login{Address: address, AskPassword: func(context.Context, string) (string, error) { asked++; return "s3cret", nil }}
	if err := errors.Join(open(t, login).Connect(t.Context()), open(t, login).Connect(t.Context())); err != nil || asked != 1 {
		t.Errorf("asked %d times: %v", asked, err)
	}
}

func TestTLSIsVerified(t *testing.T) {
	issuer := httptest.NewTLSServer(nil)
	defer issuer.Close()
	trusted := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(trusted, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: issuer.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	secure, plain := (&fake{}).start(t, issuer.TLS).Host, (&fake{}).start(t, nil).Host
	connect := func(a Address) error { return open(t, &Login{Address: a}).Connect(t.Context()) }
	if err := connect(Address{Host: secure, TLS: true, TrustFile: trusted}); err != nil {
		t.Error(err)
	}
	wantError(t, connect(Address{Host: secure, TLS: true}), "is not trusted")
	wantError(t, connect(Address{Host: strings.Replace(secure, "127.0.0.1", "localhost", 1), TLS: true, TrustFile: trusted}), "is not trusted")
	wantError(t, connect(Address{Host: secure}), "whether it needs ;ssl=true")
	wantError(t, connect(Address{Host: plain, TLS: true}), "does not answer in TLS")
}

func TestServerIsDown(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil || listener.Close() != nil {
		t.Fatal(err)
	}
	wantError(t, open(t, &Login{Address: Address{Host: listener.Addr().String()}}).Connect(t.Context()), "is the server running")
}

func TestLostConnectionEndsNoResult(t *testing.T) {
	server, result := &fake{}, &ending{}
	server.before = func(call string, conn net.Conn) {
		if call == "FetchResults" && server.count(call) == 2 {
			_ = conn.Close()
		}
	}
	err := result.read(open(t, &Login{Address: server.start(t, nil)}).Execute(t.Context(), "select n from t"))
	if wantError(t, err, "the result is not whole"); !errors.Is(err, ErrLost) || result.ended || len(result.rows) != 2 {
		t.Errorf("%d rows, ended %v", len(result.rows), result.ended)
	}
}

func TestWriteIsNotSentAgain(t *testing.T) {
	server := &fake{}
	server.before = func(call string, conn net.Conn) {
		if call == "GetOperationStatus" && server.count(call) == 2 {
			_ = conn.Close()
		}
	}
	e := open(t, &Login{Address: server.start(t, nil)})
	if err := e.Set(t.Context(), "a", "1"); err != nil {
		t.Fatal(err)
	}
	wantError(t, new(ending).read(e.Execute(t.Context(), "insert into t values (1)")), "it may have taken effect")
	if err := new(ending).read(e.Execute(t.Context(), "drop table u")); err != nil || server.heard() != "SET a=1; insert into t values (1); SET a=1; drop table u" {
		t.Errorf("the server heard %q: %v", server.heard(), err)
	}
}

func TestFrozenServerIsGivenUp(t *testing.T) {
	var frozen atomic.Bool
	server := &fake{before: func(call string, _ net.Conn) {
		if frozen.CompareAndSwap(false, call == "FetchResults"); frozen.Load() {
			<-t.Context().Done()
		}
	}}
	e := open(t, &Login{Address: server.start(t, nil)})
	if err := e.Connect(t.Context()); err != nil {
		t.Fatal(err)
	}
	defer func(usual time.Duration) { patience = usual }(patience)
	patience = time.Second / 2
	wantError(t, new(ending).read(e.Execute(t.Context(), "select n from t")), "lost the connection")
}

func TestCancelReachesABusyServer(t *testing.T) {
	for _, busyWith := range []string{"GetOperationStatus", "FetchResults"} {
		ctx, cancel := context.WithCancel(t.Context())
		closed := make(chan struct{})
		release := sync.OnceFunc(func() { close(closed) })
		server := &fake{before: func(call string, _ net.Conn) {
			switch call {
			case busyWith:
				cancel()
				<-closed
			case "CloseOperation":
				release()
			}
		}}
		e := open(t, &Login{Address: server.start(t, nil)})
		if err := new(ending).read(e.Execute(ctx, "select n from t")); !errors.Is(err, context.Canceled) || server.count("CancelOperation") == 0 {
			t.Errorf("during %s: %v, after %d cancels", busyWith, err, server.count("CancelOperation"))
		}
		if err := new(ending).read(e.Execute(t.Context(), "drop table t")); err != nil || server.count("OpenSession") != 1 {
			t.Errorf("the session did not last: %v", err)
		}
	}
}
