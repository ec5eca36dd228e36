package optimize

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gulisql/gulisql/internal/compile/analyze"
	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/compile/plan"
	"github.com/gulisql/gulisql/internal/compile/syntax"
	"github.com/gulisql/gulisql/internal/hive/types"
)

var update = flag.Bool("update", false, "write the plans into testdata")

// bind gives every table the columns k, x, s and dt.
func bind(t *testing.T, query string) *plan.Project {
	t.Helper()
	parsed, err := syntax.Parse(query)
	if err != nil {
		t.Fatal(err)
	}
	a := &analyze.Analyzer{
		Context: t.Context(),
		Env:     &function.Env{Database: "d", Functions: function.Builtins()},
		Table: func(name syntax.TableName) (*analyze.Table, error) {
			return &analyze.Table{Database: name.Database, Name: name.Name, Columns: []types.Column{
				{Name: "k", Type: types.Int}, {Name: "x", Type: types.Int}, {Name: "s", Type: types.String}, {Name: "dt", Type: types.String},
			}}, nil
		},
	}
	result, err := a.Query(parsed.(*syntax.Query), nil)
	if err != nil {
		t.Fatal(err)
	}
	return result.Rel
}

// Each rule has a file of cases. A case's name starts with "fires" or "leaves", and its text is a query, an empty
// line, and the plan after that rule alone. That the rows stay the same is for the scripts in testdata/hive to show.
func TestRules(t *testing.T) {
	for i, r := range slices.Concat(rules, sourceRules) {
		hasSources := i >= len(rules)
		t.Run(r.name, func(t *testing.T) {
			path := filepath.Join("testdata", r.name+".txt")
			cases, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			outcomes := map[bool]int{}
			for i, c := range cases.Files {
				query, want, _ := strings.Cut(strings.TrimSpace(string(c.Data))+"\n\n", "\n\n")
				rel := bind(t, query)
				for _, scan := range plan.Scans(rel) {
					if files := (&plan.Files{Cols: plan.NewColumns(plan.Schema(scan.Cols)), Place: &plan.Column{Name: "in_file"}}); hasSources {
						scan.Source = keeping(files, files.Cols)
					}
				}
				fired := r.apply(rel)
				if outcomes[fired]++; fired != strings.HasPrefix(c.Name, "fires") {
					t.Errorf("%s: fired is %v", c.Name, fired)
				}
				if all := Plan(bind(t, query)); fired && !hasSources && !slices.Contains(all, r.name) {
					t.Errorf("%s: among the other rules, only %v fire", c.Name, all)
				}
				got := plan.Format(rel)
				if cases.Files[i].Data = []byte(query + "\n\n" + got + "\n"); !*update && got != strings.TrimSuffix(want, "\n") {
					t.Errorf("%s: got\n%s\nwant\n%s", c.Name, got, want)
				}
			}
			if outcomes[true] == 0 || outcomes[false] == 0 {
				t.Error("a rule needs a case in which it fires, and one in which it does not")
			}
			if *update {
				if err := os.WriteFile(path, txtar.Format(cases), 0o666); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}
