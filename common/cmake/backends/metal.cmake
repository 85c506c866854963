set(needs "macOS 11 or later")
if(NOT APPLE)
    return()
endif()

include(${COMMON}/cmake/Metal.cmake)
# No symbol of CoreGraphics is named, but without it there is no default device.
add_metal_backend(metal SOURCES metal/backend_gpu.c
    LINK "-framework Metal" "-framework Foundation" "-framework CoreGraphics" objc)

function(add_metal_sources target)
    add_sources_with_kernels(${target} ${ARGN})
endfunction()
