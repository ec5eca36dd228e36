package java

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"embed"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"testing"

	"github.com/gulisql/gulisql/internal/dev/javatest"
)

var update = flag.Bool("update", false, "compile bridge.jar again")

//go:embed bridge
var bridgeSource embed.FS

func TestTheJarIsOfItsSource(t *testing.T) {
	digest := sha256.New()
	files, _ := fs.Glob(bridgeSource, "bridge/*.java")
	for _, name := range files {
		text, _ := bridgeSource.ReadFile(name)
		digest.Write(bytes.ReplaceAll(text, []byte("\r"), nil))
	}
	want := fmt.Sprintf("%x", digest.Sum(nil))
	jar, err := javatest.Compile(bridgeSource, "bridge", want)
	if *update && err == nil {
		bridgeJar, err = jar, os.WriteFile("bridge.jar", jar, 0o666)
	}
	if err != nil && (*update || !errors.Is(err, javatest.ErrNoJava)) {
		t.Fatal(err)
	}
	if kept, err := zip.NewReader(bytes.NewReader(bridgeJar), int64(len(bridgeJar))); err != nil || kept.Comment != want {
		t.Error("bridge.jar is of other source; run this test with -update")
	}
}
