/* A game in flight mode that ends badly, for the tests: crash OPENING ENDING FILE. Each language has the same words. */
#ifndef __cplusplus
#define _POSIX_C_SOURCE 200809L
#endif
#include "rollscope.h"

#include <signal.h>
#include <unistd.h>

enum { FRAMES = 50, HELD = 8 };

static rs_recorder *recorder;
static int *volatile nowhere;

static void play(int frame) {
    rs_pass(recorder, frame);
    rs_int(recorder, "confirmed", frame);
    rs_hex(recorder, "hash", frame);
    rs_write(recorder);
    rs_hold(recorder, frame);
    rs_object(recorder, "state");
    rs_int(recorder, "x", frame);
    rs_write(recorder);
}

static void *play_on(void *unused) {
    int frame;
    for (frame = FRAMES; frame < 1000000; frame++) play(frame);
    return unused;
}

static void on_crash(int number) {
    rs_report_crash(recorder);
    if (write(STDOUT_FILENO, "handled\n", 8) < 0) _exit(2);
    signal(number, SIG_DFL);
    raise(number);
}

static rs_recorder *open_log(const char *opening, const char *path) {
    if (strcmp(opening, "create") == 0) return rs_create(path);
    if (strcmp(opening, "queued") == 0) return rs_open_queued(fopen(path, "wb"), RS_DROP, RS_DEFAULT_QUEUE_BYTES);
    return rs_open(fopen(path, "wb"), strcmp(opening, "wait") == 0 ? RS_WAIT : RS_DROP, RS_DEFAULT_QUEUE_BYTES);
}

int main(int count, char **arguments) {
    const char *ending = count == 4 ? arguments[2] : "";
    pthread_t game;
    int frame;
    if (count != 4) return 2;
    if (strcmp(ending, "fault") == 0 || strcmp(ending, "thread") == 0) signal(SIGSEGV, on_crash);
    recorder = open_log(arguments[1], arguments[3]);
    if (!recorder) return 4;
    if (rs_path(recorder)) printf("%s\n", rs_path(recorder));
    fflush(stdout);
    rs_fly(recorder, HELD, 1000000);
    for (frame = 1; frame < FRAMES; frame++) play(frame);

    if (strcmp(ending, "desync") == 0) rs_report_desync(recorder);
    if (strcmp(ending, "desync") == 0 || strcmp(ending, "abort") == 0) abort();
    if (strcmp(ending, "exit") == 0) _exit(1);
    if (strcmp(ending, "hang") == 0) {
        puts("hanging");
        fflush(stdout);
        pause();
    }
    if (strcmp(ending, "thread") == 0) {
        pthread_create(&game, NULL, play_on, NULL);
        poll(NULL, 0, 5);
        return *nowhere;
    }
    rs_pass(recorder, FRAMES);
    rs_object(recorder, "state");
    if (strcmp(ending, "unwind") == 0) return rs_close(recorder) + 1;
    return *nowhere;
}
