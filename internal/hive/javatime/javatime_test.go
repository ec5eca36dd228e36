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
