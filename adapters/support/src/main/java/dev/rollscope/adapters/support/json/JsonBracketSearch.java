package dev.rollscope.adapters.support.json;

import static dev.rollscope.adapters.support.text.FastByteSearch.ONES;
import static dev.rollscope.adapters.support.text.FastByteSearch.TOPS;

import dev.rollscope.adapters.support.text.FastByteSearch;

/**
 * Finds the next byte that matters while a JSON container is skipped: a bracket of its kind, a backslash, a zero, or
 * one outside ASCII. Nearly all of a log passes through here, eight bytes at a time. Quotes are too frequent to stop at,
 * so they are only tallied.
 *
 * <p>A search starts outside any string, and gives a position before {@code end}, complemented if a string is open
 * there. It may stop at a byte that does not matter. A carry from one byte into the next comes only from a stop, so it
 * cannot hide an earlier one.
 */
final class JsonBracketSearch {
    private static final long QUOTES = ONES * '"';
    private static final long BACKSLASHES = ONES * '\\';

    private JsonBracketSearch() {}

    static int next(byte[] bytes, int from, int end, byte opener) {
        long toOpener = TOPS - ONES * opener;
        long tally = 0;
        int at = from;
        for (; at < end - 2 * Long.BYTES; at += 2 * Long.BYTES) {
            long word = FastByteSearch.at(bytes, at);
            long next = FastByteSearch.at(bytes, at + Long.BYTES);
            long stops = stops(word, toOpener) & TOPS;
            long nextStops = stops(next, toOpener) & TOPS;
            if ((stops | nextStops) != 0) {
                return stops != 0
                        ? first(at, word, stops, tally)
                        : first(at + Long.BYTES, next, nextStops, tally ^ quotes(word));
            }
            tally ^= quotes(word) ^ quotes(next);
        }
        return signed(at, tally);
    }

    /** Stops also at a quote that is followed by either initial. */
    static int next(byte[] bytes, int from, int end, byte opener, byte initial, byte otherInitial) {
        long toOpener = TOPS - ONES * opener;
        long initials = ONES * Byte.toUnsignedInt(initial);
        long otherInitials = ONES * Byte.toUnsignedInt(otherInitial);
        long tally = 0;
        int at = from;
        for (; at < end - Long.BYTES; at += Long.BYTES) {
            long word = FastByteSearch.at(bytes, at);
            long following = FastByteSearch.at(bytes, at + 1);
            long watched = ((following ^ initials) - ONES) | ((following ^ otherInitials) - ONES);
            long stops = (stops(word, toOpener) | (watched & quotes(word))) & TOPS;
            if (stops != 0) {
                return first(at, word, stops, tally);
            }
            tally ^= quotes(word);
        }
        return signed(at, tally);
    }

    /** The closing bracket is two after the opening one, so one range finds both. */
    private static long stops(long word, long toOpener) {
        long shifted = word + toOpener;
        return (shifted ^ (shifted - 3 * ONES)) | (word - ONES) | ((word ^ BACKSLASHES) - ONES);
    }

    private static long quotes(long word) {
        return TOPS - (word ^ QUOTES);
    }

    private static int first(int at, long word, long stops, long tally) {
        return signed(at + FastByteSearch.first(stops), tally ^ (quotes(word) & (stops - 1) & ~stops));
    }

    /** The product adds up the marks in its top bit. */
    private static int signed(int position, long tally) {
        return position ^ (int) (((tally & TOPS) * ONES) >> 63);
    }
}
