package client

import (
	"context"
	"crypto/tls"
	"encoding/binary"
	"io"
	"net"
	"strings"
	"sync"
	"testing"

	"github.com/apache/thrift/lib/go/thrift"
	"github.com/beltran/gohive/hiveserver"
)

// fake speaks HiveServer2's protocol, and fails in the ways that a real server cannot be asked to.
// Each query has two columns named t.n and two batches, of the numbers 1 and NULL.
type fake struct {
	hiveserver.TCLIService
	password string
	// before runs ahead of each call, which it may hold up or cut off.
	before func(call string, conn net.Conn)

	mutex      sync.Mutex
	calls      []string
	statements []string
	fetches    int
}

func (f *fake) start(t *testing.T, config *tls.Config) Address {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	} else if config != nil {
		listener = tls.NewListener(listener, config)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go f.serve(conn)
		}
	}()
	return Address{Host: listener.Addr().String(), User: "ann"}
}

func (f *fake) serve(conn net.Conn) {
	defer func() { _ = conn.Close() }()
	f.note("login", conn)
	var said []byte
	for range 2 { // the mechanism, and then the user and the password
		head := make([]byte, 5)
		if _, err := io.ReadFull(conn, head); err != nil || head[1] != 0 {
			return
		}
		said = make([]byte, binary.BigEndian.Uint32(head[1:]))
		_, _ = io.ReadFull(conn, said)
	}
	if f.password != "" && !strings.HasSuffix(string(said), "\x00ann\x00"+f.password) {
		_, _ = io.WriteString(conn, "\x03\x00\x00\x00\x1aError validating the login")
		return
	}
	_, _ = conn.Write([]byte{5, 0, 0, 0, 0})
	protocol := &noting{thrift.NewTBinaryProtocolConf(thrift.NewTFramedTransportConf(thrift.NewStreamTransportRW(conn), nil), nil), f, conn}
	for processor, more := hiveserver.NewTCLIServiceProcessor(f), true; more; {
		more, _ = processor.Process(context.Background(), protocol, protocol)
	}
}

type noting struct {
	thrift.TProtocol
	server *fake
	conn   net.Conn
}

func (n *noting) ReadMessageBegin(ctx context.Context) (string, thrift.TMessageType, int32, error) {
	name, kind, id, err := n.TProtocol.ReadMessageBegin(ctx)
	if err == nil {
		n.server.note(name, n.conn)
	}
	return name, kind, id, err
}

func (f *fake) note(call string, conn net.Conn) {
	f.mutex.Lock()
	f.calls = append(f.calls, call)
	f.mutex.Unlock()
	if f.before != nil {
		f.before(call, conn)
	}
}

func (f *fake) count(call string) int {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return strings.Count(strings.Join(f.calls, " "), call)
}

func (f *fake) heard() string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return strings.Join(f.statements, "; ")
}

var (
	fine   = &hiveserver.TStatus{}
	someID = &hiveserver.THandleIdentifier{GUID: []byte{1}, Secret: []byte{2}}
)

func (*fake) OpenSession(context.Context, *hiveserver.TOpenSessionReq) (*hiveserver.TOpenSessionResp, error) {
	return &hiveserver.TOpenSessionResp{Status: fine, SessionHandle: &hiveserver.TSessionHandle{SessionId: someID}}, nil
}

func (*fake) GetInfo(context.Context, *hiveserver.TGetInfoReq) (*hiveserver.TGetInfoResp, error) {
	return &hiveserver.TGetInfoResp{Status: fine, InfoValue: &hiveserver.TGetInfoValue{StringValue: new("Apache Hive")}}, nil
}

func (f *fake) ExecuteStatement(_ context.Context, request *hiveserver.TExecuteStatementReq) (*hiveserver.TExecuteStatementResp, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.statements, f.fetches = append(f.statements, request.Statement), 0
	return &hiveserver.TExecuteStatementResp{Status: fine, OperationHandle: &hiveserver.TOperationHandle{OperationId: someID, HasResultSet: IsQuery(request.Statement)}}, nil
}

func (*fake) GetOperationStatus(context.Context, *hiveserver.TGetOperationStatusReq) (*hiveserver.TGetOperationStatusResp, error) {
	return &hiveserver.TGetOperationStatusResp{Status: fine, OperationState: new(hiveserver.TOperationState_FINISHED_STATE)}, nil
}

func (*fake) GetResultSetMetadata(context.Context, *hiveserver.TGetResultSetMetadataReq) (*hiveserver.TGetResultSetMetadataResp, error) {
	entry := &hiveserver.TTypeEntry{PrimitiveEntry: &hiveserver.TPrimitiveTypeEntry{Type: hiveserver.TTypeId_INT_TYPE}}
	column := &hiveserver.TColumnDesc{ColumnName: "t.n", TypeDesc: &hiveserver.TTypeDesc{Types: []*hiveserver.TTypeEntry{entry}}}
	return &hiveserver.TGetResultSetMetadataResp{Status: fine, Schema: &hiveserver.TTableSchema{Columns: []*hiveserver.TColumnDesc{column, column}}}, nil
}

func (f *fake) FetchResults(context.Context, *hiveserver.TFetchResultsReq) (*hiveserver.TFetchResultsResp, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	column := &hiveserver.TColumn{I32Val: &hiveserver.TI32Column{}}
	if f.fetches++; f.fetches <= 2 {
		column.I32Val = &hiveserver.TI32Column{Values: []int32{1, 0}, Nulls: []byte{0b10}}
	}
	return &hiveserver.TFetchResultsResp{Status: fine, Results: &hiveserver.TRowSet{Columns: []*hiveserver.TColumn{column, column}}}, nil
}

func (*fake) CancelOperation(context.Context, *hiveserver.TCancelOperationReq) (*hiveserver.TCancelOperationResp, error) {
	return &hiveserver.TCancelOperationResp{Status: fine}, nil
}

func (*fake) CloseOperation(context.Context, *hiveserver.TCloseOperationReq) (*hiveserver.TCloseOperationResp, error) {
	return &hiveserver.TCloseOperationResp{Status: fine}, nil
}

func (*fake) CloseSession(context.Context, *hiveserver.TCloseSessionReq) (*hiveserver.TCloseSessionResp, error) {
	return &hiveserver.TCloseSessionResp{Status: fine}, nil
}
