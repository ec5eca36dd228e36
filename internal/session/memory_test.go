package session

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gulisql/gulisql/internal/compile/sqlerr"
	"github.com/gulisql/gulisql/internal/hive/value"
)

func limitedSession(t *testing.T) func(script string) (string, error) {
	s := edgeSession(t)
	run := func(script string) (string, error) {
		var got printed
		err := s.Run(t.Context(), Script{Text: script}, &got)
		return strings.Join(got.rows, " "), err
	}
	_, err := run(`set gulisql.memory.limit=100MB;
		create table n as select pos i from (select posexplode(split(space(2047), ' '))) x;
		create table p stored as parquet as select * from n`)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// Each of these would take from one to thousands of gigabytes.
func TestAStatementFailsRatherThanPassTheMemoryLimit(t *testing.T) {
	run := limitedSession(t)
	const many = "space(200000 + i)"
	for _, query := range []string{
		"select max(length(space(100000000 + i))) from p",
		"select max(length(lpad('a', 100000000 + i, 'b'))) from p",
		"select max(length(concat(space(900000), i))) from p",
		"select max(length(concat_ws('-', space(900000), string(i)))) from p",
		"select max(length(hex(s))) from p, (select space(1000000 + i) s from p where i = 0) x",
		"select size(split(space(20000000 + i), ' ')) from p where i = 0",
		"select length(replace(" + many + ", ' ', space(1000))) from p where i = 0",
		"select length(regexp_replace(" + many + ", ' ', " + many + ")) from p where i = 0",
		"select length(concat_ws(" + many + ", split(" + many + ", ' '))) from p where i = 0",
		"select length(printf(repeat('%1$s', 10000), " + many + ")) from p where i = 0",
		"select count(*) from (select replicate_rows(2000000000L, i) from p) x",
		"select length(space(250000000))",
	} {
		if got, err := run(query); !sqlerr.Is(err, sqlerr.OutOfMemory) {
			t.Errorf("%s gives %.20s, %v", query, got, err)
		}
	}
	if got, err := run("select sum(length(space(10000 + i))) from p"); got != fmt.Sprint(2048*10000+2047*1024) {
		t.Errorf("the next statement gives %s, %v", got, err)
	}
}

func TestLargeValuesThatAreAllTheSameAreAlsoMadeAFewRowsAtATime(t *testing.T) {
	got, err := limitedSession(t)("select max(length(concat(i, space(150000 + int(i < 0))))) from n")
	if got != "150004" {
		t.Errorf("got %s, %v", got, err)
	}
}

// pausing lets the engine run as far ahead as it will.
type pausing struct {
	value.Discard
	rows int
}

func (p *pausing) Row([]any) error {
	if p.rows++; p.rows == 20000 {
		time.Sleep(500 * time.Millisecond)
	}
	return nil
}

func TestRowsThatTurnWideDoNotPileUpBeforeASlowReader(t *testing.T) {
	const script = `set gulisql.memory.limit=200MB;
		create table n as select pos i from (select posexplode(split(space(89999), ' '))) x;
		select i, repeat('x', if(i < 30000, 1, 10000)) from n`
	var got pausing
	if err := edgeSession(t).Run(t.Context(), Script{Text: script}, &got); err != nil || got.rows != 90000 {
		t.Errorf("got %d rows, %v", got.rows, err)
	}
}

func TestLargeValuesAreMadeAFewRowsAtATime(t *testing.T) {
	run := limitedSession(t)
	for _, source := range []string{"n", "p", "(select posexplode(split(space(2047), ' ')) as (i, x)) t where i >= 0"} {
		got, err := run("select sum(octet_length(space(100000 + i))) from " + source)
		if got != fmt.Sprint(2048*100000+2047*1024) {
			t.Errorf("%s gives %s, %v", source, got, err)
		}
	}
}

// The table is larger than all the memory that the limit allows.
func TestWideRowsAreCopiedWithinTheLimit(t *testing.T) {
	run := limitedSession(t)
	const rows = 2048 * 16
	source := "(select a.i * 16 + b.i i, rpad(a.i * 16 + b.i, 10000, 'x') s from n a join n b on b.i < 16) x"
	for _, format := range []string{"orc", "parquet", "avro"} {
		if _, err := run(fmt.Sprintf("create table in_%s stored as %[1]s as select * from %s", format, source)); err != nil {
			t.Fatalf("to %s: %v", format, err)
		}
		source = "in_" + format
	}
	got, err := run("select sum(i + octet_length(s)) from " + source + " where s like concat(i, 'x%')")
	if got != fmt.Sprint(rows*(rows-1)/2+rows*10000) {
		t.Errorf("got %s, %v", got, err)
	}
}
