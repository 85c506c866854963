# common/core. Its SGEMM half is a library of its own, as only that needs the host's BLAS.
find_package(Threads REQUIRED)
find_library(OPENBLAS_LIBRARY openblas HINTS /opt/homebrew/opt/openblas /usr/local/opt/openblas
    PATH_SUFFIXES lib)
find_path(OPENBLAS_INCLUDE_DIR cblas.h HINTS /opt/homebrew/opt/openblas /usr/local/opt/openblas
    PATH_SUFFIXES include/openblas openblas include)

file(GLOB core_sources CONFIGURE_DEPENDS ${COMMON}/core/*.c)
file(GLOB sgemm_sources CONFIGURE_DEPENDS ${COMMON}/core/sgemm_*.c)
list(FILTER core_sources EXCLUDE REGEX "/(sgemm_[a-z]+|blas_[a-z]+|no_device_library)\\.c$")
add_library(common-core STATIC ${core_sources})
target_include_directories(common-core PUBLIC ${COMMON})
target_compile_definitions(common-core PUBLIC
    $<$<COMPILE_LANGUAGE:C>:_DEFAULT_SOURCE _DARWIN_C_SOURCE>)
target_link_libraries(common-core PUBLIC Threads::Threads m)

add_library(sgemm-core STATIC ${sgemm_sources})
target_link_libraries(sgemm-core PUBLIC common-core)
if(OPENBLAS_LIBRARY AND OPENBLAS_INCLUDE_DIR)
    target_sources(sgemm-core PRIVATE ${COMMON}/core/blas_openblas.c)
    target_include_directories(sgemm-core SYSTEM PRIVATE ${OPENBLAS_INCLUDE_DIR})
    target_link_libraries(sgemm-core PUBLIC ${OPENBLAS_LIBRARY})
elseif(GPUSTEPS_WERROR)
    message(FATAL_ERROR "OpenBLAS is missing (libopenblas-dev).")
else()
    message(STATUS "Left out: the openblas row, which needs libopenblas-dev")
    target_sources(sgemm-core PRIVATE ${COMMON}/core/blas_none.c)
endif()
