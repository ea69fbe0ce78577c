cmake_minimum_required(VERSION 3.22)
project(parallax VERSION 0.3.0 DESCRIPTION "Offline parallax renderer" LANGUAGES CXX)

option(PARALLAX_TESTS "Build the tests and the benchmark's peer" OFF)
option(PARALLAX_WERROR "Treat warnings as errors" OFF)
option(CMAKE_UNITY_BUILD "Compile the files of a folder together, which is much quicker" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(PARALLAX_SANITIZE "" CACHE STRING "What to pass to -fsanitize")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently, so pixels would depend on the CPU.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers $<$<BOOL:${PARALLAX_WERROR}>:-Werror>)
# GCC takes each file of a unity build for a header.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

if(PARALLAX_SANITIZE)
  add_compile_options(-fsanitize=${PARALLAX_SANITIZE} -fno-sanitize-recover=all -O1 -g1 -UNDEBUG)
  add_link_options(-fsanitize=${PARALLAX_SANITIZE})
endif()

# The minimum versions, here and of the packages below, are those of Debian 12.
if((CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12) OR
   (CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 14))
  message(FATAL_ERROR "parallax needs GCC 12 or Clang 14, or later, as in Debian 12 or Ubuntu 24.04")
endif()
find_package(Threads REQUIRED)
find_package(fmt 9.1 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(PkgConfig REQUIRED)

# parallax_layer(NAME [USES targets...] [PACKAGES pkg-config names...]) makes a library of src/NAME.
function(parallax_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PACKAGES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
  target_include_directories(${name} PUBLIC src)
  target_link_libraries(${name} PUBLIC ${layer_USES})
  if(layer_PACKAGES)
    pkg_check_modules(${name}_packages REQUIRED IMPORTED_TARGET ${layer_PACKAGES})
    target_link_libraries(${name} PRIVATE PkgConfig::${name}_packages)
  endif()
endfunction()

# parallax_embed(TARGET FILE SYMBOL) gives the target a header, "embedded/SYMBOL.h", in which the
# std::string_view parallax::SYMBOL holds the file's bytes.
function(parallax_embed target file symbol)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/embedded/${symbol}.h @ONLY CONTENT [[#pragma once
#include <string_view>
namespace parallax {
inline constexpr char @symbol@Bytes[] = "@bytes@";
inline constexpr std::string_view @symbol@{@symbol@Bytes, sizeof @symbol@Bytes - 1};
}
]])
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()

parallax_layer(base USES fmt::fmt Threads::Threads ${CMAKE_DL_LIBS} PACKAGES libxxhash>=0.8)
set_source_files_properties(src/base/version.cpp PROPERTIES COMPILE_DEFINITIONS PARALLAX_VERSION="${PROJECT_VERSION}")
parallax_layer(pixel USES base PACKAGES libhwy>=1.0.3)
target_compile_options(pixel PRIVATE -fno-tree-vectorize) # See pixel/targets.h.
set_target_properties(pixel PROPERTIES UNITY_BUILD OFF) # Highway includes each kernel file by name.
parallax_layer(scene USES base nlohmann_json::nlohmann_json)
parallax_layer(paint USES scene pixel PACKAGES freetype2>=24 harfbuzz>=6 icu-uc>=72 fontconfig>=2.14 libxml-2.0)
include(scripts/fonts.cmake)
parallax_layer(layout USES paint)
parallax_layer(composite USES pixel)
parallax_layer(render USES layout composite)
parallax_layer(media USES pixel
               PACKAGES libavformat>=59.27 libavcodec>=59.37 libavutil>=57.28 libswscale>=6.7 libswresample>=4.7
                        spng>=0.7.3 libisal>=2.30 librsvg-2.0>=2.54 zlib libzstd libebur128>=1.2.6
                        libwebpdemux>=1.2.4 lcms2>=2.14 libturbojpeg>=2.1 libexif>=0.6.24 pugixml>=1.13
                        libdeflate>=1.14 imagequant>=2.17 libwebp stb)
# Each has a copy of stb_image_write with settings of its own.
set_source_files_properties(src/media/image/jpeg_writer.cpp src/media/image/png_writer.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
parallax_layer(sound USES scene media)
parallax_layer(import USES paint media PACKAGES glib-2.0>=2.74 pugixml>=1.13)
parallax_layer(jobs USES render media sound import PACKAGES glib-2.0)
find_library(PARALLAX_LIBCSV csv REQUIRED)
target_link_libraries(jobs PRIVATE ${PARALLAX_LIBCSV})
parallax_embed(jobs src/jobs/preview/page.html kPreviewHtml)
parallax_embed(jobs src/jobs/preview/page.css kPreviewCss)
parallax_embed(jobs src/jobs/preview/page.js kPreviewJs)
parallax_embed(jobs src/jobs/diff/page/report.html kReportPage)
parallax_embed(jobs src/jobs/diff/page/report.css kReportStyle)
parallax_embed(jobs src/jobs/diff/page/report.js kReportScript)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(parallax ${cli_sources})
target_link_libraries(parallax PRIVATE jobs CLI11::CLI11)
parallax_embed(parallax src/cli/parallax.1.in kManPage)
parallax_embed(parallax src/cli/completion.bash.in kCompletion)
# Arguments are parsed once: optimising that would only slow the build.
target_compile_options(parallax PRIVATE -O1)
set_target_properties(parallax PROPERTIES UNITY_BUILD OFF) # Each command has its own Arguments and run().

include(scripts/install.cmake)

if(PARALLAX_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
