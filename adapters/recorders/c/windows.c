/* Compiled for Windows by the tests, to show that rollscope.h gets along with a game's other headers. */
#if defined(WINDOWS_FIRST)
#include <winsock2.h>

#include <windows.h>
#endif

#include "rollscope.h"

#if defined(WINDOWS_LAST)
/* Winsock 2 fails if windows.h has already brought in Winsock 1. */
#include <winsock2.h>

#include <windows.h>
#elif !defined(WINDOWS_FIRST)
/* Names that windows.h takes, and that raylib or a game defines in its own way. */
typedef struct Rectangle { float x, y, width, height; } Rectangle;
enum { CloseWindow, ShowCursor, LoadImage, DrawText, DrawTextEx, PlaySound, Sleep, ERROR, near, far };
#if defined(min) || defined(max) || defined(_WINDOWS_)
#error "windows.h was included"
#endif
#endif

int main(void) {
    rs_recorder *direct = rs_create("\xe6\x82\x9f.jsonl");
    rs_recorder *queued = rs_open_queued(tmpfile(), RS_DROP, RS_DEFAULT_QUEUE_BYTES);
    rs_recorder *chosen = rs_open(tmpfile(), RS_DROP, RS_DEFAULT_QUEUE_BYTES);
    rs_report_crash(queued);
    return rs_close(direct) | rs_close(queued) | rs_close(chosen);
}
