package main

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net"

	"github.com/apache/thrift/lib/go/thrift"
	"github.com/beltran/gohive"
	"github.com/beltran/gohive/hiveserver"

	"github.com/gulisql/gulisql/internal/hs2/client"
)

// A sender runs a statement and fetches its rows. It gives their number, and the first value if that is a bigint.
type sender func(sql string) (rows int, first int64, err error)

func failure[Answer interface{ GetStatus() *hiveserver.TStatus }](answer Answer, err error) (Answer, error) {
	if err == nil && answer.GetStatus().StatusCode != hiveserver.TStatusCode_SUCCESS_STATUS {
		err = errors.New(answer.GetStatus().GetErrorMessage())
	}
	return answer, err
}

// inSession makes only the calls that PyHive does. Our own client asks more of Spark than of other servers.
func inSession(url string, work func(sender) error) error {
	address, err := client.ParseAddress(url)
	if err != nil {
		return err
	}
	socket, err := net.Dial("tcp", address.Host)
	if err != nil {
		return err
	}
	defer func() { _ = socket.Close() }()
	login := map[string]string{"username": "benchmark", "password": serverPassword}
	transport, err := gohive.NewTSaslTransport(thrift.NewStreamTransportRW(socket), "", "PLAIN", login, math.MaxInt32)
	if err = cmp.Or(err, transport.Open()); err != nil {
		return err
	}
	ctx, calls := context.Background(), hiveserver.NewTCLIServiceClientFactory(transport, thrift.NewTBinaryProtocolFactoryConf(nil))
	opened, err := failure(calls.OpenSession(ctx, &hiveserver.TOpenSessionReq{ClientProtocol: hiveserver.TProtocolVersion_HIVE_CLI_SERVICE_PROTOCOL_V6}))
	if err != nil {
		return err
	}
	return work(func(sql string) (rows int, first int64, err error) {
		started, err := failure(calls.ExecuteStatement(ctx, &hiveserver.TExecuteStatementReq{SessionHandle: opened.SessionHandle, Statement: sql}))
		if err != nil {
			return 0, 0, err
		}
		for more := started.OperationHandle.HasResultSet; more; {
			page, err := failure(calls.FetchResults(ctx, &hiveserver.TFetchResultsReq{OperationHandle: started.OperationHandle, MaxRows: 10_000}))
			if err != nil {
				return 0, 0, err
			}
			before := rows
			if len(page.Results.Columns) == 0 {
				break
			}
			switch column := page.Results.Columns[0]; {
			case column.I64Val != nil && len(column.I64Val.Values) > 0:
				if rows += len(column.I64Val.Values); before == 0 {
					first = column.I64Val.Values[0]
				}
			case column.I32Val != nil:
				rows += len(column.I32Val.Values)
			case column.StringVal != nil:
				rows += len(column.StringVal.Values)
			}
			more = rows > before
		}
		_, err = failure(calls.CloseOperation(ctx, &hiveserver.TCloseOperationReq{OperationHandle: started.OperationHandle}))
		return rows, first, err
	})
}
