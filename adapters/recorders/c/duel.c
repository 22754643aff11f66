/* A game for `rollscope replay`. It logs only its inputs and a hash a second, and has a planted bug.
 *
 *   cc -pthread duel.c -o duel
 *   mkdir logs && ./duel ann && ./duel bob --mute
 *   rollscope replay logs -- ./duel */
#include "rollscope.h"

enum { TICK_RATE = 60, FRAMES = 20 * TICK_RATE };

/* Everything that the simulation depends on. */
static struct World {
    uint32_t rng;
    int x[2], hp[2];
} world = {1, {0, 400}, {1000, 1000}}, slots[256];

static int buttons[2], sound_on, pitch;
static rs_recorder *recorder;

static int next_random(void) {
    world.rng = world.rng * 1664525u + 1013904223u;
    return (int)(world.rng >> 16);
}

/* A macro, so that the trace has the line of each caller. */
#define RANDOM(limit) (RS_TRACE(recorder, next_random()) % (limit))

static void play_hit_sound(void) {
    if (sound_on) pitch = 90 + RANDOM(20);
}

static void simulate(void) {
    for (int player = 0; player < 2; player++) {
        int distance = world.x[1 - player] - world.x[player];
        if (buttons[player] == 1) world.x[player] += distance > 0 ? 1 : -1;
        if (buttons[player] == 2 && abs(distance) < 20 && RANDOM(4) == 0) {
            play_hit_sound();
            world.hp[1 - player] -= 1 + RANDOM(6);
        }
    }
}

static uint32_t checksum(void) {
    uint32_t sum = world.rng;
    for (int player = 0; player < 2; player++) sum = (sum * 31 + (uint32_t)world.x[player]) * 31 + (uint32_t)world.hp[player];
    return sum;
}

/* ---- The driver ---- */

static void on_start(void *game, rs_recorder *log, const char *peer, const char *players, const char *meta) {
    recorder = log;
    sound_on = rs_read_bool(meta, "sound");
}

static void on_input(void *game, const char *player, const char *value) { buttons[atoi(player)] = (int)rs_read_int(value, NULL); }

static void on_step(void *game, int64_t frame) { simulate(); }

static void on_hash(void *game, rs_recorder *log) { rs_hex(log, "hash", checksum()); }

static void on_state(void *game, rs_recorder *log) {
    rs_object(log, "state");
    rs_uint(log, "rng", world.rng);
    rs_array(log, "fighters");
    for (int player = 0; player < 2; player++) {
        rs_object(log, NULL);
        rs_int(log, "id", player);
        rs_int(log, "x", world.x[player]);
        rs_int(log, "hp", world.hp[player]);
        rs_end(log);
    }
}

static void on_save(void *game, int slot) { slots[slot] = world; }

static void on_load(void *game, int slot) { world = slots[slot]; }

/* ---- The game as it ships ---- */

int main(int count, char **arguments) {
    rs_driver driver = {.start = on_start, .input = on_input, .step = on_step, .hash = on_hash, .state = on_state,
                        .save = on_save, .load = on_load};
    rs_drive(&driver); /* Returns unless Rollscope started the game. */

    const char *peer = count > 1 ? arguments[1] : "ann";
    char path[256];
    sound_on = count < 3 || strcmp(arguments[2], "--mute") != 0;
    snprintf(path, sizeof path, "logs/%s.jsonl", peer);
    recorder = rs_create(path);
    rs_header(recorder, "duel", peer);
    rs_int(recorder, "tickRate", TICK_RATE);
    rs_object(recorder, "meta");
    rs_bool(recorder, "sound", sound_on);
    rs_write(recorder);

    for (int frame = 0; frame < FRAMES; frame++) {
        buttons[0] = frame / 7 % 3; /* In place of a gamepad and the network: 1 advances and 2 strikes. */
        buttons[1] = frame / 11 % 3;
        simulate();
        rs_pass(recorder, frame);
        rs_int(recorder, "confirmed", frame);
        if (frame % TICK_RATE == 0) rs_hex(recorder, "hash", checksum());
        rs_object(recorder, "inputs");
        rs_int(recorder, "0", buttons[0]);
        rs_int(recorder, "1", buttons[1]);
        rs_write(recorder);
    }
    return rs_close(recorder) != 0;
}
