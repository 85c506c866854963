cmake_minimum_required(VERSION 3.22)
project(chapter_04 C)
include(../common/cmake/Course.cmake)
add_chapter(SGEMM)
