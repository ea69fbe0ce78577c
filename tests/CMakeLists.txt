find_package(GTest REQUIRED)
pkg_check_modules(test_packages REQUIRED IMPORTED_TARGET libhwy pixman-1 lcms2 libturbojpeg zlib)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC jobs GTest::gmock GTest::gtest_main)
target_compile_definitions(test_support PRIVATE PARALLAX_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                PARALLAX_PROGRAM="${PROJECT_BINARY_DIR}/parallax")

# Each folder that holds *_test.cpp files is one test program: jobs/diff makes diff_tests.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp)
list(TRANSFORM test_sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  cmake_path(GET folder FILENAME suite)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${suite}_tests ${sources})
  # The tests' own code is not worth the time that optimising it takes.
  target_compile_options(${suite}_tests PRIVATE -O0)
  target_link_libraries(${suite}_tests PRIVATE test_support PkgConfig::test_packages)
  add_test(NAME ${suite} COMMAND ${suite}_tests --gtest_brief=1)
endforeach()

pkg_check_modules(pixman REQUIRED IMPORTED_TARGET pixman-1)
add_executable(peer bench/peer.cpp)
target_link_libraries(peer PRIVATE media nlohmann_json::nlohmann_json PkgConfig::pixman)
add_library(count_decoded MODULE bench/count_decoded.cpp)
add_executable(png_encoders bench/png_encoders.cpp)
target_link_libraries(png_encoders PRIVATE media)

target_compile_definitions(cli_tests PRIVATE PARALLAX_SANITIZE="${PARALLAX_SANITIZE}")

# The reference compositor and the sweeps visit many pixels.
set_source_files_properties(composite/reference.cpp PROPERTIES COMPILE_OPTIONS -O2)

# Every build compiles the fuzzers, so that they do not rot; only one with libFuzzer links them.
add_library(fuzz_entry OBJECT fuzz/entry.cpp)
target_include_directories(fuzz_entry PUBLIC .)
target_link_libraries(fuzz_entry PUBLIC jobs)
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzzer.cpp)
foreach(source IN LISTS fuzzers)
  get_filename_component(fuzzer ${source} NAME_WE)
  if(PARALLAX_SANITIZE MATCHES "fuzzer")
    add_executable(${fuzzer} ${source})
  else()
    add_library(${fuzzer} OBJECT ${source})
  endif()
  target_link_libraries(${fuzzer} PRIVATE fuzz_entry z -fsanitize=fuzzer)
endforeach()

# scripts/portability builds this with other compilers; here it is only kept compiling.
add_library(hash_scene OBJECT portability/hash_scene.cpp)
target_link_libraries(hash_scene PRIVATE render)
target_compile_options(hash_scene PRIVATE -O0)
