set(needs "a C++ compiler, and a build without ASan")
find_program(SIMCC_HOST_COMPILER NAMES c++ g++ clang++)
if(GPUSTEPS_SANITIZE OR NOT SIMCC_HOST_COMPILER)
    return()
endif()

if(NOT TARGET simcc)
    add_subdirectory(${COMMON}/sim ${CMAKE_BINARY_DIR}/sim)
endif()
include(${COMMON}/cmake/Metal.cmake)
add_metal_backend(metal-sim SOURCES metal/backend_sim.c LINK simcc_metal)
target_compile_definitions(shim-metal-sim PRIVATE METAL_SIM)

# A finding names the innermost line on the stack that has a number: the chapter's, not the shim's.
target_compile_options(shim-metal-sim PRIVATE -g0)
target_compile_options(common-metal-sim PRIVATE -g0)
target_compile_options(sgemm-metal-sim PRIVATE -g)

function(add_metal_sim_sources target)
    add_sources_with_kernels(${target} ${ARGN})
    target_compile_options(${target} PRIVATE -gdwarf-4 -fno-optimize-sibling-calls)
endfunction()
