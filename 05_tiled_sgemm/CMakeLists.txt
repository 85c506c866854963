cmake_minimum_required(VERSION 3.22)
project(chapter_05 C)
include(../common/cmake/Course.cmake)
add_chapter(SGEMM)
