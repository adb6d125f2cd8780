# A program that links the libraries in the ordinary way, from their build or from their prefix.
cmake_minimum_required(VERSION 3.25)
project(Program LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(Inlay REQUIRED)
  find_package(Scene REQUIRED)
endif()

add_executable(list_types list_types.cpp)
target_link_libraries(list_types PRIVATE Scene::props)
