package ingest

import "testing"

func TestAClusterIsGivenNoArchiveThatItWouldMisread(t *testing.T) {
	for name, readable := range map[string]bool{
		"c.tar": false, "c.TAR.GZ": false, "*.tgz": false, "c.tar.bz2": false, "c.xz": false, "c.zst": false, "c.gz": true, "c.bz2": true, "guitar": true,
	} {
		if err := (Job{Kind: "videos", Paths: []string{"hdfs:///" + name}}).CheckForCluster(); (err == nil) != readable {
			t.Errorf("%s: %v", name, err)
		}
	}
}
