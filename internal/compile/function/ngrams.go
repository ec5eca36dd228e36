package function

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

var (
	words     = types.Array(types.String)
	wordList  = param{wanted: "an array of strings", allows: words.Equal, as: &words}
	wordLists = param{wanted: "an array of strings, or an array of those", allows: func(t types.Type) bool {
		return t.Equal(words) || t.Equal(types.Array(words))
	}}
)

// ngrams binds context_ngrams too: a run of n words is a context of n gaps.
func ngrams(c *Call) (plan.Expr, error) {
	const longest = 1000
	var options [3]any
	for i := range options {
		var err error
		if options[i], err = c.constant(i + 1); err != nil {
			return nil, err
		} else if n, isNumber := options[i].(int64); options[i] == nil || isNumber && (n < 1 || n > math.MaxInt32) {
			return nil, fmt.Errorf("argument %d of %s must be more than 0", i+2, c.Name)
		}
	}
	context, _ := options[0].([]any)
	if n, ok := options[0].(int64); ok {
		context = make([]any, min(n, longest+1))
	}
	if !slices.Contains(context, nil) || len(context) > longest {
		return nil, fmt.Errorf("%s needs from 1 to %d words to find", c.Name, longest)
	}
	wanted, precision := int(options[1].(int64)), int(options[2].(int64))
	if wanted*precision < 1000 {
		precision = 1000 / wanted
	}
	t := types.Array(types.Struct([]string{"ngram", "estfrequency"}, []types.Type{words, types.Double}))
	return finished(fmt.Sprintf("ngrams %#v", options), t, vector.OfPresentValues(func(args []any) (any, error) {
		e := ngramEstimator{context: context, kept: wanted * precision, counts: map[string]*ngram{}}
		e.add(args[0].([]any))
		return e.top(wanted), nil
	}), collected(plan.CollectList, c.Args[0])), nil
}

type ngram struct {
	words []any
	key   string // sorts as Java compares the words
	count float64
	// Among equal counts, Hive forgets by the order of a HashMap.
	hash    uint32
	arrival int
}

// ngramEstimator counts as Hive does: with twice the kept number of ngrams, it forgets the rarer half.
type ngramEstimator struct {
	context        []any
	kept           int
	counts         map[string]*ngram
	arrivals, most int // of the counts
}

// add takes a list of words, or of such lists.
func (e *ngramEstimator) add(list []any) {
	for _, element := range list {
		if inner, ok := element.([]any); ok {
			e.add(inner)
		}
	}
	for start := len(list) - len(e.context); start >= 0; start-- {
		found := e.match(list[start:])
		if found == nil {
			continue
		} else if e.counts[found.key] == nil {
			e.counts[found.key] = found
			found.arrival, e.arrivals, e.most = e.arrivals, e.arrivals+1, max(e.most, len(e.counts))
		}
		if e.counts[found.key].count++; len(e.counts) > 2*e.kept {
			e.keep(e.kept)
		}
	}
}

func (e *ngramEstimator) match(list []any) *ngram {
	found := ngram{hash: 1}
	var key []byte
	for i, wanted := range e.context {
		word, ok := list[i].(string)
		if !ok || wanted != nil && wanted != word {
			return nil
		} else if wanted == nil {
			found.words, found.hash = append(found.words, word), 31*found.hash+value.HashCode(word)
			for _, char := range javaChars(word) {
				key = append(key, 1, byte(char>>8), byte(char))
			}
			key = append(key, 0)
		}
	}
	found.key = string(key)
	return &found
}

// keep forgets all but the most frequent ngrams, and returns those.
func (e *ngramEstimator) keep(count int) []*ngram {
	all := slices.SortedFunc(maps.Values(e.counts), func(a, b *ngram) int {
		return cmp.Or(cmp.Compare(a.count, b.count), value.Bucket(a.hash, e.most)-value.Bucket(b.hash, e.most), a.arrival-b.arrival)
	})
	surplus := max(0, len(all)-count)
	for _, rare := range all[:surplus] {
		delete(e.counts, rare.key)
	}
	return all[surplus:]
}

func (e *ngramEstimator) top(count int) any {
	e.most = len(e.counts) // the reducer has a map of its own
	best := e.keep(count)
	slices.SortFunc(best, func(a, b *ngram) int { return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(a.key, b.key)) })
	var rows []any
	for _, g := range best {
		rows = append(rows, []any{g.words, g.count})
	}
	return value.OrNull(rows, rows != nil)
}
