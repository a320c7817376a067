# The static library, so that the command runs with no CLIPS installed.
find_library(CLIPS_LIBRARY NAMES libclips.a clips REQUIRED)
find_path(CLIPS_INCLUDE_DIR clips/clips.h REQUIRED)

wits_folder(wits_brain wits_runtime ${CLIPS_LIBRARY} m)
target_include_directories(wits_brain SYSTEM PUBLIC ${CLIPS_INCLUDE_DIR})
