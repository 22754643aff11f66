package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.session.io.UserException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import javafx.scene.Node;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.util.WaitForAsyncUtils;

class EarlyFailureTest {
    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    @Test
    void whatFailsBeforeTheWindowShowsIsStillSaid(@TempDir Path scratch) throws Exception {
        window.start(scratch, "debug", mainWindow -> mainWindow.opener().fail(new UserException("No such log.")));
        Node notice = window.robot().lookup("#notice").query();
        // It slides in from below. The limit only ends a hang.
        WaitForAsyncUtils.waitFor(
                1,
                TimeUnit.MINUTES,
                () -> window.read(
                        () -> notice.localToScene(notice.getLayoutBounds()).getMaxY()
                                <= notice.getScene().getHeight()));
        assertThat(window.text("#notice")).isEqualTo("No such log.");
    }
}
