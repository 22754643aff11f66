package dev.rollscope.adapters.kit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Damages a file in the ways that disks, editors and careless writers do. */
public final class LogMutator {
    private static final int LONGEST_RUN = 80;
    private static final int SECTOR = 512;
    private static final List<String> EXTREMES = List.of(
            "-1", "2147483647", "9223372036854775807", "99999999999999999999", "\177\377\377\377", "\377\377", "\0\0");

    private final Random random;

    LogMutator(long seed) {
        // Neighbouring seeds would give nearly the same first numbers.
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    public byte[] mutate(byte[] original) {
        StringBuilder bytes = new StringBuilder(new String(original, ISO_8859_1));
        for (int edits = 1 + random.nextInt(3); edits > 0 && !bytes.isEmpty(); edits--) {
            edit(bytes);
        }
        return bytes.toString().getBytes(ISO_8859_1);
    }

    /** Zeroes, drops or repeats a few sectors' worth, as a power cut or a resumed transfer does. */
    public byte[] loseRange(byte[] original) {
        StringBuilder bytes = new StringBuilder(new String(original, ISO_8859_1));
        int at = random.nextInt(bytes.length());
        int end = Math.min(bytes.length(), at + SECTOR * (1 + random.nextInt(4)));
        String range = bytes.substring(at, end);
        bytes.replace(at, end, List.of("\0".repeat(end - at), "", range + range).get(random.nextInt(3)));
        return bytes.toString().getBytes(ISO_8859_1);
    }

    private void edit(StringBuilder bytes) {
        // Headers and length fields gather at the start.
        int at = random.nextInt(random.nextInt(5) == 0 ? Math.min(LONGEST_RUN, bytes.length()) : bytes.length());
        int end = Math.min(bytes.length(), at + 1 + random.nextInt(LONGEST_RUN));
        String extreme = EXTREMES.get(random.nextInt(EXTREMES.size()));
        switch (random.nextInt(7)) {
            case 0 -> bytes.setCharAt(at, (char) (bytes.charAt(at) ^ (1 << random.nextInt(Byte.SIZE))));
            case 1 -> bytes.setCharAt(at, bytes.charAt(random.nextInt(bytes.length())));
            case 2 -> bytes.replace(at, end, "\0".repeat(end - at));
            case 3 -> bytes.delete(at, end);
            case 4 -> bytes.insert(random.nextInt(bytes.length()), bytes.substring(at, end));
            case 5 -> bytes.replace(at, at + extreme.length(), extreme);
            default -> bytes.insert(at, extreme);
        }
    }
}
