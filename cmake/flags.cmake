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

# The runtime is on libstdc++ even in a program on libc++.
set(inlay_runtime_libraries stdc++ ${CMAKE_DL_LIBS})

# What follows -linlay on a link line, as shell words.
block(PROPAGATE inlay_extra_link_flags)
  set(words ${inlay_sanitizer_flags})
  if(INLAY_STATIC)
    list(TRANSFORM inlay_runtime_libraries PREPEND -l OUTPUT_VARIABLE libraries)
    list(APPEND words ${libraries})
  endif()
  list(JOIN words " " inlay_extra_link_flags)
endblock()
