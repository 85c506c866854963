# One extension module per backend, from the same binding and the same engine.
set(TUNED ${ROOT}/06_register_tiling/tuned)
include(${TUNED}/cuda/sources.cmake)
include(${ROOT}/09_tensor_cores/library/tensor.cmake)
set(PACKAGE ${CMAKE_BINARY_DIR}/python/gpusteps)

# From 3.11 the buffer protocol is in the stable ABI, so one binary serves every later Python.
if(Python_VERSION VERSION_GREATER_EQUAL 3.11 AND NOT Python_SOABI MATCHES "^cpython-[0-9]+t")
    set(abi_definition Py_LIMITED_API=0x030B0000)
    set(abi_suffix .abi3.so)
else()
    set(abi_suffix .${Python_SOABI}.so)
endif()

file(GLOB engine_sources CONFIGURE_DEPENDS engine/*.c)
file(GLOB binding_sources CONFIGURE_DEPENDS binding/*.c)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
add_library(python-engine STATIC ${engine_sources} ${TUNED}/plan.c)
target_include_directories(python-engine PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${TUNED} ${COMMON})
target_compile_definitions(python-engine PUBLIC
    $<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE=1 _DARWIN_C_SOURCE=1>)
target_link_libraries(python-engine PUBLIC Threads::Threads m)

# The target python-<backend>, which is imported as gpusteps._<backend>.
function(add_module backend)
    set(target python-${backend})
    string(MAKE_C_IDENTIFIER _${backend} name)
    Python_add_library(${target} MODULE ${binding_sources} ${ARGN})
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${name} SUFFIX ${abi_suffix} LIBRARY_OUTPUT_DIRECTORY ${PACKAGE})
    target_compile_definitions(${target} PRIVATE
        ${abi_definition} MODULE_NAME="gpusteps.${name}" MODULE_INIT=PyInit_${name})
    target_link_libraries(${target} PRIVATE python-engine)

    # Export one symbol, so that our cudaMalloc never answers for PyTorch's, or the simulator's.
    if(APPLE)
        target_link_options(${target} PRIVATE LINKER:-exported_symbol,_PyInit_${name})
    else()
        set(exports ${CMAKE_CURRENT_BINARY_DIR}/${name}.map)
        file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: PyInit_${name}; local: *; };\n")
        target_link_options(${target} PRIVATE LINKER:--version-script=${exports})
    endif()
    install(TARGETS ${target} LIBRARY DESTINATION gpusteps COMPONENT python)
    add_dependencies(07_python_binding ${target})
endfunction()

if(cuda IN_LIST BACKENDS)
    add_module(cuda cuda/device.c cuda/queues.c cuda/libraries.c cuda/nvrtc.c cuda/restride.cu
        ${TUNED_CUDA_SOURCES})
    add_tensor_library(python-cuda cuda)
    target_link_libraries(python-cuda PRIVATE CUDA::cudart_static ${CMAKE_DL_LIBS})
    # Where dlopen looks for NVRTC: pip's packages for CUDA 13 and 12, then the toolkit.
    set_target_properties(python-cuda PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH
        "$ORIGIN/../nvidia/cu13/lib;$ORIGIN/../nvidia/cuda_nvrtc/lib;${CUDAToolkit_LIBRARY_DIR}")
endif()

if(opencl IN_LIST BACKENDS)
    file(GLOB sources CONFIGURE_DEPENDS
        opencl/*.c opencl/*.cl ${TUNED}/opencl/tuned*.c ${TUNED}/opencl/tuned*.cl)
    add_module(opencl ${COMMON}/opencl/api.c ${COMMON}/opencl/kernels.c)
    add_opencl_sources(python-opencl ${sources})
    target_link_libraries(python-opencl PRIVATE OpenCL::OpenCL)
endif()

function(add_metal_module backend kind_source)
    add_module(${backend} metal/device.c metal/queues.c metal/programs.c ${kind_source})
    add_sources_with_kernels(python-${backend} ${TUNED}/metal/tuned.c ${TUNED}/metal/tuned.metal
        ${TUNED}/metal/tuned_thin.metal)
    target_link_libraries(python-${backend} PRIVATE shim-${backend})
endfunction()

if(metal IN_LIST BACKENDS)
    add_metal_module(metal metal/gpu.c)
endif()

# metal-sim calls the build folder's simcc while it runs, so it cannot go into a wheel.
if(metal-sim IN_LIST BACKENDS AND NOT SKBUILD)
    add_metal_module(metal-sim metal/simulator.c)
endif()

# Here the simulator is a fallback, not a teacher, so --fast leaves its checks out.
if(cuda-sim IN_LIST BACKENDS)
    add_module(cuda-sim cuda/device.c cuda/queues.c cuda/simulator.c)
    target_link_libraries(python-cuda-sim PRIVATE simcc_runtime)
    add_simcc_sources(python-cuda-sim --fast
        ${CMAKE_CURRENT_SOURCE_DIR}/cuda/restride.cu ${TUNED_CUDA_SOURCES})
    add_tensor_library(python-cuda-sim cuda-sim)
    include(simcc.cmake)
endif()
install(FILES package/gpusteps_simcc.py DESTINATION . COMPONENT python)

if(SKBUILD)
    return()
endif()

# build/python holds the package: the modules, beside links to the Python files.
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/package/gpusteps
    package/gpusteps/*)
list(REMOVE_ITEM entries __pycache__)
file(MAKE_DIRECTORY ${PACKAGE})
foreach(entry IN LISTS entries)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/package/gpusteps/${entry} ${PACKAGE}/${entry}
        SYMBOLIC)
endforeach()
