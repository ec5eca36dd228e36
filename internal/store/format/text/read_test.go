package text

import (
	"slices"
	"strings"
	"testing"
)

const openxClass = "org.openx.data.jsonserde.JsonSerDe"

type reading struct {
	table table
	data  string
	rows  []string
}

func checkReadings(t *testing.T, readings []reading) {
	t.Helper()
	for _, c := range readings {
		got, err := readAll(c.table.serde(t), fileOf(t, "data", c.data))
		if err != nil || !slices.Equal(got, c.rows) {
			t.Errorf("%v on %q:\n got %q, %v\nwant %q", c.table, c.data, got, err, c.rows)
		}
	}
}

func rows(printed ...string) []string { return printed }

// The rows are Hive's.
func TestLazySimple(t *testing.T) {
	two := "string string"
	checkReadings(t, []reading{
		{delimited("int"), " 1\n1.9\n+1\n1.\n.5\n1e2\n\n", rows("NULL", "1", "1", "1", "0", "NULL", "NULL")},
		{delimited("tinyint bigint"), "127,9223372036854775807\n128,9223372036854775808\n-128", rows("127¦9223372036854775807", "NULL¦NULL", "-128¦NULL")},
		{delimited("double float"), " 1,1f\n1d,NaN\nInfinity,0x1p3\n.5,1e50\n1e,-", rows("1.0¦1.0", "1.0¦NaN", "Infinity¦8.0", "0.5¦Infinity", "NULL¦NULL")},
		{delimited("decimal(5,2)"), " 1 \n1e2\n1.005\n1000\n.", rows("NULL", "100.00", "1.01", "NULL", "NULL")},
		{delimited("boolean"), " true\nTRUE\nt\n1\nFalse", rows("NULL", "true", "NULL", "NULL", "false")},
		{delimited("boolean", "hive.lazysimple.extended_boolean_literal=true"), "t\n1\nF\n0\ny", rows("true", "true", "false", "false", "NULL")},
		{delimited("date timestamp"), "2020-1-2, 2020-01-02 03:04:05\n20200102,NULL", rows("2020-01-02¦2020-01-02 03:04:05", "NULL¦NULL")},
		{delimited("binary"), "aGk=\naGk\nhi!\na b\n\na\naGk=aGk=", rows("hi", "hi", "hi!", "i", "", "a", "hi")},
		{delimited("array<string> map<string,int> struct<x:int,y:string>"), ",,\n|,a:1|a:2|b|\\N:3|:4||c:5:6,1|b|c\n\\N,\\N,\\N\na|\\N|,a:1|,1\n\na,|,|", rows(
			`[]¦{}¦{"x":null,"y":null}`, `["",""]¦{"a":1,"b":null,"":4,"c":null}¦{"x":1,"y":"b"}`, "NULL¦NULL¦NULL",
			`["a",null,""]¦{"a":1,"":null}¦{"x":1,"y":null}`, "[]¦NULL¦NULL", `["a"]¦{"":null}¦{"x":null,"y":""}`)},
		{delimited("map<int,int>"), "x:1|1:2|01:3|2:", rows("{1:2,2:null}")},
		{delimited("uniontype<int,string>"), "1|a|b\n0|\\N\n0|x\n\\N", rows(`{1:"a|b"}`, "{0:null}", "{0:null}", "NULL")},
		{delimited("string string int array<string>", `escape.delim=\`), `a\,b,\N,\1,a\|b|c` + "\n" + `a\nb,\\N,1,x\` + "\n" + `a\\,b`,
			rows(`a,b¦NULL¦NULL¦["a|b","c"]`, "a\nb¦"+`\N¦1¦["x\\"]`, `a\¦b¦NULL¦NULL`)},
		{delimited("string struct<x:int,y:string>", "serialization.last.column.takes.rest=true"), "a,1|b|c,d", rows(`a¦{"x":1,"y":"b|c,d"}`)},
		{delimited("string int array<string>", "serialization.null.format="), ",,\n\\N,1,a||b", rows("NULL¦NULL¦NULL", `\N¦1¦["a",null,"b"]`)},
		{delimited(two), "\ufeffa,b\rc,d\r\n\r\n\ufeffe,\xfff", rows("a¦b", "c¦d", "¦NULL", "\ufeffe¦\xfff")},
		{delimited(two, "field.delim=1"), "a1b\x01c", rows("a1b¦c")},
		{delimited(two, "field.delim=||"), "a||b", rows("a¦")},
		{delimited(two, "field.delim=，"), "a，b\fc", rows("a，b¦c")},
		{delimited(two, "field.delim=-2"), "a\xfeb", rows("a¦b")},
		{delimited(two, "field.delim=þ"), "a\xfeb\ncþd", rows("a¦b", "cþd¦NULL")},
		{table{"", "int array<int>", []string{"serialization.format=,", "colelction.delim=&"}}, "1,2&3", rows("1¦[2,3]")},
		{delimited("string", "skip.header.line.count=1", "skip.footer.line.count=2"), "h\na\nb\nf\n\n", rows("a", "b")},
		{delimited("string", "skip.header.line.count=1", "skip.footer.line.count=2"), "h\nf\n", nil},
		{delimited(two), "", nil},
		{delimited(two, "field.delim=|", "serialization.encoding=GBK"), "\x96\x7c|\xd6\xd0", rows("東¦中")},
		{delimited("timestamp", "timestamp.formats=millis,yyyy/MM/dd HH:mm,dd/MMM/yyyy:HH:mm:ss Z,MM-dd hh a,yyyyMMdd'T'HHmmss.SSSSSS"),
			"1500000000123\n2020/1/2 3:04\n04/Mar/2021:10:00:01 +0800\n2020/02/30 01:01\n03-04 05 pm\n2020-01-02 03:04:05\n20200102T030405.123456",
			rows("2017-07-14 02:40:00.123", "2020-01-02 03:04:00", "2021-03-04 02:00:01", "NULL", "1970-03-04 17:00:00", "2020-01-02 03:04:05", "2020-01-02 03:04:05.123")},
	})
}

// The rows are Hive's.
func TestOpenCSVAndRegex(t *testing.T) {
	csv := table{openCSVClass, "string string string", nil}
	var readings []reading
	for line, row := range map[string]string{
		`a,1,"x,y"`: "a¦1¦x,y", `"a""b",\N,`: `a"b¦N¦`, "": "NULL¦NULL¦NULL", ` a, "b" ,c"d"e`: ` a¦b" ¦c"d"e`,
		`"a\"b","c\\d",e\f`: `a"b¦c\d¦ef`, `abc"d,e"f,g`: `abc"d,e"f¦g¦NULL`, `"",""`: "¦¦NULL", "a,b,c,d": "a¦b¦c",
		`"open,b`: "NULL¦NULL¦NULL", `x,"open`: "x¦NULL¦NULL", `  "a",b""c,\"x`: `  a¦b"c¦NULL`, `ab""c,"""",""""""`: `ab"c¦"¦""`,
	} {
		readings = append(readings, reading{csv, line + "\n", rows(row)})
	}
	checkReadings(t, append(readings,
		reading{table{openCSVClass, "string string", []string{"separatorChar=\t", "quoteChar='", "escapeChar=#"}}, "'a#'b'\tc\\d##", rows(`a'b¦c\d#`)},
		reading{table{regexClass, "string int boolean double decimal(4,1) varchar(2)", []string{"input.regex=(.*),(.*),(.*),(.*),(.*),(.*)"}},
			"\\N,1.5,x, 1 ,1.25,abc\nno\n,+1,TRUE,,1,z", rows(`\N¦NULL¦false¦1.0¦1.3¦ab`, "NULL¦NULL¦NULL¦NULL¦NULL¦NULL", "¦1¦true¦NULL¦1.0¦z")},
	))
}

func TestJSONAndMultiDelimit(t *testing.T) {
	checkReadings(t, []reading{
		{table{jsonClass, "int string array<struct<x:double>> map<int,date>", nil},
			`{"A":1.9, "z":{"a":[2,"]"]}, "b":"\u4e2d\",", "c":[ {"X":1e2},null,{} ], "d":{"1":"2020-01-02"}},` + "\n" + `{"b":5,"c":[],"a":null}`,
			rows(`1¦中",¦[{"x":100.0},null,{"x":null}]¦{1:"2020-01-02"}`, "NULL¦5¦[]¦NULL")},
		{table{openxClass, "int string", []string{"mapping.a=user.id", "ignore.malformed.json=true"}},
			`{"user.id":"7","b":{"k": [1]}}` + "\n{oops", rows(`7¦{"k":[1]}`, "NULL¦NULL")},
		{table{multiClass, "string array<string>", []string{"field.delim=::", "collection.delim=|"}},
			"a:b::c|d\na:::b\n\\N", rows(`a:b¦["c","d"]`, `a¦[":b"]`, "NULL¦NULL")},
	})
}

func TestLastColumnOfMultiDelimit(t *testing.T) {
	colons := []string{"field.delim=::"}
	checkReadings(t, []reading{
		{table{multiClass, "int int", colons}, "1::5::978300760\n1::5\n1", rows("1¦NULL", "1¦5", "1¦NULL")},
		{table{multiClass, "int string", colons}, "1::a::b::", rows("1¦a\x01b\x01")},
		{table{"org.apache.hadoop.hive.serde2.MultiDelimitSerDe", "int int", colons}, "1::5::9", rows("1¦5")},
	})
}

func TestRecordDelimiter(t *testing.T) {
	cutAt := func(delimiter string, more ...string) table {
		return delimited("int string", append(more, recordDelimiterKey+"="+delimiter)...)
	}
	long := strings.Repeat("a", 4093) // the delimiter lies across two reads
	checkReadings(t, []reading{
		{cutAt("|"), "h|1,a\nb|2,c\r||3,d|", rows("NULL¦NULL", "1¦a\nb", "2¦c\r", "NULL¦NULL", "3¦d")},
		{cutAt("|", "skip.header.line.count=1", "skip.footer.line.count=1"), "h|1,a|3,d|", rows("1¦a")},
		{cutAt("ab"), "1,aab2,aaab3,xab\n", rows("1¦a", "2¦aa", "3¦x", "NULL¦NULL")},
		{cutAt("||"), "1," + long + "||2,b", rows("1¦"+long, "2¦b")},
	})
	wantError(t, cutAt("|").serde(t).checkWritable(), "set line.delim")
	wantError(t, delimited("int", "line.delim=|").serde(t).checkWritable(), recordDelimiterKey)
	f := cutAt("|", "line.delim=|").serde(t)
	if line, err := appendRow(f, nil, []any{int64(1), "a"}); string(line) != "1,a|" || err != nil || f.checkWritable() != nil {
		t.Errorf("wrote %q, %v", line, err)
	}
}

func TestEncodingThatTheSerDeIgnores(t *testing.T) {
	f := table{openCSVClass, "string", []string{"serialization.encoding=GBK"}}.serde(t)
	_, err := readAll(f, fileOf(t, "x.csv", "a\n\xb1\xb1"))
	wantError(t, err, "line 2: the line is not UTF-8")
}

func TestErrorsNameFileAndLine(t *testing.T) {
	f := table{jsonClass, "int", []string{"skip.header.line.count=1", "skip.footer.line.count=1"}}.serde(t)
	for line, cause := range map[string]string{
		`{"a":"1"}`: `column a: expected int, found "1"`, `{"a":3000000000}`: "column a: expected int", `{"a":[1]}`: "column a: expected int",
		`{"a":`: "JsonSerDe needs", "": "JsonSerDe needs", "[1]": "JsonSerDe needs",
	} {
		_, err := readAll(f, fileOf(t, "x.json", "head\n{}\n"+line+"\nfoot\n"))
		wantError(t, err, "x.json, line 3: "+cause)
	}
}

func TestRefusedTables(t *testing.T) {
	deep := strings.Repeat("array<", 8) + "int" + strings.Repeat(">", 8)
	for want, d := range map[string]table{
		"my.SerDe is not supported":  {"my.SerDe", "int", nil},
		"nesting.levels":             delimited(deep),
		"must be a whole number":     delimited("int", "skip.header.line.count=one"),
		"is not known":               delimited("int", "serialization.encoding=klingon"),
		"convert the file":           delimited("int", "serialization.encoding=UTF-16"),
		"w in":                       delimited("int", "timestamp.formats=yyyy-ww"),
		"maxlength is not supported": delimited("int", "mapreduce.input.linerecordreader.line.maxlength=80"),
		"needs a pattern":            {regexClass, "int", nil},
		"at character 1":             {regexClass, "int", []string{"input.regex=*"}},
		"cannot read":                {regexClass, "array<int>", []string{"input.regex=(a)"}},
		"2 columns, and has 1":       {regexClass, "int int", []string{"input.regex=(a)"}},
		"needs a delimiter":          {multiClass, "int", nil},
		"that differ":                {openCSVClass, "string", []string{"quoteChar=,"}},
	} {
		f, err := d.build()
		if err == nil {
			_, err = readAll(f, fileOf(t, "data", "a"))
		}
		wantError(t, err, want)
	}
	wantError(t, table{regexClass, "int", []string{"input.regex=(a)"}}.serde(t).checkWritable(), "cannot be written")
}

func TestWantedColumnsAndTableProperties(t *testing.T) {
	layout := delimited("int int int").layout()
	layout.Properties = map[string]string{"field.delim": ";"}
	f, err := New(layout)
	if err != nil {
		t.Fatal(err)
	}
	r := openSplits(f, fileOf(t, "data", "1;2;3"), splitSize, []bool{false, true, false})
	defer func() { _ = r.Close() }()
	if batch, err := r.Next(); err != nil || batch.Columns[0] != nil || !slices.Equal(batch.Columns[1].Ints, []int64{2}) {
		t.Errorf("got %v, %v", batch, err)
	}
}
