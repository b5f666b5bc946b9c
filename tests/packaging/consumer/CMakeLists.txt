cmake_minimum_required(VERSION 3.18)
project(consumer LANGUAGES CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(polyjvm GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(polyjvm)
else()
  find_package(polyjvm 0.1 REQUIRED)
endif()

add_executable(app app.cpp calls.cpp main.cpp)
target_link_libraries(app PRIVATE polyjvm::polyjvm)
