cmake_minimum_required(VERSION 3.18)
project(graphcost VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Static graph analyzer and cost estimator for ONNX and PyTorch models")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(GRAPHCOST_TESTS "Build the tests, if Criterion is found" ON)
option(GRAPHCOST_QUICK_START "Link the command so that it starts sooner" ON)
option(GRAPHCOST_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(GRAPHCOST_FUZZ "With Clang: the same, and build the libFuzzer targets" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
include(GNUInstallDirs)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(DEPS IMPORTED_TARGET libprotobuf-c yaml-0.1 jansson libzip libutf8proc)
find_program(PROTOC_C protoc-c)
find_path(UTHASH_INCLUDE_DIR uthash.h)
find_path(CSV_INCLUDE_DIR csv.h)
find_library(CSV_LIBRARY csv)
find_path(CURL_INCLUDE_DIR curl/curl.h) # the library itself is loaded when it is needed
if(NOT DEPS_FOUND OR NOT CSV_INCLUDE_DIR OR NOT CSV_LIBRARY OR NOT PROTOC_C OR NOT UTHASH_INCLUDE_DIR
   OR NOT CURL_INCLUDE_DIR)
  message(FATAL_ERROR "A dependency is missing. On Debian or Ubuntu, scripts/setup installs them all.")
endif()

# Flags and dependencies that every C target shares.
add_library(graphcost_flags INTERFACE)
target_include_directories(graphcost_flags INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_include_directories(graphcost_flags SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/generated
                           ${UTHASH_INCLUDE_DIR} ${CSV_INCLUDE_DIR} ${CURL_INCLUDE_DIR})
target_compile_definitions(graphcost_flags INTERFACE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64
                           GCOST_VERSION="${PROJECT_VERSION}")
target_compile_options(graphcost_flags INTERFACE -Wall -Wextra -Wshadow -Wstrict-prototypes
                       -Wno-missing-field-initializers -Wno-missing-braces)
target_link_libraries(graphcost_flags INTERFACE PkgConfig::DEPS ${CSV_LIBRARY} Threads::Threads m
                      ${CMAKE_DL_LIBS})
if(GRAPHCOST_SANITIZE OR GRAPHCOST_FUZZ)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  if(GRAPHCOST_FUZZ)
    list(APPEND sanitizers -fsanitize=fuzzer-no-link)
  endif()
  target_compile_options(graphcost_flags INTERFACE ${sanitizers} -g1 -O1 -fno-omit-frame-pointer)
  target_link_options(graphcost_flags INTERFACE ${sanitizers})
  target_compile_definitions(graphcost_flags INTERFACE GCOST_SANITIZE)
endif()

include(cmake/generated.cmake)
include(cmake/hwdb.cmake)
include(cmake/embed.cmake)
include(cmake/folders.cmake)

add_library(graphcost_library SHARED)
target_link_libraries(graphcost_library PRIVATE graphcost_api)
set_target_properties(graphcost_library PROPERTIES OUTPUT_NAME graphcost
                      VERSION ${PROJECT_VERSION} SOVERSION 0)

# The command holds its own copy of the core, so that it starts sooner and can be copied alone.
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(graphcost ${cli_sources})
# A wheel carries its libraries under other names, which only the linker's references follow.
if(GRAPHCOST_QUICK_START AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT SKBUILD)
  include(cmake/quick_start.cmake)
endif()
target_link_libraries(graphcost PRIVATE graphcost_api graphcost_console)

# Relative, so that `cmake --install --prefix` and a moved prefix both work.
file(RELATIVE_PATH pkgconfig_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(cmake/graphcost.pc.in graphcost.pc @ONLY)
install(TARGETS graphcost graphcost_library)
install(FILES include/graphcost.h TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/graphcost.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(NOT CMAKE_CROSSCOMPILING AND NOT SKBUILD)
  include(cmake/manual.cmake)
endif()

# Programs beside the command, each built if its dependencies are found, and the Python module.
foreach(part runner runs python calibration/builtin)
  add_subdirectory(${part})
endforeach()

if(GRAPHCOST_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
