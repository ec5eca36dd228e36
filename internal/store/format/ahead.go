package format

import (
	"iter"

	"github.com/gulisql/gulisql/internal/hive/cores"
)

// Ahead yields what read gives for each item, in order, and reads several at once.
// A caller who stops has had at most twice as many read as it took.
func Ahead[Item, Result any](items []Item, read func(Item) (Result, error)) iter.Seq2[Result, error] {
	const mostAhead = 256
	return func(yield func(Result, error) bool) {
		for done := 0; done < len(items); {
			batch := items[done:min(done+min(done+1, mostAhead), len(items))]
			results, errs := make([]Result, len(batch)), make([]error, len(batch))
			cores.Each(len(batch), func(i int) { results[i], errs[i] = read(batch[i]) })
			for i := range batch {
				if !yield(results[i], errs[i]) {
					return
				}
			}
			done += len(batch)
		}
	}
}
