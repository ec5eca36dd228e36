package test

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gulisql/gulisql/internal/hive/dialect"
)

// A trial is a file, and the version that it runs under if there are several.
type trial struct {
	path    string
	version dialect.Version
}

func (r Runner) trials(paths []string) (all []trial) {
	for _, path := range paths {
		if r.Versions == nil {
			all = append(all, trial{path: path})
		}
		for _, v := range r.Versions {
			all = append(all, trial{path, v})
		}
	}
	return all
}

func (r Runner) try(ctx context.Context, t trial) Outcome {
	if t.version != 0 {
		r.Options = r.Options.Under(t.version)
	}
	outcome := r.Run(ctx, t.path)
	outcome.Version = t.version
	return outcome
}

// under is the end of the test's name.
func (o Outcome) under() string {
	if o.Version == 0 {
		return ""
	}
	return " under " + o.Version.String()
}

// differences has a line for each file whose outcome depends on the version.
func (r Runner) differences(outcomes []Outcome) (lines string) {
	if r.Versions == nil {
		return ""
	}
	for ofFile := range slices.Chunk(outcomes, len(r.Versions)) {
		var passes, fails dialect.Version
		ways := map[string]bool{}
		for _, o := range ofFile {
			ways[strings.Join(o.Failures, "\n")] = true
			if len(o.Failures) == 0 {
				passes |= o.Version
			} else {
				fails |= o.Version
			}
		}
		switch {
		case len(ways) == 1:
		case passes == 0:
			lines += fmt.Sprintf("DIFFERS  %s fails under %s, but not in the same way\n", ofFile[0].Path, fails)
		default:
			lines += fmt.Sprintf("DIFFERS  %s passes under %s, and fails under %s\n", ofFile[0].Path, passes, fails)
		}
	}
	return lines
}
