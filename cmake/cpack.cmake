# Has CPack make a TGZ and a DEB. Each serves one version of Clang, so its name says which.

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME inlay)
set(CPACK_PACKAGE_FILE_NAME
  inlay-${PROJECT_VERSION}-clang${inlay_clang_major}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Inlay authors")
set(CPACK_PACKAGE_DESCRIPTION
  "The plugin for Clang ${inlay_clang_major}, the runtime library with its headers, and the tool.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

# dpkg-shlibdeps finds the libraries. It cannot see the compiler, as the plugin links none of it.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS clang-${inlay_clang_major})

include(CPack)
