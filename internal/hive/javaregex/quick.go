package javaregex

import (
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// quick is a small pattern as a graph that a search walks by backtracking, on bytes and without an allocation.
// That is many times faster than Go's regexp on everyday patterns. On others the search soon gives up.
type quick struct {
	start *node
	lead  *node    // the first node that is no mark of a group
	first *byteSet // what a match starts with, or nil if it may be empty
	nodes []*node
	unfit bool
}

const mostNodes, mostGroups = 100, 15

type byteSet [256]bool

type nodeKind uint8

const (
	finish    nodeKind = iota
	plainText          // text
	run                // from least to most characters of a class
	fork               // next, or else other
	mark               // notes the place in a slot
	assertion          // of what is around the place
)

type node struct {
	kind        nodeKind
	next, other *node
	text        string
	slot        int
	around      syntax.EmptyOp

	ascii       byteSet
	ranges      []rune // pairs of a lowest and a highest
	least, most int    // most is -1 for no limit
	lazy        bool
	follows     *byteSet // what next starts with, or nil if it may be empty
}

// newQuick takes a pattern for Go's regexp that repeats nothing empty. It returns nil for one that is too large.
func newQuick(re2 string) *quick {
	tree, err := syntax.Parse(re2, syntax.Perl)
	if err != nil || tree.MaxCap() > mostGroups {
		return nil
	}
	q := &quick{}
	if q.start = q.compile(tree, &node{kind: finish}); q.unfit {
		return nil
	}
	for _, n := range q.nodes {
		if n.kind == run {
			n.follows = firstBytes(n.next)
		}
	}
	for q.lead = q.start; q.lead.kind == mark; {
		q.lead = q.lead.next
	}
	q.first = firstBytes(q.start)
	return q
}

func (q *quick) add(n *node) *node {
	q.nodes = append(q.nodes, n)
	q.unfit = q.unfit || len(q.nodes) > mostNodes
	return n
}

var assertions = map[syntax.Op]syntax.EmptyOp{
	syntax.OpBeginText: syntax.EmptyBeginText, syntax.OpEndText: syntax.EmptyEndText,
	syntax.OpWordBoundary: syntax.EmptyWordBoundary, syntax.OpNoWordBoundary: syntax.EmptyNoWordBoundary,
}

// compile returns the node that matches tree and then goes on to next.
func (q *quick) compile(tree *syntax.Regexp, next *node) *node {
	if q.unfit {
		return next
	}
	switch tree.Op {
	case syntax.OpEmptyMatch:
	case syntax.OpLiteral:
		if tree.Flags&syntax.FoldCase == 0 && !slices.ContainsFunc(tree.Rune, utf16.IsSurrogate) {
			return q.add(&node{kind: plainText, text: string(tree.Rune), next: next})
		}
		for _, r := range slices.Backward(tree.Rune) {
			next = q.run(rangesOf(&syntax.Regexp{Op: tree.Op, Flags: tree.Flags, Rune: []rune{r}}), 1, 1, false, next)
		}
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return q.run(rangesOf(tree), 1, 1, false, next)
	case syntax.OpCapture:
		end := q.add(&node{kind: mark, slot: 2*tree.Cap + 1, next: next})
		return q.add(&node{kind: mark, slot: 2 * tree.Cap, next: q.compile(tree.Sub[0], end)})
	case syntax.OpConcat:
		for _, sub := range slices.Backward(tree.Sub) {
			next = q.compile(sub, next)
		}
	case syntax.OpAlternate:
		rest := q.compile(tree.Sub[len(tree.Sub)-1], next)
		for _, sub := range slices.Backward(tree.Sub[:len(tree.Sub)-1]) {
			rest = q.add(&node{kind: fork, next: q.compile(sub, next), other: rest})
		}
		return rest
	case syntax.OpQuest:
		return q.repeat(tree, 0, 1, next)
	case syntax.OpStar:
		return q.repeat(tree, 0, -1, next)
	case syntax.OpPlus:
		return q.repeat(tree, 1, -1, next)
	case syntax.OpRepeat:
		return q.repeat(tree, tree.Min, tree.Max, next)
	default:
		around, known := assertions[tree.Op]
		q.unfit = !known
		return q.add(&node{kind: assertion, around: around, next: next})
	}
	return next
}

func (q *quick) repeat(tree *syntax.Regexp, least, most int, next *node) *node {
	sub, lazy := tree.Sub[0], tree.Flags&syntax.NonGreedy != 0
	if ranges := rangesOf(sub); ranges != nil {
		return q.run(ranges, least, most, lazy, next)
	}
	optional := func(choice, again *node) *node {
		if choice.next, choice.other = again, next; lazy {
			choice.next, choice.other = next, again
		}
		return q.add(choice)
	}
	rest := next
	if most < 0 {
		loop := &node{kind: fork}
		rest = optional(loop, q.compile(sub, loop))
	}
	for i := least; i < most && !q.unfit; i++ {
		rest = optional(&node{kind: fork}, q.compile(sub, rest))
	}
	for range least {
		rest = q.compile(sub, rest)
	}
	return rest
}

func (q *quick) run(ranges []rune, least, most int, lazy bool, next *node) *node {
	n := &node{kind: run, least: least, most: most, lazy: lazy, next: next}
	for pair := range slices.Chunk(ranges, 2) {
		for r := pair[0]; r <= min(pair[1], utf8.RuneSelf-1); r++ {
			n.ascii[r] = true
		}
		if pair[1] >= utf8.RuneSelf {
			n.ranges = append(n.ranges, pair...)
		}
	}
	return q.add(n)
}

// rangesOf returns, in order, the characters of a tree that matches exactly one, and else nil.
func rangesOf(tree *syntax.Regexp) []rune {
	switch {
	case tree.Op == syntax.OpCharClass:
		return tree.Rune
	case tree.Op == syntax.OpAnyChar:
		return []rune{0, unicode.MaxRune}
	case tree.Op == syntax.OpAnyCharNotNL:
		return []rune{0, '\n' - 1, '\n' + 1, unicode.MaxRune}
	case tree.Op != syntax.OpLiteral || len(tree.Rune) != 1:
		return nil
	}
	ranges := []rune{tree.Rune[0], tree.Rune[0]}
	for r := unicode.SimpleFold(ranges[0]); tree.Flags&syntax.FoldCase != 0 && r != ranges[0]; r = unicode.SimpleFold(r) {
		ranges = append(ranges, r, r)
	}
	slices.Sort(ranges)
	return ranges
}

// firstBytes returns the bytes that a match from a node may start with, or nil if it may be empty.
func firstBytes(start *node) *byteSet {
	var first byteSet
	seen := map[*node]bool{nil: true}
	for open := []*node{start}; len(open) > 0; open = open[1:] {
		n := open[0]
		if seen[n] {
			continue
		}
		switch seen[n] = true; n.kind {
		case finish:
			return nil
		case plainText:
			first[n.text[0]] = true
		case run:
			for b := range first {
				first[b] = first[b] || n.ascii[b] || b >= 0xC0 && n.ranges != nil
			}
			if n.least == 0 {
				open = append(open, n.next)
			}
		default:
			open = append(open, n.next, n.other)
		}
	}
	return &first
}
