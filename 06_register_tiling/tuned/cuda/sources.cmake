# The CUDA files of `tuned`, for chapter 06's program and for the gpusteps package.
set(TUNED_CUDA_SOURCES ${CMAKE_CURRENT_LIST_DIR}/tuned.cu ${CMAKE_CURRENT_LIST_DIR}/tuned_o1.cu)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/tuned_o1.cu PROPERTIES
    COMPILE_OPTIONS -Xptxas=-O1)
