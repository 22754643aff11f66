package dev.rollscope.ui.loading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.ui.OpenMatchTestBase;
import dev.rollscope.ui.state.MatchState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class MatchOpenerTest extends OpenMatchTestBase {

    private Match match() {
        return state.document().get().match();
    }

    @Test
    void anAddedLogJoinsWithoutTheOthersBeingReadAgain() throws IOException {
        Object annsPasses = match().peers().getFirst().recording().passes();
        state.toggleBookmark();
        opener.add(List.of(log("cho", "m")), List.of());
        settle();
        assertThat(match().peerNames()).containsExactly("ann", "bob", "cho");
        assertThat(match().peers().getFirst().recording().passes()).isSameAs(annsPasses);
        assertThat(state.bookmarks()).containsExactly(50L);
        assertThat(opener.failure().get()).isEmpty();
    }

    @Test
    void addedLogsKeepTheirAssignmentsWhenAllAreReadAgain() throws IOException {
        Path cho = log("cho", "m");
        opener.add(List.of(cho), List.of(new LogToPeerAssignment(cho, 0, null, "replay", false)));
        opener.add(List.of(log("dev", "m")), List.of());
        settle();
        assertThat(match().peerNames()).containsExactlyInAnyOrder("ann", "bob", "replay", "dev");
        opener.ignoring().add(PathPattern.parse("unit.x"));
        settle();
        assertThat(match().peerNames()).containsExactlyInAnyOrder("ann", "bob", "replay", "dev");
    }

    @Test
    void aLogOfAnotherMatchIsNotComparedAndTheUserIsTold() throws IOException {
        opener.add(List.of(log("cho", "other")), List.of());
        settle();
        assertThat(match().peerNames()).containsExactly("ann", "bob");
        assertThat(opener.matches()).hasSize(2);
        assertThat(opener.failure().get()).isPresent();
    }

    @Test
    void aFailedOrCancelledAdditionLeavesTheMatchAsItWas() throws IOException {
        List<Path> paths = opener.paths();
        opener.add(List.of(folder.resolve("gone.jsonl")), List.of());
        settle();
        assertThat(opener.failure().get()).get().asString().contains("gone.jsonl");

        opener.add(List.of(log("cho", "m")), List.of());
        opener.background().jobs().getFirst().cancel();
        settle();
        opener.add(List.of(log("dev", "m")), List.of());
        settle();
        assertThat(match().peerNames()).containsExactly("ann", "bob", "dev");
        assertThat(opener.paths()).containsAll(paths).hasSize(3);
    }

    @Test
    void aFileDroppedOnASingleLogJoinsIt() {
        opener.open(List.of(folder.resolve("ann.jsonl")));
        settle();
        opener.drop(List.of(folder.resolve("bob.jsonl")), true);
        settle();
        assertThat(match().peerNames()).containsExactly("ann", "bob");
        assertThat(cursor().frame()).isEqualTo(50);
    }

    @Test
    void aForeignFileIsNamedAndTheOpenMatchStays() throws IOException {
        MatchState before = state;
        opener.open(List.of(Files.write(folder.resolve("photo.png"), new byte[] {-119, 'P', 'N', 'G', 0, 1})));
        settle();
        assertThat(opener.failure().get())
                .get()
                .asString()
                .contains("photo.png")
                .doesNotContain("Exception");
        assertThat(state).isSameAs(before);
    }
}
