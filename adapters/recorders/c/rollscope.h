/* Writes Rollscope's native log from a running game. C99 or C++; link with -pthread outside Windows. MIT licence.
 *
 * Begin a record (rs_pass, rs_input, ...), add its fields, and finish it with rs_write. Use a recorder from one thread.
 * It allocates nothing once its buffers have grown, and only a thread of its own touches the disk. Every function takes
 * a null recorder and does nothing, so a log that could not be opened never stops the game. */
#ifndef ROLLSCOPE_H
#define ROLLSCOPE_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
typedef SRWLOCK rs_mutex_;
typedef HANDLE rs_thread_;
#define RS_THREAD_RESULT_ DWORD WINAPI
#define rs_mutex_init_(mutex) InitializeSRWLock(mutex)
#define rs_mutex_destroy_(mutex) ((void)0)
#define rs_lock_(mutex) AcquireSRWLockExclusive(mutex)
#define rs_unlock_(mutex) ReleaseSRWLockExclusive(mutex)
#define rs_start_(thread, run, argument) ((*(thread) = CreateThread(NULL, 0, run, argument, 0, NULL)) != NULL)
#define rs_join_(thread) (WaitForSingleObject(thread, INFINITE), CloseHandle(thread))
#define rs_sleep_(millis) Sleep(millis)
#else
#include <poll.h>
#include <pthread.h>
typedef pthread_mutex_t rs_mutex_;
typedef pthread_t rs_thread_;
#define RS_THREAD_RESULT_ void *
#define rs_mutex_init_(mutex) pthread_mutex_init(mutex, NULL)
#define rs_mutex_destroy_(mutex) pthread_mutex_destroy(mutex)
#define rs_lock_(mutex) pthread_mutex_lock(mutex)
#define rs_unlock_(mutex) pthread_mutex_unlock(mutex)
#define rs_start_(thread, run, argument) (pthread_create(thread, NULL, run, argument) == 0)
#define rs_join_(thread) pthread_join(thread, NULL)
#define rs_sleep_(millis) poll(NULL, 0, millis)
#endif

#define RS_DEFAULT_QUEUE_BYTES (4 << 20)

/* What becomes of a record when the disk is not keeping up. */
typedef enum {
    RS_DROP, /* It is dropped, and a gap record says so. The game never waits. */
    RS_WAIT  /* The game waits for room. */
} rs_when_full;

enum {
    RS_FLUSH_MILLIS_ = 20,
    RS_MAX_DEPTH_ = 1000,
    RS_COUNTED_FRAMES_ = 1024,
    RS_LONGEST_NUMBER_ = 48,
    RS_LARGEST_QUEUE_ = 256 << 20
};

typedef struct {
    char *bytes;
    size_t length, capacity;
} rs_buffer_;

typedef struct rs_recorder {
    /* The record that is being written. */
    rs_buffer_ line;
    char closers[RS_MAX_DEPTH_];
    int depth, spoiled, holding;

    /* How often each recent frame has run, which is how a snapshot names its pass. */
    int64_t counted_frames[RS_COUNTED_FRAMES_];
    int counts[RS_COUNTED_FRAMES_];

    /* The game fills one buffer while the other is written. */
    rs_mutex_ mutex;
    rs_thread_ writer;
    rs_buffer_ filling, writing;
    size_t room;
    FILE *out;
    int64_t dropped;
    int waits, closing, failed;

    /* Flight mode. */
    rs_buffer_ *held, due;
    int held_count, next_held;
    int64_t every, held_frame, due_frame;
} rs_recorder;

/* ---- Buffers and the writing thread ---- */

static inline int rs_reserve_(rs_buffer_ *buffer, size_t more) {
    if (buffer->capacity - buffer->length < more) {
        size_t capacity = 2 * buffer->length + more;
        char *bytes = (char *)realloc(buffer->bytes, capacity);
        if (!bytes) return 0;
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }
    return 1;
}

static inline void rs_swap_(rs_buffer_ *a, rs_buffer_ *b) {
    rs_buffer_ first = *a;
    *a = *b;
    *b = first;
}

static inline int rs_gap_(char *text, int64_t count) {
    return snprintf(text, RS_LONGEST_NUMBER_, "{\"type\":\"gap\",\"count\":%lld}\n", (long long)count);
}

/* Returns how many lines have been lost since the last write that worked. */
static inline int64_t rs_store_(rs_recorder *rs, int64_t lost) {
    char gap[1 + RS_LONGEST_NUMBER_] = "\n"; /* The failed write may have stopped in the middle of a line. */
    size_t gap_length = lost > 0 ? 1 + (size_t)rs_gap_(gap + 1, lost) : 0, at;
    if (fwrite(gap, 1, gap_length, rs->out) == gap_length &&
        fwrite(rs->writing.bytes, 1, rs->writing.length, rs->out) == rs->writing.length) {
        return 0;
    }
    clearerr(rs->out);
    rs->failed = 1;
    for (at = 0; at < rs->writing.length; at++) lost += rs->writing.bytes[at] == '\n';
    return lost;
}

static inline RS_THREAD_RESULT_ rs_drain_(void *recorder) {
    rs_recorder *rs = (rs_recorder *)recorder;
    int64_t lost = 0;
    int last = 0;
    while (!last) {
        if (rs->writing.length < rs->room / 2) rs_sleep_(RS_FLUSH_MILLIS_);
        rs->writing.length = 0;
        rs_lock_(&rs->mutex);
        rs_swap_(&rs->filling, &rs->writing);
        last = rs->closing;
        rs_unlock_(&rs->mutex);
        if (rs->writing.length > 0) lost = rs_store_(rs, lost);
    }
    return 0;
}

/* A record that must be kept makes the queue grow. */
static inline void rs_enqueue_(rs_recorder *rs, const rs_buffer_ *line, int must_keep) {
    rs_buffer_ *queue = &rs->filling;
    size_t needed = line->length + RS_LONGEST_NUMBER_;
    rs_lock_(&rs->mutex);
    while (rs->waits && queue->length > 0 && queue->capacity - queue->length < needed) {
        rs_unlock_(&rs->mutex);
        rs_sleep_(1);
        rs_lock_(&rs->mutex);
    }
    if ((must_keep || rs->waits) && queue->length < (size_t)RS_LARGEST_QUEUE_) {
        rs_reserve_(queue, needed + (must_keep ? rs->room : 0));
    }
    if (queue->capacity - queue->length < needed) {
        rs->dropped++;
    } else {
        if (rs->dropped > 0) queue->length += (size_t)rs_gap_(queue->bytes + queue->length, rs->dropped);
        rs->dropped = 0;
        memcpy(queue->bytes + queue->length, line->bytes, line->length);
        queue->length += line->length;
    }
    rs_unlock_(&rs->mutex);
}

/* ---- JSON ---- */

/* Where to write at most this many bytes; null if the record is lost. */
static inline char *rs_room_(rs_recorder *rs, size_t bytes) {
    if (!rs || rs->line.length == 0) return NULL;
    rs->spoiled |= !rs_reserve_(&rs->line, bytes);
    return rs->spoiled ? NULL : rs->line.bytes + rs->line.length;
}

static inline void rs_wrote_(rs_recorder *rs, const char *end) { rs->line.length = (size_t)(end - rs->line.bytes); }

static inline char *rs_hex_digits_(char *out, uint64_t value, int count) {
    while (count-- > 0) *out++ = "0123456789abcdef"[(value >> (4 * count)) & 15];
    return out;
}

static inline char *rs_quote_(char *out, const char *text) {
    *out++ = '"';
    for (; *text; text++) {
        unsigned char c = (unsigned char)*text;
        if (c < ' ' || c == '"' || c == '\\') {
            *out++ = '\\';
            *out++ = 'u';
            out = rs_hex_digits_(out, c, 4);
        } else {
            *out++ = *text;
        }
    }
    *out++ = '"';
    return out;
}

/* Writes the comma and the key, and returns where the value goes. */
static inline char *rs_member_(rs_recorder *rs, const char *key, size_t value_bytes) {
    char *out = rs_room_(rs, (key ? 6 * strlen(key) : 0) + value_bytes + 4);
    if (out && out[-1] != '{' && out[-1] != '[') *out++ = ',';
    if (out && key) {
        out = rs_quote_(out, key);
        *out++ = ':';
    }
    return out;
}

static inline char *rs_digits_(char *out, uint64_t value) {
    char reversed[20];
    int count = 0;
    do {
        reversed[count++] = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    while (count > 0) *out++ = reversed[--count];
    return out;
}

/* The whole part of mantissa * 2^twos * 10^tens, which must fit 64 bits. It is worked out in 160 bits. */
static inline uint64_t rs_scale_(uint64_t mantissa, int twos, int tens, int *exact) {
    static const uint32_t fives[] = {1,     5,      25,      125,     625,      3125,      15625,
                                     78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125};
    uint32_t n[7] = {0, 0, (uint32_t)mantissa, (uint32_t)(mantissa >> 32), 0, 0, 0};
    int shift = 64 - twos - tens, at;
    uint64_t lost = 0, low;
    while (tens != 0) {
        int step = abs(tens) < 13 ? abs(tens) : 13;
        uint64_t carry = 0;
        if (tens > 0) {
            if (n[4] != 0) {
                lost |= n[0];
                for (at = 0; at < 5; at++) n[at] = n[at + 1];
                shift -= 32;
            }
            for (at = 0; at < 5; at++) {
                carry += (uint64_t)n[at] * fives[step];
                n[at] = (uint32_t)carry;
                carry >>= 32;
            }
            tens -= step;
        } else {
            for (; n[4] == 0; shift += 32) {
                for (at = 4; at >= 0; at--) n[at] = at > 0 ? n[at - 1] : 0;
            }
            for (at = 4; at >= 0; at--) {
                carry = carry << 32 | n[at];
                n[at] = (uint32_t)(carry / fives[step]);
                carry %= fives[step];
            }
            lost |= carry;
            tens += step;
        }
    }
    for (at = 0; shift >= 32; shift -= 32) lost |= n[at++];
    low = (uint64_t)n[at + 1] << 32 | n[at];
    *exact = (lost | (low & (((uint64_t)1 << shift) - 1))) == 0;
    return low >> shift | (uint64_t)n[at + 2] << 32 << (32 - shift);
}

static inline char *rs_decimal_(char *out, uint64_t digits, int exponent) {
    char text[20];
    int count, point, at, scientific;
    for (; digits % 10 == 0; digits /= 10) exponent++;
    count = (int)(rs_digits_(text, digits) - text);
    scientific = count + exponent > 15 || count + exponent < -5;
    point = scientific ? 1 : count + exponent;
    for (at = point > 0 ? 0 : point - 1; at < count || at <= point; at++) {
        if (at == point) *out++ = '.';
        *out++ = at >= 0 && at < count ? text[at] : '0';
    }
    if (scientific) {
        *out++ = 'e';
        if (count + exponent < 1) *out++ = '-';
        out = rs_digits_(out, (uint64_t)abs(count + exponent - 1));
    }
    return out;
}

/* Just enough digits to bring the same bits back. printf is too slow for it, and follows the locale. */
static inline char *rs_shortest_(char *out, uint64_t mantissa, int twos, int single) {
    int top = single ? 23 : 52, exact, tens;
    int lopsided = mantissa == (uint64_t)1 << top && twos > (single ? -149 : -1074);
    uint64_t scaled, above, below, unit, best = 0;
    while (mantissa >> top == 0) top--;
    tens = 17 - (int)((((int64_t)(top + twos) * 78913) + ((int64_t)400 << 18)) >> 18) + 400;
    scaled = rs_scale_(mantissa, twos, tens, &exact);
    if (scaled >= UINT64_C(1000000000000000000)) {
        exact &= scaled % 10 == 0;
        scaled /= 10;
        tens--;
    }
    above = scaled / (2 * mantissa);
    below = lopsided ? above / 2 : above;
    for (unit = single ? 1000000000 : 10; unit <= UINT64_C(10000000000000000); unit *= 10) {
        uint64_t whole = scaled / unit, down = scaled - whole * unit, up = unit - down;
        uint64_t slack = exact && mantissa % 2 == 0 ? 0 : exact ? 1 : 2;
        int down_fits = best == 0 || down + slack <= below, up_fits = best == 0 || up + slack <= above;
        int up_nearer = up < down || (up == down && !(exact && whole % 2 == 0));
        if (!down_fits && !up_fits) break;
        best = up_fits && (up_nearer || !down_fits) ? scaled + up : scaled - down;
    }
    return rs_decimal_(out, best, -tens);
}

/* ---- Fields. The key is null inside an array. ---- */

/* JSON that the game has as text, such as a layout. */
static inline void rs_json(rs_recorder *rs, const char *key, const char *json) {
    char *out = rs_member_(rs, key, strlen(json));
    if (!out) return;
    for (; *json; json++) *out++ = *json == '\n' || *json == '\r' ? ' ' : *json;
    rs_wrote_(rs, out);
}

static inline void rs_null(rs_recorder *rs, const char *key) { rs_json(rs, key, "null"); }

static inline void rs_bool(rs_recorder *rs, const char *key, int value) { rs_json(rs, key, value ? "true" : "false"); }

static inline void rs_uint(rs_recorder *rs, const char *key, uint64_t value) {
    char *out = rs_member_(rs, key, RS_LONGEST_NUMBER_);
    if (out) rs_wrote_(rs, rs_digits_(out, value));
}

static inline void rs_int(rs_recorder *rs, const char *key, int64_t value) {
    char *out = rs_member_(rs, key, RS_LONGEST_NUMBER_);
    if (out && value < 0) *out++ = '-';
    if (out) rs_wrote_(rs, rs_digits_(out, value < 0 ? 0 - (uint64_t)value : (uint64_t)value));
}

/* It goes by the bits alone, so that no floating-point mode of the compiler's changes what is logged. */
static inline void rs_real_(rs_recorder *rs, const char *key, uint64_t bits, int single) {
    int width = single ? 23 : 52, limit = single ? 255 : 2047, negative = (int)(bits >> (single ? 31 : 63));
    int exponent = (int)(bits >> width) & limit;
    uint64_t fraction = bits & (((uint64_t)1 << width) - 1);
    char *out;
    if (exponent == limit) {
        rs_json(rs, key, fraction ? "\"NaN\"" : negative ? "\"-Infinity\"" : "\"Infinity\"");
    } else if (exponent == 0 && fraction == 0) {
        rs_json(rs, key, negative ? "-0.0" : "0.0");
    } else if ((out = rs_member_(rs, key, RS_LONGEST_NUMBER_)) != NULL) {
        uint64_t mantissa = exponent == 0 ? fraction : fraction | (uint64_t)1 << width;
        if (negative) *out++ = '-';
        rs_wrote_(rs, rs_shortest_(out, mantissa, (exponent == 0 ? 1 : exponent) - limit / 2 - width, single));
    }
}

static inline void rs_float(rs_recorder *rs, const char *key, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    rs_real_(rs, key, bits, 1);
}

static inline void rs_double(rs_recorder *rs, const char *key, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    rs_real_(rs, key, bits, 0);
}

/* In UTF-8. */
static inline void rs_string(rs_recorder *rs, const char *key, const char *text) {
    char *out = text ? rs_member_(rs, key, 6 * strlen(text) + 2) : NULL;
    if (out) rs_wrote_(rs, rs_quote_(out, text));
    if (!text) rs_null(rs, key);
}

/* A hash, as unsigned hex. */
static inline void rs_hex(rs_recorder *rs, const char *key, uint64_t value) {
    char text[17];
    *rs_hex_digits_(text, value, value >> 32 == 0 ? 8 : 16) = '\0';
    rs_string(rs, key, text);
}

/* Bytes, as a blob takes them. */
static inline void rs_base64(rs_recorder *rs, const char *key, const void *data, size_t count) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const unsigned char *bytes = (const unsigned char *)data;
    char *out = rs_member_(rs, key, count / 3 * 4 + 6);
    size_t at;
    if (!out) return;
    *out++ = '"';
    for (at = 0; at < count; at += 3) {
        int second = at + 1 < count, third = at + 2 < count;
        int bits = bytes[at] << 16 | (second ? bytes[at + 1] << 8 : 0) | (third ? bytes[at + 2] : 0);
        *out++ = digits[bits >> 18];
        *out++ = digits[bits >> 12 & 63];
        *out++ = second ? digits[bits >> 6 & 63] : '=';
        *out++ = third ? digits[bits & 63] : '=';
    }
    *out++ = '"';
    rs_wrote_(rs, out);
}

static inline void rs_nest_(rs_recorder *rs, const char *key, const char *opener, char closer) {
    if (!rs || rs->line.length == 0) return;
    rs_json(rs, key, opener);
    rs->spoiled |= rs->depth == RS_MAX_DEPTH_;
    if (!rs->spoiled) rs->closers[rs->depth++] = closer;
}

static inline void rs_object(rs_recorder *rs, const char *key) { rs_nest_(rs, key, "{", '}'); }

static inline void rs_array(rs_recorder *rs, const char *key) { rs_nest_(rs, key, "[", ']'); }

/* Closes the innermost object or array. */
static inline void rs_end(rs_recorder *rs) {
    char *out = rs_room_(rs, 1);
    if (out && rs->depth > 0) {
        *out = rs->closers[--rs->depth];
        rs_wrote_(rs, out + 1);
    }
}

/* ---- Records ---- */

static inline void rs_begin_(rs_recorder *rs, const char *type) {
    if (!rs) return;
    rs->dropped += rs->line.length > 0; /* The last record was never finished, and it may have been a correction. */
    rs->line.length = 0;
    rs->depth = rs->spoiled = rs->holding = 0;
    if (!rs_reserve_(&rs->line, 1)) {
        rs->dropped++;
        return;
    }
    rs->line.bytes[rs->line.length++] = '{';
    if (type) rs_string(rs, "type", type);
}

static inline void rs_release_(rs_recorder *rs, rs_buffer_ *state) {
    if (state->length > 0) rs_enqueue_(rs, state, 1);
    state->length = 0;
}

static inline void rs_hold_(rs_recorder *rs) {
    if (rs->held_frame % rs->every == 0) {
        if (rs->held_frame != rs->due_frame) rs_release_(rs, &rs->due);
        rs->due.length = 0;
        if (rs_reserve_(&rs->due, rs->line.length)) {
            memcpy(rs->due.bytes, rs->line.bytes, rs->line.length);
            rs->due.length = rs->line.length;
        }
        rs->due_frame = rs->held_frame;
    }
    rs_swap_(&rs->line, &rs->held[rs->next_held]);
    rs->next_held = (rs->next_held + 1) % rs->held_count;
}

/* Closes whatever is still open and hands the record over. */
static inline void rs_write(rs_recorder *rs) {
    char *out;
    if (!rs || rs->line.length == 0) return;
    while (rs->depth > 0 && !rs->spoiled) rs_end(rs);
    if ((out = rs_room_(rs, 2)) == NULL) {
        rs->dropped++;
    } else {
        memcpy(out, "}\n", 2);
        rs_wrote_(rs, out + 2);
        if (rs->holding) {
            rs_hold_(rs);
        } else {
            rs_enqueue_(rs, &rs->line, 0);
        }
    }
    rs->line.length = 0;
}

/* A further header starts a new match, and lets go of the states that flight mode holds. */
static inline void rs_header(rs_recorder *rs, const char *match, const char *peer) {
    int at;
    if (!rs) return;
    memset(rs->counts, 0, sizeof rs->counts);
    for (at = 0; at < rs->held_count; at++) rs->held[at].length = 0;
    rs->due.length = 0;
    rs_begin_(rs, "header");
    rs_int(rs, "version", 1);
    rs_string(rs, "match", match);
    rs_string(rs, "peer", peer);
}

/* One run of one frame. After a rollback, each frame is recorded again. */
static inline void rs_pass(rs_recorder *rs, int64_t frame) {
    size_t slot = (size_t)frame % RS_COUNTED_FRAMES_;
    if (!rs) return;
    rs->counts[slot] = rs->counted_frames[slot] == frame ? rs->counts[slot] + 1 : 1;
    rs->counted_frames[slot] = frame;
    rs_begin_(rs, NULL);
    rs_int(rs, "frame", frame);
}

/* A player's real input became known. Add its "value". */
static inline void rs_input(rs_recorder *rs, int64_t frame, const char *player) {
    rs_begin_(rs, "input");
    rs_int(rs, "frame", frame);
    rs_string(rs, "player", player);
}

/* The state after this frame was loaded. */
static inline void rs_restore(rs_recorder *rs, int64_t frame) {
    rs_begin_(rs, "restore");
    rs_int(rs, "frame", frame);
}

/* The state of an earlier pass. Add its "state" or "blob". */
static inline void rs_snapshot(rs_recorder *rs, int64_t frame) {
    rs_begin_(rs, "snapshot");
    rs_int(rs, "frame", frame);
}

static inline void rs_packet(rs_recorder *rs, int outgoing, const char *peer, int bytes) {
    rs_begin_(rs, "packet");
    rs_string(rs, "dir", outgoing ? "out" : "in");
    rs_string(rs, "peer", peer);
    rs_int(rs, "bytes", bytes);
}

/* A replicated attribute was "set", or took the step "send", "receive" or "apply". */
static inline void rs_sync(rs_recorder *rs, int64_t frame, const char *op, const char *path) {
    rs_begin_(rs, "sync");
    rs_int(rs, "frame", frame);
    rs_string(rs, "op", op);
    rs_string(rs, "path", path);
}

/* Add its "values". */
static inline void rs_metric(rs_recorder *rs) { rs_begin_(rs, "metric"); }

static inline void rs_mark(rs_recorder *rs, const char *name) {
    rs_begin_(rs, "mark");
    rs_string(rs, "name", name);
}

/* ---- Flight mode, for states too large to log on every pass ---- */

/* Holds the states of the last passes in memory, and logs those of the frames that are multiples of every_frames. */
static inline void rs_fly(rs_recorder *rs, int held_passes, int every_frames) {
    if (!rs || rs->held || held_passes < 1 || every_frames < 1) return;
    rs->held = (rs_buffer_ *)calloc((size_t)held_passes, sizeof *rs->held);
    rs->held_count = rs->held ? held_passes : 0;
    rs->every = every_frames;
}

/* After a pass: add its "state" or "blob", and finish with rs_write. Outside flight mode it is logged at once. */
static inline void rs_hold(rs_recorder *rs, int64_t frame) {
    size_t slot = (size_t)frame % RS_COUNTED_FRAMES_;
    if (!rs) return;
    rs_snapshot(rs, frame);
    if (rs->counted_frames[slot] == frame && rs->counts[slot] > 0) rs_int(rs, "pass", rs->counts[slot]);
    rs->holding = rs->held_count > 0;
    rs->held_frame = frame;
}

/* Every frame up to this one has now run on real inputs. */
static inline void rs_confirm(rs_recorder *rs, int64_t frame) {
    if (rs && rs->due_frame <= frame) rs_release_(rs, &rs->due);
}

/* Logs every state that is held. */
static inline void rs_report_desync(rs_recorder *rs) {
    int at;
    for (at = 0; rs && at < rs->held_count; at++) rs_release_(rs, &rs->held[(rs->next_held + at) % rs->held_count]);
}

/* ---- Opening and closing ---- */

static inline int rs_free_(rs_recorder *rs) {
    int at, failed = fclose(rs->out) != 0 || rs->failed;
    for (at = 0; at < rs->held_count; at++) free(rs->held[at].bytes);
    free(rs->held);
    free(rs->due.bytes);
    free(rs->line.bytes);
    free(rs->filling.bytes);
    free(rs->writing.bytes);
    rs_mutex_destroy_(&rs->mutex);
    free(rs);
    return failed ? -1 : 0;
}

/* Takes over a stream that has just been opened in binary mode, and closes it in the end. Null on failure. */
static inline rs_recorder *rs_open(FILE *out, rs_when_full when_full, size_t queue_bytes) {
    rs_recorder *rs = out ? (rs_recorder *)calloc(1, sizeof *rs) : NULL;
    if (!rs) {
        if (out) fclose(out);
        return NULL;
    }
    setvbuf(out, NULL, _IONBF, 0);
    rs_mutex_init_(&rs->mutex);
    rs->out = out;
    rs->waits = when_full == RS_WAIT;
    rs->room = queue_bytes < 1024 ? 512 : queue_bytes / 2;
    if (rs_reserve_(&rs->filling, rs->room) && rs_reserve_(&rs->writing, rs->room) &&
        rs_start_(&rs->writer, rs_drain_, rs)) {
        return rs;
    }
    rs_free_(rs);
    return NULL;
}

/* A recorder for a shipping game: it drops rather than waits, and refuses to overwrite a file. */
static inline rs_recorder *rs_create(const char *path) {
    return rs_open(fopen(path, "wbx"), RS_DROP, RS_DEFAULT_QUEUE_BYTES);
}

/* Writes the end record and waits until everything has been written. Returns 0, or -1 if any write failed. */
static inline int rs_close(rs_recorder *rs) {
    if (!rs) return -1;
    rs->waits = 1;
    rs_begin_(rs, "end");
    rs_write(rs);
    rs_lock_(&rs->mutex);
    rs->closing = 1;
    rs_unlock_(&rs->mutex);
    rs_join_(rs->writer);
    return rs_free_(rs);
}

#endif
