package saved

import (
	"maps"
	"strings"
	"testing"
)

func TestSavedQueriesDeclareWhatTheyRead(t *testing.T) {
	if len(All()) == 0 {
		t.Fatal("no saved queries")
	}
	for _, query := range All() {
		if !strings.HasPrefix(query.Text, "-- ") {
			t.Errorf("%s does not start with its summary", query.Name)
		}
		for _, p := range query.Parameters() {
			if p.Default == "" || p.quoted == p.bare {
				t.Errorf("%s: %+v needs a default, and to be read either in strings or outside them", query.Name, p)
			}
		}
	}
}

func TestBind(t *testing.T) {
	query := Query{Name: "mine", Text: `-- it's ${unread}
set hivevar:filter = a > 1;
select '${hivevar:text}', "it's ${other}" from t where ${filter} and ${both} = '${both}' and '${env:HOME}' = ''`}
	got, err := query.Bind([]string{"text=a'b;${x}\\", "filter=b = 'x'"}, map[string]string{"text": "lost", "other": `"`, "unread": "1"})
	want := map[string]string{"text": `a\047b\073\044{x}\134`, "filter": "b = 'x'", "other": `\042`}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
	for pair, message := range map[string]string{
		"both=it's": "inside and outside",
		"unread=1":  "it takes filter, text, other, both",
		"fitler=1":  "did you mean filter?",
		"filter":    "KEY=VALUE",
	} {
		if _, err := query.Bind([]string{pair}, nil); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%s: got %v, want %q", pair, err, message)
		}
	}
}
