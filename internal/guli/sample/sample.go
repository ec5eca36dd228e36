// Package sample writes invented logs that have the form and the faults of real
// ones. The same options always give the same bytes.
package sample

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Options give the seed and the number of lines in each log, dirty ones included.
type Options struct {
	Seed   uint64
	Videos int
	// Users is a third of Videos when zero. Every uploader is one of the users.
	Users  int
	TVPlay int
}

// Logs are the paths to give to `etl videos`, `etl users` and `etl tvplay`.
type Logs struct {
	Videos, Users, TVPlay string
}

// In returns the paths that Write uses in dir.
func In(dir string) Logs {
	return Logs{filepath.Join(dir, "videos"), filepath.Join(dir, "user.txt"), filepath.Join(dir, "tvplay.txt")}
}

// marker is the file by which Write knows the folders that it wrote.
const marker = ".gulisql-sample"

// Write writes the three logs in dir, in constant memory. It replaces its own
// earlier logs, but no others: real logs have the same names.
func Write(ctx context.Context, dir string, o Options) (Logs, error) {
	if o.Videos < 0 || o.Users < 0 || o.TVPlay < 0 {
		return Logs{}, errors.New("the number of lines in a sample log cannot be negative")
	}
	o.Users = cmp.Or(o.Users, o.Videos/3+1)
	logs := In(dir)
	if err := claim(dir, logs); err != nil {
		return Logs{}, err
	}
	if err := writeCrawl(ctx, logs.Videos, o); err != nil {
		return Logs{}, err
	}
	if err := writeLines(ctx, logs.Users, 0, o.Users, userLines(o)); err != nil {
		return Logs{}, err
	}
	return logs, writeLines(ctx, logs.TVPlay, 0, o.TVPlay, tvplayLines(o))
}

func claim(dir string, logs Logs) error {
	if _, err := os.Stat(filepath.Join(dir, marker)); err != nil {
		for _, path := range []string{logs.Videos, logs.Users, logs.TVPlay} {
			if _, err := os.Lstat(path); err == nil {
				return fmt.Errorf("%q exists and is no sample log: choose another folder", path)
			}
		}
	}
	if err := os.MkdirAll(logs.Videos, 0o777); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, marker), []byte("The logs here are invented, and `gulisql sample` may replace them.\n"), 0o666)
}

// A lineFunc appends line i, without its end.
type lineFunc func(line []byte, i int) []byte

func writeLines(ctx context.Context, path string, from, to int, appendLine lineFunc) (err error) {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	out := bufio.NewWriterSize(file, 1<<20)
	var line []byte
	for i := from; i < to; i++ {
		line = append(appendLine(line[:0], i), '\n')
		if _, err := out.Write(line); err != nil {
			return err
		}
		if i%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return out.Flush()
}

// Each use of the seed has a stream of its own, so one log's size does not change another.
const (
	videoStream = iota + 1
	idStream
	userStream
	nameStream
	tvplayStream
)

func newRand(seed, stream uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, stream)) }

// hash gives item i its random bits without a table of all items. For one seed
// and stream, no two items get the same.
func hash(seed, stream uint64, i int) uint64 {
	return mix(mix(seed) + mix(stream) + uint64(i)*0x9e3779b97f4a7c15)
}

// mix is the SplitMix64 finalizer.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// skewed returns a number from 2^low up to 2^high. Its logarithm is bell-shaped,
// so a few are far above the rest. Whole numbers keep it the same on every CPU.
func skewed(r *rand.Rand, low, high int) int64 {
	span := (high - low) * 256
	bits := low + (r.IntN(span)+r.IntN(span)+r.IntN(span))/(3*256)
	return 1<<bits + r.Int64N(1<<bits)
}

// favourLow returns a number below n, low ones more often.
func favourLow(r *rand.Rand, n int) int { return r.IntN(r.IntN(n) + 1) }

// dirty spaces the dirty lines evenly, so that a small sample has some too.
func dirty(i, every int) bool { return i%every == 41 }
