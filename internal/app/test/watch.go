package test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"
)

// stamp changes with a file, or with those directly in a folder.
func stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	text := fmt.Sprint(info.ModTime(), info.Size())
	entries, _ := os.ReadDir(path) // a file has none
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			text += fmt.Sprint(info.ModTime(), info.Size())
		}
	}
	return text
}

// AwaitChange returns when a test or a file that one read has changed, or find gives other tests.
func AwaitChange(ctx context.Context, outcomes []Outcome, find func() ([]string, error)) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second / 4):
		}
		tests, err := find()
		if err != nil { // Some editors remove a file for a moment as they save.
			continue
		} else if !slices.EqualFunc(tests, outcomes, func(path string, o Outcome) bool { return path == o.Path }) {
			return nil
		}
		for _, o := range outcomes {
			for path, before := range o.stamps {
				if stamp(path) != before {
					return nil
				}
			}
		}
	}
}
