package dev.rollscope.api.files;

import dev.rollscope.analysis.match.PossiblePeers;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.Likeness;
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
final class Strays {
    private static final String UNLIKE = "it is unlike the other logs, so it is not compared with them";

    private static final String SECOND_SET =
            "it is of a second set of files with frames, which may hold more of the peers' state."
                    + " Compare that set on its own, or leave it out with --skip";

    private final List<Found.Log> claimed;
    private final Territory ofClaimed;
    private final Territory ofAll;
    private final IdentityHashMap<Found, Found> verdicts = new IdentityHashMap<>();

    private Strays(List<Found> found, boolean oneOpening) {
        claimed = new ArrayList<>(only(Found.Log.class, found));
        ofClaimed = new Territory(oneOpening);
        ofAll = new Territory(oneOpening);
    }

    /** The same files in the same order, each likely one as a log or as foreign. */
    static List<Found> sift(List<Found> found, boolean oneOpening) {
        List<Found.Likely> likely = only(Found.Likely.class, found);
        if (likely.isEmpty()) {
            return found;
        }
        Strays strays = new Strays(found, oneOpening);
        strays.decide(likely);
        return found.stream()
                .map(file -> strays.verdicts.getOrDefault(
                        file, file instanceof Found.Likely unlike ? passedOver(unlike) : file))
                .toList();
    }

    private static Found passedOver(Found.Likely file) {
        boolean showsResults = file.likeness().strength().compareTo(Likeness.Strength.CLEAR) >= 0;
        return new Found.Foreign(file.label(), UNLIKE, showsResults ? PossiblePeers.Content.FRAMES : file.content());
    }

    private static <T extends Found> List<T> only(Class<T> kind, List<Found> found) {
        return found.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    private void decide(List<Found.Likely> likely) {
        List<Family> families =
                Family.among(likely.stream().filter(file -> !isCompanion(file)).toList());
        if (!families.isEmpty()) {
            adoptClaimed(families.getFirst());
        }
        for (Found.Log log : claimed) {
            ofClaimed.add(log.label());
            ofAll.add(log.label());
        }
        boolean anyComparable = families.stream().anyMatch(Family::isComparable);
        families.forEach(family -> decide(family, anyComparable));
        Set<Adapter> claimants = claimed.stream().map(Found.Log::adapter).collect(Collectors.toSet());
        for (Found.Likely file : likely) {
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

    private static boolean isCompanion(Found.Likely file) {
        return file.likeness().strength() == Likeness.Strength.COMPANION;
    }

    private void decide(Family family, boolean anyComparable) {
        boolean framed = family.strength() != Likeness.Strength.FAINT;
        List<Found.Likely> read = family.members().stream()
                .filter(file -> {
                    Label label = file.label();
                    boolean asked = label.given() && (ofClaimed.covers(label) ? framed : !anyComparable);
                    return asked || ((framed || family.isComparable()) && !ofAll.covers(label));
                })
                .toList();
        if (read.isEmpty()
                && framed
                && family.isComparable()
                && claimed.isEmpty()
                && family.members().stream()
                        .allMatch(
                                file -> PossiblePeers.mayHoldState(file.label().location()))) {
            family.members().forEach(file -> verdicts.put(file, new Found.Failed(file.label(), SECOND_SET)));
        }
        for (Found.Likely file : read) {
            verdicts.put(file, file.log());
            ofAll.add(file.label());
        }
    }

    /** One peer's dump on a single line can pass for a native log, while another's is spread over many. */
    private void adoptClaimed(Family family) {
        IdentityHashMap<Found, Found> adopted = new IdentityHashMap<>();
        for (Found.Log log : claimed) {
            Found.Log asMember = new Found.Log(log.label(), family.adapter(), log.content(), log.fault());
            if (!fits(asMember, family)) {
                return;
            }
            adopted.put(log, asMember);
        }
        verdicts.putAll(adopted);
        claimed.clear();
    }

    private static boolean fits(Found.Log log, Family family) {
        Path content = log.content();
        if (content == null) {
            return false;
        }
        try (InputStream in = Files.newInputStream(content)) {
            byte[] head = in.readNBytes(Adapter.HEAD_BYTES);
            return Examiner.ask(
                            log.adapter(),
                            () -> log.adapter().resembles(log.label().location(), head))
                    .filter(likeness ->
                            family.fits(new Found.Likely(log, likeness, head.length, PossiblePeers.Content.TEXT)))
                    .isPresent();
        } catch (IOException _) {
            // Its own adapter will say what is wrong with it.
            return false;
        }
    }
}
