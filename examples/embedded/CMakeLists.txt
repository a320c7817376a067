# Builds the game against an installed Wits.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

find_package(wits 0.1 REQUIRED)
add_executable(game game.c)
target_link_libraries(game PRIVATE wits::wits m)
