# What `cmake --install` gives, and the Debian package. The program has its own copies of the header
# and the Python module; the installed ones are for editors and type checkers.
install(TARGETS ringbound)
install(DIRECTORY src/include/ringbound TYPE INCLUDE)
install(CODE "set(bridge \"$<TARGET_FILE:ringbound_bridge>\")")
install(SCRIPT src/install_module.cmake)
install(FILES traces/trace.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/ringbound)
# Laid out as in the source tree, so that the links between the pages hold.
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs traces TYPE DOC)
install(DIRECTORY tests/algorithms DESTINATION ${CMAKE_INSTALL_DOCDIR}/tests
        PATTERN mistakes.cpp EXCLUDE PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The ringbound authors")
set(CPACK_PACKAGE_DESCRIPTION "Forces the messages that the lower-bound proofs promise, checks every
ring and schedule of a size, and shows the executions. Takes algorithms in C++ or Python.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These run users' files.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:12), binutils, python3 (>= 3.9)")
include(CPack)
