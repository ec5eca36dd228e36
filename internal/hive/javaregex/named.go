package javaregex

import (
	"strings"
	"unicode"
)

var posixClasses = map[string]string{
	"Lower": "az", "Upper": "AZ", "ASCII": "\x00\x7f", "Alpha": "azAZ", "Digit": "09", "Alnum": "azAZ09",
	"Punct": "!/:@[`{~", "Graph": "!~", "Print": " ~", "Blank": "  \t\t", "Cntrl": "\x00\x1f\x7f\x7f",
	"XDigit": "09afAF", "Space": "\t\r  ",
}

var (
	lowercase  = []*unicode.RangeTable{unicode.Ll, unicode.Other_Lowercase}
	uppercase  = []*unicode.RangeTable{unicode.Lu, unicode.Other_Uppercase}
	alphabetic = []*unicode.RangeTable{unicode.L, unicode.Nl, unicode.Other_Alphabetic, unicode.Other_Lowercase, unicode.Other_Uppercase}
)

// unicodeClasses are the names that follow Is, and the POSIX names under (?U), by looseName.
var unicodeClasses = map[string][]*unicode.RangeTable{
	"alphabetic": alphabetic, "alpha": alphabetic,
	"lowercase": lowercase, "lower": lowercase, "uppercase": uppercase, "upper": uppercase,
	"letter": {unicode.L}, "titlecase": {unicode.Lt}, "ideographic": {unicode.Ideographic}, "digit": {unicode.Nd},
	"punctuation": {unicode.P}, "punct": {unicode.P}, "control": {unicode.Cc}, "cntrl": {unicode.Cc},
	"whitespace": {unicode.White_Space}, "space": {unicode.White_Space},
	"alnum": append([]*unicode.RangeTable{unicode.Nd}, alphabetic...),
	"word":  append([]*unicode.RangeTable{unicode.Nd, unicode.M, unicode.Pc, unicode.Join_Control}, alphabetic...),
}

var javaClasses = map[string][]*unicode.RangeTable{
	"javaLowerCase": lowercase, "javaUpperCase": uppercase, "javaAlphabetic": alphabetic,
	"javaLetter": {unicode.L}, "javaDigit": {unicode.Nd}, "javaLetterOrDigit": {unicode.L, unicode.Nd},
	"javaIdeographic": {unicode.Ideographic}, "javaSpaceChar": {unicode.Z}, "javaISOControl": {unicode.Cc},
}

// Go has no table of Unicode's blocks. These are the ones that patterns commonly name.
var blocks = map[string]span{
	"basiclatin": {0, 0x7F}, "latin1supplement": {0x80, 0xFF}, "greek": {0x370, 0x3FF}, "cyrillic": {0x400, 0x4FF},
	"combiningdiacriticalmarks": {0x300, 0x36F}, "hebrew": {0x590, 0x5FF}, "arabic": {0x600, 0x6FF}, "thai": {0xE00, 0xE7F},
	"generalpunctuation": {0x2000, 0x206F}, "cjksymbolsandpunctuation": {0x3000, 0x303F},
	"hiragana": {0x3040, 0x309F}, "katakana": {0x30A0, 0x30FF}, "hangulsyllables": {0xAC00, 0xD7AF},
	"cjkunifiedideographs": {0x4E00, 0x9FFF}, "cjkunifiedideographsextensiona": {0x3400, 0x4DBF},
	"cjkunifiedideographsextensionb": {0x20000, 0x2A6DF}, "cjkcompatibilityideographs": {0xF900, 0xFAFF},
	"halfwidthandfullwidthforms": {0xFF00, 0xFFEF}, "emoticons": {0x1F600, 0x1F64F},
}

var nameNoise = strings.NewReplacer("_", "", " ", "", "-", "")

func looseName(name string) string { return nameNoise.Replace(strings.ToLower(name)) }

// namedClass is the class \p{name}, or nil.
func namedClass(name string, wide bool) set {
	if key, rest, ok := strings.Cut(name, "="); ok {
		switch strings.ToLower(key) {
		case "sc", "script":
			return script(rest)
		case "blk", "block":
			return namedClass("In"+rest, wide)
		case "gc", "general_category":
			return namedClass(rest, false)
		}
		return nil
	}
	if rest, ok := strings.CutPrefix(name, "In"); ok {
		if block, ok := blocks[looseName(rest)]; ok {
			return set{block}
		}
		return nil
	}
	name, prefixed := strings.CutPrefix(name, "Is")
	_, posix := posixClasses[name]
	switch {
	case unicode.Categories[name] != nil:
		return tables(unicode.Categories[name])
	case javaClasses[name] != nil:
		return tables(javaClasses[name]...)
	case name == "javaWhitespace":
		return union(tables(unicode.Z), ranges("\t\r\x1c\x1f")).and(ranges("\u00a0\u00a0\u2007\u2007\u202f\u202f").not())
	case posix && (!wide && !prefixed || name == "ASCII"):
		return ranges(posixClasses[name])
	case (prefixed || posix) && unicodeClasses[looseName(name)] != nil:
		return tables(unicodeClasses[looseName(name)]...)
	case prefixed:
		return script(name)
	}
	return nil
}

func script(name string) set {
	for known, table := range unicode.Scripts {
		if strings.EqualFold(known, name) {
			return tables(table)
		}
	}
	return nil
}

// shorthand is the class of \d, \s, \w, \h or \v, or nil.
func shorthand(letter rune, wide bool) set {
	switch letter {
	case 'd':
		return namedClass("Digit", wide)
	case 's':
		return namedClass("Space", wide)
	case 'w':
		if wide {
			return namedClass("IsWord", wide)
		}
		return ranges("azAZ09__")
	case 'h':
		return union(tables(unicode.Zs), ranges("\t\t\u180e\u180e"))
	case 'v':
		return ranges("\n\r\u0085\u0085\u2028\u2029")
	}
	return nil
}
