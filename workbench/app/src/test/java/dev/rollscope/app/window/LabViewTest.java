package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Spinner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class LabViewTest {
    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    private void enter(String spinner, String text) {
        Spinner<?> field = (Spinner<?>) window.node(spinner);
        window.robot().interact(() -> field.getEditor().setText(text));
    }

    @Test
    void aStudyIsChartedAndAFaultyMatchOpensOnTheFrameThatTheLabNames(@TempDir Path scratch) throws Exception {
        window.start(scratch, "lab");
        assertThat(window.text("#study-charts")).contains("Rollbacks", "0 frames", "8 frames");

        enter("#lab-input-delay", "40");
        assertThat(window.click("#lab-run").text("#lab-status")).contains("the input delay", "18");
        enter("#lab-input-delay", "1");
        enter("#lab-frames", "200");
        ComboBox<?> fault = (ComboBox<?>) window.node("#lab-fault");
        window.robot()
                .interact(
                        () -> fault.getSelectionModel().select(fault.getItems().indexOf("rng-drift")));
        String frame = window.click("#lab-run").text(".cursor-flag");
        assertThat(window.text("#verdict-headline")).startsWith("Desync at frame " + frame);
        assertThat(window.text("#status")).contains("times are modelled");
        assertThat(window.click("#tab-lab").text("#lab-status")).endsWith("took effect on frame " + frame + ".");
    }
}
