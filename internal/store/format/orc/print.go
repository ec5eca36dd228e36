package orc

import (
	"io"
	"os"
	"time"

	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format"
)

// printRows writes each as a struct.
func printRows(file format.File, to io.Writer) error {
	return file.Read(func(open *os.File) {
		t := readTail(open, file.Size)
		_, row := t.columns()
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
