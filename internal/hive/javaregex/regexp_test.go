package javaregex

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"
)

// answer is what java.util.regex gives for a pattern and a text.
type answer struct {
	Pattern, Text         string
	Invalid               bool
	Groups                []*string // of find()
	Whole                 bool      // matches()
	Marked                string    // replaceAll("<$0>")
	Split, Split0, Split2 []string  // with the limits -1, 0 and 2
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func ask(pattern, text string) answer {
	a := answer{Pattern: pattern, Text: text}
	re, err := Compile(pattern)
	if a.Invalid = err != nil; a.Invalid {
		return a
	}
	a.Groups = []*string{}
	if m := must(re.Find(text)); m != nil {
		a.Groups = make([]*string, re.Groups()+1)
		for n := range a.Groups {
			if group, ok := m.Group(n); ok {
				a.Groups[n] = &group
			}
		}
	}
	a.Whole, a.Marked = must(re.MatchWhole(text)) != nil, must(re.ReplaceAll(text, "<$0>"))
	a.Split, a.Split0, a.Split2 = must(re.Split(text, -1)), must(re.Split(text, 0)), must(re.Split(text, 2))
	return a
}

// The file holds the answers of OpenJDK 8.
func TestAgainstJava(t *testing.T) {
	for line := range strings.Lines(string(must(os.ReadFile("testdata/java8.jsonl")))) {
		var want answer
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		if got := ask(want.Pattern, want.Text); !reflect.DeepEqual(got, want) {
			t.Errorf("got %s\nwant %s", must(json.Marshal(got)), line)
		}
	}
}

func TestReplacement(t *testing.T) {
	re := must(Compile(`(?<first>a)(x)?`))
	for replacement, want := range map[string]string{
		`$1$1`: "-aa-", `$10`: "-a0-", `$2`: "--", `${first}`: "-a-", `\$1\\\中`: `-$1\中-`,
	} {
		if got, err := re.ReplaceAll("-a-", replacement); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", replacement, got, err, want)
		}
	}
	for _, faulty := range []string{`$`, `$x`, `$3`, `\`, `${other}`, `${first`} {
		if _, err := re.ReplaceAll("a", faulty); err == nil {
			t.Errorf("%s was accepted", faulty)
		}
		if got, err := re.ReplaceAll("b", faulty); got != "b" || err != nil {
			t.Errorf("%s without a match: got %q, %v", faulty, got, err)
		}
	}
}

func TestRE2OnlyWhenExact(t *testing.T) {
	for pattern, want := range map[string]bool{
		`^(\d+)-[a-z&&[^b]]*?`: true, `(?i)a\z`: true,
		`a$`: false, `\ba`: false, `(?m)^a`: false, `a(?=b)`: false, `(a)\1`: false, `a++`: false, `(a*)*`: false,
	} {
		translated, exact := must(Compile(pattern)).RE2()
		if _, err := regexp.Compile(translated); exact != want || err != nil {
			t.Errorf("%s: got %q, %v, %v", pattern, translated, exact, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for pattern, want := range map[string]string{
		`\Q中\E|*`:                 `* has nothing to repeat; write \* for the character, at character 7`,
		`[^a[b]]`:                 "not supported",
		strings.Repeat("(", 9999): "limit of 500",
		strings.Repeat("[", 9999): "limit of 500",
	} {
		if _, err := Compile(pattern); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v, want %s", pattern, err, want)
		}
	}
}

func TestTimeLimit(t *testing.T) {
	defer func(limit time.Duration) { timeLimit = limit }(timeLimit)
	timeLimit = time.Millisecond
	text := strings.Repeat("a", 80) + "!"
	if _, err := must(Compile(`^(a|aa)+\1$`)).Contains(text); err == nil || !strings.Contains(err.Error(), "backtracks") {
		t.Errorf("got %v", err)
	}
	if found, err := must(Compile(`^(a|aa)+$`)).Contains(text); found || err != nil {
		t.Errorf("a linear pattern: got %v, %v", found, err)
	}
}

func TestConcurrentUse(t *testing.T) {
	re := must(Compile(`(\d)$`))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if got := must(re.ReplaceAll("12\n", "<$1>")); got != "1<2>\n" {
				t.Errorf("got %q", got)
			}
		})
	}
	group.Wait()
}

// An empty lookahead changes nothing, but for the engine that runs the pattern.
func TestEnginesAgree(t *testing.T) {
	tokens := strings.Fields(`a b 中 . \w \s [^a] (a|ab) (b?) (?:a|(b)) * + ? *? {2} | ^ $ \b (?i) (?m)`)
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from []string) (text string) {
		for range random.IntN(6) {
			text += from[random.IntN(len(from))]
		}
		return text
	}
	for range 250 {
		pattern, text := pick(tokens), pick([]string{"a", "b", "A", " ", "中", "\n"})
		got, want := ask(pattern, text), ask("(?=)(?:"+pattern+")", text)
		if want.Pattern = pattern; !reflect.DeepEqual(got, want) {
			t.Fatalf("got %s\nwant %s", must(json.Marshal(got)), must(json.Marshal(want)))
		}
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(`(?i)[a-c&&[^b]]\Q.\E(?<n>\p{L}+)\k<n>{1,2}$`, "a.bb")
	f.Fuzz(func(t *testing.T, pattern, text string) {
		re, err := Compile(pattern)
		if err != nil || !utf8.ValidString(text) {
			return
		}
		if got, err := re.ReplaceAll(text, "$0"); err == nil && got != text {
			t.Errorf("each match replaced by itself gave %q", got)
		}
	})
}
