# Finds the fonts that are copied into the program. Their Debian and Ubuntu packages hold their makers' own
# files, which are the same in every release. Any other version would draw other pixels, so it is refused.

# parallax_font(VARIABLE PACKAGE USUAL_FOLDER CHECKSUM FILE...) sets the variable to the files' folder. The
# checksum is the SHA-256 of the files' own SHA-256s, joined.
function(parallax_font variable package folder checksum)
  find_path(${variable} ${ARGV4} PATHS ${folder} REQUIRED DOC "The folder of the fonts of ${package}")
  set(sums "")
  foreach(name IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${${variable}}/${name})
    file(SHA256 ${${variable}}/${name} sum)
    string(APPEND sums ${sum})
  endforeach()
  string(SHA256 found "${sums}")
  if(NOT found STREQUAL checksum)
    message(FATAL_ERROR "The fonts in ${${variable}} are another version, which would draw other pixels. "
                        "Set -D${variable}=FOLDER to the files of Debian 12's ${package}.")
  endif()
  set_property(SOURCE src/paint/text/built_in_fonts.cpp APPEND PROPERTY COMPILE_DEFINITIONS
               ${variable}="${${variable}}")
endfunction()

set(roboto_files Thin ThinItalic Light LightItalic Regular Italic Medium MediumItalic Bold BoldItalic Black BlackItalic)
list(TRANSFORM roboto_files REPLACE ".+" "Roboto-\\0.ttf")
parallax_font(PARALLAX_ROBOTO_DIR fonts-roboto-unhinted /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF
              87db8a3176fd2a7ba645b9b799a7e3aad55b4cf52fe451ac219379bb5218c547 ${roboto_files})
parallax_font(PARALLAX_SYMBOLA_DIR fonts-symbola /usr/share/fonts/truetype/ancient-scripts
              a5e0ebaabedca4765587131b83d1377ea7aea342c03ab04c45141cf6a1b4f690 Symbola_hint.ttf)
