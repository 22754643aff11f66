package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.app.PluginJarBuilder;
import dev.rollscope.ui.MatchExport;
import dev.rollscope.ui.MatchPaletteAction;
import dev.rollscope.ui.action.BuiltInUiAction;
import dev.rollscope.ui.debug.DebugPanelPlugin;
import dev.rollscope.ui.debug.DebugTrackPlugin;
import dev.rollscope.ui.timeline.TimelinePane;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Uses each part of the example plugin in the window, loaded from its jar. */
class WindowPluginsTest {
    private static final String BROKEN = """
            import dev.rollscope.analysis.*;
            import dev.rollscope.ui.*;
            import dev.rollscope.ui.debug.*;
            import dev.rollscope.ui.track.*;
            import java.util.List;

            public class Broken implements MatchPaletteAction, DebugPanelPlugin {
                public static class Track implements DebugTrackPlugin, TimelineTrack {
                    public javafx.beans.value.ObservableValue<List<TimelineTrack>> create(View.Context context) {
                        return context.state().document().map(document -> List.of(this));
                    }
                    public double minHeight() { return 20; }
                    public void paint(TrackLane lane) { throw new IllegalStateException("track"); }
                    public void paintLabel(TrackLane lane, dev.rollscope.ui.state.Cursor cursor) {}
                    public List<String> describe(dev.rollscope.model.FrameRange frames) { return List.of(); }
                }
                public static class Export implements MatchExport {
                    public String title() { return "Send"; }
                    public int rank() { return 9; }
                    public String suggestedName(MatchAnalysis analysis, long frame) { return "x"; }
                    public String write(MatchAnalysis analysis, long frame, java.nio.file.Path target,
                            dev.rollscope.session.output.ProtectedFiles inputs) {
                        throw new IllegalStateException("export");
                    }
                }
                public String title() { return "Explode"; }
                public String keys() { return "Ctrl+O"; }
                public void run(View.Context context) { throw new IllegalStateException("action"); }
                public Placement placement() { return new Placement(Row.UPPER, 30, 10); }
                public dev.rollscope.ui.widget.PanelCard create(View.Context context) { throw new AssertionError("panel"); }
            }
            """;

    @TempDir
    static Path plugins;

    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    @TempDir
    Path scratch;

    @TempDir
    Path logs;

    @BeforeAll
    static void buildTheExample() throws IOException {
        PluginJarBuilder.build(PluginJarBuilder.EXAMPLE, plugins.resolve("example.jar"));
    }

    /** Both peers agree with each other, and are wrong from frame 700. */
    @BeforeEach
    void play() throws IOException {
        String log = IntStream.range(0, 1300)
                .mapToObj(frame -> frame + " " + Integer.toHexString(frame < 700 ? frame : 0) + "\n")
                .collect(Collectors.joining("", "TALLY\n", ""));
        Files.writeString(logs.resolve("ann.txt"), log);
        Files.writeString(logs.resolve("bob.txt"), log);
    }

    private List<String> timelineAt(long frame) {
        return window.read(() -> ((TimelinePane) window.node("#timeline-tracks")).describe(frame));
    }

    @Test
    void theActionThePanelAndTheTrackWork() throws Exception {
        window.withPlugins(plugins).startRemembering(scratch).open(logs);
        assertThat(window.press(KeyCode.CONTROL, KeyCode.J).frame()).isEqualTo(600);
        assertThat(window.command("autosave").frame()).isEqualTo(1200);
        assertThat(window.press(KeyCode.RIGHT).text("#autosave")).endsWith("599");
        assertThat(timelineAt(600)).contains("autosave");
        assertThat(timelineAt(601)).doesNotContain("autosave");
        assertThat(window.press(KeyCode.SHIFT, KeyCode.SLASH).text("#key-list")).contains("J | Next autosave");

        window.press(KeyCode.ESCAPE).robot().moveTo("#autosave .card-title");
        window.settle().click("#autosave .collapse").restart().open(logs);
        assertThat(window.text("#autosave")).as("its layout is saved").isEqualTo("Autosave");
    }

    @Test
    void theJobCanBeCancelledInTheStatusBarOrElseAddsItsLog() throws Exception {
        window.withPlugins(plugins).start(scratch, "debug").open(logs);
        window.press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.P).type("reference");
        window.robot().interact(() -> {
            window.node("#palette-query")
                    .fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.ENTER, false, false, false, false));
            assertThat(((Label) window.node("#jobs .label")).getText()).isEqualTo("Playing the reference");
            ((Button) window.node("#jobs .cancel-job")).fire();
        });
        assertThat(window.settle().match().peerNames()).containsExactly("ann", "bob");

        assertThat(window.command("reference").match().peerNames()).containsExactly("ann", "bob", "reference");
        assertThat(window.desyncFrame()).contains(700L);
        assertThat(window.text("#jobs")).isEmpty();
    }

    @Test
    void aBrokenPluginIsNamedAndTheRestWork(@TempDir Path source, @TempDir Path both) throws Exception {
        Files.writeString(Files.createDirectory(source.resolve("java")).resolve("Broken.java"), BROKEN);
        Path services = Files.createDirectories(source.resolve("resources/META-INF/services"));
        Files.writeString(services.resolve(MatchPaletteAction.class.getName()), "Broken");
        Files.writeString(services.resolve(DebugPanelPlugin.class.getName()), "Broken\nMissing");
        Files.writeString(services.resolve(DebugTrackPlugin.class.getName()), "Broken$Track");
        Files.writeString(services.resolve(MatchExport.class.getName()), "Broken$Export");
        PluginJarBuilder.build(source, both.resolve("broken.jar"));
        Files.copy(plugins.resolve("example.jar"), both.resolve("example.jar"));

        window.withPlugins(both).start(scratch, "debug").open(logs);
        assertThat(window.text("#notice"))
                .contains("Explode", "Ctrl+O", BuiltInUiAction.OPEN.title(), "Missing", "Broken$Track");
        assertThat(window.text("#failed-panel")).contains("Broken", "panel");
        assertThat(window.command("explode").failure())
                .get()
                .asString()
                .contains("Broken", "action")
                .doesNotContain("bug");
        assertThat(window.choosing(scratch.resolve("x")).click("Send").failure())
                .get()
                .asString()
                .contains("Broken$Export", "export");
        assertThat(window.press(KeyCode.CONTROL, KeyCode.J).frame()).isEqualTo(600);
        assertThat(timelineAt(600)).contains("autosave");
    }
}
