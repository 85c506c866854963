# What the backends metal and metal-sim share. shim-<backend> is the shim and the kernel cache
# alone, for a library that must never exit.
include_guard(GLOBAL)

function(add_metal_backend backend)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" "SOURCES;LINK")
    file(GLOB shim_sources CONFIGURE_DEPENDS ${COMMON}/metal/shim/*.c)
    add_library(shim-${backend} STATIC ${shim_sources} ${COMMON}/metal/kernels.c)
    target_include_directories(shim-${backend} PUBLIC ${COMMON})
    target_link_libraries(shim-${backend} PUBLIC ${given_LINK})
    add_backend_libraries(${backend}
        SOURCES metal/check.c metal/device.c ${given_SOURCES} LINK shim-${backend}
        SGEMM_SOURCES metal/sgemm_runner.c core/no_device_library.c)
endfunction()
