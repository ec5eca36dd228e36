package ddl

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/catalog"
	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/store/format/avro"
	"github.com/gulisql/gulisql/internal/store/format/text"
	"github.com/gulisql/gulisql/internal/store/table"
)

const (
	serdes = "org.apache.hadoop.hive.serde2."
	hiveIO = "org.apache.hadoop.hive.ql.io."

	// DelimitedSerDe is the class behind ROW FORMAT DELIMITED.
	DelimitedSerDe = serdes + "lazy.LazySimpleSerDe"
	textInput      = "org.apache.hadoop.mapred.TextInputFormat"
	textOutput     = hiveIO + "HiveIgnoreKeyTextOutputFormat"
)

type classes struct{ serde, input, output string }

// formats has the classes that each STORED AS stands for.
var formats = map[string]classes{
	"textfile":     {DelimitedSerDe, textInput, textOutput},
	"jsonfile":     {serdes + "JsonSerDe", textInput, textOutput},
	"sequencefile": {DelimitedSerDe, "org.apache.hadoop.mapred.SequenceFileInputFormat", hiveIO + "HiveSequenceFileOutputFormat"},
	"rcfile":       {serdes + "columnar.LazyBinaryColumnarSerDe", hiveIO + "RCFileInputFormat", hiveIO + "RCFileOutputFormat"},
	"orc":          {hiveIO + "orc.OrcSerde", hiveIO + "orc.OrcInputFormat", hiveIO + "orc.OrcOutputFormat"},
	"avro":         {serdes + "avro.AvroSerDe", hiveIO + "avro.AvroContainerInputFormat", hiveIO + "avro.AvroContainerOutputFormat"},
	"parquet":      {hiveIO + "parquet.serde.ParquetHiveSerDe", hiveIO + "parquet.MapredParquetInputFormat", hiveIO + "parquet.MapredParquetOutputFormat"},
}

// otherClasses gives the format of the classes that no STORED AS stands for.
var otherClasses = map[string]string{
	"com.hadoop.mapred.DeprecatedLzoTextInputFormat":    "textfile",
	"com.hadoop.mapreduce.LzoTextInputFormat":           "textfile",
	"org.apache.hadoop.mapred.TextOutputFormat":         "textfile",
	hiveIO + "IgnoreKeyTextOutputFormat":                "textfile",
	"org.apache.hadoop.mapred.SequenceFileOutputFormat": "sequencefile",
	serdes + "lazybinary.LazyBinarySerDe":               "sequencefile",
	serdes + "columnar.ColumnarSerDe":                   "rcfile",
}

// formatOf gives the format that a class belongs to, or "".
func formatOf(class string) string {
	if class == textInput || class == textOutput || text.Known(class) {
		return "textfile"
	}
	for name, f := range formats {
		if class == f.serde || class == f.input || class == f.output {
			return name
		}
	}
	return otherClasses[class]
}

// WithClasses fills in the class names that a storage leaves to its format.
func WithClasses(s catalog.Storage) catalog.Storage {
	f := formats[s.Format]
	s.SerDe, s.InputFormat, s.OutputFormat = cmp.Or(s.SerDe, f.serde), cmp.Or(s.InputFormat, f.input), cmp.Or(s.OutputFormat, f.output)
	return s
}

// Storage resolves ROW FORMAT and STORED AS, either of which may be nil.
func (r Runner) Storage(row *syntax.RowFormat, format *syntax.FileFormat) (s catalog.Storage, err error) {
	if format == nil {
		format = &syntax.FileFormat{Name: strings.ToLower(r.Settings.Get("hive.default.fileformat"))}
	}
	if err = setFormat(&s, format); err == nil && format.Name == "rcfile" {
		err = setSerde(&s, format.Pos, r.Settings.Get("hive.default.rcfile.serde"))
	}
	if err != nil || row == nil {
		return s, err
	}
	s.SerDeProperties = with(nil, row.Properties)
	if row.Serde != "" {
		if formats[s.Format].input == textInput && formatOf(row.Serde) != "" && !text.Known(row.Serde) {
			return s, sqlerr.At(row.Pos, "the SerDe %s cannot read a text file", row.Serde).
				WithHint("add STORED AS %s", strings.ToUpper(formatOf(row.Serde)))
		}
		return s, setSerde(&s, row.Pos, row.Serde)
	}
	for _, p := range row.Properties {
		if p.Key == "field.delim" {
			s.SerDeProperties["serialization.format"] = p.Value
		} else if p.Key == "line.delim" && p.Value != "\n" && p.Value != "10" {
			return s, sqlerr.At(p.Pos, `Hive ends lines only with '\n'`).WithHint(`write that; a file with \r\n is read too`)
		}
	}
	return s, nil
}

func setSerde(s *catalog.Storage, pos syntax.Pos, class string) error {
	if formatOf(class) == "" {
		return sqlerr.At(pos, "the SerDe %s is not supported", class).
			WithHint("use ROW FORMAT DELIMITED, or Hive's OpenCSVSerde, RegexSerDe, JsonSerDe or MultiDelimitSerDe with its full class name")
	}
	s.SerDe = class
	return nil
}

func setFormat(s *catalog.Storage, format *syntax.FileFormat) error {
	name := format.Name
	if name == "orcfile" || name == "parquetfile" || name == "avrofile" {
		name = strings.TrimSuffix(name, "file")
	}
	if format.InputFormat != "" {
		for _, class := range []string{format.InputFormat, format.OutputFormat} {
			if formatOf(class) == "" {
				return sqlerr.At(format.Pos, "the file format %s is not supported", class).WithHint("use STORED AS TEXTFILE or PARQUET")
			}
		}
		name = formatOf(format.InputFormat)
	}
	if _, known := formats[name]; !known {
		return sqlerr.At(format.Pos, "there is no file format %s", name).
			WithHint("choose from %s", strings.Join(slices.Sorted(maps.Keys(formats)), ", "))
	}
	s.Format, s.SerDe, s.InputFormat, s.OutputFormat = name, "", format.InputFormat, format.OutputFormat
	if *s = WithClasses(*s); format.Serde != "" {
		return setSerde(s, format.Pos, format.Serde)
	}
	return nil
}

// settle gives a table the columns that its SerDe sees, and checks that the SerDe can read them.
func (r Runner) settle(t *catalog.Table) (err error) {
	if t.Storage.Format == "avro" {
		if t.Columns, err = r.avroColumns(t); err != nil {
			return err
		}
	}
	if len(t.Columns) == 0 {
		return errors.New("a table needs columns; list them after its name, or use LIKE or AS SELECT")
	}
	if text.AllStrings(t.Storage.SerDe) {
		t.Columns = slices.Clone(t.Columns)
		for i := range t.Columns {
			t.Columns[i].Type = types.String.String()
		}
	}
	return checkReadable(t)
}

func checkReadable(t *catalog.Table) error {
	layout, err := table.LayoutOf(t.Storage, t.Properties, t.Columns)
	if check := table.FormatOf(t.Storage).Check; err == nil && check != nil {
		return check(layout)
	}
	return err
}

// avroColumns gives the columns of an Avro table: those of its schema if it has one.
func (r Runner) avroColumns(t *catalog.Table) ([]catalog.Column, error) {
	if columns, err := r.Meta.AvroColumns(t); columns != nil || err != nil {
		return columns, err
	}
	resolved, err := table.Columns(t.Columns)
	columns := slices.Clone(t.Columns)
	for i, column := range resolved {
		columns[i].Type, err = widenSmallIntegers(column.Type).String(), cmp.Or(err, avro.CheckType(column.Type))
	}
	return columns, err
}

// widenSmallIntegers turns into int the types that Avro lacks.
func widenSmallIntegers(t types.Type) types.Type {
	if t.Is(types.KindTinyint, types.KindSmallint) {
		return types.Int
	}
	for i, member := range t.Members {
		t.Members[i] = widenSmallIntegers(member)
	}
	return t
}

// SerDeProperties gives a storage's properties with the one that Hive adds.
func SerDeProperties(s catalog.Storage) map[string]string {
	all := map[string]string{"serialization.format": "1"}
	maps.Copy(all, s.SerDeProperties)
	return all
}
