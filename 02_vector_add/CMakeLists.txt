cmake_minimum_required(VERSION 3.22)
project(chapter_02 C)
include(../common/cmake/Course.cmake)
add_chapter()
