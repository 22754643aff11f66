package dev.rollscope.api.survey.sorting;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A way in which paths can name a match and a peer. */
enum Layout {
    /** {@code 0042/ann.jsonl} */
    FOLDER_PER_MATCH(log -> Optional.of(new Seat(folder(log, 1).toString(), stem(log)))),
    /** {@code ann/0042.jsonl}, and {@code 0042/ann/game.jsonl} */
    FOLDER_PER_PEER(log -> peerIsFolder(log, 1)),
    /** {@code ann/0042/game.jsonl} */
    FOLDERS_PER_PEER(log -> peerIsFolder(log, 2)),
    /** {@code ann/logs/0042/game.jsonl} */
    TREE_PER_PEER(log -> peerIsFolder(log, 3)),
    /** {@code 0042/ann/anything.jsonl} */
    SUBFOLDERS(log -> Optional.of(new Seat(folder(log, 2).toString(), FileNames.stem(folder(log, 1))))),
    /** {@code 0042-ann.jsonl} */
    PEER_LAST(log -> split(log, Splits.PEER_LAST)),
    /** {@code ann-0042.jsonl} */
    PEER_FIRST(log -> split(log, Splits.PEER_FIRST)),
    /** The header's name of the peer stands anywhere in the path. */
    NAMED_PEER(log -> Optional.ofNullable(log.writer())
            .map(peer -> new Seat(FileNames.without(peer, folder(log, 1) + "/" + stem(log)), peer)));

    /** What a layout makes of one path. Logs with an equal {@code match} are of one. */
    record Seat(String match, String peer) {}

    private static final class Splits {
        static final Pattern PEER_LAST = Pattern.compile("(?i)(?<match>.+?)[-_. ]+(?<peer>" + FileNames.PEER + ")");
        static final Pattern PEER_FIRST = Pattern.compile("(?i)(?<peer>" + FileNames.PEER + ")[-_. ]+(?<match>.+)");
    }

    @SuppressWarnings("ImmutableEnumChecker") // They are stateless.
    private final Function<Glimpse, Optional<Seat>> reading;

    Layout(Function<Glimpse, Optional<Seat>> reading) {
        this.reading = reading;
    }

    Optional<Seat> seat(Glimpse log) {
        return reading.apply(log);
    }

    private static Optional<Seat> peerIsFolder(Glimpse log, int levelsUp) {
        Path folder = folder(log, levelsUp);
        String peer = FileNames.stem(folder);
        String beneath = folder(log, 1).toString().substring(folder.toString().length()) + "/" + stem(log);
        return Optional.of(new Seat(FileNames.folder(folder) + "/" + FileNames.without(peer, beneath), peer));
    }

    /** Matches are numbered or dated. Without that test, "red-1" and "red-2" would be a match apart from the blues. */
    private static Optional<Seat> split(Glimpse log, Pattern pattern) {
        Matcher name = pattern.matcher(stem(log));
        return name.matches() && FileNames.meaning(name.group("match")) != FileNames.Meaning.PEER
                ? Optional.of(new Seat(folder(log, 1) + "/" + name.group("match"), name.group("peer")))
                : Optional.empty();
    }

    private static Path folder(Glimpse log, int levelsUp) {
        Path folder = log.path();
        for (int level = 0; level < levelsUp; level++) {
            folder = FileNames.folder(folder);
        }
        return folder;
    }

    private static String stem(Glimpse log) {
        return FileNames.stem(log.path());
    }
}
