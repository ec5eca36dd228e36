package etl

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

// mapped is what the naive mapper makes of some files.
type mapped struct {
	text          string
	rows, rejects []string
}

var lineEnd = regexp.MustCompile("\r\n|\r|\n")

func (m *mapped) addFile(name, content string) {
	lines := lineEnd.Split(content, -1)
	if lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	for i, line := range lines {
		if strings.Trim(line, "\t") != "" && !m.addLine(line) {
			m.rejects = append(m.rejects, fmt.Sprintf("%s|%d", name, i+1))
		}
	}
}

func (m *mapped) addLine(line string) bool {
	fields := strings.Split(line, "\t")
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	if len(fields) < 9 || !utf8.ValidString(line) {
		return false
	}
	fields[3] = strings.ReplaceAll(fields[3], " ", "")
	row := slices.Clone(fields[:9])
	for i, bits := range map[int]int{2: 32, 4: 32, 5: 64, 7: 64, 8: 64} {
		n, err := strconv.ParseInt(strings.Trim(fields[i], " "), 10, bits)
		if err != nil {
			return false
		}
		row[i] = fmt.Sprint(n)
	}
	rate, err := strconv.ParseFloat(strings.Trim(fields[6], " "), 64)
	if err != nil {
		return false
	}
	related := strings.Join(fields[9:], "&")
	row[3], row[6] = printList(fields[3]), fmt.Sprint(rate)
	m.rows = append(m.rows, strings.Join(append(row, printList(related)), "|"))
	m.text += strings.TrimSuffix(strings.Join(fields[:9], "\t")+"\t"+related, "\t") + "\n"
	return true
}

func printList(text string) string {
	if text == "" {
		return "[]"
	}
	return fmt.Sprintf("%q", strings.Split(text, "&"))
}

func randomLog(r *rand.Rand) string {
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	var log strings.Builder
	log.WriteString("v\tu\t1\tC\t2\t3\t4\t5\t6\n")
	for range r.IntN(25) {
		fields := make([]string, r.IntN(8)+r.IntN(3)*4)
		for i := range fields {
			switch {
			case r.IntN(40) == 0:
				fields[i] = pick("", "-", "1x2", "4.25", "\xe4\xb8", "2147483648", "-9223372036854775809")
			case i == 2 || i >= 4 && i <= 8:
				fields[i] = pick("0", " 0 ", "-1", "+7", "007", "2147483647", strconv.Itoa(r.IntN(1e6)))
			case i == 3:
				fields[i] = pick("", "abc", "A & B", " UNA ", "&", "视频")
			default:
				fields[i] = pick("", "abc", "-x_y", "A&B", "&", "视频")
			}
		}
		log.WriteString(strings.Join(fields, "\t") + pick("\n", "\n", "\r\n", "\r", "\t\t\n"))
	}
	return strings.TrimSuffix(log.String(), pick("", "\n"))
}

// Tiny chunks put every kind of line end on a chunk's edge.
func TestAgreesWithANaiveMapper(t *testing.T) {
	for seed := range uint64(40) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			a, b, c := randomLog(r), randomLog(r), randomLog(r)
			writeFiles(t, "a", a, "b", b, "c", c)
			var want mapped
			want.addFile("a", a)
			want.addFile("b", b)
			want.addFile("c", c)

			job := Job{Kind: Videos, Paths: []string{"?"}, Dir: "parquet"}
			s := must(clean(t.Context(), job, 1+r.IntN(600)))
			job.Dir, job.Format = "text", Text
			must(clean(t.Context(), job, 1+r.IntN(100)))

			if int(s.Pass) != len(want.rows) || int(s.Fail) != len(want.rejects) {
				t.Errorf("Pass %d and Fail %d, want %d and %d", s.Pass, s.Fail, len(want.rows), len(want.rejects))
			}
			if got := readText("text"); got != want.text {
				t.Errorf("text:\n%q, want\n%q", got, want.text)
			}
			if got := readRows(t, "parquet"); !slices.Equal(got, want.rows) {
				t.Errorf("rows:\n%q, want\n%q", got, want.rows)
			}
			got := readRows(t, "text/_rejects")
			if !slices.EqualFunc(got, want.rejects, func(g, w string) bool { return strings.HasPrefix(g, w+"|") && utf8.ValidString(g) }) {
				t.Errorf("rejects:\n%q, want\n%q", got, want.rejects)
			}
		})
	}
}
