// Stops a Clang other than the one that the plugin was built for, before it can crash.
//
// Clang's C++ interface changes between major versions, and Clang checks nothing when it loads a
// plugin. This initializer runs ahead of those that register the plugin. Before it, the loader
// binds every variable and every function in a vtable, and would give up at the first that the host
// lacks with only a mangled name to show. So the build makes all of the plugin's imports weak.
#include <clang/Basic/Version.h>

#include <cstdio>
#include <cstdlib>
#include <string>

[[gnu::constructor(101)]] static void check_host_version() {
  // It is null in a host that exports no Clang. The compiler must not assume otherwise.
  auto* const volatile host_version = &clang::getClangFullVersion;
  const std::string host = host_version ? host_version() : "a program without Clang's libraries";
  if (host.find("version " CLANG_VERSION_MAJOR_STRING ".") != std::string::npos)
    return;
  std::fprintf(stderr,
               "error: the Inlay plugin was built for Clang " CLANG_VERSION_STRING
               " and cannot run in %s; use Clang " CLANG_VERSION_MAJOR_STRING
               ", or build Inlay with this compiler\n",
               host.c_str());
  std::_Exit(EXIT_FAILURE);
}
