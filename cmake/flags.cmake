# The flags that the CMake package, inlay.pc and the lit tests all pass to the compiler.

# Where the plugin is installed, from the prefix.
set(inlay_installed_plugin "${CMAKE_INSTALL_LIBDIR}/inlay/inlay-plugin.so")

# Sets `flags` to the shell words that load `plugin`. -C keeps doc comments through a separate
# preprocessing step, such as ccache's.
function(inlay_plugin_flags flags plugin)
  set(${flags} "-fplugin=${plugin} -Xclang -C" PARENT_SCOPE)
endfunction()

# A program that links a sanitized runtime needs these as well.
set(inlay_sanitizer_flags "")
if(INLAY_SANITIZE)
  set(inlay_sanitizer_flags
    -fsanitize=${INLAY_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
endif()

# The runtime is on libstdc++ even in a program on libc++, where Clang would turn a plain -lstdc++
# into -lc++.
set(inlay_runtime_libraries -Wl,-lstdc++ -ldl)

# What follows -linlay on a link line, as shell words.
string(JOIN " " inlay_extra_link_flags ${inlay_sanitizer_flags})
if(INLAY_STATIC)
  string(JOIN " " inlay_extra_link_flags ${inlay_extra_link_flags} ${inlay_runtime_libraries})
endif()
