package javatime

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

func TestTimesReadBackInBothCalendars(t *testing.T) {
	pattern, err := Compile("G yyyy-MM-dd HH:mm:ss")
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		moment := time.Unix(random.Int64N(1e11)-9e10, 0).UTC()
		if back, ok := pattern.Parse(string(pattern.Append(nil, moment)), time.Now()); !ok || !back.Equal(moment) {
			t.Fatalf("%v is written as %s, and read as %v", moment, string(pattern.Append(nil, moment)), back)
		}
	}
}

func TestEveryNamedRegionIsKnown(t *testing.T) {
	for line := range strings.Lines(zoneNameTable) {
		if region, _, _ := strings.Cut(line, "|"); region != "UTC" && Zone(region) == time.UTC {
			t.Errorf("%s is no zone", region)
		}
	}
}

func TestTheLocalZoneClaimsItsName(t *testing.T) {
	pattern, err := Compile("yyyy-MM-dd HH z")
	if err != nil {
		t.Fatal(err)
	}
	for local, hour := range map[string]int{"Asia/Shanghai": 4, "Europe/Paris": 18} {
		if got, ok := pattern.Parse("2022-08-09 12 CST", time.Now().In(Zone(local))); !ok || got.Hour() != hour {
			t.Errorf("in %s, noon CST is %v, want hour %d", local, got, hour)
		}
	}
}

func TestALayoutGivesWhatItsPartsGive(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	tokens := []string{"yyyy", "yyyy-MM-dd", "MM", "dd", "HH", "mm", "ss", "-", ":", " ", "01", "年", "'T'"}
	for range 3000 {
		written := ""
		for range random.IntN(7) {
			written += tokens[random.IntN(len(tokens))]
		}
		fast, err := Compile(written)
		if err != nil {
			t.Fatal(err)
		}
		general := &Pattern{parts: fast.parts}
		for _, seconds := range []int64{firstSecond - 1, firstSecond, endSecond - 1, endSecond, random.Int64N(3e11) - 3e10} {
			moment := time.Unix(seconds, 5e8).UTC()
			text := general.Append(nil, moment)
			if got := fast.Append(nil, moment); string(got) != string(text) {
				t.Fatalf("%v in %q is %q, want %q", moment, written, got, text)
			}
			text = append(text, []string{"", "", "7", " x"}[random.IntN(4)]...)
			if len(text) > 0 && random.IntN(2) == 0 {
				text[random.IntN(len(text))] = "0139 -x"[random.IntN(7)]
			}
			got, gotOne := fast.Parse(string(text), moment)
			if want, wantOne := general.Parse(string(text), moment); gotOne != wantOne || wantOne && !got.Equal(want) {
				t.Fatalf("%q in %q is %v %v, want %v %v", text, written, got, gotOne, want, wantOne)
			}
		}
	}
}
