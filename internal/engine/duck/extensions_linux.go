package duck

// DuckDB's library loads every extension that it holds, at each start, and has no setting against that. We call none
// of these, so the linker sends their loading to a function that does nothing.

/*
#cgo LDFLAGS: -Wl,--wrap=_ZN6duckdb12IcuExtension4LoadERNS_15ExtensionLoaderE
#cgo LDFLAGS: -Wl,--wrap=_ZN6duckdb13JsonExtension4LoadERNS_15ExtensionLoaderE
#cgo LDFLAGS: -Wl,--wrap=_ZN6duckdb21AutocompleteExtension4LoadERNS_15ExtensionLoaderE

void __wrap__ZN6duckdb12IcuExtension4LoadERNS_15ExtensionLoaderE(void *extension, void *loader) {}
void __wrap__ZN6duckdb13JsonExtension4LoadERNS_15ExtensionLoaderE(void *extension, void *loader) {}
void __wrap__ZN6duckdb21AutocompleteExtension4LoadERNS_15ExtensionLoaderE(void *extension, void *loader) {}
*/
import "C"
