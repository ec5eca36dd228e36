package table

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/shopspring/decimal"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/dev/seeded"
	"github.com/gulisql/gulisql/internal/engine/duck"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/hive/vector/vectortest"
	"github.com/gulisql/gulisql/internal/store/format"
	"github.com/gulisql/gulisql/internal/store/format/avro"
)

// way is a format with one of its codecs.
type way struct{ format, serde, key, codec string }

const (
	hadoopCodec = "mapreduce.output.fileoutputformat.compress.codec"
	binarySerDe = "org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe"
)

func ways() (all []way) {
	add := func(w way, codecs string) {
		for w.codec = range strings.SplitSeq(codecs, " ") {
			all = append(all, w)
		}
	}
	add(way{format: "orc", key: "orc.compress"}, "NONE ZLIB SNAPPY LZO LZ4 ZSTD")
	add(way{format: "parquet", key: "parquet.compression"}, "UNCOMPRESSED SNAPPY GZIP ZSTD")
	add(way{format: "avro", key: "avro.output.codec"}, " deflate snappy bzip2 xz zstandard")
	add(way{format: "sequencefile", serde: binarySerDe, key: hadoopCodec}, " GzipCodec SnappyCodec")
	add(way{format: "rcfile", key: hadoopCodec}, " DefaultCodec LzoCodec")
	add(way{format: "textfile", key: hadoopCodec}, "GzipCodec DefaultCodec BZip2Codec SnappyCodec Lz4Codec ZStandardCodec LzoCodec LzopCodec")
	return all
}

func (w way) table(columns []types.Column) *catalog.Table {
	t := &catalog.Table{
		Storage:    catalog.Storage{Format: w.format, SerDe: w.serde},
		Properties: map[string]string{w.key: w.codec, "hive.exec.compress.output": fmt.Sprint(w.codec != "")},
	}
	for _, column := range columns {
		t.Columns = append(t.Columns, catalog.Column{Name: column.Name, Type: column.Type.String()})
	}
	return t
}

type bench struct {
	testing.TB
	engine Engine
}

func newBench(t testing.TB) bench {
	var db duck.Database
	t.Cleanup(db.Close)
	return bench{t, db.Client()}
}

func (b bench) write(w way, columns []types.Column, rows [][]any) string {
	t, dir := w.table(columns), b.TempDir()
	files, count, err := Writer{Engine: b.engine, Dir: dir, Storage: t.Storage, Properties: t.Properties}.Write(b.Context(), plan.Values(plan.NewColumns(columns), rows))
	if err != nil || int(count) != len(rows) {
		b.Fatalf("%v: wrote %d rows: %v", w, count, err)
	}
	path := filepath.Join(dir, files[0].Name)
	if err := os.Rename(files[0].Path, path); err != nil {
		b.Fatal(err)
	}
	return path
}

type hinter func([]*plan.Column) []plan.Expr

func (b bench) read(t *catalog.Table, path string, conditions hinter) ([]string, error) {
	return b.readAll(t, []string{path}, conditions)
}

func (b bench) readAll(t *catalog.Table, paths []string, conditions hinter) (rows []string, err error) {
	files := make([]format.File, len(paths))
	for i, path := range paths {
		files[i].Path = path
	}
	columns, _ := Columns(t.Columns)
	scan := Scan{
		Engine: b.engine, Table: t, Cols: plan.NewColumns(append(slices.Clip(columns), FileColumn)), Display: filepath.Base, Zone: time.UTC,
		Files:    func(*catalog.Partition) ([]format.File, error) { return files, nil },
		OnStrays: func(func(context.Context) string) {},
	}
	var pushed []plan.Expr
	if conditions != nil {
		pushed = conditions(scan.Cols)
	}
	rel, err := scan.Open(b.Context(), pushed)
	if err != nil {
		return nil, err
	}
	cursor, err := b.engine.Query(b.Context(), rel)
	if err != nil {
		return nil, err
	}
	err = vector.EachRow(cursor, func(row []any) error {
		rows = append(rows, spelled(columns, row[:len(columns)]))
		return nil
	})
	return rows, err
}

func spelled(columns []types.Column, row []any) string {
	return value.Text(row, format.RowType(columns))
}

func (b bench) check(w way, columns []types.Column, rows [][]any) error {
	got, err := b.read(w.table(columns), b.write(w, columns, rows), nil)
	if err != nil || len(got) != len(rows) {
		return fmt.Errorf("%v: %d rows of %d: %w", w, len(got), len(rows), err)
	}
	for i, row := range rows {
		if want := spelled(columns, row); got[i] != want {
			return fmt.Errorf("%v, row %d: got\n%s, want\n%s", w, i, got[i], want)
		}
	}
	return nil
}

// holds is false where Hive's own files lose something.
func (w way) holds(t types.Type) bool {
	switch w.format {
	case "avro":
		return avro.CheckType(t) == nil && !slices.ContainsFunc([]types.Kind{types.KindTimestamp, types.KindTinyint, types.KindSmallint}, t.Contains)
	case "rcfile":
		return t.Kind != types.KindBinary
	}
	return w.format != "textfile" || t.IsNumeric() || t.IsTime()
}

// putInHashOrder orders each map as Hive reads it from Avro.
func putInHashOrder(v any) {
	switch v := v.(type) {
	case []any:
		for _, member := range v {
			putInHashOrder(member)
		}
	case value.Map:
		var keys []string
		for _, entry := range v {
			putInHashOrder(entry.Value)
			keys = append(keys, entry.Key.(string))
		}
		value.SortAsHashMap(keys)
		slices.SortFunc(v, func(a, b value.Entry) int {
			return slices.Index(keys, a.Key.(string)) - slices.Index(keys, b.Key.(string))
		})
	}
}

func TestRowsComeBack(t *testing.T) {
	b := newBench(t)
	for some := range slices.Chunk(ways(), len(ways())/4+1) {
		seeded.Check(t, func(t *rapid.T) {
			w := rapid.SampledFrom(some).Draw(t, "way")
			columns, rows := []types.Column{{Name: "n", Type: types.Int}}, make([][]any, rapid.IntRange(0, 12).Draw(t, "rows"))
			for i, of := range rapid.SliceOfN(vectortest.Type(3), 1, 10).Draw(t, "types") {
				if w.holds(of) {
					columns = append(columns, types.Column{Name: fmt.Sprint("c", i), Type: of})
				}
			}
			for i := range rows {
				for _, column := range columns {
					rows[i] = append(rows[i], vectortest.Value(column.Type).Draw(t, column.Name))
				}
				if w.format == "avro" {
					putInHashOrder(rows[i])
				}
			}
			if err := b.check(w, columns, rows); err != nil {
				t.Fatal(err)
			}
		})
	}
}

var wideColumns = []types.Column{
	{Name: "id", Type: types.Bigint}, {Name: "word", Type: types.String}, {Name: "long", Type: types.String}, {Name: "n", Type: types.Bigint},
	{Name: "list", Type: types.Array(types.String)}, {Name: "yes", Type: types.Boolean},
}

// wideRows have runs, repeats and noise.
func wideRows(count, width int) (rows [][]any) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range int64(count) {
		list := []any{}
		for range i % 4 {
			list = append(list, value.OrNull(fmt.Sprint("e", random.IntN(50)), len(list) == 0 || random.IntN(9) > 0))
		}
		rows = append(rows, []any{
			i, value.OrNull(fmt.Sprint("w", i/100%7), i%11 > 0), strings.Repeat(fmt.Sprint(random.Uint32()), width),
			random.Int64() >> (i / 600 % 64) * (i%2*2 - 1), value.OrNull(list, i%13 > 0), i%3 == 0,
		})
	}
	return rows
}

func TestManyRowsComeBackInOrder(t *testing.T) {
	b, rows := newBench(t), wideRows(20_000, 8)
	for _, w := range ways() {
		if w.codec == "xz" || strings.EqualFold(w.codec[:min(4, len(w.codec))], "bzip") {
			continue // they are slow, and the others have the same blocks
		} else if err := b.check(w, wideColumns, rows); err != nil {
			t.Error(err)
		}
	}
}

func TestORCReadsOnlyTheStripesThatMatter(t *testing.T) {
	b, w := newBench(t), way{format: "orc", key: "orc.compress", codec: "LZ4"}
	path := b.write(w, wideColumns, wideRows(30_000, 200))
	for op, want := range map[plan.Op]string{plan.Less: `{"id":0,`, plan.GreaterOrEqual: `{"id":29999,`} {
		limit := plan.Bigint(map[plan.Op]int64{plan.Less: 1, plan.GreaterOrEqual: 29_999}[op])
		rows, err := b.read(w.table(wideColumns), path, func(columns []*plan.Column) []plan.Expr { return []plan.Expr{plan.Test(op, columns[0], limit)} })
		if err != nil || len(rows) > 15_000 || !slices.ContainsFunc(rows, func(row string) bool { return strings.HasPrefix(row, want) }) {
			t.Errorf("id %s %d reads %d rows: %v", op, limit.Value, len(rows), err)
		}
	}
}

func TestORCKeepsTheLastSecondBefore1970(t *testing.T) {
	rows := [][]any{{time.Unix(-1, 5e8).UTC()}, {time.Unix(-3601, 5e8).UTC()}, {time.Unix(-2, 1).UTC()}, {time.Unix(0, 5e8).UTC()}}
	if err := newBench(t).check(way{format: "orc"}, []types.Column{{Name: "t", Type: types.Timestamp}}, rows); err != nil {
		t.Error(err)
	}
}

var damagedColumns = append(slices.Clip(wideColumns),
	types.Column{Name: "nested", Type: types.Map(types.String, types.Struct([]string{"d", "t"}, []types.Type{types.Decimal(20, 2), types.Timestamp}))})

// eachSample gives a small file of each way. The nanoseconds make Go, and not DuckDB, read the Parquet.
func (b bench) eachSample(use func(w int, name string, data []byte)) {
	rows := wideRows(30, 1)
	for i := range rows {
		rows[i] = append(rows[i], value.Map{{Key: "k", Value: []any{decimal.New(int64(i), -2), time.Unix(int64(i), 1).UTC()}}})
	}
	for i, w := range ways() {
		path := b.write(w, damagedColumns, rows)
		data, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		use(i, filepath.Base(path), data)
	}
}

// readDamaged fails the test unless the file gives rows, or an error with its name.
func (b bench) readDamaged(w int, name string, data []byte) (rows int, err error) {
	path := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		b.Fatal(err)
	}
	got, err := b.read(ways()[w].table(damagedColumns), path, nil)
	if err != nil && (sqlerr.Is(err, sqlerr.Internal) || !strings.Contains(err.Error(), name)) {
		b.Fatalf("%v: %v %s", ways()[w], err, sqlerr.From(err).Detail)
	}
	return len(got), err
}

func TestDamageNamesTheFile(t *testing.T) {
	b, random := newBench(t), rand.New(rand.NewPCG(3, 4))
	b.eachSample(func(w int, name string, data []byte) {
		if rows, err := b.readDamaged(w, name, data[:len(data)-5]); err == nil {
			t.Errorf("%v: a cut file gives %d rows and no error", ways()[w], rows)
		}
		for range 30 {
			damaged := slices.Clone(data)
			damaged[random.IntN(len(data))] = byte(random.Uint32())
			_, _ = b.readDamaged(w, name, damaged)
		}
	})
}

func TestDamageThatDuckDBMeetsNamesTheFile(t *testing.T) {
	b, random := newBench(t), rand.New(rand.NewPCG(5, 6))
	w := slices.Index(ways(), way{format: "parquet", key: "parquet.compression", codec: "UNCOMPRESSED"})
	data, err := os.ReadFile(b.write(ways()[w], wideColumns, wideRows(30, 1)))
	if err != nil {
		t.Fatal(err)
	}
	for range 300 {
		damaged := slices.Clone(data)
		for range 3 {
			damaged[random.IntN(len(data))] = byte(random.Uint32())
		}
		_, _ = b.readDamaged(w, "bad.parquet", damaged)
	}
	if rows, err := b.readDamaged(w, "whole.parquet", data); rows != 30 {
		t.Errorf("afterwards, a whole file gives %d rows: %v", rows, err)
	}
}

func FuzzReaders(f *testing.F) {
	b, names := newBench(f), map[int]string{}
	b.eachSample(func(w int, name string, data []byte) {
		names[w] = name
		f.Add(uint8(w), data)
	})
	f.Fuzz(func(t *testing.T, w uint8, data []byte) {
		if name := names[int(w)]; name != "" {
			_, _ = bench{t, b.engine}.readDamaged(int(w), name, data)
		}
	})
}
