# A project that fetches Inlay from the repository INLAY_URL, and builds the example with it.
cmake_minimum_required(VERSION 3.25)
project(Fetcher LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(Inlay GIT_REPOSITORY "${INLAY_URL}" GIT_TAG main)
FetchContent_MakeAvailable(Inlay)

add_subdirectory(example)
