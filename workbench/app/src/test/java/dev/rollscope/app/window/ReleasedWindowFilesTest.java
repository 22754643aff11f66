package dev.rollscope.app.window;

import static dev.rollscope.app.ReleasedFilesTest.VERSION_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.ui.state.MatchState;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The window opens what users stored or built with the first release. */
class ReleasedWindowFilesTest {
    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    @TempDir
    Path scratch;

    @Test
    void aWorkspaceOpensWhole() throws Exception {
        MatchState state = window.startRemembering(scratch)
                .open(VERSION_1.resolve("review.rollscope"))
                .state();

        assertThat(window.text("#visible-range")).contains("31", "171");
        assertThat(state.traces().pins()).containsExactly(AttributePath.parse("storm.vx"));
        assertThat(state.bookmarks()).containsExactly(101L);
        assertThat(state.notes()).map(note -> note.text()).containsExactly("The storm parts here");
        assertThat(window.text(".shell")).contains("Blue captain");
    }
}
