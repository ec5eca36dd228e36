package start

/*
#include <malloc.h>

static void tuneMalloc(void) {
#ifdef __GLIBC__
	mallopt(M_TOP_PAD, 2 << 20);
	// With that, glibc no longer raises these two by itself.
	mallopt(M_MMAP_THRESHOLD, 4 << 20);
	mallopt(M_TRIM_THRESHOLD, 8 << 20);
	// This thread's heap is older than those settings.
	void *volatile room = malloc(3 << 20);
	free(room);
#endif
}
*/
import "C"

// tuneMalloc has a thread's heap grow in large steps. Else DuckDB's start makes a system call for each page.
func tuneMalloc() { C.tuneMalloc() }
