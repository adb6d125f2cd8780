cmake_minimum_required(VERSION 3.25)
project(Scripted LANGUAGES CXX)

find_package(Inlay REQUIRED)
add_executable(scripted scripted.cpp)
inlay_reflect(scripted)
target_link_libraries(scripted PRIVATE Inlay::lua)
