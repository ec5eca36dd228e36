package javaregex

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// class reads what follows a [.
func (p *parser) class() set {
	defer p.nest()()
	negated := p.take("^")
	result, operand := everything, set(nil)
	for first, filled := true, false; ; first = false {
		p.skipComments()
		// Java 8 negates only a part of such a class, and later versions all of it.
		if negated && (p.sees("[") || p.sees("&&")) {
			p.fail(`a class within [^…] is not supported, as Java's versions differ on it; write \[ for a bracket`)
		}
		switch {
		case p.done():
			p.fail("a [ is not closed")
			return nil
		case !first && p.take("]"):
			if filled {
				result = result.and(union(operand))
			}
			if negated {
				return result.not()
			}
			return result
		case p.take("&&"):
			if filled {
				result = result.and(union(operand))
			}
			operand, filled = nil, false
		case p.take("["):
			operand, filled = append(operand, p.class()...), true
		default:
			operand, filled = append(operand, p.classMember()...), true
		}
	}
}

func (p *parser) classMember() set {
	if s := p.escapedClass(); s != nil {
		return s
	}
	low := p.character()
	high := low
	if !p.sees("-]") && !p.sees("-[") && p.take("-") {
		if high = p.character(); high < low {
			p.fail("a range in a class runs backwards")
		}
	}
	return p.cased(set{{low, high}})
}

func (p *parser) cased(s set) set {
	if p.flags&ignoreCase == 0 {
		return s
	}
	return s.folded(p.flags&unicodeCase != 0)
}

// escapedClass reads \d, \P{Lu} and the like, if one comes next.
func (p *parser) escapedClass() set {
	if !p.sees(`\`) || p.at+1 == len(p.pattern) || !strings.ContainsRune("dDsSwWhHvVpP", p.pattern[p.at+1]) {
		return nil
	}
	p.at++
	letter, wide := p.next(), p.flags&unicodeSets != 0
	s := shorthand(letter|0x20, wide)
	if s == nil {
		var name string
		if p.take("{") {
			name = p.until('}')
		} else {
			name = string(p.next())
		}
		if s = namedClass(name, wide); s == nil {
			p.fail("the character property {" + name + "} is not known")
			return everything
		}
	}
	if unicode.IsUpper(letter) {
		return s.not()
	}
	return s
}

// character reads one character, plain or escaped.
func (p *parser) character() rune {
	if c := p.next(); c != '\\' {
		return c
	}
	c := p.next()
	if i := strings.IndexRune("tnrfae", c); i >= 0 {
		return rune("\t\n\r\f\a\x1b"[i])
	}
	switch {
	case c == 'c':
		return p.next() ^ 0x40
	case c == '0':
		return p.octal()
	case c == 'x' && p.take("{"):
		return p.hex(p.until('}'))
	case c == 'x':
		return p.hex(p.several(2))
	case c == 'u':
		return p.utf16Escape()
	case isLetter(c) || isDigit(c):
		p.fail(`the escape \` + string(c) + " is not known here")
	}
	return c
}

func (p *parser) utf16Escape() rune {
	c := p.hex(p.several(4))
	if start := p.at; utf16.IsSurrogate(c) && p.take(`\u`) {
		if pair := utf16.DecodeRune(c, p.hex(p.several(4))); pair != unicode.ReplacementChar {
			return pair
		}
		p.at = start
	}
	return c
}

func (p *parser) hex(digits string) rune {
	n, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || n > unicode.MaxRune {
		p.fail("expected the hexadecimal number of a character")
		return 0
	}
	return rune(n)
}

func (p *parser) octal() rune {
	n, digits := rune(0), 0
	for ; digits < 3 && n < 0o40 && p.peek() >= '0' && p.peek() <= '7'; digits++ {
		n = n*8 + p.next() - '0'
	}
	if digits == 0 {
		p.fail(`expected an octal number after \0`)
	}
	return n
}
