# Tests of common/ itself. Each chapter's programs get theirs from add_chapter().
add_executable(validator_test validator_test.c)
target_link_libraries(validator_test PRIVATE sgemm-core)
add_test(NAME validator COMMAND validator_test)

file(GLOB tests CONFIGURE_DEPENDS test_*.py)
add_pytest(project project -m "not slow" ${tests})
add_pytest(project-slow "project;slow" -m slow ${tests})

if(TARGET simcc)
    add_pytest(simulator sim -m "not slow" ${COMMON}/sim/tests)
    add_pytest(simulator-slow "sim;slow" -m slow ${COMMON}/sim/tests)
endif()

add_subdirectory(${COMMON}/metal/tests ${CMAKE_BINARY_DIR}/metal-tests)
