package dev.rollscope.session.discovery;

import dev.rollscope.analysis.grouping.logs.UnreadPeerLogDetector;
import dev.rollscope.analysis.grouping.logs.UnreadPeerLogDetector.Content;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.FormatDetectionScore;
import dev.rollscope.session.unpack.DetectedFile;
import dev.rollscope.session.unpack.DetectedFile.Failed;
import dev.rollscope.session.unpack.DetectedFile.Foreign;
import dev.rollscope.session.unpack.DetectedFile.Log;
import dev.rollscope.session.unpack.DetectedFile.Lookalike;
import dev.rollscope.session.unpack.FileTypeDetector;
import dev.rollscope.session.unpack.LogFileLabel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides which files without a signature, such as CSV tables and JSON dumps, are read as logs. It keeps a config file
 * or an export that lies among the logs from being compared as a peer.
 */
final class NonLogFileFilter {
    private static final String UNLIKE = "it is unlike the other logs, so it is not compared with them";

    private static final String SECOND_SET =
            "it belongs to a second set of files with frames, which may hold more of the peers' state."
                    + " Compare that set on its own, or leave it out with --skip";

    private final List<Log> claimed;
    private final boolean opening;
    private final LogFolders claimedFolders = new LogFolders();
    private final LogFolders allFolders = new LogFolders();
    private final IdentityHashMap<DetectedFile, DetectedFile> decisions = new IdentityHashMap<>();

    private NonLogFileFilter(List<DetectedFile> found, boolean opening) {
        claimed = new ArrayList<>(only(Log.class, found));
        this.opening = opening;
    }

    /**
     * The same files in the same order, with each lookalike turned into a log, a foreign file or a failure.
     *
     * @param opening true if the files are opened together, false if they are a listing of many matches
     */
    static List<DetectedFile> resolve(List<DetectedFile> found, boolean opening) {
        List<Lookalike> lookalikes = only(Lookalike.class, found);
        if (lookalikes.isEmpty()) {
            return found;
        }
        NonLogFileFilter filter = new NonLogFileFilter(found, opening);
        filter.decide(lookalikes);
        lookalikes.forEach(file -> filter.decisions.computeIfAbsent(file, _ -> passedOver(file)));
        return found.stream()
                .map(file -> filter.decisions.getOrDefault(file, file))
                .toList();
    }

    private static DetectedFile passedOver(Lookalike file) {
        boolean showsResults =
                file.resemblance().strength().compareTo(FormatDetectionScore.Strength.HAS_FRAME_AND_RESULT) >= 0;
        return new Foreign(file.label(), UNLIKE, showsResults ? Content.FRAMES : file.content());
    }

    private static <T extends DetectedFile> List<T> only(Class<T> kind, List<DetectedFile> found) {
        return found.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** Logs with a signature come first, then the groups from best to worst, then companions such as input tables. */
    private void decide(List<Lookalike> lookalikes) {
        List<Group> groups = Group.among(
                lookalikes.stream().filter(file -> !isCompanion(file)).toList());
        if (!groups.isEmpty()) {
            adoptClaimed(groups.getFirst());
        }
        for (Log log : claimed) {
            claimedFolders.add(log.label());
            allFolders.add(log.label());
        }
        boolean anyComparable = groups.stream().anyMatch(Group::isComparable);
        groups.forEach(group -> decide(group, anyComparable));
        Set<Adapter> formats = claimed.stream().map(Log::adapter).collect(Collectors.toSet());
        boolean anyUnlocks =
                formats.stream().anyMatch(adapter -> adapter.unlocks().isPresent());
        for (Lookalike file : lookalikes) {
            if (isCompanion(file)
                    && (file.label().given()
                            || !claimedFolders.covers(file.label())
                            || anyUnlocks
                            || formats.contains(file.log().adapter()))) {
                decisions.put(file, file.log());
            }
        }
    }

    private static boolean isCompanion(Lookalike file) {
        return file.resemblance().strength() == FormatDetectionScore.Strength.COMPANION;
    }

    /** A file is read if the user named it and it could be a peer, or if no better logs lie near it. */
    private void decide(Group group, boolean anyComparable) {
        boolean hasFrames = group.strength() != FormatDetectionScore.Strength.FORM_ONLY;
        List<Lookalike> read = group.members.stream()
                .filter(file -> {
                    LogFileLabel label = file.label();
                    boolean asked = label.given() && (claimedFolders.covers(label) ? hasFrames : !anyComparable);
                    return asked || ((hasFrames || group.isComparable()) && !allFolders.covers(label));
                })
                .toList();
        boolean secondSet = read.isEmpty() && hasFrames && group.isComparable() && claimed.isEmpty();
        Stream<List<String>> locations =
                group.members.stream().map(file -> file.label().location());
        if (secondSet && locations.allMatch(UnreadPeerLogDetector::mayHoldState)) {
            group.members.forEach(file -> decisions.put(file, new Failed(file.label(), SECOND_SET)));
        }
        for (Lookalike file : read) {
            decisions.put(file, file.log());
            allFolders.add(file.label());
        }
    }

    /**
     * Moves the logs with a signature into the group, if they all fit it. A JSON dump on a single line looks like a
     * native log, though another peer's pretty-printed dump does not.
     */
    private void adoptClaimed(Group group) {
        IdentityHashMap<DetectedFile, DetectedFile> adopted = new IdentityHashMap<>();
        for (Log log : claimed) {
            Log asMember = new Log(log.label(), group.adapter(), log.content(), log.fault());
            if (!fits(asMember, group)) {
                return;
            }
            adopted.put(log, asMember);
        }
        decisions.putAll(adopted);
        claimed.clear();
    }

    private static boolean fits(Log log, Group group) {
        Path content = log.content();
        if (content == null) {
            return false;
        }
        try (InputStream in = Files.newInputStream(content)) {
            byte[] head = in.readNBytes(Adapter.HEAD_BYTES);
            Adapter adapter = log.adapter();
            return FileTypeDetector.ask(
                            adapter, () -> adapter.resembles(log.label().location(), head))
                    .filter(resemblance -> group.fits(new Lookalike(log, resemblance, head.length, Content.TEXT)))
                    .isPresent();
        } catch (IOException _) {
            // Its own adapter will say what is wrong with it.
            return false;
        }
    }

    /** The folders in which logs were found. A lookalike near them is not read. */
    private final class LogFolders {
        private final Set<List<String>> folders = new HashSet<>();
        private final Set<List<String>> foldersAndAbove = new HashSet<>();

        void add(LogFileLabel log) {
            List<String> folder = log.folder();
            folders.add(folder);
            for (int depth = 0; depth <= folder.size(); depth++) {
                foldersAndAbove.add(folder.subList(0, depth));
            }
        }

        boolean covers(LogFileLabel file) {
            // Files that are opened together all count as near. In a tree of many matches, only neighbours do.
            if (opening || folders.isEmpty()) {
                return !folders.isEmpty();
            }
            List<String> folder = file.folder();
            return foldersAndAbove.contains(folder)
                    || IntStream.rangeClosed(1, folder.size())
                            .mapToObj(depth -> folder.subList(0, depth))
                            .anyMatch(above -> folders.contains(above) || isSideFolder(above));
        }

        /** Whether it is named after a folder of logs next to it, as "run7.notes" is after "run7". */
        private boolean isSideFolder(List<String> folder) {
            int dot = folder.getLast().lastIndexOf('.');
            List<String> namesake = new ArrayList<>(folder.subList(0, folder.size() - 1));
            return dot > 0 && namesake.add(folder.getLast().substring(0, dot)) && foldersAndAbove.contains(namesake);
        }
    }

    /** Files that resemble one format and each other, and so may be the logs of a match. */
    private static final class Group {
        static final Comparator<Group> BEST_FIRST = Comparator.comparing(Group::isComparable)
                .thenComparing(Group::weight)
                .thenComparingLong(Group::headBytes)
                .reversed();

        /** Bounds the time spent on a tree full of unrelated JSON. */
        private static final int MAX_GROUPS = 256;

        private static final Pattern DIGITS = Pattern.compile("[0-9]+");

        private final List<Lookalike> members = new ArrayList<>();
        private final Set<String> names = new HashSet<>();

        /** The groups, best first. Once there are {@code MAX_GROUPS}, a file that fits none of them is left out. */
        static List<Group> among(List<Lookalike> files) {
            List<Group> groups = new ArrayList<>();
            Comparator<Lookalike> byStrength = Comparator.comparing(
                            (Lookalike file) -> file.resemblance().strength())
                    .thenComparingInt(Lookalike::headBytes);
            for (Lookalike file : files.stream().sorted(byStrength.reversed()).toList()) {
                Group own = groups.stream()
                        .filter(group -> group.fits(file))
                        .findFirst()
                        .orElse(null);
                if (own != null) {
                    own.add(file);
                } else if (groups.size() < MAX_GROUPS) {
                    groups.add(new Group());
                    groups.getLast().add(file);
                }
            }
            groups.sort(BEST_FIRST);
            return groups;
        }

        private void add(Lookalike file) {
            members.add(file);
            names.add(namePattern(file));
        }

        /** A similar name is enough, so that a peer whose file is damaged is still noticed. */
        boolean fits(Lookalike file) {
            return adapter().equals(file.log().adapter())
                    && (members.getFirst().resemblance().sharesFieldsWith(file.resemblance())
                            || names.contains(namePattern(file)));
        }

        private static String namePattern(Lookalike file) {
            return DIGITS.matcher(file.label().location().getLast()).replaceAll("0");
        }

        Adapter adapter() {
            return members.getFirst().log().adapter();
        }

        boolean isComparable() {
            return members.size() > 1 || strength() == FormatDetectionScore.Strength.WHOLE_MATCH;
        }

        FormatDetectionScore.Strength strength() {
            return members.getFirst().resemblance().strength();
        }

        private FormatDetectionScore.Strength weight() {
            return Collections.min(List.of(strength(), FormatDetectionScore.Strength.HAS_FRAME_AND_RESULT));
        }

        private long headBytes() {
            return members.stream().mapToLong(Lookalike::headBytes).sum();
        }
    }
}
