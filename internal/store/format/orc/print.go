package orc

import (
	"io"
	"os"
	"time"

	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
)

// printRows writes each as a struct.
func printRows(file format.File, to io.Writer) error {
	return file.Read(func(open *os.File) {
		t := readTail(open, file.Size)
		nodes, names := t.columns()
		row := types.Struct(names, nil)
		for _, n := range nodes {
			row.Members = append(row.Members, n.t)
		}
		rows := vector.New(row)
		batch := &vector.Batch{Columns: rows.Members}
		send := func() error {
			var lines []byte
			for i := range batch.Rows {
				rows.AddMembers()
				lines = append(rows.AppendText(lines, i), '\n')
			}
			rows.Reset()
			_, err := to.Write(lines)
			return err
		}
		for _, stripe := range t.stripes {
			t.openStripe(open, file.Size, stripe, time.Local).read(batch, send)
		}
	})
}
