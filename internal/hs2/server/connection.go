package server

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/apache/thrift/lib/go/thrift"
	"github.com/beltran/gohive/hiveserver"

	"github.com/gulisql/gulisql/internal/compile/sqlerr"
)

// A connection carries one call at a time. The sessions that it opened end with it.
type connection struct {
	*server
	ctx    context.Context
	end    context.CancelFunc
	socket *patientSocket
	in     *bufio.Reader

	sasl     bool   // messages come in frames, after a login
	user     string // of that login
	admitted atomic.Bool
	own      []*clientSession
}

func newConnection(ctx context.Context, s *server, socket net.Conn) *connection {
	c := &connection{server: s, socket: &patientSocket{Conn: socket}}
	if s.TLS != nil {
		c.socket.Conn = tls.Server(socket, s.TLS)
	}
	c.in = bufio.NewReader(c.socket)
	c.ctx, c.end = context.WithCancel(ctx)
	context.AfterFunc(c.ctx, func() { _ = socket.Close() })
	return c
}

func (c *connection) serve() {
	defer c.forget(c)
	// Reading goes on beside a call, so that a client which leaves is missed at once.
	messages := make(chan []byte)
	go func() {
		defer c.end()
		c.report(c.read(messages))
	}()
	c.report(c.answerAll(messages))
	c.end()
	for _, s := range c.own {
		s.close()
	}
}

func (c *connection) report(err error) {
	_, broke := errors.AsType[*net.OpError](err)
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		err, broke = fmt.Errorf("it stopped in the middle of a message for %s", patience), false
	}
	if err != nil && !broke && c.ctx.Err() == nil && !errors.Is(err, io.EOF) && !errors.Is(err, errNoPassword) {
		c.logf("closed the connection of %s: %s", c.socket.RemoteAddr(), err)
	}
}

func (c *connection) read(messages chan<- []byte) (err error) {
	defer sqlerr.Recover(&err)
	first, err := c.awaitMessage()
	if err != nil {
		return err
	}
	source := io.Reader(c.in)
	switch first {
	case saslStart:
		if err := c.logIn(); err != nil {
			return err
		}
		source = &frameReader{in: c.in}
	case thriftStart:
	default:
		return errors.New("it does not speak HiveServer2's binary protocol; check its settings for HTTP and SSL")
	}
	for {
		if _, err := c.awaitMessage(); err != nil {
			return err
		}
		message, err := readMessage(source, c.messageLimit())
		if tooLong, ok := errors.AsType[*longMessage](err); ok {
			c.report(c.send(tooLong.refusal()))
			if c.admitted.Load() { // It reads no answer until it has sent all.
				_, _ = io.CopyN(io.Discard, c.in, 64*largestMessage)
			}
		}
		if err != nil {
			return err
		}
		select {
		case messages <- message:
		case <-c.ctx.Done():
			return nil
		}
	}
}

func (c *connection) messageLimit() int {
	if c.admitted.Load() {
		return largestMessage
	}
	return largestLogin
}

// awaitMessage returns the first byte of the next message. Until that comes, the client may take its time.
func (c *connection) awaitMessage() (byte, error) {
	c.socket.between = true
	defer func() { c.socket.between = false }()
	first, err := c.in.Peek(1)
	if err != nil {
		return 0, err
	}
	return first[0], nil
}

// stopPolling keeps the generated code from asking, many times a second, whether a buffer in memory is still open.
var stopPolling = sync.OnceFunc(func() { thrift.ServerConnectivityCheckInterval = 0 })

func (c *connection) answerAll(messages <-chan []byte) (err error) {
	defer sqlerr.Recover(&err)
	stopPolling()
	processor := hiveserver.NewTCLIServiceProcessor(c)
	checks := time.NewTicker(min(c.Idle, longestPause) / 10)
	defer checks.Stop()
	for lastCall := time.Now(); ; {
		select {
		case <-c.ctx.Done():
			return nil
		case <-checks.C:
			if c.endIdleWork(); len(c.own) == 0 && time.Since(lastCall) > c.Idle {
				return nil
			}
		case message := <-messages:
			in, out := &thrift.TMemoryBuffer{Buffer: bytes.NewBuffer(message)}, thrift.NewTMemoryBuffer()
			_, failure := processor.Process(context.Background(), shortLists{binaryProtocol(in, largestMessage)}, binaryProtocol(out, largestMessage))
			if err := c.send(out.Bytes()); err != nil {
				return err
			}
			// A newer client may try a call that Hive 3 lacks, and go on without it.
			if unknown, ok := errors.AsType[thrift.TApplicationException](failure); failure != nil && (!ok || unknown.TypeId() != thrift.UNKNOWN_METHOD) {
				return failure
			}
			lastCall = time.Now()
		}
	}
}

func (c *connection) send(message []byte) error {
	if c.sasl {
		message = append(appendLength(nil, len(message)), message...)
	}
	_, err := c.socket.Write(message)
	return err
}

// patientSocket fails once the other end has stopped in the middle of a message.
type patientSocket struct {
	net.Conn
	between bool // two messages that it reads
}

func (p *patientSocket) Read(into []byte) (int, error) {
	var deadline time.Time
	if !p.between {
		deadline = time.Now().Add(patience)
	}
	_ = p.SetReadDeadline(deadline) // on a closed socket the read fails too
	return p.Conn.Read(into)
}

func (p *patientSocket) Write(message []byte) (written int, err error) {
	const step = 256 << 10
	for part := range slices.Chunk(message, step) {
		_ = p.SetWriteDeadline(time.Now().Add(patience))
		n, err := p.Conn.Write(part)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}
