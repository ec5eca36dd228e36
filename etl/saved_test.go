package etl

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/gulisql/gulisql/internal/guli/logrule"
)

const cleanPlays = "山河, 上 1566\t1\t1234567\t12\t0\t0\t5\n夜\"航\t1\t7\t0\t0\t0\t0\n"

var cleanPlayRows = []string{"山河, 上 1566|1234567|12|0|0|5", `夜"航|7|0|0|0|0`}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	must(w.Write([]byte(text)))
	must(0, w.Close())
	return packed.String()
}

func zipped(pairs ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for pair := range slices.Chunk(pairs, 2) {
		must(must(w.Create(pair[0])).Write([]byte(pair[1])))
	}
	must(0, w.Close())
	return packed.String()
}

func inGBK(text string) string { return must(simplifiedchinese.GBK.NewEncoder().String(text)) }

func TestSavedFilesGiveTheCleanRows(t *testing.T) {
	first, second, _ := strings.Cut(cleanPlays, "\n")
	for _, c := range []struct{ name, content, encoding, delimiter string }{
		{name: "unicode.txt", content: must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(cleanPlays, "\n", "\r\n")))},
		{name: "gbk.txt", content: inGBK(cleanPlays), encoding: "gbk"},
		{name: "marked.txt", content: "\ufeff" + cleanPlays, encoding: "gbk"},
		{name: "titled.txt", content: "2015 年播放统计\n\n剧名\t网站\t播放\t收藏\t评论\t踩\t赞\n" + first + "\t\t\n\t\t\t\n" + second},
		{name: "padded.txt", content: "\u3000山河, 上 1566 \t 优酷\t1 234 567\t12.0\t0\t0\t5\u00a0\n" + second},
		{name: "quoted.txt", content: `"山河, 上 1566" YouKu 1,234,567 12 0 0 5` + "\n" + second},
		{name: "a [b]*.csv", content: `"山河, 上 1566",1,"1,234,567",12,0,0,5,,` + "\n,,,\n" + `"夜""航", 1, 7, 0, 0, 0, 0`},
		{name: "semi.csv", content: "山河, 上 1566;1;1.234.567;12,0;0;0;5\n\"夜\"\"航\";1;7;0;0;0;0", delimiter: ";"},
		{name: "plays.gz", content: gzipped(cleanPlays)},
		{name: "plays.zip", content: zipped("d/2.txt", second, "d/log.txt", "x", "__MACOSX/d/._1.txt", "x", "d/1.txt", first)},
	} {
		name := strings.ReplaceAll(c.name, "*", map[bool]string{true: "*"}[filepath.Separator == '/'])
		writeFiles(t, name, c.content)
		_, err := Clean(t.Context(), Job{Kind: TVPlay, Paths: []string{name}, Dir: "out", Strict: true, Encoding: c.encoding, Delimiter: c.delimiter})
		if got := readRows(t, "out/site=youku"); err != nil || !slices.Equal(got, cleanPlayRows) {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestDoubtfulFilesFail(t *testing.T) {
	many := strings.Repeat(cleanPlays, 50)
	for _, c := range []struct{ name, content, want string }{
		{"gbk.txt", "ascii 1 1 1 1 1 1\n" + inGBK(many), "line 2: this is the first of 100 line(s) that are not UTF-8; if the file is from a Chinese Windows, use --encoding gbk"},
		{"cut.gz", gzipped(many)[:60], "cut short"},
		{"cut.zip", zipped("a.txt", many)[:60], "cut short"},
		{"book.xlsx", zipped("xl/workbook.xml", ""), "Unicode Text"},
		{"semi.csv", "a;1;1;1;1;1;1\n", `--delimiter ";"`},
		{"gap.txt", "a\t1\t1 234\t\t3\t4\t5\n", "no line passed (1 failed)"},
		{"users.txt", "ann\t1\t2\n", "gulisql etl users"},
		{"swapped.txt", "name site likes favorites comments dislikes views\n" + cleanPlays, "likes in column 3"},
		{"long.gz", gzipped(strings.Repeat("x", 3*logrule.MaxLine)), "longer than the limit"},
	} {
		writeFiles(t, c.name, c.content)
		if _, err := Clean(t.Context(), Job{Kind: TVPlay, Paths: []string{c.name}, Dir: "out"}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v, want %s", c.name, err, c.want)
		}
	}
}

func TestDamageIsNeverSilent(t *testing.T) {
	writeFiles(t, "v", "#NAME?\tu\t1\tC\t2\t3\t4\t5\t6\nv\tu\t1\tC\t2\t1.2E+07\t4\t5\t6\nv\tu\t1\tC\t2\t1.000\t4\t5\t6\n\xff\nv\tu\t1\tC\t2\t3\t4,5\t5\t6\t#NAME?\n")
	s := must(Clean(t.Context(), Job{Kind: Videos, Paths: []string{"v"}, Dir: "out"}))
	for _, reason := range []string{logrule.DamagedName, "views" + logrule.Rounded, "views" + logrule.Ambiguous, logrule.NotUTF8} {
		if s.Reasons[reason] != 1 {
			t.Errorf("%d lines fail with %q, want 1", s.Reasons[reason], reason)
		}
	}
	if s.Pass != 1 || !strings.Contains(strings.Join(s.Notes, "\n"), "line 5: warning") {
		t.Errorf("Pass %d, notes %q", s.Pass, s.Notes)
	}
}

// A line that passes must pass again, with the same values, once it is written the clean way.
func FuzzLine(f *testing.F) {
	for _, seed := range []string{"v\tu\t1\tA & B\t2\t3\t4.5\t5\t6\tr1\tr2", `"a, b",youku,"1,234",0,0,0,0`, "ann\t 1 \t2.0\t\t", "大明 1566 2 1 1 1 1 1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		for kind, l := range layouts {
			for _, delimiter := range [][]byte{tab, comma} {
				var first, second row
				if !utf8.ValidString(line) || l.parseSaved([]byte(line), delimiter, &first) != "" {
					continue
				}
				var cells [][]byte
				for i := range l.columns {
					cells = append(cells, first.values[i].text)
				}
				if l.sites != nil {
					cells = slices.Insert(cells, 1, []byte(l.sites[first.site]))
				}
				reason := l.parse(bytes.Join(cells, tab), &second)
				same := true
				for i, c := range l.columns {
					if a, b := first.values[i], second.values[i]; c.typ == doubleType {
						same = same && a.real == b.real
					} else {
						same = same && a.integer == b.integer
					}
				}
				if reason != "" || !same || first.site != second.site {
					t.Errorf("%s %q: read again, it gives %q and %v for %v", kind, line, reason, second, first)
				}
			}
		}
	})
}

func TestWhatOnlyLooksLikeARecordIsNotLoaded(t *testing.T) {
	const video = "v\tu\t1\tC\t2\t3\t4.5\t5\t6"
	for _, c := range []struct {
		kind               Kind
		text, rows, reason string
	}{
		{Users, "total\t1\t2\nann\t1\t2\nTotal\t2\t4\r\n\t\t\r\n", "total|1|2 ann|1|2", logrule.Totals},
		{Users, "合计：\t1\t2\nann\t1\t2", "ann|1|2", logrule.Totals},
		{Videos, video + "\tr" + video + "\n" + video + "\t#NAME?\tr\t1.23457E+11", `v|u|1|["C"]|2|3|4.5|5|6|["(null)" "r" "(null)"]`, logrule.RunTogether},
	} {
		writeFiles(t, "in", c.text)
		s := must(Clean(t.Context(), Job{Kind: c.kind, Paths: []string{"in"}, Dir: "out"}))
		if got := strings.Join(readRows(t, "out"), " "); got != c.rows || s.Fail != 1 || s.Reasons[c.reason] != 1 {
			t.Errorf("%q: rows %s, reasons %v", c.text, got, s.Reasons)
		}
	}
}
