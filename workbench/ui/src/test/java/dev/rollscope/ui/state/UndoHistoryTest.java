package dev.rollscope.ui.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.settings.IgnoreRules;
import dev.rollscope.ui.OpenMatchTestBase;
import org.junit.jupiter.api.Test;

class UndoHistoryTest extends OpenMatchTestBase {

    @Test
    void editsAreUndoneAndRedoneInOrder() {
        state.traces().togglePin(X);
        state.toggleBookmark();
        state.history().undo();
        assertThat(state.bookmarks()).isEmpty();
        assertThat(state.traces().pins()).containsExactly(X);
        state.history().undo();
        assertThat(state.history().undo()).isEmpty();
        state.history().redo();
        assertThat(state.traces().pins()).containsExactly(X);
    }

    @Test
    void aNewEditEndsRedoAndAnEmptyOneIsNoStep() {
        state.toggleBookmark();
        state.history().undo();
        state.history().edit("nothing", () -> {});
        state.traces().togglePin(HP);
        assertThat(state.history().redo()).isEmpty();
        assertThat(state.history().undo()).isPresent();
        assertThat(state.history().undo()).isEmpty();
    }

    @Test
    void undoLeavesOtherChangesAlone() {
        state.toggleBookmark();
        state.bookmarks().add(7L);
        state.history().undo();
        assertThat(state.bookmarks()).containsExactly(7L);
    }

    @Test
    void historySurvivesTheReadingThatAnIgnoreRuleCauses() {
        state.toggleBookmark();
        opener.ignoring().add(PathPattern.parse("unit.x"));
        settle();
        assertThat(cursor().frame()).isEqualTo(60);
        assertThat(folder.resolve(IgnoreRules.FILE_NAME)).content().contains("unit.x");

        state.history().undo();
        settle();
        assertThat(cursor().frame()).isEqualTo(50);
        assertThat(folder.resolve(IgnoreRules.FILE_NAME)).content().doesNotContain("unit.x");
        assertThat(state.bookmarks()).containsExactly(50L);
        state.history().undo();
        assertThat(state.bookmarks()).isEmpty();
    }
}
