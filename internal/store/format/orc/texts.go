package orc

import (
	"bytes"
	"slices"

	"github.com/gulisql/gulisql/internal/hive/value"
	"github.com/gulisql/gulisql/internal/hive/vector"
	"github.com/gulisql/gulisql/internal/store/format/wire"
)

func (s *stripe) texts(n *node) readValues {
	if kind := s.encoding(n).uint(encodingKind); kind != direct && kind != directV2 {
		return s.dictionaryTexts(n)
	}
	in := s.textStream(n, dataStream)
	return func(out *vector.Vector, count int) {
		if total := in.measure(count); s.skipping {
			in.data.skip(total)
		} else {
			out.Texts = spread(in.cut(out.Texts, out.Hold(in.data.take(total))), out.Nulls)
		}
	}
}

func (s *stripe) dictionaryTexts(n *node) readValues {
	const atOnce = 1 << 16
	var entries []string
	in := s.textStream(n, dictionaryStream)
	for left := wire.Size(s.encoding(n).uint(encodingDictionarySize), wire.MostElements); left > 0; left -= atOnce {
		all := in.data.take(in.measure(min(left, atOnce)))
		entries = in.cut(entries, vector.View(bytes.Clone(all)))
	}
	data := s.integers(n, dataStream, unsigned)
	var places []int64
	if columns, _ := s.columns(); slices.Contains(columns, n) {
		if dictionary := vector.NewDictionary(n.t, entries); dictionary != nil {
			return s.codedTexts(dictionary, data)
		}
	}
	return func(out *vector.Vector, count int) {
		if places = data.append(places[:0], count); s.skipping {
			return
		}
		texts := resized(out.Texts, count)
		for i, place := range places {
			if uint64(place) >= uint64(len(entries)) {
				wire.Damaged("a place in a dictionary")
			}
			texts[i] = entries[place]
		}
		out.Texts = spread(texts, out.Nulls)
	}
}

// codedTexts is for a whole column, since a member of one cannot stay coded.
func (s *stripe) codedTexts(dictionary *vector.Dictionary, data *runs[int64]) readValues {
	null := dictionary.Entries.Len() - 1
	return func(out *vector.Vector, count int) {
		codes := resized(out.Codes, count)
		for done := 0; done < count; {
			places := data.take(count - done)
			to := codes[done:][:len(places)]
			for i, place := range places {
				if uint64(place) >= uint64(null) {
					wire.Damaged("a place in a dictionary")
				}
				to[i] = uint32(place)
			}
			done += len(places)
		}
		out.Dictionary, out.Codes = dictionary, spreadWith(codes, out.Nulls, uint32(null))
	}
}

// textStream is strings one after another, with their lengths in a stream of their own.
type textStream struct {
	*node
	data    *stream
	lengths *runs[int64]
	sizes   []int64
}

func (s *stripe) textStream(n *node, kind uint64) *textStream {
	in := &textStream{node: n, data: s.stream(n, kind), lengths: s.integers(n, lengthStream, unsigned)}
	in.data.plainSize = func() (total int64) {
		for all := s.integers(n, lengthStream, unsigned); all.nextRun(); {
			for _, size := range all.run {
				total += size
			}
		}
		return total
	}
	return in
}

// measure reads the lengths of the next strings, and returns their sum.
func (in *textStream) measure(count int) (total int) {
	in.sizes = in.lengths.append(in.sizes[:0], count)
	for _, size := range in.sizes {
		total += wire.Size(size, wire.MostBytes-total)
	}
	return total
}

// cut appends the strings that were measured last, as parts of all.
func (in *textStream) cut(to []string, all string) []string {
	first := len(to)
	to = resized(to, first+len(in.sizes))
	texts, start := to[first:], int64(0)
	for i, size := range in.sizes {
		texts[i] = all[start : start+size]
		start += size
	}
	for i := 0; i < len(texts) && in.t.Length > 0; i++ {
		texts[i] = value.FitText(texts[i], in.t)
	}
	return to
}
