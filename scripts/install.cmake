# What `cmake --install` copies, and the Debian package that CPack makes of it.
include(GNUInstallDirs)
set(data_dir ${CMAKE_INSTALL_DATADIR}/parallax)

install(TARGETS parallax)
install(FILES docs/scene.schema.json DESTINATION ${data_dir})
install(DIRECTORY scenes DESTINATION ${data_dir})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)

# Installs what the program prints for an option.
function(parallax_install_printed option name destination)
  set(file ${PROJECT_BINARY_DIR}/printed/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed)
  install(CODE "execute_process(COMMAND [[$<TARGET_FILE:parallax>]] ${option} OUTPUT_FILE [[${file}]]
                                COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${destination})
endfunction()
parallax_install_printed(--man parallax.1 ${CMAKE_INSTALL_MANDIR}/man1)
parallax_install_printed(--completion parallax ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# Other people's work that is compiled into the program travels with its licence.
foreach(package fonts-roboto-unhinted fonts-symbola)
  find_file(PARALLAX_LICENSE_${package} copyright PATHS /usr/share/doc/${package} NO_DEFAULT_PATH
            DOC "The licence of a built-in font")
  if(PARALLAX_LICENSE_${package})
    install(FILES ${PARALLAX_LICENSE_${package}} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses RENAME ${package})
  else()
    install(CODE "message(FATAL_ERROR [[A font's licence was not found; set -DPARALLAX_LICENSE_${package}=FILE]])")
  endif()
endforeach()
foreach(package libcli11-dev libfmt-dev libhwy-dev libstb-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses RENAME ${package}
          OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The parallax project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
    "Renders a JSON scene of layers, scroll factors and a camera path to video
or frames, the same to the pixel on every machine. It also generates trailers
in batches and compares frames in CI.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS bash-completion)
include(CPack)
