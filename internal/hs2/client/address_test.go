package client

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gulisql/gulisql/internal/dev/seeded"
)

func TestParseAddress(t *testing.T) {
	for url, want := range map[string]string{
		"hive2://master":                                      "{master:10000   false  false map[] map[]}",
		"hive2://ann@[::1]:7/shop":                            "{[::1]:7 ann shop false  false map[] map[]}",
		"hive2://ann%40corp@m/;auth=noSasl":                   "{m:10000 ann@corp  false  true map[] map[]}",
		"jdbc:hive2://m:1/d;user=bo;ssl=true;sslTrustStore=x": "{m:1 bo d true x false map[] map[]}",
		"jdbc:hive2://m:1/d?a=1;b=2#c=3":                      "{m:1  d false  false map[a:1 b:2] map[c:3]}",
	} {
		if got, err := ParseAddress(url); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%s is %v, %v; want %s", url, got, err, want)
		}
	}
	for url, want := range map[string]string{
		"master:10000":                                    "expected hive2://",
		"hive2://m:port":                                  "expected hive2://",
		"hive2://m/d;principal=hive/m@REALM":              "Kerberos",
		"hive2://m/d;transportMode=http":                  "HTTP",
		"hive2://a:1,b:1/;serviceDiscoveryMode=zooKeeper": "ZooKeeper",
		"hive2://m/d;ssl=yes":                             `option "ssl"`,
		"hive2://m/d;sslTrustStore=ca":                    "needs ssl=true",
	} {
		_, err := ParseAddress(url)
		wantError(t, err, want)
	}
}

func TestPasswordInAURLIsRefusedAndNotShown(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		password := "Zq" + rapid.StringMatching(`[a-z0-9:/@%=;?#! ]{0,6}`).Draw(t, "middle") + "Xv"
		url := rapid.SampledFrom([]string{"hive2://ann:%s@m/d", "jdbc:hive2://m/d;password=%s"}).Draw(t, "form")
		_, err := ParseAddress(fmt.Sprintf(url, password))
		if err == nil || strings.Contains(err.Error(), "Zq") || strings.Contains(err.Error(), "Xv") {
			t.Fatalf("got %v", err)
		}
	})
}
