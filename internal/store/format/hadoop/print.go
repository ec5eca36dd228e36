package hadoop

import (
	"encoding/binary"
	"fmt"
	"io"
	"strings"

	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

// printSequence writes each key, a tab and its value, as Hadoop does.
func printSequence(file format.File, to io.Writer) error {
	return file.ReadSynced(func(in *wire.Bytes) format.Synced {
		h := readHeader(in)
		return format.Synced{Marker: h.marker, Read: func(records wire.Bytes, _ format.Filler) {
			h.eachRecord(records, func(key, value wire.Bytes) {
				wire.Must(fmt.Fprintf(to, "%s\t%s\n", writable(h.keyClass, key), writable(h.valueClass, value)))
			})
		}}
	})
}

func writable(class string, in wire.Bytes) string {
	switch strings.TrimPrefix(class, "org.apache.hadoop.io.") {
	case "Text":
		return string(takeText(&in))
	case "BytesWritable":
		return fmt.Sprintf("% x", []byte(in.Take(int(in.Int32()))))
	case "IntWritable":
		return fmt.Sprint(in.Int32())
	case "LongWritable":
		return fmt.Sprint(int64(binary.BigEndian.Uint64(in.Take(8))))
	case "NullWritable":
		return "(null)"
	}
	wire.Fail("it holds objects of the class %s, which cannot be printed", class)
	return ""
}
