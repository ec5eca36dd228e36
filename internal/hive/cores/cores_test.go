package cores_test

import (
	"slices"
	"testing"

	"github.com/gulisql/gulisql/internal/hive/cores"
)

func TestEachDoesEveryNumberOnce(t *testing.T) {
	for _, count := range []int{0, 1, 2, 1000} {
		times := make([]int, count)
		cores.Each(count, func(i int) { times[i]++ })
		if !slices.Equal(times, slices.Repeat([]int{1}, count)) {
			t.Errorf("of %d numbers, each was done so many times: %v", count, times)
		}
	}
}

func TestAPanicOfAnyThreadReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "no room" {
			t.Errorf("the caller got %v", cause)
		}
	}()
	cores.Each(100, func(int) { panic("no room") })
}
