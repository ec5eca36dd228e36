package function

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write docs/functions.md from the table")

const docsIntro = `# Functions

` + "`SHOW FUNCTIONS` and `DESCRIBE FUNCTION` give the same. [HiveQL](hiveql.md) lists where they differ from Hive's.\n" +
	"`go test ./internal/compile/function -update` writes this page from the list of functions.\n"

func TestDocsListEveryFunction(t *testing.T) {
	areas := map[string]string{}
	list := Builtins()
	for _, name := range list.Names() {
		if f := list.Lookup(name); f.Name == name {
			help := f.Help
			if f.Aliases != nil {
				help += " Also `" + strings.Join(f.Aliases, "`, `") + "`."
			}
			cell := strings.NewReplacer("|", `\|`).Replace
			areas[f.Area] += fmt.Sprintf("| `%s` | %s |\n", cell(f.Usage), cell(help))
		}
	}
	page := docsIntro
	for _, area := range slices.Sorted(maps.Keys(areas)) {
		page += "\n## " + area + "\n\n| usage | result |\n| --- | --- |\n" + areas[area]
	}
	const path = "../../../docs/functions.md"
	if *update {
		if err := os.WriteFile(path, []byte(page), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if written, err := os.ReadFile(path); err != nil || string(written) != page {
		t.Errorf("docs/functions.md is out of date (%v); run go test ./internal/compile/function -update", err)
	}
}
