package dev.rollscope.analysis.grouping.logs;

import dev.rollscope.analysis.grouping.logs.LogFileNameTokenizer.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells which of the files that were not read may be a peer's log, by how they are named and placed among the logs. */
public final class UnreadPeerLogDetector {
    private static final Pattern NEVER_A_LOG = Pattern.compile(
            "[.~].*|.*\\.(png|jpe?g|gif|bmp|webp|svg|mp4|mkv|webm|mov|wav|ogg|pdf|md|html?|m?dmp|exe|dll|so|rollscope)");
    private static final Pattern NAMED_AS_OTHER = Pattern.compile(
            "read_?me|licen[cs]e|changelog|console|stdout|stderr"
                    + "|crash|config|settings|options|prefs|manifest|metadata|screenshot|dxdiag|layout|budget"
                    + "|(?<![a-z])(notes?|todo|info|system|results?|report|summary|errors?|build|version|export|perf|stats|timings?|fps|metrics|profile|trace)(?![a-z])");
    private static final int LONG_SERIES = 4;
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    /** What could be seen of a file. */
    public enum Content {
        /** Text of no known format. */
        TEXT,
        /** Text with a hash or a state for each frame. */
        FRAMES,
        /** Empty, or bytes of no known format. */
        RUINED,
        /** Compressed or encoded in an unsupported way, so it may hold anything. */
        SEALED;

        private static final Pattern FRAME = Pattern.compile("(?i)(frame|tick|turn)\\W{1,4}[0-9]");
        private static final Pattern CHECKSUM =
                Pattern.compile("(?i)(hash|checksum|crc[0-9]*)\\W{1,5}(0x)?\\p{XDigit}{4}");
        private static final int RECURRING = 3;

        public static Content ofText(String start) {
            Predicate<Pattern> recurs =
                    word -> word.matcher(start).results().limit(RECURRING).count() == RECURRING;
            return recurs.test(FRAME) && recurs.test(CHECKSUM) ? FRAMES : TEXT;
        }
    }

    private final Set<String> shapes = new HashSet<>();
    private final Set<String> numberedStems = new HashSet<>();
    private final Map<List<String>, Set<String>> namesByFolder = new HashMap<>();
    private final Set<List<String>> parentFolders = new HashSet<>();
    private final Set<List<String>> parentsOfSharedFolders = new HashSet<>();
    private final Map<String, List<Set<Word>>> wordsByExtension = new HashMap<>();
    private final Map<String, Set<Word>> sharedWords = new HashMap<>();
    private final Set<String> routineShapes = new HashSet<>();

    /** Takes the locations of the logs that were read, and of the other files. */
    public UnreadPeerLogDetector(List<List<String>> logs, List<List<String>> others) {
        for (List<String> log : logs) {
            String name = lowerName(log);
            List<String> folder = LogFileNameTokenizer.folder(log);
            shapes.add(shape(name));
            folder.stream().filter(LogFileNameTokenizer::isArchive).forEach(zip -> shapes.add(shape(zip)));
            if (DIGITS.matcher(LogFileNameTokenizer.stem(name)).find()) {
                numberedStems.add(shape(LogFileNameTokenizer.stem(name)));
            }
            if (namesByFolder.containsKey(folder)) {
                parentsOfSharedFolders.add(parent(folder));
            }
            namesByFolder
                    .computeIfAbsent(folder, _ -> new HashSet<>())
                    .addAll(List.of(name, LogFileNameTokenizer.stem(name)));
            parentFolders.add(parent(folder));
            wordsByExtension
                    .computeIfAbsent(LogFileNameTokenizer.extension(name), _ -> new ArrayList<>())
                    .add(plainWords(name));
        }
        wordsByExtension.forEach((extension, names) -> {
            Set<Word> shared = new HashSet<>(names.size() > 1 ? names.getFirst() : Set.of());
            names.forEach(shared::retainAll);
            sharedWords.put(extension, shared);
        });
        // Text files that lie beside every peer's log, or come in a long series, are the game's other output.
        others.stream()
                .filter(file -> namesByFolder.containsKey(LogFileNameTokenizer.folder(file)))
                .collect(Collectors.groupingBy(file -> shape(lowerName(file))))
                .forEach((shape, files) -> {
                    long folders = files.stream()
                            .map(LogFileNameTokenizer::folder)
                            .distinct()
                            .count();
                    if (files.size() > LONG_SERIES || folders > 1) {
                        routineShapes.add(shape);
                    }
                });
    }

    /** Whether a file with frames is not named as something else, such as an export or a table of timings. */
    public static boolean mayHoldState(List<String> file) {
        return !NAMED_AS_OTHER.matcher(lowerName(file)).find();
    }

    public boolean mayBePeer(List<String> file, Content content) {
        String name = lowerName(file);
        List<String> folder = LogFileNameTokenizer.folder(file);
        if (shapes.isEmpty() || NEVER_A_LOG.matcher(name).matches() || isRotatedOut(name, folder)) {
            return false;
        }
        if (shapes.contains(shape(name))) {
            return true;
        }
        if (NAMED_AS_OTHER.matcher(name).find() || accompaniesALog(name, folder)) {
            return false;
        }
        if (content == Content.SEALED
                || (isAmongLogs(folder) && numberedStems.contains(shape(LogFileNameTokenizer.stem(name))))) {
            return true;
        }
        if (content == Content.FRAMES && liesWhereAPeerWould(folder) && !routineShapes.contains(shape(name))) {
            return true;
        }
        // Also "cho.jsonl.enc" beside "ann.jsonl".
        String extension = sharedWords.containsKey(LogFileNameTokenizer.extension(name))
                ? LogFileNameTokenizer.extension(name)
                : LogFileNameTokenizer.extension(LogFileNameTokenizer.stem(name));
        Set<Word> shared = sharedWords.get(extension);
        if (shared == null || (extension.isEmpty() && name.contains(".")) || !isAmongLogs(folder)) {
            return false;
        }
        if (content == Content.RUINED) {
            return true;
        }
        // A text file beside the logs must also have the words that all their names share.
        return namesByFolder.containsKey(folder)
                ? !routineShapes.contains(shape(name)) && plainWords(name).containsAll(shared)
                : parentFolders.contains(parent(folder)) || LogFileNameTokenizer.isArchive(folder.getLast());
    }

    /** Whether it extends a log's name, as "ann.jsonl.sha256" and "ann.stats.json" do. */
    private boolean accompaniesALog(String name, List<String> folder) {
        Set<String> logs = namesByFolder.getOrDefault(folder, Set.of());
        return IntStream.range(1, name.length())
                .anyMatch(at -> name.charAt(at) == '.' && logs.contains(name.substring(0, at)));
    }

    /** Whether it is named as an earlier run, as "game-prev.log" is beside "game.log". */
    private boolean isRotatedOut(String name, List<String> folder) {
        List<Word> words = LogFileNameTokenizer.words(LogFileNameTokenizer.stem(name));
        List<Word> unmarked = words.stream()
                .filter(word -> word.kind() != LogFileNameTokenizer.Kind.EARLIER)
                .toList();
        return unmarked.size() < words.size()
                && namesByFolder.getOrDefault(folder, Set.of()).stream()
                        .map(LogFileNameTokenizer::words)
                        .anyMatch(unmarked::equals);
    }

    /** Beside a log, in a folder beside a log's folder, or in a folder beside a log. */
    private boolean isAmongLogs(List<String> folder) {
        return namesByFolder.containsKey(folder)
                || parentFolders.contains(parent(folder))
                || namesByFolder.containsKey(parent(folder));
    }

    /** Beside a log, or in a folder of its own where each peer has one. */
    private boolean liesWhereAPeerWould(List<String> folder) {
        return namesByFolder.containsKey(folder)
                || (parentFolders.contains(parent(folder)) && !parentsOfSharedFolders.contains(parent(folder)));
    }

    private static List<String> parent(List<String> folder) {
        return folder.isEmpty() ? folder : LogFileNameTokenizer.folder(folder);
    }

    private static String lowerName(List<String> location) {
        return LogFileNameTokenizer.unpacked(location.getLast()).toLowerCase(Locale.ROOT);
    }

    /** The name with every number replaced by 0. */
    private static String shape(String name) {
        return DIGITS.matcher(name).replaceAll("0");
    }

    private static Set<Word> plainWords(String name) {
        return LogFileNameTokenizer.words(LogFileNameTokenizer.stem(name)).stream()
                .filter(word -> !DIGITS.matcher(word.text()).find())
                .collect(Collectors.toSet());
    }
}
