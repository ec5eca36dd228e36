package server

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/apache/thrift/lib/go/thrift"
)

// thriftStart is the first byte of a message in Thrift's binary protocol.
const thriftStart = 0x80

func binaryProtocol(transport thrift.TTransport, longestString int) thrift.TProtocol {
	return thrift.NewTBinaryProtocolConf(transport, &thrift.TConfiguration{MaxMessageSize: int32(longestString), TBinaryStrictRead: new(true)})
}

// readMessage returns the bytes of one call. It takes memory only for bytes that have come, whatever lengths they claim.
func readMessage(source io.Reader, limit int) ([]byte, error) {
	ctx, taken := context.Background(), &recorder{source: source, limit: limit}
	protocol := shortLists{binaryProtocol(taken, limit)}
	name, _, sequence, err := protocol.ReadMessageBegin(ctx)
	if err == nil {
		err = thrift.SkipDefaultDepth(ctx, protocol, thrift.STRUCT)
	}
	if claimed, ok := errors.AsType[thrift.TProtocolException](err); taken.overflows || ok && claimed.TypeId() == thrift.SIZE_LIMIT {
		return nil, &longMessage{name, sequence, limit}
	}
	return taken.bytes, err
}

// recorder is a transport that keeps what is read through it, and reads no byte ahead.
type recorder struct {
	thrift.TTransport // of which a protocol that reads calls nothing more
	source            io.Reader
	limit             int
	bytes             []byte
	overflows         bool
}

func (r *recorder) RemainingBytes() uint64 { return math.MaxUint64 }

func (r *recorder) Read(into []byte) (int, error) {
	room := r.limit - len(r.bytes)
	if r.overflows = room <= 0; r.overflows {
		return 0, io.ErrShortBuffer
	}
	n, err := r.source.Read(into[:min(len(into), room)])
	r.bytes = append(r.bytes, into[:n]...)
	return n, err
}

type longMessage struct {
	name     string
	sequence int32
	limit    int
}

func (l *longMessage) Error() string {
	return fmt.Sprintf("the message is longer than %d bytes; put large data in a file, and LOAD it", l.limit)
}

// refusal is the answer to the call, so that its user learns why the connection ends.
func (l *longMessage) refusal() []byte {
	ctx, out := context.Background(), thrift.NewTMemoryBuffer()
	protocol := binaryProtocol(out, largestMessage)
	_ = protocol.WriteMessageBegin(ctx, l.name, thrift.EXCEPTION, l.sequence) // memory takes every write
	_ = thrift.NewTApplicationException(thrift.PROTOCOL_ERROR, l.Error()).Write(ctx, protocol)
	return out.Bytes()
}

// shortLists refuses a long list or map before the generated code makes room for it.
type shortLists struct{ thrift.TProtocol }

func (s shortLists) ReadMapBegin(ctx context.Context) (key, value thrift.TType, size int, err error) {
	key, value, size, err = s.TProtocol.ReadMapBegin(ctx)
	return key, value, size, checkEntries(size, err)
}

func (s shortLists) ReadListBegin(ctx context.Context) (element thrift.TType, size int, err error) {
	element, size, err = s.TProtocol.ReadListBegin(ctx)
	return element, size, checkEntries(size, err)
}

func checkEntries(size int, err error) error {
	if err == nil && size > longestList {
		return fmt.Errorf("a message has a list of more than %d entries", longestList)
	}
	return err
}

// frameReader reads on through the frames that follow a SASL login, each of which starts with its length.
type frameReader struct {
	in   io.Reader
	left uint32
}

func (f *frameReader) Read(into []byte) (int, error) {
	for f.left == 0 {
		if err := binary.Read(f.in, binary.BigEndian, &f.left); err != nil {
			return 0, err
		}
	}
	n, err := f.in.Read(into[:min(uint32(len(into)), f.left)])
	f.left -= uint32(n)
	return n, err
}

func appendLength(out []byte, length int) []byte {
	return binary.BigEndian.AppendUint32(slices.Grow(out, 4+length), uint32(length))
}
