package dev.rollscope.app.convert;

import dev.rollscope.api.Conversion;
import dev.rollscope.api.UserException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Decides which files {@code convert} writes. */
final class Targets {
    private static final int MAX_NAME = 60;

    private Targets() {}

    static boolean isGzip(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    static Map<Path, List<Conversion.Part>> of(Path output, List<Conversion.Part> parts) throws UserException {
        String name = String.valueOf(output.getFileName());
        if (!Files.isDirectory(output) && name.matches("(?i).+\\.jsonl(\\.gz)?")) {
            return Map.of(output, parts);
        }
        if (!Files.isDirectory(output)
                && (Files.exists(output) || name.matches("(?i).+\\.(json|gz|zip|log|txt|csv)"))) {
            throw new UserException(
                    "-o takes a file that ends in .jsonl or .jsonl.gz, or a folder, and " + output + " is neither.");
        }
        Map<Path, List<Conversion.Part>> files = new LinkedHashMap<>();
        Set<String> taken = new HashSet<>();
        for (Conversion.Part part : parts) {
            String plain = fileName(part.title());
            String free = plain;
            for (int copy = 2; !taken.add(free.toLowerCase(Locale.ROOT)); copy++) {
                free = plain + "-" + copy;
            }
            files.put(output.resolve(free + ".jsonl"), List.of(part));
        }
        return files;
    }

    /** A peer's name comes from its log, and must not lead out of the folder. */
    private static String fileName(String title) {
        String safe = title.replaceAll("[^\\p{L}\\p{N}_-]+", "_");
        return safe.isEmpty()
                ? "peer"
                : safe.substring(
                        0, safe.offsetByCodePoints(0, Math.min(MAX_NAME, safe.codePointCount(0, safe.length()))));
    }
}
