# Sourced by the tests of ccache. They run with its default settings, whatever the user's are.
# shellcheck shell=bash
unset "${!CCACHE_@}"
export CCACHE_DIR=$PWD/cache CCACHE_CONFIGPATH=$PWD/ccache.conf

# counted COUNTER: the last compile raised it.
counted() {
  ccache --print-stats | grep -E "^$1"$'\t[1-9]' >/dev/null
}

# cached COMMAND...: runs one compile through ccache.
cached() {
  ccache --zero-stats >/dev/null && ccache "$@"
}
