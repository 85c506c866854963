set(needs "OpenCL's headers and loader (ocl-icd-opencl-dev)")
find_package(OpenCL QUIET)
if(NOT OpenCL_FOUND)
    return()
endif()

find_library(CLBLAST_LIBRARY clblast)
find_path(CLBLAST_INCLUDE_DIR clblast_c.h)
if(CLBLAST_LIBRARY AND CLBLAST_INCLUDE_DIR)
    set(library SGEMM_SOURCES opencl/clblast.c SGEMM_LINK ${CLBLAST_LIBRARY})
else()
    set(library SGEMM_SOURCES core/no_device_library.c)
    set(CLBLAST_INCLUDE_DIR "")
endif()
add_backend_libraries(opencl
    SOURCES opencl/check.c opencl/device.c opencl/kernels.c LINK OpenCL::OpenCL
    SGEMM_SOURCES opencl/sgemm_runner.c ${library})
target_include_directories(sgemm-opencl SYSTEM PRIVATE ${CLBLAST_INCLUDE_DIR})

# x.cl becomes the string x_cl in the header "x.cl.h". So does 1_x.cl, in "1_x.cl.h".
function(add_opencl_sources target)
    set(kernels ${ARGN})
    list(FILTER kernels INCLUDE REGEX "\\.cl$")
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}-kernels)
    foreach(kernel IN LISTS kernels)
        cmake_path(GET kernel FILENAME name)
        string(REGEX REPLACE "^[0-9]+_" "" symbol ${name})
        string(MAKE_C_IDENTIFIER ${symbol} symbol)
        add_custom_command(OUTPUT ${folder}/${name}.h
            COMMAND ${CMAKE_COMMAND} -DINPUT=${kernel} -DOUTPUT=${folder}/${name}.h
                -DSYMBOL=${symbol} -P ${COMMON}/cmake/Embed.cmake
            DEPENDS ${kernel} ${COMMON}/cmake/Embed.cmake DEPFILE ${folder}/${name}.h.d VERBATIM)
        target_sources(${target} PRIVATE ${folder}/${name}.h)
    endforeach()
    target_sources(${target} PRIVATE ${ARGN})
    target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
