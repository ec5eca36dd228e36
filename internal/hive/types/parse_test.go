package types

import (
	"math/rand/v2"
	"testing"
)

func randomType(random *rand.Rand, depth int) Type {
	simple := []Type{Boolean, Int, Double, String, Date, Timestamp, Binary, Decimal(38, random.IntN(39)), {Kind: KindVarchar, Length: 1 + random.IntN(99)}}
	switch choice := random.IntN(5); {
	case depth == 0 || choice == 0:
		return simple[random.IntN(len(simple))]
	case choice == 1:
		return Array(randomType(random, depth-1))
	case choice == 2:
		return Map(randomType(random, 0), randomType(random, depth-1))
	case choice == 3:
		return Type{Kind: KindUnion, Members: []Type{randomType(random, depth-1), randomType(random, depth-1)}}
	}
	return Struct([]string{"from", "名, (字)>"}, []Type{randomType(random, depth-1), randomType(random, depth-1)})
}

func TestTypesSurviveTheirSpelling(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		want := randomType(random, 4)
		if got, err := Parse(want.String()); err != nil || !got.Equal(want) {
			t.Fatalf("%s is read as %s, %v", want, got, err)
		}
	}
}

func TestBadTypesAreRefused(t *testing.T) {
	for _, text := range []string{"", "array", "array<int", "array<int,int>", "int<int>", "decimal(39,0)", "decimal(2,3)", "char(256)", "varchar", "map<array<int>,int>", "int)"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("%q is read as %s", text, got)
		}
	}
}
