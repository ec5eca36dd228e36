// Package logrule holds what cleaning in Go and cleaning in SQL on a cluster must agree on.
package logrule

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// Why a line fails.
const (
	TooFewFields  = "too few fields"
	TooManyFields = "too many fields"
	UnknownSite   = "unknown site"
	EmptyName     = "empty name"
	NotUTF8       = "not UTF-8"
	UnclosedQuote = "unclosed quote"
	DamagedName   = "name or id damaged by a spreadsheet"
	RunTogether   = "two lines run together"
	Totals        = "row of totals"
)

// What can be wrong with a number. Its column's name goes before it.
const (
	NotANumber = " is not a number"
	OutOfRange = " is out of range"
	Rounded    = " was rounded by a spreadsheet"
	Ambiguous  = " has a point that may stand for thousands"
)

const (
	// MaxLine is the longest line, in bytes. A real one has about 300.
	MaxLine = 1 << 20
	// MostTitleLines is how far down a header is looked for.
	MostTitleLines = 10
	// CrawlLog is the crawler's own report, which lies beside the video logs.
	CrawlLog = "log.txt"
)

// The ways in which spreadsheets write numbers. Java reads these patterns too.
var (
	Thousands    = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:(?:[,' \x{A0}\x{202F}]\d{3})+(?:\.0+)?|(?:\.\d{3}){2,})$`)
	ZeroFraction = regexp.MustCompile(`^([-+]?\d+)[.,](?:00?|0{4,})$`)
	OnePoint     = regexp.MustCompile(`^[-+]?\d{1,3}\.\d{3}$`)
	Scientific   = regexp.MustCompile(`^[-+]?\d(?:[.,]\d+)?[eE]\+?\d+$`)
	DecimalComma = regexp.MustCompile(`^(\d+),(\d\d?)$`)
)

// Damage is a pattern for what is left of an id that a spreadsheet took for a formula or a number.
const Damage = `(?:#(?:NAME\?|REF!|VALUE!|NUM!|NULL!|DIV/0!|N/A)|-?\d(?:\.\d+)?E\+\d\d)`

// TotalLabels stand for the name in a spreadsheet's row of totals. They are in lower case.
var TotalLabels = []string{"total", "totals", "subtotal", "grand total", "sum", "合计", "总计", "小计", "汇总", "总和", "合計", "總計", "小計"}

// Sites are sites 1 to 5.
var Sites = []string{"youku", "souhu", "tudou", "aiqiyi", "xunlei"}

// SiteNames gives a site's number by its names, in lower case.
var SiteNames = map[string]int{
	"youku": 1, "优酷": 1, "優酷": 1, "souhu": 2, "sohu": 2, "搜狐": 2, "tudou": 3, "土豆": 3,
	"aiqiyi": 4, "iqiyi": 4, "爱奇艺": 4, "愛奇藝": 4, "xunlei": 5, "迅雷": 5, "迅雷看看": 5,
}

// LineTooLong is the error for a line over MaxLine.
func LineTooLong(file string, line int64) error {
	return fmt.Errorf("%q, line %d: longer than the limit of %d MiB, so this is no log", file, line, MaxLine>>20)
}

// CheckDelimiter refuses a delimiter that no line could be cut at.
func CheckDelimiter(delimiter string) error {
	if strings.ContainsAny(delimiter, "\"\r\n") {
		return errors.New("a delimiter cannot be a quote or a line end")
	}
	return nil
}
