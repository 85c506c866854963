# simcc, and the runtime that its programs link. Builds alone, or as a part of the course.
cmake_minimum_required(VERSION 3.22)
project(simcc LANGUAGES C)

find_package(Threads REQUIRED)
find_program(SIMCC_CXX NAMES $ENV{CXX} c++ g++ clang++ REQUIRED
    DOC "The C++ compiler that simcc calls unless told otherwise")

# simcc finds its files at ../lib/simcc, in the build tree as in an installation.
set(home ${CMAKE_BINARY_DIR}/lib/simcc)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/*)
foreach(header IN LISTS headers)
    configure_file(${header} ${home}/${header} COPYONLY)
endforeach()

# With these two, that folder is laid out as a CUDA toolkit is. The second is a linker script, for
# Makefiles that link with the host's compiler and -lcudart.
configure_file(driver/nvcc.sh ${home}/bin/nvcc COPYONLY)
if(NOT APPLE)
    file(CONFIGURE OUTPUT ${home}/lib64/libcudart.so
        CONTENT "INPUT(../libsimcc_runtime.a -lstdc++ -lm -ldl -lpthread)\n")
endif()

include(cuda_headers.cmake)
foreach(name atomic common compute integer math simdgroup)
    foreach(folder include include/address_spaces)
        file(CONFIGURE OUTPUT ${home}/${folder}/metal_${name} CONTENT "#include <metal_stdlib>\n")
    endforeach()
endforeach()

function(simcc_c_settings target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
    target_include_directories(${target} PRIVATE ${simcc_SOURCE_DIR})
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE _DARWIN_C_SOURCE)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
        -Wno-missing-field-initializers)
endfunction()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
file(GLOB rewrite_sources CONFIGURE_DEPENDS rewrite/*.c)
file(GLOB driver_sources CONFIGURE_DEPENDS driver/*.c)
file(GLOB engine_sources CONFIGURE_DEPENDS engine/*/*.c)
file(GLOB cuda_sources CONFIGURE_DEPENDS cuda/*.c cuda/*/*.c)
file(GLOB metal_sources CONFIGURE_DEPENDS metal/*.c)

add_executable(simcc ${driver_sources} ${rewrite_sources} ${support_sources})
simcc_c_settings(simcc)
target_link_libraries(simcc PRIVATE Threads::Threads)
set_target_properties(simcc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
target_compile_definitions(simcc PRIVATE SIMCC_CXX="${SIMCC_CXX}")
target_compile_options(simcc PRIVATE -O2 -fno-sanitize=all)
# Cached Metal kernels are keyed on simcc's own time stamp, so it must follow its headers'.
list(TRANSFORM headers PREPEND ${home}/)
set_target_properties(simcc PROPERTIES LINK_DEPENDS "${headers}")

# Always optimised, as it runs at every memory access. It has no line numbers, so that findings
# and a debugger's `step` pass over it; a debugger does need the types of threadIdx and its kin.
add_library(simcc_runtime STATIC ${engine_sources} ${cuda_sources} ${support_sources})
simcc_c_settings(simcc_runtime)
set_target_properties(simcc_runtime PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${home}
    POSITION_INDEPENDENT_CODE ON)
set(runtime_options -O2 -g0 -fno-sanitize=all -fno-lto -funwind-tables)
target_compile_options(simcc_runtime PRIVATE ${runtime_options})
set_source_files_properties(cuda/builtins.c PROPERTIES COMPILE_OPTIONS -g)
target_include_directories(simcc_runtime PUBLIC include ${home}/include)
target_link_libraries(simcc_runtime
    PUBLIC $<IF:$<PLATFORM_ID:Darwin>,c++,stdc++> m Threads::Threads ${CMAKE_DL_LIBS})
# Only a program that loads modules exports the runtime: see add_simulator in driver/compile.c.
if(NOT APPLE)
    target_compile_options(simcc_runtime PRIVATE -fno-semantic-interposition)
    target_link_options(simcc_runtime INTERFACE LINKER:--exclude-libs,libsimcc_runtime.a)
endif()

# The stand-in for Metal. It is shared, so that kernels compiled at run time can link to it.
add_library(simcc_metal SHARED EXCLUDE_FROM_ALL ${engine_sources} ${metal_sources} ${support_sources})
simcc_c_settings(simcc_metal)
set_target_properties(simcc_metal PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${home} SUFFIX .so)
# Every method takes a receiver and a selector, whether it needs them or not.
target_compile_options(simcc_metal PRIVATE ${runtime_options} -Wno-unused-parameter)
target_include_directories(simcc_metal PUBLIC include)
target_compile_definitions(simcc_metal PRIVATE SIM_FIRST_CORE_ONLY=) # see state/threads.h
target_link_libraries(simcc_metal PRIVATE m Threads::Threads ${CMAKE_DL_LIBS})
if(NOT APPLE)
    target_compile_options(simcc_metal PRIVATE -fno-semantic-interposition)
    target_link_options(simcc_metal PRIVATE
        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/metal/exports.map)
endif()
add_dependencies(simcc_metal simcc)

add_custom_target(simcc_all DEPENDS simcc simcc_runtime)

install(TARGETS simcc DESTINATION bin COMPONENT simcc)
install(DIRECTORY ${home} DESTINATION lib USE_SOURCE_PERMISSIONS COMPONENT simcc)

if(PROJECT_IS_TOP_LEVEL)
    enable_testing()
endif()
if(NOT DEFINED BUILD_TESTING OR BUILD_TESTING)
    add_subdirectory(tests)
endif()
