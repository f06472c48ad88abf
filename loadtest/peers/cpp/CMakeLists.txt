cmake_minimum_required(VERSION 4.4)
project(storefront-peer LANGUAGES CXX)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "The C++ peer requires GCC 16 or later, but the compiler is "
                      "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. Set CXX to select another.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Boost 1.81 CONFIG QUIET)
find_package(mimalloc CONFIG QUIET)
find_package(simdjson CONFIG QUIET)
find_package(Protobuf QUIET)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(gRPC QUIET IMPORTED_TARGET grpc++)
endif()
find_program(GRPC_CPP_PLUGIN grpc_cpp_plugin)

block()
  set(results Boost_FOUND mimalloc_FOUND simdjson_FOUND Protobuf_FOUND PkgConfig_FOUND gRPC_FOUND GRPC_CPP_PLUGIN)
  set(packages libboost1.81-dev libmimalloc-dev libsimdjson-dev libprotobuf-dev pkgconf libgrpc++-dev
               protobuf-compiler-grpc)
  foreach(result package IN ZIP_LISTS results packages)
    if(NOT ${result})
      string(APPEND missing_packages " ${package}")
    endif()
  endforeach()
  if(missing_packages)
    message(FATAL_ERROR "The C++ peer's dependencies are missing. On Debian 12, run:\n"
                        "  apt-get install${missing_packages}\n"
                        "On Debian 13, Boost's package is libboost-dev.")
  endif()
endblock()

cmake_path(SET proto_directory NORMALIZE "${PROJECT_SOURCE_DIR}/../../../upstream-mock/src/main/proto")
add_library(warehouse-proto OBJECT "${proto_directory}/warehouse.proto")
protobuf_generate(TARGET warehouse-proto IMPORT_DIRS "${proto_directory}" APPEND_PATH)
protobuf_generate(TARGET warehouse-proto IMPORT_DIRS "${proto_directory}" APPEND_PATH LANGUAGE grpc
                  PLUGIN "protoc-gen-grpc=${GRPC_CPP_PLUGIN}" GENERATE_EXTENSIONS .grpc.pb.h .grpc.pb.cc)
target_include_directories(warehouse-proto SYSTEM PUBLIC "${PROJECT_BINARY_DIR}")
# Debian's Abseil includes <ciso646>, which GCC 16 reports with #warning.
target_compile_options(warehouse-proto PUBLIC -Wno-cpp)
target_link_libraries(warehouse-proto PUBLIC PkgConfig::gRPC protobuf::libprotobuf)

add_executable(storefront-peer src/decimal.cpp src/main.cpp src/order.cpp src/response.cpp src/server.cpp
                               src/warehouse.cpp)
target_compile_options(storefront-peer PRIVATE -Wall -Wextra)
# mimalloc is first, so that its malloc and operator new take precedence in every library.
target_link_libraries(storefront-peer PRIVATE mimalloc warehouse-proto Boost::headers simdjson::simdjson)
