# Only for FetchContent and add_subdirectory. Meson builds the project itself.
cmake_minimum_required(VERSION 3.18)
project(polyjvm LANGUAGES CXX)

set(polyjvm_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/include")
include(scripts/cmake/polyjvm-target.cmake)
