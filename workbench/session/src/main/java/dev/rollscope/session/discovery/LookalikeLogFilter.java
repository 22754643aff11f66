package dev.rollscope.session.discovery;

import dev.rollscope.analysis.grouping.logs.UnreadFileClassifier;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.FormatResemblance;
import dev.rollscope.session.unpack.DetectedFile;
import dev.rollscope.session.unpack.FileLabel;
import dev.rollscope.session.unpack.FileTypeDetector;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Decides which of the files that only resemble logs are read. */
final class LookalikeLogFilter {
    private static final String UNLIKE = "it is unlike the other logs, so it is not compared with them";

    private static final String SECOND_SET =
            "it is of a second set of files with frames, which may hold more of the peers' state."
                    + " Compare that set on its own, or leave it out with --skip";

    private final List<DetectedFile.Log> claimed;
    private final LogFolderSet ofClaimed;
    private final LogFolderSet ofAll;
    private final IdentityHashMap<DetectedFile, DetectedFile> verdicts = new IdentityHashMap<>();

    private LookalikeLogFilter(List<DetectedFile> found, boolean oneOpening) {
        claimed = new ArrayList<>(only(DetectedFile.Log.class, found));
        ofClaimed = new LogFolderSet(oneOpening);
        ofAll = new LogFolderSet(oneOpening);
    }

    /** The same files in the same order, each likely one as a log or as foreign. */
    static List<DetectedFile> resolve(List<DetectedFile> found, boolean oneOpening) {
        List<DetectedFile.Lookalike> likely = only(DetectedFile.Lookalike.class, found);
        if (likely.isEmpty()) {
            return found;
        }
        LookalikeLogFilter filter = new LookalikeLogFilter(found, oneOpening);
        filter.decide(likely);
        return found.stream()
                .map(file -> filter.verdicts.getOrDefault(
                        file, file instanceof DetectedFile.Lookalike unlike ? passedOver(unlike) : file))
                .toList();
    }

    private static DetectedFile passedOver(DetectedFile.Lookalike file) {
        boolean showsResults =
                file.likeness().strength().compareTo(FormatResemblance.Strength.HAS_FRAME_AND_RESULT) >= 0;
        return new DetectedFile.Foreign(
                file.label(), UNLIKE, showsResults ? UnreadFileClassifier.Content.FRAMES : file.content());
    }

    private static <T extends DetectedFile> List<T> only(Class<T> kind, List<DetectedFile> found) {
        return found.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    private void decide(List<DetectedFile.Lookalike> likely) {
        List<LookalikeLogGroup> families = LookalikeLogGroup.among(
                likely.stream().filter(file -> !isCompanion(file)).toList());
        if (!families.isEmpty()) {
            adoptClaimed(families.getFirst());
        }
        for (DetectedFile.Log log : claimed) {
            ofClaimed.add(log.label());
            ofAll.add(log.label());
        }
        boolean anyComparable = families.stream().anyMatch(LookalikeLogGroup::isComparable);
        families.forEach(group -> decide(group, anyComparable));
        Set<Adapter> claimants = claimed.stream().map(DetectedFile.Log::adapter).collect(Collectors.toSet());
        for (DetectedFile.Lookalike file : likely) {
            if (isCompanion(file)
                    && (file.label().given()
                            || !ofClaimed.covers(file.label())
                            || claimants.stream()
                                    .anyMatch(
                                            adapter -> adapter.equals(file.log().adapter())
                                                    || adapter.unlocks().isPresent()))) {
                verdicts.put(file, file.log());
            }
        }
    }

    private static boolean isCompanion(DetectedFile.Lookalike file) {
        return file.likeness().strength() == FormatResemblance.Strength.COMPANION;
    }

    private void decide(LookalikeLogGroup group, boolean anyComparable) {
        boolean framed = group.strength() != FormatResemblance.Strength.FORM_ONLY;
        List<DetectedFile.Lookalike> read = group.members().stream()
                .filter(file -> {
                    FileLabel label = file.label();
                    boolean asked = label.given() && (ofClaimed.covers(label) ? framed : !anyComparable);
                    return asked || ((framed || group.isComparable()) && !ofAll.covers(label));
                })
                .toList();
        if (read.isEmpty()
                && framed
                && group.isComparable()
                && claimed.isEmpty()
                && group.members().stream()
                        .allMatch(file ->
                                UnreadFileClassifier.mayHoldState(file.label().location()))) {
            group.members().forEach(file -> verdicts.put(file, new DetectedFile.Failed(file.label(), SECOND_SET)));
        }
        for (DetectedFile.Lookalike file : read) {
            verdicts.put(file, file.log());
            ofAll.add(file.label());
        }
    }

    /** One peer's dump on a single line can pass for a native log, while another's is spread over many. */
    private void adoptClaimed(LookalikeLogGroup group) {
        IdentityHashMap<DetectedFile, DetectedFile> adopted = new IdentityHashMap<>();
        for (DetectedFile.Log log : claimed) {
            DetectedFile.Log asMember = new DetectedFile.Log(log.label(), group.adapter(), log.content(), log.fault());
            if (!fits(asMember, group)) {
                return;
            }
            adopted.put(log, asMember);
        }
        verdicts.putAll(adopted);
        claimed.clear();
    }

    private static boolean fits(DetectedFile.Log log, LookalikeLogGroup group) {
        Path content = log.content();
        if (content == null) {
            return false;
        }
        try (InputStream in = Files.newInputStream(content)) {
            byte[] head = in.readNBytes(Adapter.HEAD_BYTES);
            return FileTypeDetector.ask(
                            log.adapter(),
                            () -> log.adapter().resembles(log.label().location(), head))
                    .filter(resemblance -> group.fits(new DetectedFile.Lookalike(
                            log, resemblance, head.length, UnreadFileClassifier.Content.TEXT)))
                    .isPresent();
        } catch (IOException _) {
            // Its own adapter will say what is wrong with it.
            return false;
        }
    }
}
