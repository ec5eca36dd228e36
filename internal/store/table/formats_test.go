package table

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/store/format"
)

func TestAFileIsKnownByItsBytes(t *testing.T) {
	for _, c := range []struct{ name, data, refusal string }{
		{"a", "", ""}, {"a", "ORC", ""}, {"a", "ORCHID,1\nORC\n", ""}, {"a", "SEQ\x01a.b\n", ""}, {"a", "SEQ\x06x\n", ""},
		{"a", "Obj\x01avro\n", ""}, {"a", "PAR1\x01x\x01PAR1", ""}, {"a", "RCF\x01\x01x\n", ""}, {"a", "BZh9,1\n", ""},
		{"a", "PAR1\x15\x04", "parquet"},
		{"a", "ORC\x11\x22\x82\xf4\x03\x03ORC\x17", "orc"},
		{"a", "Obj\x01\x02\x16avro.schema", "avro"},
		{"a", "SEQ\x06\x19org.apache.hadoop.io.Text\x00\x00", "sequencefile"},
		{"a", "RCF\x01\x00\x00", "rcfile"},
		{"a", "\x89LZO\x00\r\n\x1a\n", "lzo"},
		{"a.txt", "\x1f\x8b\x08\x00", "ending .gz"},
		{"a.gz", "1\n2\n3\n4\n5\n6\n", "the name ends in .gz"},
		{"a.snappy", "\x00\x00\x00\x02", "ends in .snappy"},
		{"a.lzo.index", "\x00\x00\x00\x2a", ""},
	} {
		path := filepath.Join(t.TempDir(), c.name)
		if err := os.WriteFile(path, []byte(c.data), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := Identify(&format.File{Path: path}, catalog.Storage{Format: "textfile"}, true)
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(strings.ToLower(err.Error()), c.refusal) {
			t.Errorf("%s with %q: got %v, want %q", c.name, c.data, err, c.refusal)
		}
	}
}

func TestAnUnknownFormatIsRefusedByName(t *testing.T) {
	_, err := LayoutOf(catalog.Storage{Format: "kudu"}, nil, nil)
	if err == nil || !strings.Contains(err.Error(), "no file format kudu") {
		t.Errorf("got %v", err)
	}
}
