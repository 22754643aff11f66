/* Drives the recorder for the tests and the benchmark: exercise MODE FILE. Each language has the same modes. */
#ifndef __cplusplus
#define _POSIX_C_SOURCE 200809L
#endif
#include "rollscope.h"

#include <locale.h>
#include <math.h>
#include <time.h>

static uint64_t next(uint64_t *seed) {
    *seed ^= *seed << 13;
    *seed ^= *seed >> 7;
    return *seed ^= *seed << 17;
}

static void conform(rs_recorder *log) {
    uint64_t seed = 88172645463325252u;
    int frame, at;
    rs_header(log, "conformance", "c");
    rs_json(log, "meta", "{\"build\":\n7}");
    rs_write(log);
    for (frame = 0; frame < 100; frame++) {
        rs_pass(log, frame);
        rs_object(log, "state");
        rs_int(log, "least", INT64_MIN);
        rs_uint(log, "most", UINT64_MAX);
        rs_hex(log, "hex", next(&seed));
        rs_string(log, "a \"key\"\n", "back\\slash \t \xe6\x82\x9f \xf0\x9f\x8e\xae");
        rs_base64(log, "bytes", "\x00\xfe\x7f\x80\x01", (size_t)(frame % 6));
        rs_bool(log, "even", frame % 2 == 0);
        rs_null(log, "nothing");
        rs_array(log, "numbers");
        rs_double(log, NULL, -0.0);
        rs_double(log, NULL, -HUGE_VAL);
        rs_float(log, NULL, NAN);
        for (at = 0; at < 200; at++) {
            uint64_t bits = next(&seed);
            uint32_t half = (uint32_t)(bits >> (at % 2 ? 32 : 44)) << (at % 8 == 0 ? 23 : 0);
            double wide;
            float narrow;
            memcpy(&wide, &bits, sizeof wide);
            memcpy(&narrow, &half, sizeof narrow);
            rs_double(log, NULL, wide);
            rs_float(log, NULL, narrow);
            rs_double(log, NULL, (double)(bits % 100000) / 100);
            rs_float(log, NULL, (float)(bits % 400000000) / 4);
        }
        rs_write(log);
    }
    rs_input(log, 99, "0");
    rs_int(log, "value", 3);
    rs_write(log);
    rs_packet(log, 1, "server", 40);
    rs_write(log);
    rs_sync(log, 99, "set", "score");
    rs_int(log, "value", 1);
    rs_write(log);
    rs_metric(log);
    rs_object(log, "values");
    rs_double(log, "rttMs", 41.5);
    rs_write(log);
    rs_mark(log, "stall");
    rs_array(log, "data");
    rs_hex(log, NULL, (int8_t)-2);
    rs_hex(log, NULL, (int16_t)-2);
    rs_hex(log, NULL, (int32_t)-2);
    rs_hex(log, NULL, (uint32_t)-2);
    rs_hex(log, NULL, (int64_t)-2);
    rs_uint(log, NULL, (int32_t)-2);
    rs_bool(log, NULL, (uint64_t)frame << 40);
    rs_string(log, NULL, NULL);
    rs_json(log, NULL, NULL);
    rs_write(log);
}

/* Each frame is guessed, and run again once the next has been. */
static void fly(rs_recorder *log) {
    int frame, pass;
    rs_fly(log, 4, 10);
    for (frame = 0; frame < 25; frame++) {
        for (pass = 1; pass <= 2; pass++) {
            rs_pass(log, frame);
            rs_write(log);
            rs_hold(log, frame);
            rs_object(log, "state");
            rs_int(log, "run", pass);
            rs_write(log);
            rs_confirm(log, frame + pass - 2);
        }
    }
    rs_report_desync(log);
}

static void trace(rs_recorder *log) {
    int frame, call;
    (void)RS_TRACE(log, 1);
    rs_pass(log, 0);
    rs_write(log);
    rs_trace_calls(log, 1);
    rs_pass(log, 1);
    rs_write(log);
    (void)RS_TRACE(log, 2);
    rs_restore(log, 1);
    rs_write(log);
    call = RS_TRACE(log, -3); /* first site */
    rs_mark(log, "between");
    rs_write(log);
    rs_pass(log, 2);
    rs_double(log, "us", RS_TRACE(log, 0.25f) + RS_TRACE(log, -1.5) + (double)RS_TRACE(log, INT64_C(1) << 40) + call);
    rs_write(log);
    for (frame = 3; frame <= 5; frame++) {
        for (call = 0; call < 70000; call++) (void)RS_TRACE(log, frame == 5 && call == 69000 ? 8 : 7);
        rs_pass(log, frame);
        rs_write(log);
    }
    rs_fly(log, 2, 1000);
    for (frame = 6; frame <= 9; frame++) {
        (void)RS_TRACE(log, frame);
        rs_pass(log, frame);
        rs_write(log);
        rs_hold(log, frame);
        rs_object(log, "state");
        rs_write(log);
    }
    rs_source_root(log, "game");
    (void)RS_TRACE_AT(log, "C:\\Users\\ann\\game\\game\\fx\\smoke.c", 4, 0);
    (void)RS_TRACE_AT(log, "/home/ann/games/ai.c", 5, 0);
    rs_pass(log, 10);
    rs_write(log);
    rs_hold(log, 10);
    rs_object(log, "state");
    rs_write(log);
    rs_report_crash(log);
}

/* The oldest unit leaves and a new one comes on every third frame, and a tenth of them move. Later states are blobs. */
static void history_state(rs_recorder *log, int frame) {
    static unsigned char bytes[3000];
    int id;
    bytes[frame * 37 % 3000] = (unsigned char)frame;
    if (frame >= 300) {
        rs_base64(log, "blob", bytes, sizeof bytes - (size_t)(frame / 50));
        return;
    }
    rs_object(log, "state");
    rs_array(log, "units");
    for (id = frame / 3; id < frame / 3 + 60; id++) {
        rs_object(log, NULL);
        rs_int(log, "id", id);
        rs_float(log, "x", (float)(id % 10 == 0 ? frame + id : id) * 0.137f);
        rs_string(log, "name", (id + frame) % 97 == 0 ? "\"\xe6\x82\x9f\",\\" : "\"\xe6\x82\xa0\",\\");
        rs_int(log, "seed", id * 7919);
        rs_end(log);
    }
}

/* It rolls back on every tenth frame. Frame 200 is begun twice, which leaves a gap. */
static void history(rs_recorder *log) {
    int frame;
    for (frame = 0; frame < 400; frame++) {
        if (frame % 10 == 9) {
            rs_pass(log, frame);
            history_state(log, frame + 5);
            rs_write(log);
            rs_restore(log, frame - 1);
            history_state(log, frame - 1);
            rs_write(log);
        }
        if (frame == 200) rs_pass(log, frame);
        rs_pass(log, frame);
        rs_int(log, "confirmed", frame);
        history_state(log, frame);
        rs_write(log);
    }
}

/* A driver whose state is its last input, as the rs_read functions see it. It also logs a pass, as a game's tick might. */
typedef struct {
    rs_recorder *log;
    char input[512];
} Echo;

static void echo_start(void *echo, rs_recorder *log, const char *peer, const char *players, const char *meta) {
    ((Echo *)echo)->log = log;
    if (!rs_list_has(players, peer) || rs_list_has(players, "an") || !rs_read_bool(meta, "on")) rs_fail(log, "misread");
}

static void echo_input(void *echo, const char *player, const char *value) {
    (void)player;
    rs_read_string(value, NULL, ((Echo *)echo)->input, sizeof ((Echo *)echo)->input);
}

static void echo_step(void *echo, int64_t frame) {
    rs_pass(((Echo *)echo)->log, RS_TRACE(((Echo *)echo)->log, frame));
    rs_write(((Echo *)echo)->log);
}

static void echo_hash(void *echo, rs_recorder *log) { rs_int(log, "hash", echo != NULL); }

static void echo_state(void *echo, rs_recorder *log) {
    const char *input = ((Echo *)echo)->input;
    char text[64];
    rs_object(log, "state");
    rs_int(log, "long", rs_read_int(input, "long"));
    rs_float(log, "float", rs_read_float(input, "stick.0"));
    rs_double(log, "double", rs_read_double(input, "stick.1"));
    rs_bool(log, "bool", rs_read_bool(input, "keys.a \"b\""));
    rs_string(log, "string", rs_read_string(input, "chat", text, sizeof text));
    rs_bool(log, "exists", rs_read_json(input, "chat") != NULL);
}

static void flood(rs_recorder *log, int frames) {
    int frame;
    for (frame = 0; frame < frames; frame++) {
        rs_pass(log, frame);
        rs_hex(log, "hash", (uint64_t)frame);
        rs_write(log);
    }
}

/* The state stands between the hash and the inputs, and holds what could be taken for the end of a field. */
static void heavy(rs_recorder *log, int frames, size_t bytes) {
    void *zeros = calloc(bytes, 1);
    int frame;
    for (frame = 0; frame < frames; frame++) {
        rs_pass(log, frame);
        rs_int(log, "confirmed", frame);
        rs_hex(log, "hash", frame);
        rs_object(log, frame % 2 ? "patch" : "state");
        rs_json(log, "name", "\"\\\"},\\\\\"");
        rs_base64(log, "map", zeros, bytes);
        rs_end(log);
        rs_object(log, "inputs");
        rs_int(log, "state", frame);
        rs_write(log);
    }
    rs_snapshot(log, 0);
    rs_base64(log, "blob", zeros, bytes);
    rs_write(log);
    free(zeros);
}

/* C alone has a limit of depth, and no exception to throw when memory runs out. */
static void unwritable(rs_recorder *log) {
    int depth;
    rs_pass(log, 0);
    rs_array(log, "state");
    for (depth = 0; depth < 2000; depth++) rs_array(log, NULL);
    for (depth = 0; depth <= 2000; depth++) rs_end(log);
    rs_int(log, "hash", 7);
    rs_write(log);
    rs_pass(log, 1);
    rs_int(log, "hash", 8);
    rs_base64(log, "blob", "", SIZE_MAX / 4);
    rs_write(log);
}

static int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure_trace(rs_recorder *log, int on) {
    enum { PASSES = 2000, CALLS = 1000 };
    rs_recorder *volatile global = log; /* Read again for each call, as a game's variable is. */
    struct timespec start, end;
    int frame, call;
    rs_trace_calls(log, on);
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    for (frame = 0; frame < PASSES; frame++) {
        for (call = 0; call < CALLS; call++) (void)RS_TRACE(global, call);
        rs_pass(log, frame);
        rs_write(log);
    }
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    printf("C, a traced call, %s: %.1f ns\n", on ? "on" : "off",
           ((double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec)) / PASSES / CALLS);
}

/* One unit in `moving` moves. */
static void measure(rs_recorder *log, int blob, int moving) {
    enum { WARM_UP = 500, TIMED = 1500 };
    static double micros[TIMED];
    static unsigned char bytes[16384];
    int frame, unit;
    for (frame = -WARM_UP; frame < TIMED; frame++) {
        struct timespec start, end;
        clock_gettime(CLOCK_MONOTONIC, &start);
        rs_pass(log, frame);
        if (blob) {
            rs_base64(log, "blob", bytes, sizeof bytes);
        } else {
            rs_object(log, "state");
            rs_array(log, "units");
            for (unit = 0; unit < 200; unit++) {
                int moved = unit % moving == 0 ? frame : 700;
                rs_object(log, NULL);
                rs_int(log, "id", unit);
                rs_float(log, "x", (float)(moved + unit) * 0.137f);
                rs_float(log, "y", (float)(moved - unit) * 1.71f);
                rs_int(log, "hp", 1000 - unit);
                rs_bool(log, "alive", unit % 7 > 0);
                rs_end(log);
            }
        }
        rs_write(log);
        clock_gettime(CLOCK_MONOTONIC, &end);
        if (frame >= 0) micros[frame] = (double)(end.tv_sec - start.tv_sec) * 1e6 + (double)(end.tv_nsec - start.tv_nsec) / 1e3;
        rs_sleep_(1);
    }
    qsort(micros, TIMED, sizeof *micros, rising);
    printf("C, %s: median %.0f us, 99th percentile %.0f us\n", blob ? "16 kB blob" : "1,000 attributes", micros[TIMED / 2],
           micros[TIMED * 99 / 100]);
}

int main(int count, char **arguments) {
    const char *mode = count == 3 ? arguments[1] : "";
    Echo echo = {NULL, ""};
    rs_driver driver = {&echo, echo_start, echo_input, echo_step, echo_hash, echo_state, NULL, NULL, NULL, NULL, NULL};
    rs_recorder *log;
    setlocale(LC_ALL, "");
    rs_drive(&driver);
    if (count != 3) return 2;
    if (strcmp(mode, "flood") == 0 || strcmp(mode, "oversize") == 0) {
        log = rs_open_queued(fopen(arguments[2], "wb"), RS_DROP, 1024);
    } else if (strcmp(mode, "measure-queued") == 0) {
        log = rs_open_queued(fopen(arguments[2], "wb"), RS_DROP, RS_DEFAULT_QUEUE_BYTES);
    } else {
        log = rs_open(fopen(arguments[2], "wb"), RS_DROP, 1 << 20);
    }
    if (strcmp(mode, "conform") == 0) conform(log);
    if (strcmp(mode, "fly") == 0) fly(log);
    if (strcmp(mode, "trace") == 0) trace(log);
    if (strstr(mode, "deltas")) rs_use_deltas(log);
    if (strncmp(mode, "history", 7) == 0) history(log);
    if (strcmp(mode, "flood") == 0) flood(log, 20000);
    if (strcmp(mode, "oversize") == 0) heavy(log, 2, 3000);
    if (strcmp(mode, "huge") == 0) heavy(log, 2, 25 << 20);
    if (strcmp(mode, "unwritable") == 0) unwritable(log);
    if (strcmp(mode, "stall") == 0) {
        heavy(log, 2000, 3000);
        rs_report_desync(log);
        fputs("played\n", stderr);
    }
    if (strcmp(mode, "measure-trace") == 0) {
        measure_trace(log, 0);
        measure_trace(log, 1);
    } else if (strncmp(mode, "measure", 7) == 0) {
        measure(log, 0, strstr(mode, "deltas") ? 10 : 1);
        measure(log, 1, 1);
    }
    return rs_close(log) == 0 ? 0 : 3;
}
