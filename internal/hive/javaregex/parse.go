package javaregex

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// flags are the bits of flagLetters.
type flags uint8

const flagLetters = "idmsuxU"

const (
	ignoreCase flags = 1 << iota
	unixLines
	multiline
	dotAll
	unicodeCase
	comments
	unicodeSets
)

// limits say for which texts the RE2 form of a pattern means what Java's does.
type limits struct{ never, oneLineOnly, asciiOnly bool }

// piece is a part of a pattern, in the syntax of each engine.
type piece struct {
	re2, backtracking string
	matchesEmpty      bool
}

func oneOf(s set) piece {
	spelled := s.String()
	return piece{re2: spelled, backtracking: spelled}
}

func (p piece) within(before, after string) piece {
	return piece{before + p.re2 + after, before + p.backtracking + after, p.matchesEmpty}
}

func join(pieces []piece, separator string, matchesEmpty bool) piece {
	re2, backtracking := make([]string, len(pieces)), make([]string, len(pieces))
	for i, p := range pieces {
		re2[i], backtracking[i] = p.re2, p.backtracking
	}
	return piece{strings.Join(re2, separator), strings.Join(backtracking, separator), matchesEmpty}
}

type parser struct {
	scanner
	flags  flags
	limits limits
	groups int
	names  map[string]int
}

func (p *parser) alternatives() piece {
	var choices []piece
	matchesEmpty := false
	for more := true; more; more = p.take("|") {
		choice := p.sequence()
		choices, matchesEmpty = append(choices, choice), matchesEmpty || choice.matchesEmpty
	}
	return join(choices, "|", matchesEmpty)
}

func (p *parser) sequence() piece {
	var pieces []piece
	matchesEmpty := true
	for p.skipComments(); !p.done() && !p.sees("|") && !p.sees(")"); p.skipComments() {
		if atom, ok := p.atom(); ok {
			atom = p.repeated(atom)
			pieces, matchesEmpty = append(pieces, atom), matchesEmpty && atom.matchesEmpty
		}
	}
	return join(pieces, "", matchesEmpty)
}

func (p *parser) skipComments() {
	for p.flags&comments != 0 && strings.ContainsRune("# \t\n\v\f\r", p.peek()) {
		if p.next() == '#' {
			for !p.done() && !strings.ContainsRune(p.lineEnds(), p.peek()) {
				p.at++
			}
		}
	}
}

const lineEnds = "\n\r\u0085\u2028\u2029"

func (p *parser) lineEnds() string {
	if p.flags&unixLines != 0 {
		return "\n"
	}
	return lineEnds
}

func (p *parser) lineEndSet() set {
	var s set
	for _, c := range p.lineEnds() {
		s = append(s, span{c, c})
	}
	return union(s)
}

// atom reads what a quantifier can follow. A change of flags is none.
func (p *parser) atom() (piece, bool) {
	switch c := p.peek(); {
	case p.take("("):
		return p.group()
	case p.take("["):
		return oneOf(p.class()), true
	case p.take("."):
		if p.flags&dotAll != 0 {
			return oneOf(everything), true
		}
		return oneOf(p.lineEndSet().not()), true
	case c == '*' || c == '+' || c == '?':
		p.at++
		p.fail(fmt.Sprintf(`%c has nothing to repeat; write \%[1]c for the character`, c))
	case c == '{':
		return piece{"(?:)", "(?:)", true}, true // Java repeats nothing here
	case p.take(`\R`):
		return piece{`\r\n|` + shorthand('v', false).String(), `\r\n|` + shorthand('v', false).String(), false}.within("(?:", ")"), true
	}
	if assertion, ok := p.assertion(); ok {
		assertion.matchesEmpty = true
		return assertion.within("(?:", ")"), true
	}
	if reference, ok := p.backReference(); ok {
		p.limits.never = true
		return piece{backtracking: reference, matchesEmpty: true}, true
	}
	if s := p.escapedClass(); s != nil {
		return oneOf(s), true
	}
	c := p.character()
	return oneOf(p.cased(set{{c, c}})), true
}

func (p *parser) assertion() (piece, bool) {
	lines := p.flags&multiline != 0
	switch {
	case p.take(`\A`), !lines && p.take("^"):
		return piece{re2: `\A`, backtracking: `\A`}, true
	case p.take(`\z`):
		return piece{re2: `\z`, backtracking: `\z`}, true
	case p.take(`\G`):
		p.limits.never = true
		return piece{backtracking: `\G`}, true
	case p.take("^"):
		p.limits.never = true
		return piece{backtracking: `(?:\A|(?<=` + p.lineEndSet().String() + `))(?!\z)` + p.outsideCRLF()}, true
	case p.take(`\Z`), !lines && p.take("$"):
		p.limits.oneLineOnly = true
		last := p.lineEndSet().String()
		if p.flags&unixLines == 0 {
			last = `\r\n|` + last
		}
		return piece{re2: `\z`, backtracking: `(?=(?:` + last + `)?\z)` + p.outsideCRLF()}, true
	case p.take("$"):
		p.limits.oneLineOnly = true
		return piece{re2: `\z`, backtracking: `(?=` + p.lineEndSet().String() + `|\z)` + p.outsideCRLF()}, true
	case p.take(`\b`):
		return p.boundary(`\b`, `%[1]s(?!%[2]s)|(?!%[1]s)%[2]s`), true
	case p.take(`\B`):
		return p.boundary(`\B`, `%[1]s%[2]s|(?!%[1]s)(?!%[2]s)`), true
	}
	return piece{}, false
}

func (p *parser) outsideCRLF() string {
	if p.flags&unixLines != 0 {
		return ""
	}
	return `(?!(?<=\r)\n)`
}

// For \b, unlike \w, Java 8 takes the letters and digits of every script, with their combining marks.
var wordSides = sync.OnceValues(func() (before, after string) {
	base, marks := tables(unicode.L, unicode.Nd).String(), tables(unicode.Mn).String()
	return "(?<=_|" + base + marks + "*)", "(?=_|" + base + "|" + marks + "(?<=" + base + marks + "+))"
})

func (p *parser) boundary(re2, form string) piece {
	p.limits.asciiOnly = true
	before, after := wordSides()
	if p.flags&unicodeSets != 0 {
		word := shorthand('w', true).String()
		before, after = "(?<="+word+")", "(?="+word+")"
	}
	return piece{re2: re2, backtracking: fmt.Sprintf(form, before, after)}
}

// backReference takes as many digits as name a group that has begun.
func (p *parser) backReference() (string, bool) {
	var number int
	switch {
	case p.take(`\k<`):
		name := p.until('>')
		if number = p.names[name]; number == 0 {
			p.fail("no group is named " + name)
		}
	case p.sees(`\`) && p.at+1 < len(p.pattern) && isDigit(p.pattern[p.at+1]) && !p.sees(`\0`):
		p.at++
		number = int(p.next() - '0')
		for isDigit(p.peek()) && number*10+int(p.peek()-'0') <= p.groups {
			number = number*10 + int(p.next()-'0')
		}
	default:
		return "", false
	}
	if p.flags&ignoreCase != 0 {
		return fmt.Sprintf(`(?i:\k<%d>)`, number), true
	}
	return fmt.Sprintf(`(?:\k<%d>)`, number), true
}

// group reads what follows a (.
func (p *parser) group() (piece, bool) {
	defer p.nest()()
	outer := p.flags
	opener := p.groupOpener()
	if opener == "" {
		return piece{}, false
	}
	body := p.alternatives().within(opener, ")")
	if !p.take(")") {
		p.fail(`a ( is not closed; write \( for the character`)
	}
	p.flags = outer
	body.matchesEmpty = body.matchesEmpty || strings.ContainsAny(opener, "=!")
	return body, true
}

var groupName = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9]*$`)

// groupOpener is "" for a bare change of flags.
func (p *parser) groupOpener() string {
	for _, special := range []string{"?=", "?!", "?<=", "?<!", "?>"} {
		if p.take(special) {
			p.limits.never = true
			return "(" + special
		}
	}
	if p.take("?<") {
		name := p.until('>')
		if !groupName.MatchString(name) || p.names[name] != 0 {
			p.fail("a group needs a name of its own, of letters and digits")
		}
		p.names[name] = p.groups + 1
	} else if p.take("?") {
		return p.inlineFlags()
	}
	p.groups++
	return "("
}

func (p *parser) inlineFlags() string {
	for off := false; p.err == nil; {
		c := p.next()
		bit := strings.IndexRune(flagLetters, c)
		switch {
		case c == ')':
			return ""
		case c == ':':
			return "(?:"
		case c == '-' && !off:
			off = true
		case bit < 0:
			p.fail(fmt.Sprintf("the flag %q is not known", c))
		default:
			flag := flags(1) << bit
			if flag == unicodeSets {
				flag |= unicodeCase
			}
			if p.flags |= flag; off {
				p.flags &^= flag
			}
		}
	}
	return ""
}

// repeated applies a quantifier, if one follows.
func (p *parser) repeated(atom piece) piece {
	p.skipComments()
	var quantifier string
	var optional bool
	switch c := p.peek(); {
	case c == '*' || c == '+' || c == '?':
		quantifier, optional = string(p.next()), c != '+'
	case p.take("{"):
		quantifier, optional = p.counts()
	default:
		return atom
	}
	// RE2 and Java leave a loop over nothing at different points.
	p.limits.never = p.limits.never || atom.matchesEmpty && quantifier != "?"
	atom.matchesEmpty = atom.matchesEmpty || optional
	switch p.skipComments(); {
	case p.take("?"):
		return atom.within("", quantifier+"?")
	case p.take("+"):
		p.limits.never = true
		return atom.within("(?>", quantifier+")")
	}
	return atom.within("", quantifier)
}

// counts reads the rest of {2}, {2,} or {2,5}.
func (p *parser) counts() (quantifier string, optional bool) {
	const problem = `expected a count such as {2} or {2,5}; write \{ for the character`
	if !isDigit(p.peek()) {
		p.fail(problem)
	}
	low, high, ranged := strings.Cut(p.until('}'), ",")
	if !ranged {
		high = low
	}
	least, err := strconv.ParseUint(low, 10, 31)
	if err == nil && high == "" {
		return fmt.Sprintf("{%d,}", least), least == 0
	}
	most, highErr := strconv.ParseUint(high, 10, 31)
	if err != nil || highErr != nil || most < least {
		p.fail(problem)
	}
	return fmt.Sprintf("{%d,%d}", least, most), least == 0
}
