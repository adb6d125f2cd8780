# inlay_reflect(), for a build that has Inlay as a subproject or finds the installed package.

# inlay_reflect(<target> [PACKAGE <name>])
#
# Compiles the target's C++ sources with the plugin, and links it and its users to the runtime. Its
# types belong to the package <name>, by default the target's own name.
function(inlay_reflect target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" PACKAGE "")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "usage: inlay_reflect(<target> [PACKAGE <name>])")
  endif()
  if(NOT TARGET ${target})
    message(FATAL_ERROR "inlay_reflect: there is no target '${target}'")
  endif()
  get_target_property(type ${target} TYPE)
  get_target_property(imported ${target} IMPORTED)
  if(imported OR type MATCHES "INTERFACE_LIBRARY|UTILITY")
    message(FATAL_ERROR
      "inlay_reflect: '${target}' compiles nothing; call it on the targets that include its headers")
  endif()
  if(NOT DEFINED arg_PACKAGE)
    set(arg_PACKAGE ${target})
  endif()

  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-fplugin-arg-inlay-package=${arg_PACKAGE}>")

  # target_link_libraries would force its signature, plain or keyword, on the caller.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES Inlay::plugin Inlay::inlay)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES Inlay::inlay)

  # A linker drops an archive's members that no symbol reaches, and their types with them.
  # $<LINK_LIBRARY:WHOLE_ARCHIVE> is an error once the user also links the library in the ordinary
  # way. Under --as-needed, which some systems turn on, it drops a shared library likewise.
  # $<TARGET_NAME> lets the option follow the target when it is exported.
  set(library "\"$<TARGET_FILE:$<TARGET_NAME:${target}>>\"")
  if(type STREQUAL "STATIC_LIBRARY")
    target_link_options(${target} INTERFACE
      "LINKER:SHELL:--whole-archive ${library} --no-whole-archive")
  elseif(type STREQUAL "SHARED_LIBRARY")
    target_link_options(${target} INTERFACE
      "LINKER:SHELL:--push-state --no-as-needed ${library} --pop-state")
  endif()
endfunction()
