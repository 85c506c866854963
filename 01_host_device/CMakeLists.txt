cmake_minimum_required(VERSION 3.22)
project(chapter_01 C)
include(../common/cmake/Course.cmake)
add_chapter()
