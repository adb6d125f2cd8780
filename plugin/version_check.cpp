// Stops a Clang other than the one that the plugin was built for, before it can crash.
//
// Clang's C++ interface changes between major versions, and Clang checks nothing when it loads a
// plugin. The plugin is linked with `-z lazy`, so functions that the host lacks are not yet missed
// when this initializer runs, ahead of those that register the plugin.
#include <clang/Basic/Version.h>

#include <cstdio>
#include <cstdlib>
#include <string>

[[gnu::constructor(101)]] static void check_host_version() {
  const std::string host = clang::getClangFullVersion();
  if (host.find("version " CLANG_VERSION_MAJOR_STRING ".") != std::string::npos)
    return;
  std::fprintf(stderr,
               "error: the Inlay plugin was built for Clang " CLANG_VERSION_STRING
               " and cannot run in %s; use Clang " CLANG_VERSION_MAJOR_STRING
               ", or build Inlay with this compiler\n",
               host.c_str());
  std::_Exit(EXIT_FAILURE);
}
