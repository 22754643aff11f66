/* A game with a choice of faults, for the tests of `rollscope replay`: faults FAULT BUILD SCRATCH [PEER]. Each language
 * has the same. Every fault strikes at one frame, on the line that has its name. The one of a setting is in duel.c. */
#include "rollscope.h"

enum { STRIKE = 130, LATE = STRIKE + 3000, JOIN = 90 };
enum { RNG, X, HP, BANK, CHARGE, FIELDS }; /* The hash leaves out BANK, and a joiner is not sent CHARGE. */

static int world[FIELDS], slots[256][FIELDS], buttons[2], combo, is_bob, new_build;
static const char *fault, *scratch;
static rs_recorder *recorder;

#define TRACE(value) RS_TRACE(recorder, value)

static int has(const char *name) { return strcmp(fault, name) == 0; }

/* Stands in for uninitialised memory: how many runs came before this one. */
static int garbage(void) {
    static int runs = -1;
    char name[4096];
    if (runs >= 0) return runs;
    do snprintf(name, sizeof name, "%s/run-%d", scratch, ++runs);
    while (mkdir(name, 0777) != 0 && errno == EEXIST);
    return runs;
}

static void simulate(int64_t frame) {
    world[RNG] = TRACE((world[RNG] * 75 + 74) % 65537);
    world[X] += TRACE(buttons[0] - buttons[1]); /* "inputs" */
    if (frame == 20) world[CHARGE] = 7;
    if (frame == LATE) world[HP] += world[BANK];
    if (frame != STRIKE) return;
    if (has("build")) world[HP] -= TRACE(new_build ? 2 : 1);
    if (has("late")) world[BANK] += TRACE(new_build ? 2 : 1);
    if (has("player") && is_bob) world[HP] -= TRACE(1);
    if (has("rollbacks")) world[HP] -= TRACE(++combo);
    if (has("join")) world[HP] -= TRACE(world[CHARGE]);
    if (has("chance")) world[HP] -= TRACE(garbage());
    if (has("sometimes") && garbage() % 4 == 1) world[HP] -= TRACE(1);
}

static void on_start(void *game, rs_recorder *log, const char *peer, const char *players, const char *meta) {
    recorder = log;
    is_bob = rs_list_has(players, "1");
}

static void on_input(void *game, const char *player, const char *value) {
    int64_t index = rs_read_int(player, NULL);
    if (index != 0 && index != 1) rs_fail(recorder, "no such player");
    buttons[index] = (int)rs_read_int(value, "button");
}

static void on_step(void *game, int64_t frame) { simulate(frame); }

static void on_hash(void *game, rs_recorder *log) { rs_hex(log, "hash", (world[RNG] * 31 + world[X]) * 31 + world[HP]); }

static void on_state(void *game, rs_recorder *log) {
    rs_object(log, "state");
    rs_int(log, "rng", world[RNG]);
    rs_int(log, "x", world[X]);
    rs_int(log, "hp", world[HP]);
    rs_int(log, "bank", world[BANK]);
}

static void on_save(void *game, int slot) { memcpy(slots[slot], world, sizeof world); }

static void on_load(void *game, int slot) { memcpy(world, slots[slot], sizeof world); }

static void on_export(void *game, FILE *out) { fwrite(world, sizeof *world, CHARGE, out); }

static void on_import(void *game, FILE *in) {
    if (fread(world, sizeof *world, CHARGE, in) != CHARGE) rs_fail(recorder, "the snapshot is cut short");
}

static void on_header(void *game, rs_recorder *log) { rs_json(log, "rng", "[\"rng\"]"); }

static void play(int frame) {
    int player;
    buttons[0] = frame / 7 % 3 + (is_bob && has("inputs") && frame == STRIKE);
    buttons[1] = frame / 11 % 3;
    if (is_bob && frame == STRIKE) { /* A rollback, which the log does not show. */
        on_save(NULL, 0);
        if (has("rollbacks")) simulate(frame);
        on_load(NULL, 0);
    }
    simulate(frame);
    if (is_bob && has("cheat") && frame == STRIKE) world[HP] += 50;
    if (is_bob && has("join") && frame <= JOIN) {
        world[CHARGE] = 0;
        if (frame < JOIN) return;
        rs_restore(recorder, frame);
        rs_string(recorder, "source", "server");
    } else {
        rs_pass(recorder, frame);
        rs_int(recorder, "confirmed", frame);
        if (frame % 60 == 0) on_hash(NULL, recorder);
        rs_object(recorder, "inputs");
        for (player = 0; player < 2; player++) {
            rs_object(recorder, player ? "1" : "0");
            rs_int(recorder, "button", buttons[player]);
            rs_end(recorder);
        }
    }
    rs_write(recorder);
}

int main(int count, char **arguments) {
    rs_driver driver = {NULL, on_start, on_input, on_step, on_hash, on_state, on_save, on_load, on_export, on_import, on_header};
    int frame;
    if (count < 4) return 1;
    fault = arguments[1];
    new_build = strcmp(arguments[2], "new") == 0;
    scratch = arguments[3];
    rs_drive(&driver);
    is_bob = count > 4 && strcmp(arguments[4], "bob") == 0;
    recorder = rs_create(is_bob ? "logs/bob.jsonl" : "logs/ann.jsonl");
    rs_header(recorder, "faults", is_bob ? "bob" : "ann");
    rs_json(recorder, "players", is_bob ? "[1]" : "[0]");
    rs_write(recorder);
    for (frame = 0; frame <= (has("late") ? LATE : STRIKE) + 60; frame++) play(frame);
    return rs_close(recorder) != 0;
}
