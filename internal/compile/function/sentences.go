package function

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

func sentenceFunctions() []Function {
	return slices.Concat(area(stringsArea,
		Function{Name: "sentences", Usage: "sentences(text[, language, country])", Help: "An array of the text's sentences, each an array of its words.",
			Bind: taking(sentences, text, text.or(nil), text.or(nil))},
		Function{Name: "in_file", Usage: "in_file(text, file)", Help: "Whether the text is a whole line of the file.", Bind: taking(inFile, onlyText, onlyText)},
	), area("Aggregates",
		Function{Name: "ngrams", Kind: Aggregate, Usage: "ngrams(words, n, k[, precision])", Help: "The k most frequent sequences of n words, with estimates of their counts.",
			Bind: taking(ngrams, wordLists, wholeNumber, wholeNumber, wholeNumber.or(int64(1)))},
		Function{Name: "context_ngrams", Kind: Aggregate, Usage: "context_ngrams(words, context, k[, precision])", Help: "The k most frequent words in the place of the NULLs in context, which is an array of words.",
			Bind: taking(ngrams, wordLists, wordList, wholeNumber, wholeNumber.or(int64(1)))},
	))
}

func inFile(c *Call) (plan.Expr, error) {
	name, err := c.constant(1)
	if err != nil || name == nil {
		return literal(nil, types.Boolean), err
	}
	lines, err := c.Env.Lines(name.(string))
	if err != nil {
		return nil, err
	}
	slices.Sort(lines)
	return vectorized(fmt.Sprint("in_file ", name), types.Boolean, vector.Map1(func(text string) (bool, bool) {
		_, found := slices.BinarySearch(lines, text)
		return found, true
	}), c.Args[0]), nil
}

// breaks are where Java 8's BreakIterator ends a word and a sentence.
type breaks struct{ word, sentence *regexp.Regexp }

var javaBreaks = sync.OnceValue(func() breaks {
	const (
		marks      = `[\p{Mn}\p{Me}]*`
		kanji      = `\x{3005}\x{4e00}-\x{9fa5}\x{f900}-\x{fa2d}`
		katakana   = `\x{30a1}-\x{30fa}\x{30fd}\x{30fe}`
		hiragana   = `\x{3041}-\x{3094}\x{309d}\x{309e}`
		diacritics = `\x{3099}-\x{309c}\x{30fb}\x{30fc}`
		letters    = `(?:[^\p{C}\p{Mn}\p{Me}\p{N}\p{P}\p{S}\p{Z}` + kanji + katakana + hiragana + diacritics + `]\p{Cf}*` + marks + `)+`
		digits     = `(?:\p{N}\p{Cf}*` + marks + `)+`
		word       = `(?:` + letters + `(?:[\p{Pd}\p{Pc}\x{2027}"'.]` + letters + `)*[।॥]?)`
		number     = `(?:` + digits + `(?:["',\x{66b}.]` + digits + `)*)`
		mixed      = `(?:` + number + word + `)*(?:` + number + `[%&¢\x{66a}‰‱]?)?`

		space   = `[\t\r\f\n\x{2028}\p{Zs}]`
		closers = `\p{Pe}\p{Pf}"'`
		stops   = `!?。！？`
		opener  = `(?:["']|[^\p{L}\p{N}\t\r\f\n\x{2028}\x{2029}\p{Zs}\p{Mn}\p{Me}\p{Cf}.．` + closers + stops + `])`
	)
	b := breaks{
		word: regexp.MustCompile(`(?s)^(?:` + word + `?` + mixed + `|[#.$\x{a3}-\x{a5}\x{20a0}-\x{20ba}]` + mixed +
			`|[` + katakana + diacritics + `]+|[` + hiragana + diacritics + `]+|[` + kanji + `]+|.` + marks + `)`),
		// A group starts where the next sentence does.
		sentence: regexp.MustCompile(`\x{2029}|[।॥]` + space + `*|[` + stops + `][.．` + stops + closers + `]*` + space + `*\x{2029}?` +
			`|[.．][.．` + closers + `]*(?:` + space + `+([\p{Lu}\p{Lt}\p{Lm}\p{Lo}])|` + space + `*(` + opener + `+\p{L}))`),
	}
	b.word.Longest()
	return b
})

func (b breaks) firstSentence(text string) string {
	found := b.sentence.FindStringSubmatchIndex(text)
	if found == nil {
		return text
	} else if next := max(found[2], found[4]); next > 0 {
		return text[:next]
	}
	return text[:found[1]]
}

func sentences(c *Call) (plan.Expr, error) {
	b := javaBreaks()
	return vectorized(c.Name, types.Array(types.Array(types.String)), func(rows int, args []*vector.Vector, out *vector.Vector) error {
		for row, text := range args[0].Texts[:rows] {
			if len(args) > 1 && strings.EqualFold(args[1].Texts[row], "th") {
				return errors.New("sentences does not know the words of Thai; use split")
			} else if args[0].Nulls[row] {
				out.AddNull()
				continue
			}
			for text != "" {
				sentence := b.firstSentence(text)
				for text = text[len(sentence):]; sentence != ""; {
					word := b.word.FindString(sentence)
					if first, _ := utf8.DecodeRuneInString(word); first < firstDouble && (unicode.IsLetter(first) || unicode.IsDigit(first)) {
						out.Members[0].Members[0].AddText(word)
					}
					sentence = sentence[len(word):]
				}
				out.Members[0].AddMembers()
			}
			out.AddMembers()
		}
		return nil
	}, c.Args...), nil
}
